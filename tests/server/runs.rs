//! Which runs are taken, and what the answer says.

use crate::rig::{HOUR, Rig, day, day_plus, eventually, run, run_on};
use crate::support::{Engine, Player};
use onecave_game::{Cave, Distance, Run};
use serde_json::json;

on_both_databases!(
    a_run_is_replayed_and_only_a_better_one_counts,
    each_bad_run_is_refused_with_its_cause_and_stores_nothing,
    a_day_is_open_from_its_start_until_one_the_next_morning,
    concurrent_submissions_all_succeed,
    superseded_inputs_are_pruned_but_scores_and_ghosts_stay,
);

fn a_run_is_replayed_and_only_a_better_one_counts(engine: Engine) {
    let rig = Rig::new(engine);
    let (player, flown) = (rig.join(None), run(1, 5));
    let replay = flown.replay(&mut Cave::new(day())).unwrap();
    let first = rig
        .submit(
            &player,
            &Run {
                distance: None,
                ..flown.clone()
            },
        )
        .json();
    let link = first["link"].as_str().unwrap();
    assert!(link.starts_with(&format!("http://{}/?c=", rig.address)));
    let (score, distance) = (replay.distance.score(), replay.distance.depth());
    let mut expected = json!({ "score": score, "distance": distance, "improved": true, "held": false, "rank": 1, "players": 1, "percentile": 100, "link": link });
    assert_eq!(first, expected);

    expected["improved"] = false.into();
    assert_eq!(rig.submit(&player, &flown).json(), expected);
    let worse = rig.submit(&player, &run(1, 1)).json();
    assert_eq!(
        (&worse["improved"], &worse["link"]),
        (&json!(false), &first["link"])
    );
    assert!(worse["distance"].as_f64().unwrap() < distance);
    assert_eq!(rig.board(day())[0]["distance"], distance);

    let better = rig.submit(&player, &run(1, 8)).json();
    assert_eq!(
        (&better["improved"], &better["players"]),
        (&json!(true), &json!(1))
    );
    assert_eq!(rig.board(day())[0]["distance"], better["distance"]);
    assert_eq!(rig.submit(&player, &flown).json()["link"], first["link"]);
    assert_eq!(
        rig.operator()
            .runs_of(player.id.parse().unwrap(), 9)
            .unwrap()
            .len(),
        2
    );
}

