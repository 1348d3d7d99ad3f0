//! Run files, packed runs and ghosts, whole and damaged.

use crate::{day, lane_run};
use onecave_game::{
    Cave, Dice, Distance, Flight, Ghost, GhostError, MAX_RUN_BYTES, MAX_SPANS, Replay, Run,
    RunError,
};

fn sample() -> (Run, Replay) {
    let run = lane_run(day("2027-01-02"), 9000.0);
    let replay = run.replay(&mut Cave::new(run.day)).unwrap();
    (run, replay)
}

fn refusal(json: &str) -> String {
    let run = Run::from_json(json.as_bytes());
    run.and_then(|run| run.replay(&mut Cave::new(run.day)))
        .unwrap_err()
        .to_string()
}

/// `bytes` with a few changed, dropped, repeated or cut off.
fn damaged(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=dice.below(3) {
        // Half the damage falls on the head, where the structure is.
        let within = if dice.share() < 0.5 {
            bytes.len().min(60)
        } else {
            bytes.len()
        };
        let at = dice.below(within as u32) as usize;
        match dice.below(4) {
            _ if bytes.is_empty() => {}
            0 => bytes[at] = dice.bits() as u8,
            1 => _ = bytes.remove(at),
            2 => bytes.insert(at, bytes[at]),
            _ => bytes.truncate(at),
        }
    }
    bytes
}

#[test]
fn a_run_survives_json_and_packing() {
    let (mut run, replay) = sample();
    assert_eq!(Run::unpack(&run.pack()), Ok(run.clone()));
    run.spans.push(u32::MAX);
    assert_eq!(Run::unpack(&run.pack()), Ok(run.clone()));
    run.distance = Some(replay.distance);
    assert_eq!(Run::from_json(run.to_json().as_bytes()), Ok(run));
}

#[test]
fn every_distance_survives_json_exactly() {
    let mut dice = Dice::new(4);
    for _ in 0..5000 {
        let distance = Distance::from_depth(dice.between(0.0, 1.1e6));
        assert_eq!(distance.to_string(), distance.depth().to_string());
        let run = Run {
            distance: Some(distance),
            ..Run::new(day("2027-01-02"))
        };
        assert_eq!(Run::from_json(run.to_json().as_bytes()), Ok(run));
    }
    assert_eq!(
        [59.99, 60.0].map(|x| Distance::from_depth(x).score()),
        [0, 1]
    );
}

#[test]
fn spans_past_the_end_are_dropped() {
    let (mut run, replay) = sample();
    run.spans = run
        .spans
        .iter()
        .copied()
        .chain(if run.spans.len() % 2 == 1 {
            Some(1)
        } else {
            None
        })
        .collect();
    *run.spans.last_mut().unwrap() += 5000;
    run.spans.extend([7, 7, 7]);
    assert_eq!(run.replay(&mut Cave::new(run.day)), Ok(replay.clone()));
    run.trim(replay.ticks);
    assert_eq!(run.spans.iter().sum::<u32>(), replay.ticks);
    assert_eq!(run.replay(&mut Cave::new(run.day)), Ok(replay));
}

