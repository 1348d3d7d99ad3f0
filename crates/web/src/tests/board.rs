//! The board, leagues, and the player's account.

use super::*;

fn entry(rank: u32, player: &str) -> Value {
    json!({"rank": rank, "player": player, "name": player, "score": 500 - rank})
}

#[test]
fn a_player_passed_between_two_pages_appears_once_and_my_row_stays_in_sight() {
    let mut tab = Tab::ranked(20);
    tab.act("open board");
    let around = json!({"players": 340, "entries": [entry(11, "k"), entry(12, "me")]});
    tab.reply("GET days/2027-01-02/board?limit=3&around=me", 200, around);
    let first = json!({"entries": [entry(1, "a"), entry(2, "b")], "next": "CURSOR"});
    tab.reply("GET days/2027-01-02/board", 200, first);
    assert_eq!(host::rows("#mine"), ["12|me|488"]);
    tab.act("more");
    let second = json!({"entries": [entry(3, "b"), entry(4, "me")], "next": null});
    tab.reply("GET days/2027-01-02/board?after=CURSOR", 200, second);
    assert_eq!(host::rows("#entries"), ["1|a|499", "2|b|498", "4|me|496"]);
    assert!(host::rows("#mine").is_empty() && !flagged("more"));
}

#[test]
fn a_late_reply_for_another_day_is_not_shown() {
    let mut tab = Tab::with_server("");
    tab.act("open board");
    tab.act("board-day -");
    tab.reply(
        "GET days/2027-01-01/board",
        200,
        json!({"entries": [entry(1, "then")]}),
    );
    tab.reply(
        "GET days/2027-01-02/board",
        200,
        json!({"entries": [entry(1, "now")]}),
    );
    assert_eq!(host::rows("#entries"), ["1|then|499"]);
}

#[test]
fn the_player_above_is_raced_at_a_tap_under_a_name_that_cannot_turn_the_line() {
    let mut tab = Tab::ranked(20);
    tab.act("open board");
    let above = json!({"rank": 11, "player": "k", "name": "\u{2069}\u{202e}דנה", "score": 45});
    let around = json!({"players": 340, "entries": [above, entry(12, "me"), entry(13, "m")]});
    tab.reply("GET days/2027-01-02/board?limit=3", 200, around);
    assert_eq!(shown("above"), "Race \u{2068}דנה\u{2069}");
    assert_eq!(shown("above-score"), "45");
    tab.act("above");
    tab.reply_bytes(
        "GET days/2027-01-02/ghosts/k",
        200,
        ghost(today(), 45).to_bytes(),
    );
    tab.fly(60);
    assert_eq!(tab.stage.plan().ghosts[0].name, "דנה");
    assert_eq!(shown("versus"), "You beat \u{2068}דנה\u{2069}!");
}

#[test]
fn a_crowd_leaves_only_a_few_marks_on_the_walls() {
    let mut tab = Tab::with_server("");
    let endings = json!({"players": 1_000_000, "counts": vec![500; 2000]});
    tab.reply("GET days/2027-01-02/endings", 200, endings);
    tab.press();
    assert_eq!(tab.stage.plan().marks.len(), 40);
}

#[test]
fn a_newcomer_joins_a_league_only_after_saying_yes() {
    let mut tab = Tab::with_server("?join=abc");
    tab.reply("GET invites/abc", 200, json!({"name": "Moles"}));
    assert!(shown("question").contains("Moles") && !awaits("POST"));
    tab.act("answer");
    tab.act("answer");
    tab.welcome();
    assert!(!awaits("POST players"), "a double tap made two players");
    tab.reply("POST invites/abc", 200, json!({"id": "7", "name": "Moles"}));
    assert!(awaits("GET leagues/7?day=2027-01-02"));
}

#[test]
fn a_refused_name_says_why_and_changes_nothing() {
    let mut tab = Tab::ranked(20);
    tab.act("ask name");
    tab.type_answer("A \"very\" long name");
    let request = tab.reply("PATCH me", 422, json!({"code": "name-too-long"}));
    assert_eq!(request.body, r#"{"name":"A \"very\" long name"}"#);
    assert_eq!(shown("problem"), "Use 24 characters at most");
    assert_eq!(stored().name, "Ana");
}

#[test]
fn a_recovery_code_restores_name_bests_and_streak_and_a_wrong_one_loses_nothing() {
    let mut tab = Tab::ranked(20);
    tab.act("ask restore");
    tab.type_answer("wrong");
    tab.refuse("GET me", 401, "bad-token");
    assert_eq!(stored().token, "SECRET");

    tab.type_answer(" abcd efgh-12 ");
    let best = json!({"day": "2027-01-01", "distance": 9000.5, "held": false, "link": ""});
    tab.reply(
        "GET me",
        200,
        json!({"id": "old", "name": "Bo", "bests": [best]}),
    );
    let save = stored();
    assert_eq!(
        (save.token.as_str(), save.name.as_str()),
        ("ABCD-EFGH-12", "Bo")
    );
    assert_eq!(save.farthest(day("2027-01-01")).score(), 150);
    assert_eq!(shown("streak"), "2-day streak");
}

#[test]
fn data_is_deleted_here_only_once_the_server_has_deleted_it() {
    let mut tab = Tab::ranked(20);
    tab.act("ask delete");
    tab.act("answer");
    tab.reply_bytes("DELETE me", 0, Vec::new());
    assert_eq!(stored().token, "SECRET");
    tab.act("answer");
    tab.reply_bytes("DELETE me", 204, Vec::new());
    assert_eq!(stored(), Save::default());
}

#[test]
fn the_leader_is_raced_at_a_tap() {
    Tab::ranked(20);
    let mut tab = Tab::open("");
    let leader = json!({"rank": 1, "player": "k", "name": "Kim", "score": 90});
    tab.reply(
        "GET days/2027-01-02/board?limit=1",
        200,
        json!({"players": 2, "entries": [leader]}),
    );
    assert!(flagged("leader") && shown("leader-score") == "90");
    tab.act("leader");
    tab.reply_bytes(
        "GET days/2027-01-02/ghosts/k",
        200,
        ghost(today(), 90).to_bytes(),
    );
    assert!(flagged("rival") && !flagged("leader"));
}

#[test]
fn a_blank_recovery_code_sets_no_player_aside() {
    let mut tab = Tab::with_server("");
    tab.act("ask restore");
    tab.type_answer("");
    tab.refuse("GET me", 401, "bad-token");
    tab.fly(5);
    assert_eq!(stored().refused, "");
}

#[test]
fn an_invitation_is_dropped_if_it_has_expired_but_not_if_the_server_is_away() {
    for (status, kept) in [(404, false), (503, true)] {
        let mut tab = Tab::with_server("?join=abc");
        tab.refuse("GET invites/abc", status, "no-such-invite");
        assert_eq!(
            (flagged("invited"), host::address().contains("join")),
            (kept, kept)
        );
    }
}

#[test]
fn the_history_asks_where_an_earlier_day_ended_up() {
    let mut tab = Tab::ranked(20);
    set_clock(today().plus(1).unwrap(), HOUR);
    tab.act("today");
    tab.act("open history");
    tab.act("pick 2");
    let board = json!({"players": 900, "entries": [entry(480, "me")]});
    tab.reply("GET days/2027-01-02/board", 200, board);
    assert!(shown("picked-note").contains("#480 of 900"));
}