fn each_bad_run_is_refused_with_its_cause_and_stores_nothing(engine: Engine) {
    let rig = Rig::new(engine);
    let (player, good) = (rig.join(None), run(1, 4));
    let farther = good
        .distance
        .map(|distance| Distance::from_sixteenths(distance.sixteenths() + 1));
    let with_spans = |spans: &str| format!(r#"{{"rules":1,"day":"{}","spans":{spans}}}"#, day());
    for (body, status, code, cause) in [
        (
            Run {
                distance: farther,
                ..good.clone()
            }
            .to_json(),
            422,
            "wrong-distance",
            "replay ends at",
        ),
        (
            Run {
                rules: 2,
                ..good.clone()
            }
            .to_json(),
            422,
            "wrong-rules",
            "rules 2",
        ),
        (
            run_on(day_plus(-1), 1, 1).to_json(),
            422,
            "day-closed",
            "closed",
        ),
        (
            run_on(day_plus(1), 1, 1).to_json(),
            422,
            "day-future",
            "future",
        ),
        (String::new(), 400, "bad-run", "not a valid run"),
        (
            good.to_json().replace("2027-03", "2027-13"),
            400,
            "bad-run",
            "month",
        ),
        (with_spans("[3,0]"), 400, "bad-run", "spans[1]"),
        (with_spans("[-3]"), 400, "bad-run", "positive"),
        (with_spans(&"[".repeat(100_000)), 400, "bad-run", "positive"),
        (
            with_spans(&format!("{:?}", vec![1; 50_001])),
            400,
            "bad-run",
            "50000 spans",
        ),
        (
            good.to_json() + &" ".repeat(256 << 10),
            413,
            "too-large",
            "256 KiB",
        ),
        (" ".repeat(5 << 20), 413, "too-large", "256 KiB"),
    ] {
        let detail = rig
            .as_player(&player)
            .send("POST", "runs", &body)
            .refused(status, code);
        assert!(detail.contains(cause), "{detail}");
    }
    rig.send("POST", "runs", &good.to_json())
        .refused(401, "bad-token");
    for token in [
        "nonsense".into(),
        format!("{}ZZZZ-ZZZZ", &player.token[..25]),
        "Z".repeat(28),
    ] {
        rig.submit(
            &Player {
                token,
                ..player.clone()
            },
            &good,
        )
        .refused(401, "bad-token");
    }
    assert!((-1..=1).all(|days| rig.board(day_plus(days)).is_empty()));
    assert!(
        rig.operator()
            .runs_of(player.id.parse().unwrap(), 9)
            .unwrap()
            .is_empty()
    );
    assert_eq!(rig.submit(&player, &good).json()["improved"], true);
}

fn a_day_is_open_from_its_start_until_one_the_next_morning(engine: Engine) {
    let rig = Rig::new(engine);
    let player = rig.join(None);
    rig.set_time(day(), -1);
    rig.submit(&player, &run(1, 1)).refused(422, "day-future");
    rig.set_time(day(), 0);
    assert_eq!(rig.submit(&player, &run(1, 1)).json()["improved"], true);
    rig.set_time(day_plus(1), HOUR - 1);
    let late = rig.submit(&player, &run(1, 5)).json();
    assert_eq!(rig.today(), day_plus(1));
    assert!(rig.board(day_plus(1)).is_empty());
    rig.set_time(day_plus(1), HOUR);
    rig.submit(&player, &run(1, 9)).refused(422, "day-closed");
    assert_eq!(rig.board(day())[0]["distance"], late["distance"]);
}

fn concurrent_submissions_all_succeed(engine: Engine) {
    let rig = Rig::new(engine);
    let (_second, other) = rig.second_server();
    let (twice, same_run) = (rig.join(None), run(99, 3));
    let improved = std::thread::scope(|scope| {
        let play = |seed: u64| {
            let client = if seed.is_multiple_of(2) {
                &*rig
            } else {
                &other
            };
            let improved = client.submit(&twice, &same_run).json()["improved"] == true;
            let player = client.join(None);
            for seconds in [1, 5, 9] {
                assert_eq!(
                    client.submit(&player, &run(seed, seconds)).json()["improved"],
                    true
                );
            }
            improved
        };
        let threads: Vec<_> = (0..24)
            .map(|seed| scope.spawn(move || play(seed)))
            .collect();
        threads
            .into_iter()
            .map(|thread| usize::from(thread.join().unwrap()))
            .sum::<usize>()
    });
    assert_eq!(improved, 1, "one run sent many times at once counts once");
    eventually(|| rig.board(day()).len() == 25 && rig.board(day()) == other.board(day()));
}

fn superseded_inputs_are_pruned_but_scores_and_ghosts_stay(engine: Engine) {
    let rig = Rig::with_settings(engine, |settings| settings.hold_over = 60);
    let (player, mut operator) = (rig.join(None), rig.operator());
    let mut fly = |days, seconds| {
        rig.set_time(day_plus(days), 12 * HOUR);
        rig.submit(&player, &run_on(day_plus(days), 1, seconds))
            .json();
        operator.runs_of(player.id.parse().unwrap(), 1).unwrap()[0].run
    };
    let [old, best, held, recent, _] = [fly(0, 1), fly(0, 5), fly(0, 14), fly(1, 1), fly(1, 5)];
    rig.set_time(day_plus(7), 13 * HOUR);
    eventually(|| operator.inputs(old).unwrap().is_none());
    assert!(
        [best, held, recent]
            .iter()
            .all(|&run| operator.inputs(run).unwrap().is_some())
    );
    assert_eq!(
        operator.ghost(old).unwrap().distance().score(),
        operator.run(old).unwrap().score
    );

    let mut streamed = Vec::new();
    operator
        .each_best(day()..=day_plus(5), |run| streamed.push(run.spans))
        .unwrap();
    assert_eq!(streamed, [run(1, 5).spans, run_on(day_plus(1), 1, 5).spans]);
    operator
        .set_state(held, onecave_server::State::Standing)
        .unwrap();
    eventually(|| operator.inputs(best).unwrap().is_none());
}
