//! Sending runs, and everything that can go wrong with it.

use super::*;

#[test]
fn only_a_new_best_is_sent_and_it_carries_its_distance() {
    let mut tab = Tab::ranked(30);
    assert_eq!(shown("standing"), "#12 of 340 · Top 4%");
    tab.fly(20);
    assert!(!awaits("POST"));
    let best = tab.fly(50);
    assert_eq!(shown("standing"), "Sending…");
    let request = tab.accept(&best);
    let run: Value = serde_json::from_str(&request.body).unwrap();
    assert_eq!(run["distance"].as_f64(), Some(best.distance.depth()));
    assert_eq!(request.token, "SECRET");
}

#[test]
fn a_run_waits_out_a_server_that_is_away_even_across_a_restart() {
    let mut tab = Tab::ranked(20);
    let best = tab.fly(40);
    for (status, body) in [
        (0, ""),
        (503, r#"{"code":"busy"}"#),
        (404, "<h1>"),
        (200, "<h1>"),
    ] {
        tab.reply_bytes("POST runs", status, body.into());
        assert_eq!(shown("standing"), "Saved, to send later");
        assert!(!awaits("POST"), "tried again at once");
        tab.wait(120);
    }
    browser(|browser| browser.requests.clear());
    Tab::open("").accept(&best);
    assert_eq!(stored().record(today()).unwrap().run, "");
}

#[test]
fn a_better_run_flown_while_one_is_on_its_way_is_sent_too() {
    let mut tab = Tab::ranked(20);
    let (first, second) = (tab.fly(30), tab.fly(50));
    tab.accept(&first);
    assert_eq!(shown("standing"), "Sending…");
    assert_eq!(tab.accept(&second).body, second.run.to_json());
    assert!(!awaits("POST"));
}

#[test]
fn a_run_that_misses_the_deadline_stays_in_the_history_unranked() {
    let mut tab = Tab::ranked(20);
    let score = tab.fly(40).distance.score();
    tab.refuse("POST runs", 422, "day-closed");
    tab.wait(300);
    assert!(!awaits("POST"));
    tab.act("open history");
    assert_eq!(shown("picked-note"), format!("Best {score} · Unranked"));
    assert_eq!(shown("streak"), "1-day streak");
}

#[test]
fn a_held_run_is_told_and_a_shorter_one_can_still_be_ranked() {
    let mut tab = Tab::ranked(20);
    let distance = tab.fly(60).distance.depth();
    tab.reply(
        "POST runs",
        200,
        json!({"distance": distance, "held": true, "rank": null}),
    );
    assert_eq!(shown("standing"), "Waiting for the host’s approval");
    tab.fly(40);
    assert!(awaits("POST runs"));
}

#[test]
fn old_rules_are_said_to_be_unranked_and_nothing_is_sent() {
    let mut tab = Tab::with_server("");
    tab.reply(
        "GET status",
        200,
        json!({"now": host::now(), "day": "2027-01-02", "rules": 99}),
    );
    assert!(flagged("outdated"));
    tab.fly(20);
    assert_eq!(shown("tag"), "Unranked");
    assert!(!awaits("POST"));
}

#[test]
fn an_invite_only_server_gets_the_run_once_the_code_is_typed() {
    let mut tab = Tab::with_server("?invite=stale%20code");
    let outcome = tab.fly(20);
    let refused = tab.reply("POST players", 403, json!({"code": "invite-required"}));
    assert_eq!(refused.body, r#"{"invite":"stale code"}"#);
    tab.wait(300);
    assert!(flagged("locked") && !awaits("POST"));
    tab.act("ask invite");
    tab.type_answer("sesame");
    assert_eq!(tab.welcome().body, r#"{"invite":"sesame"}"#);
    tab.accept(&outcome);
    assert!(!flagged("locked"));
}

#[test]
fn a_player_whom_the_server_forgot_is_made_anew_and_keeps_the_run() {
    let mut tab = Tab::ranked(20);
    let best = tab.fly(40);
    tab.refuse("POST runs", 401, "bad-token");
    tab.wait(10);
    tab.welcome();
    assert_eq!(tab.accept(&best).body, best.run.to_json());
}

#[test]
fn a_static_export_never_calls_a_server() {
    let mut tab = Tab::open("?c=abc&join=def");
    tab.fly(20);
    tab.act("ask name");
    tab.type_answer("Ana");
    tab.act("open recovery");
    tab.wait(300);
    assert!(!awaits(""));
    assert_eq!(stored().name, "Ana");
}

#[test]
fn a_player_comes_back_when_the_host_puts_the_right_database_back() {
    let status = || json!({"now": host::now(), "day": "2027-01-02", "rules": 1});
    Tab::ranked(20);
    let mut tab = Tab::open("");
    tab.reply("GET status", 200, status());
    tab.refuse("GET me", 401, "bad-token");
    assert_eq!(stored().token, "");

    let mut tab = Tab::open("");
    tab.reply("GET status", 200, status());
    tab.reply(
        "GET me",
        200,
        json!({"id": "me", "name": "Ana", "bests": [], "leagues": []}),
    );
    assert_eq!(
        [stored().token, stored().id, stored().refused],
        ["SECRET", "me", ""]
    );
}

#[test]
fn a_server_that_asks_for_a_wait_gets_it_even_after_a_new_best() {
    let mut tab = Tab::ranked(20);
    tab.fly(30);
    browser(|browser| browser.retry_after = 60);
    tab.refuse("POST runs", 429, "rate-limited");
    tab.wait(30);
    tab.fly(50);
    tab.wait(29);
    assert!(!awaits("POST"));
    tab.wait(1);
    assert!(awaits("POST runs"));
}

#[test]
fn when_the_best_of_the_queued_runs_is_held_the_next_best_is_ranked() {
    let mut tab = Tab::ranked(10);
    let runs = [20, 35, 50, 65].map(|score| tab.fly(score));
    browser(|browser| browser.requests.clear());
    let mut tab = Tab::open("");
    for run in [&runs[3], &runs[2]] {
        let held = json!({"distance": run.distance.depth(), "held": true});
        assert_eq!(tab.reply("POST runs", 200, held).body, run.run.to_json());
    }
    assert_eq!(tab.accept(&runs[1]).body, runs[1].run.to_json());
    assert!(!awaits("POST"));
    tab.act("open history");
    assert!(shown("picked-note").ends_with("approval"));
}

#[test]
fn a_best_that_the_host_took_down_is_unranked_and_a_shorter_run_is_sent() {
    let mut tab = Tab::ranked(50);
    tab.act("open board");
    tab.reply(
        "GET me",
        200,
        json!({"id": "me", "name": "Ana", "bests": []}),
    );
    assert!(shown("board-note").ends_with("Unranked"));
    tab.act("back");
    let shorter = tab.fly(20);
    tab.accept(&shorter);
    assert_eq!(shown("standing"), "#12 of 340 · Top 4%");
}

#[test]
fn a_list_of_bests_that_a_run_has_overtaken_takes_nothing_down() {
    let mut tab = Tab::ranked(20);
    let best = tab.fly(50);
    tab.act("open board");
    tab.accept(&best);
    tab.reply(
        "GET me",
        200,
        json!({"id": "me", "name": "Ana", "bests": []}),
    );
    assert_eq!(shown("standing"), "#12 of 340 · Top 4%");
}

#[test]
fn the_earlier_player_is_offered_until_the_player_has_chosen() {
    let status = || json!({"now": host::now(), "day": "2027-01-02", "rules": 1});
    let mut save = Save::default();
    (save.id, save.token, save.refused) = ("new".into(), "NEW".into(), "OLD,".into());
    host::store(&save_key(), &save.write());
    let offered = || {
        browser(|browser| browser.requests.clear());
        let mut tab = Tab::with_server("");
        tab.reply("GET status", 200, status());
        tab.reply("GET me", 200, json!({"id": "new"}));
        assert_eq!(tab.reply("GET me", 200, json!({"id": "old"})).token, "OLD");
        assert_eq!(host::value("#answer"), "OLD");
        tab
    };
    offered();
    offered().act("closed");
    offered().act("back");
    assert_eq!([stored().token, stored().refused], ["NEW", ""]);
}

#[test]
fn a_run_from_a_save_file_waits_until_it_is_known_whose_it_is() {
    let mut theirs = Save::default();
    (theirs.id, theirs.token) = ("real".into(), "REAL".into());
    let best = flight(today(), 60);
    theirs.add_flight(best.ghost.as_ref().unwrap(), true);
    theirs
        .record_mut(today())
        .queue(&best.run.to_json(), best.distance);

    let mut tab = Tab::ranked(20);
    tab.act(&format!("import {}", theirs.write()));
    assert!(!awaits("POST runs"));
    tab.act("answer");
    tab.reply("GET me", 200, json!({"id": "real"}));
    assert_eq!(tab.accept(&best).token, "REAL");
}
