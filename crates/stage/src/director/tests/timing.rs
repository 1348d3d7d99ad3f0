use super::*;
use crate::timeline::{REWIND_TICKS, Timeline};
use onecave_game::{Flight, MAX_SPANS};

#[test]
fn one_script_gives_one_run_at_any_frame_rate_and_lateness() {
    let run = long_run(6000.0);
    let expected = run.replay(&mut Cave::new(day())).unwrap();
    let first = Rig::new().play(&script(&run.spans, 0.0, 0), 120.0);
    assert_eq!(first.distance, expected.distance);
    for hz in [10.0, 30.0, 59.94, 60.0, 144.0, 240.0] {
        for (seed, late) in [0.0, 20.0, 50.0, 90.0].into_iter().enumerate() {
            assert_eq!(
                Rig::new().play(&script(&run.spans, late, seed as u64), hz),
                first,
                "{hz} Hz, {late} ms"
            );
        }
    }
}

#[test]
fn events_later_than_the_window_give_another_run_that_still_verifies() {
    let run = long_run(6000.0);
    let on_time = Rig::new().play(&script(&run.spans, 0.0, 0), 240.0);
    assert_ne!(
        Rig::new().play(&script(&run.spans, 200.0, 0), 240.0).run,
        on_time.run
    );
}

#[test]
fn whatever_happens_the_flight_shown_is_the_one_recorded() {
    for seed in 0..300 {
        let (mut rig, mut dice) = (Rig::flying(), Dice::new(seed));
        while rig.director.is_flying() {
            let (source, time) = (
                Source::Pointer(dice.below(2) as i32),
                rig.now + dice.between(-150.0, 20.0),
            );
            match dice.below(40) {
                0 => rig.director.leave(),
                1 => rig.frame_after(400.0),
                2..10 => rig.director.press(source, time),
                10..24 => rig.director.release(source, time),
                _ => rig.frame_after(dice.between(0.0, 90.0)),
            }
            rig.deliver();
        }
        rig.finish();
    }
}

#[test]
fn coarse_timestamps_still_fly() {
    let mut events = script(&[20, 24, 19, 1, 1, 30, 25], 0.0, 0);
    events
        .iter_mut()
        .for_each(|event| event.0 = (event.0 / 100.0).floor() * 100.0);
    let outcome = Rig::new().play(&events, 10.0);
    assert!(outcome.run.spans.len() >= 5, "{:?}", outcome.run.spans);
}

#[test]
fn a_late_press_undoes_a_crash_until_the_window_closes() {
    let mut cave = Cave::new(day());
    let mut timeline = Timeline::new(Flight::new(&cave));
    while timeline.flight().end.is_none() {
        timeline.step(&mut cave);
    }
    let crash = timeline.flight().tick;
    for _ in 1..REWIND_TICKS {
        timeline.step(&mut cave);
    }
    assert!(!timeline.is_final());
    timeline.set(0, true);
    assert_eq!((timeline.clock(), timeline.flight().end), (crash - 1, None));

    let mut rig = Rig::flying();
    let ticks = rig.finish().ticks;
    assert_eq!(rig.take().timeline.clock(), ticks + REWIND_TICKS);
}

#[test]
fn the_ship_moves_on_every_frame_between_ticks() {
    let mut rig = Rig::flying();
    let mut depths = Vec::new();
    for _ in 0..40 {
        rig.frame_after(1000.0 / 360.0);
        depths.push(rig.take().position().0);
    }
    let stride = depths[1] - depths[0];
    assert!(
        depths
            .windows(2)
            .all(|pair| ((pair[1] - pair[0]) / stride - 1.0).abs() < 0.1),
        "{depths:?}"
    );
}

#[test]
fn a_stall_pauses_where_the_ship_was_and_resuming_counts_in() {
    let mut rig = Rig::flying();
    rig.wait(30);
    let before = *rig.take().timeline.flight();
    rig.frame_after(5000.0);
    assert_eq!(rig.notices.last(), Some(&Notice::Paused));
    assert!(!rig.director.wants_frames(rig.now));

    rig.notices.clear();
    rig.press(SPACE);
    while rig.count(&Notice::Count(0)) == 0 {
        assert_eq!(*rig.take().timeline.flight(), before);
        rig.wait(1);
    }
    assert_eq!(rig.notices[..4], [3, 2, 1, 0].map(Notice::Count));
    assert!(rig.take().timeline.flight().tick <= before.tick + 1);
    assert_eq!(
        rig.finish().run.spans.len(),
        1,
        "a hold through the count-in is a hold"
    );
}

#[test]
fn slow_first_frames_start_the_flight_late_rather_than_pausing() {
    let mut rig = Rig::flying();
    rig.frame_after(900.0);
    rig.frame_after(900.0);
    assert!(rig.director.is_running());
    assert_eq!(rig.take().timeline.flight().tick, 1);
}

#[test]
fn giving_up_keeps_a_run_that_verifies() {
    let mut rig = Rig::flying();
    rig.wait(20);
    rig.director.pause();
    rig.director.give_up();
    rig.deliver();
    assert_eq!(rig.finish().run.spans.len(), 2);
}

#[test]
fn a_run_never_outgrows_what_a_server_takes() {
    let mut timeline = Timeline::new(Flight::new(&Cave::new(day())));
    (0..2 * MAX_SPANS as u32).for_each(|tick| timeline.set(tick, tick % 2 == 0));
    assert_eq!(timeline.releases() * 2, MAX_SPANS);
}

#[test]
fn the_title_flies_in_silence_then_rests_until_somebody_stirs() {
    let mut rig = Rig::new();
    rig.wait(120);
    assert!(rig.take().position().0 > 100.0);
    rig.wait(20 * 120);
    assert!(!rig.director.wants_frames(rig.now));
    assert_eq!(rig.notices, []);
    rig.director.stir(rig.now);
    assert!(rig.director.wants_frames(rig.now));

    rig.director.cover(true, rig.now);
    assert!(!rig.director.wants_frames(rig.now));
    rig.director.cover(false, rig.now);
    rig.director.reduced_motion = true;
    assert!(!rig.director.wants_frames(rig.now));
}
