use super::*;
use crate::{Nav, pad, pad::Pad};

#[test]
fn a_tap_between_two_frames_thrusts_for_a_tick() {
    let mut rig = Rig::flying();
    rig.release(SPACE);
    rig.wait(10);
    rig.press(SPACE);
    rig.release(SPACE);
    assert_eq!(rig.finish().run.spans[..3], [1, 9, 1]);
}

#[test]
fn the_last_release_ends_the_hold() {
    let mut rig = Rig::flying();
    for (source, down) in [
        (Source::Pointer(7), true),
        (SPACE, false),
        (Source::Pointer(9), false),
        (Source::Pointer(7), false),
    ] {
        rig.wait(5);
        if down {
            rig.press(source)
        } else {
            rig.release(source)
        }
    }
    assert_eq!(rig.finish().run.spans[0], 20);
}

#[test]
fn leaving_the_window_releases_the_button_and_pauses() {
    let mut rig = Rig::flying();
    rig.wait(10);
    rig.director.leave();
    rig.wait(500);
    assert_eq!(rig.notices.last(), Some(&Notice::Paused));
    rig.director.resume(rig.now);
    let spans = rig.finish().run.spans;
    assert!(spans.len() == 2 && spans[0] <= 11, "{spans:?}");
}

#[test]
fn a_flight_from_a_click_starts_with_a_tap() {
    let mut rig = Rig::new();
    rig.director.fly(Plan::new(day()), rig.now);
    assert_eq!(rig.finish().run.spans[0], 1);
}

#[test]
fn an_unarmed_stage_leaves_presses_to_the_page() {
    let mut rig = Rig::new();
    assert!(rig.director.takes_press(rig.now, false) && !rig.director.takes_press(rig.now, true));
    rig.director.armed = false;
    assert!(!rig.director.takes_press(rig.now, false));
    rig.press(SPACE);
    assert_eq!(rig.notices, []);
}

/// Which of the taps at these ms after a crash starts the next flight.
fn retry(taps: &[u32]) -> Option<u32> {
    let mut rig = Rig::flying();
    rig.finish();
    let crash = rig.take().end_time();
    taps.iter().copied().find(|&ms| {
        rig.now = crash + f64::from(ms);
        rig.press(SPACE);
        rig.release(SPACE);
        rig.director.is_flying()
    })
}

#[test]
fn retry_is_one_press_within_half_a_second() {
    assert_eq!(retry(&[420]), Some(420));
}

#[test]
fn the_tapping_that_crashed_does_not_skip_the_result() {
    assert_eq!(retry(&[125, 250, 375, 500, 625]), None);
    assert_eq!(retry(&[200, 450, 700]), None);
    assert_eq!(retry(&[200, 550]), Some(550));
    assert_eq!(
        retry(&[200, 420, 640, 860, 1080]),
        Some(1080),
        "tapping on and on means it"
    );
}

#[test]
fn a_gamepad_flies_pauses_and_works_the_menus() {
    let (mut rig, mut pad) = (Rig::new(), Pad::default());
    let mut read = |rig: &mut Rig, buttons, on_control| {
        pad.read(buttons, rig.now, on_control, &mut rig.director);
        rig.deliver();
        rig.wait(6);
    };
    for buttons in [
        pad::stick(0.1, 0.9),
        pad::stick(0.0, 1.0),
        pad::stick(0.3, 0.3),
        1,
        0,
    ] {
        read(&mut rig, buttons, true);
    }
    assert_eq!(rig.notices, [Nav::Down, Nav::Confirm].map(Notice::Menu));

    for buttons in [1, 1 | 1 << 7, 1 << 7, 0, 1 << 9, 0] {
        read(&mut rig, buttons, false);
    }
    assert_eq!(rig.notices.last(), Some(&Notice::Paused));
    read(&mut rig, 1 << 9, false);
    assert_eq!(rig.finish().run.spans[0], 18);
}

#[test]
fn a_held_direction_repeats_and_a_held_button_does_not() {
    let (mut rig, mut pad) = (Rig::new(), Pad::default());
    for ms in (0..750).step_by(10) {
        pad.read(
            pad::stick(-1.0, 0.0) | 1 << 1,
            START + f64::from(ms),
            true,
            &mut rig.director,
        );
    }
    rig.deliver();
    assert_eq!(
        [Nav::Left, Nav::Back].map(|nav| rig.count(&Notice::Menu(nav))),
        [4, 1]
    );
}

#[test]
fn under_a_menu_the_pause_key_is_a_letter() {
    let mut rig = Rig::flying();
    rig.director.pause();
    assert!(rig.director.takes_pause_key());
    rig.director.armed = false;
    assert!(!rig.director.takes_pause_key());
}
