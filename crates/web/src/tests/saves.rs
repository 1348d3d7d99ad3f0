//! Saves: the format, two tabs, damage, and storage that refuses.

use super::*;
use crate::save::{Standing, Unreadable};

/// A save of version 1, which must always open.
const FIXTURE: &str = include_str!("../../fixtures/save-1.txt");

#[test]
fn the_fixture_opens_and_is_written_back_the_same() {
    let save = Save::read(FIXTURE).unwrap();
    assert_eq!(
        (save.name.as_str(), save.language.as_str()),
        ("Zoë 洞", "de")
    );
    let [ranked, queued] = &save.records[..] else {
        panic!("{:?}", save.records)
    };
    assert_eq!((ranked.day, ranked.rank), (day("2027-01-01"), 12));
    assert_eq!(queued.standing, Standing::Queued);
    assert_eq!(queued.ghost().unwrap().distance(), queued.best);
    assert!(queued.run.contains("spans"));
    assert_eq!(save.write(), FIXTURE);
}

#[test]
fn a_save_that_an_editor_has_touched_opens() {
    let touched = format!(
        "\u{feff}{}\r\n",
        FIXTURE.replace("\t\n", "\n").replace('\n', "\r\n")
    );
    assert_eq!(Save::read(&touched), Save::read(FIXTURE));
}

#[test]
fn a_damaged_save_is_refused_or_unchanged() {
    let (whole, mut dice, mut refused) = (Save::read(FIXTURE).unwrap(), Dice::new(7), 0);
    for _ in 0..5000 {
        match Save::read(&damaged(FIXTURE, &mut dice)) {
            Ok(read) => assert_eq!(read, whole),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 4500, "{refused}");
    for text in ["", "end\t0", "{}"] {
        assert_eq!(Save::read(text), Err(Unreadable::Damaged));
    }
}

#[test]
fn a_name_cannot_add_lines_or_fields_to_a_save() {
    let name = "a\tb\nend\t0".into();
    let read = Save::read(
        &Save {
            name,
            ..Save::default()
        }
        .write(),
    )
    .unwrap();
    assert_eq!((read.name.as_str(), read.invite.as_str()), ("abend0", ""));
}

#[test]
fn two_tabs_do_not_overwrite_each_other() {
    let (mut first, mut second) = (Tab::open(""), Tab::open(""));
    let shorter = flight(second.press(), 20);
    let best = first.fly(50);
    first.act("toggle music");
    second.land(&shorter);
    second.act("toggle contrast");
    let save = stored();
    assert_eq!(save.farthest(today()), best.distance);
    assert_eq!(save.record(today()).unwrap().crashes.len(), 2);
    let settings = Tab::open("").stage.settings();
    assert!(!settings.music && settings.effects && settings.high_contrast);
}

#[test]
fn a_damaged_save_is_kept_aside_and_play_goes_on() {
    host::store(&save_key(), &FIXTURE[..99]);
    let mut tab = Tab::open("");
    assert!(shown("toast").contains("kept aside"));
    let best = tab.fly(20).distance;
    assert_eq!(stored().farthest(today()), best);
    tab.act("export-damaged");
    assert_eq!(browser(|browser| browser.download.clone()), FIXTURE[..99]);
}

#[test]
fn a_newer_versions_save_is_left_alone() {
    let newer = FIXTURE.replacen("\t1\n", "\t2\n", 1);
    host::store(&save_key(), &newer);
    let mut tab = Tab::open("");
    assert!(shown("toast").contains("newer version"));
    tab.fly(20);
    assert_eq!(host::load(&save_key()), newer);
}

#[test]
fn full_storage_is_told_once_and_loses_nothing_once_there_is_room() {
    browser(|browser| browser.storage_is_full = true);
    let mut tab = Tab::open("");
    let best = tab.fly(50).distance;
    assert!(shown("toast").contains("isn’t saving"));
    tab.wait(10);
    tab.fly(20);
    assert_eq!(
        (shown("toast"), shown("best")),
        (String::new(), format!("Best {}", best.score()))
    );
    browser(|browser| browser.storage_is_full = false);
    Tab::open("").fly(30);
    tab.act("home");
    assert_eq!(stored().farthest(today()), best);
}

#[test]
fn a_save_file_carries_progress_over_and_a_wrong_file_changes_nothing() {
    let mut tab = Tab::open("");
    let best = tab.fly(60).distance;
    let before = stored();
    tab.act("import {\"rules\": 1}");
    assert!(shown("toast").contains("not a save"));
    assert_eq!(stored(), before);
    tab.act(&format!("import {FIXTURE}"));
    assert_eq!(shown("streak"), "2-day streak");
    assert_eq!(
        (stored().name.as_str(), stored().farthest(today())),
        ("Zoë 洞", best)
    );
}

#[test]
fn years_of_play_keep_every_best_but_only_recent_ghosts() {
    let mut save = Save::default();
    for days in 0..730 {
        save.add_flight(&ghost(today().plus(days).unwrap(), 0), true);
    }
    assert_eq!(save.days_flown(), 730);
    assert!(save.write().len() < 30_000, "{}", save.write().len());
}