#[test]
fn a_bad_run_is_refused_with_the_cause() {
    let with = |rest: &str| format!(r#"{{"rules":1,"day":"2027-01-02",{rest}}}"#);
    for (json, cause) in [
        (String::new(), "EOF"),
        ("7".into(), "an object with rules, day and spans"),
        (with(r#""span":[1]"#), "missing field `spans`"),
        (with(r#""spans":[3,0]"#), "spans[1] is 0"),
        (with(r#""spans":[-3]"#), "a positive whole number"),
        (with(r#""spans":[1.5]"#), "a positive whole number"),
        (with(r#""spans":[],"distance":12.3"#), "floored to 1/16"),
        (with(r#""spans":[],"distance":-1"#), "floored to 1/16"),
        (
            with(r#""spans":[],"distance":99999"#),
            "claims distance 99999",
        ),
        (with(r#""spans":[],"version":2"#), "format version 2"),
        (
            with(&format!(r#""spans":[{}1]"#, "1,".repeat(MAX_SPANS))),
            "at most 50000 spans",
        ),
        (
            with(r#""spans":[]"#) + &" ".repeat(MAX_RUN_BYTES),
            "at most 256 KiB",
        ),
        (
            r#"{"rules":2,"day":"2027-01-02","spans":[]}"#.into(),
            "names rules 2",
        ),
        (
            r#"{"rules":1,"day":"2027-02-30","spans":[]}"#.into(),
            "that month has days 1 to 28",
        ),
    ] {
        assert!(refusal(&json).contains(cause), "{}", refusal(&json));
    }
    let long_day = format!(r#"{{"rules":1,"day":"{}","spans":[]}}"#, "x".repeat(9000));
    assert!(refusal(&long_day).len() < 200);
}

#[test]
fn a_ghost_is_small_and_follows_the_line_flown() {
    let (
        run,
        Replay {
            ghost, distance, ..
        },
    ) = sample();
    assert!(ghost.to_bytes().len() <= distance.score() as usize + 16);
    assert_eq!(Ghost::from_bytes(&ghost.to_bytes()), Ok(ghost.clone()));

    let mut cave = Cave::new(run.day);
    let (mut flight, mut slowed) = (Flight::new(&cave), false);
    for held in run.inputs() {
        flight.step(&mut cave, held);
        if flight.x > 9000.0 {
            break;
        }
        slowed |= flight.pace() < 0.8;
        assert!(
            (ghost.y_at(flight.x).unwrap() - flight.y).abs() < 6.0,
            "at {}",
            flight.x
        );
    }
    assert!(slowed);
    assert_eq!(ghost.y_at(distance.depth()), Some(ghost.end_y()));
    assert_eq!(ghost.y_at(distance.depth() + 1.0), None);
}

#[test]
fn a_thinned_ghost_fits_and_keeps_its_end() {
    let ghost = sample().1.ghost;
    for limit in (15..200).step_by(7) {
        let thin = ghost.thinned(limit).thinned(limit.max(20) - 5);
        assert!(thin.to_bytes().len() <= limit);
        assert_eq!(Ghost::from_bytes(&thin.to_bytes()), Ok(thin.clone()));
        assert_eq!(
            (thin.distance(), thin.end_y()),
            (ghost.distance(), ghost.end_y())
        );
    }
    assert_eq!(ghost.thinned(1000), ghost);
}

#[test]
fn damaged_input_is_refused_or_safe_to_use() {
    let (mut run, replay) = sample();
    run.trim(600);
    let (mut dice, mut read) = (Dice::new(5), [0; 3]);
    for _ in 0..20_000 {
        let runs = [
            Run::from_json(&damaged(run.to_json().as_bytes(), &mut dice)),
            Run::unpack(&damaged(&run.pack(), &mut dice)),
        ];
        for (count, run) in read.iter_mut().zip(runs) {
            if let Ok(run) = run {
                *count += 1;
                let replayed = run.replay(&mut Cave::new(run.day));
                assert!(matches!(replayed, Ok(_) | Err(RunError::WrongRules { .. })));
            }
        }
        if let Ok(ghost) = Ghost::from_bytes(&damaged(&replay.ghost.to_bytes(), &mut dice)) {
            read[2] += 1;
            let y = ghost
                .thinned(40)
                .y_at(ghost.distance().depth() * dice.share());
            assert!((0.0..=480.0).contains(&y.unwrap()));
        }
    }
    assert!(
        read.iter().all(|count| (100..19_000).contains(count)),
        "{read:?}"
    );
    assert_eq!(Ghost::from_bytes(&[2; 20]), Err(GhostError::Version(2)));
    let mut other_rules = sample().1.ghost.to_bytes();
    other_rules[1] += 1;
    assert_eq!(Ghost::from_bytes(&other_rules), Err(GhostError::WrongRules));
}

/// These files are as released, and must open for ever. Add to them; never replace them.
#[test]
fn the_first_version_of_each_format_opens() {
    let run = Run::from_json(include_bytes!("../fixtures/run-v1.json")).unwrap();
    let replay = run.replay(&mut Cave::new(run.day)).unwrap();
    assert_eq!(run.distance, Some(replay.distance));
    assert_eq!(
        Run::unpack(include_bytes!("../fixtures/run-v1.packed")),
        Ok(Run {
            distance: None,
            ..run
        })
    );
    assert_eq!(
        Ghost::from_bytes(include_bytes!("../fixtures/ghost-v1.bin")),
        Ok(replay.ghost)
    );
}
