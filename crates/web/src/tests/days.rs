//! Midnight, streaks, results, past days and practice.

use super::*;
use crate::{medal, streak};
use onecave_game::Kind;

fn tomorrow() -> Day {
    today().plus(1).unwrap()
}

/// The streak on the last day of a calendar in which `x` is a day flown.
fn streak_of(calendar: &str) -> u32 {
    let mut save = Save::default();
    let date = |index: usize| today().plus(index as i64).unwrap();
    for (index, _) in calendar.match_indices('x') {
        save.add_flight(&ghost(date(index), 0), true);
    }
    streak::length(&save.records, date(calendar.len() - 1))
}

#[test]
fn a_streak_survives_one_rest_day_a_week() {
    for (calendar, streak) in [
        (".", 0),
        ("xxx", 3),
        ("xxx.", 3),
        ("xxx..", 3),
        ("xxx...", 0),
        ("xx.x", 3),
        ("xx..x", 1),
        ("x.xxxxx.x", 1),
        ("x.xxxxxx.x", 8),
        ("x.x..", 0),
        ("x.x..x.x", 2),
    ] {
        assert_eq!(streak_of(calendar), streak, "{calendar}");
    }
}

#[test]
fn three_days_running_give_three_and_repeats_add_nothing() {
    let mut tab = Tab::open("");
    for days in 1..=3 {
        tab.fly(20);
        tab.fly(30);
        assert_eq!(shown("streak"), format!("{days}-day streak"));
        assert_eq!(flagged("offer"), days == 3);
        set_clock(today().plus(days).unwrap(), HOUR);
    }
    tab.act("open recovery");
    assert!(!flagged("offer"));
}

#[test]
fn a_run_belongs_to_the_day_it_began_and_the_next_is_in_the_new_cave() {
    set_clock(tomorrow(), -1000);
    let mut tab = Tab::open("");
    let outcome = flight(tab.press(), 30);
    tab.wait(5);
    tab.land(&outcome);
    assert_eq!(stored().record(today()).unwrap().best, outcome.distance);
    assert!(stored().record(tomorrow()).is_none());
    assert_eq!(shown("tag"), "");
    assert_eq!(tab.press(), tomorrow());
    assert!(tab.stage.plan().ghosts.is_empty());
}

#[test]
fn the_title_counts_down_and_turns_to_the_new_cave() {
    set_clock(tomorrow(), -3000);
    let mut tab = Tab::open("");
    tab.wait(1);
    assert_eq!(shown("countdown"), "New cave in 1 s");
    assert_eq!(tab.stage.plan().day, today());
    tab.wait(2);
    assert_eq!(tab.stage.plan().day, tomorrow());
}

#[test]
fn a_wrong_clock_is_corrected_from_the_servers() {
    set_clock(day("2031-05-05"), 0);
    let mut tab = Tab::with_server("");
    let status = json!({"now": today().start_ms() + HOUR, "day": "2027-01-02", "rules": 1});
    tab.reply("GET status", 200, status);
    assert_eq!(tab.press(), today());
    assert_eq!(shown("tag"), "");
}

#[test]
fn the_result_says_how_near_the_best_was_and_the_best_is_raced() {
    let mut tab = Tab::open("");
    tab.fly(20);
    assert_eq!(shown("verdict"), "Now beat it");
    let best = tab.fly(55).distance;
    assert_eq!(shown("verdict"), "New best!");
    assert_eq!(
        (shown("medal").as_str(), flagged("medal")),
        ("Bronze", true)
    );
    let short = best.score() - tab.fly(30).distance.score();
    assert_eq!(shown("verdict"), format!("{short} short of your best"));
    assert!(shown("announce").contains("short of your best") && !flagged("medal"));
    tab.press();
    let plan = tab.stage.plan();
    assert_eq!(plan.ghosts[0].ghost.distance(), best);
    assert_eq!((plan.best, plan.marks.len()), (Some(best), 3));
}

#[test]
fn each_thing_is_explained_once_and_the_hint_goes_for_good() {
    let mut tab = Tab::open("");
    let mut outcome = flight(tab.press(), 20);
    assert!(flagged("hint"));
    tab.app.handle(Event::Stage(Notice::Learned));
    outcome.met = vec![Kind::Shield];
    tab.land(&outcome);
    assert_eq!(host::rows("#met"), ["Shield|Takes one hit for you."]);

    let mut tab = Tab::open("");
    tab.press();
    assert!(!flagged("hint"));
    outcome.met.push(Kind::Boulder);
    tab.land(&outcome);
    assert_eq!(host::rows("#met"), ["Boulder|Go over or under."]);
}

#[test]
fn a_past_day_is_unranked_and_no_part_of_a_streak() {
    let mut tab = Tab::with_server("");
    for action in ["open history", "month -", "pick 31", "visit"] {
        tab.act(action);
    }
    assert_eq!(tab.fly(60).run.day, day("2026-12-31"));
    assert_eq!(host::read("#best-medal", "class").unwrap(), "medal m0");
    assert_eq!(
        (shown("tag").as_str(), shown("streak").as_str()),
        ("Unranked", "")
    );
    assert!(flagged("elsewhere") && !awaits("POST"));
    tab.act("today");
    assert_eq!(tab.press(), today());
}

#[test]
fn practice_starts_before_the_crash_and_counts_for_nothing() {
    let mut tab = Tab::ranked(40);
    let before = stored();
    tab.act("practise-crash");
    let mut outcome = flight(tab.press(), 60);
    let start = tab.stage.plan().practice.unwrap();
    assert!(start > 0.0 && start < before.farthest(today()).depth());
    (outcome.practice, outcome.ghost) = (true, None);
    tab.land(&outcome);
    assert_eq!(shown("tag"), "Practice");
    assert_eq!(stored(), before);
    assert!(!awaits("POST") && !flagged("shareable"));
}

#[test]
fn medals_are_at_fixed_scores() {
    assert_eq!([49, 50, 249, 250, 1000].map(medal::earned), [0, 1, 2, 3, 5]);
}
