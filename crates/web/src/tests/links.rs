//! Challenge links, with and without a server.

use super::*;
use crate::link::{self, LONGEST_LINK};

/// A link of version 1, which must always open.
const FIXTURE: &str = include_str!("../../fixtures/link-1.txt");

fn code(link: &str) -> &str {
    link::parameter(link.trim_end(), "g").unwrap()
}

/// A ghost of any length, which no short test could fly.
fn long_ghost(score: u32) -> Ghost {
    let mut bytes = ghost(today(), 0).to_bytes();
    bytes[7..11].copy_from_slice(&(score * 60 * 16).to_le_bytes());
    bytes.resize(14 + score as usize + 1, 128);
    Ghost::from_bytes(&bytes).unwrap()
}

#[test]
fn the_fixture_opens() {
    let rival = link::read(code(FIXTURE)).unwrap();
    assert_eq!(rival.name, "Zoë 洞");
    assert_eq!(
        (rival.ghost.day(), rival.ghost.distance().score()),
        (today(), 40)
    );
    assert_eq!(
        link::write(BASE, &rival.name, &rival.ghost),
        FIXTURE.trim_end()
    );
}

#[test]
fn any_ghost_fits_in_letters_and_digits_and_keeps_its_distance() {
    for score in [0, 5, 150, 1050, 1100, 2000, 19_000] {
        for name in [String::new(), "Ana".into(), "😀".repeat(300)] {
            let ghost = long_ghost(score);
            let link = link::write(BASE, &name, &ghost);
            assert!(link.len() <= LONGEST_LINK, "{score}: {}", link.len());
            assert!(code(&link).bytes().all(|byte| byte.is_ascii_alphanumeric()));
            let read = link::read(code(&link)).unwrap().ghost;
            assert_eq!(read.distance(), ghost.distance());
            assert!(score > 150 || read == ghost, "thinned for nothing");
        }
    }
}

#[test]
fn a_damaged_link_is_refused_or_unchanged() {
    let (whole, mut dice) = (link::read(code(FIXTURE)).unwrap(), Dice::new(5));
    let mut refused = 0;
    for _ in 0..5000 {
        match link::read(&damaged(code(FIXTURE), &mut dice)) {
            Some(read) => assert_eq!((&read.name, &read.ghost), (&whole.name, &whole.ghost)),
            None => refused += 1,
        }
    }
    assert!(refused > 4500, "{refused}");
}

#[test]
fn a_link_survives_capitals_and_the_punctuation_of_a_sentence() {
    assert!(link::read(&format!("{}).", code(FIXTURE).to_uppercase())).is_some());
}

#[test]
fn a_damaged_link_says_so_and_still_lets_you_play() {
    let mut tab = Tab::open(&format!("#g={}", &code(FIXTURE)[..50]));
    assert!(shown("toast").contains("damaged"));
    assert_eq!(tab.press(), today());
}

#[test]
fn a_link_from_an_earlier_day_opens_that_cave_unranked_and_offers_todays() {
    set_clock(day("2027-01-09"), 0);
    let mut tab = Tab::open(&format!("index.html?from=chat#g={}", code(FIXTURE)));
    assert!(host::address().contains("#g="));
    assert!(flagged("elsewhere") && flagged("stranger"));
    assert_eq!(tab.fly(10).run.day, today());
    assert_eq!(shown("tag"), "Unranked");
    assert_eq!(tab.stage.plan().ghosts[0].name, "Zoë 洞");
    tab.act("today");
    assert_eq!(host::address(), BASE);
    assert_eq!(tab.press(), day("2027-01-09"));
    assert!(tab.stage.plan().ghosts.is_empty());
}

#[test]
fn a_ghost_that_arrives_in_mid_flight_waits_for_the_next_go() {
    let mut tab = Tab::with_server("?c=abc");
    let outcome = flight(tab.press(), 20);
    tab.reply("GET challenges/abc", 200, json!({"name": "Bo"}));
    tab.reply_bytes(
        "GET challenges/abc/ghost",
        200,
        ghost(today(), 30).to_bytes(),
    );
    assert!(tab.stage.plan().ghosts.is_empty());
    tab.land(&outcome);
    tab.press();
    assert_eq!(tab.stage.plan().ghosts[0].name, "Bo");
}

#[test]
fn the_ranked_best_is_shared_by_its_short_link_and_any_other_run_by_its_ghost() {
    let mut tab = Tab::ranked(40);
    tab.act("share");
    let score = stored().farthest(today()).score();
    let expected = format!(
        "I scored {score} in Onecave on 2027-01-02. That’s number 12 of 340. Can you beat me?\n\
         https://cave.test/?c=short"
    );
    assert_eq!(host::value("#message"), expected);
    tab.act("back");
    let shorter = tab.fly(20);
    tab.act("share");
    let rival = link::read(code(&host::value("#message"))).unwrap();
    assert_eq!(Some(rival.ghost), shorter.ghost);
}
