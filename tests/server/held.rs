//! Runs that wait for the operator.

use crate::rig::{Rig, code, day, eventually, ids, run};
use crate::support::Engine;
use onecave_game::{Cave, Run};
use onecave_pilots::prove;
use onecave_server::State;
use serde_json::json;

on_both_databases!(
    a_solvers_run_is_held_until_approved,
    a_copy_is_held_on_any_server_and_its_source_is_not,
    copies_that_arrive_together_are_held,
    one_player_cannot_bury_the_operator,
);

fn a_solvers_run_is_held_until_approved(engine: Engine) {
    let rig = Rig::new(engine);
    let (player, proof) = (
        rig.join(None),
        prove(&mut Cave::new(day()), 61_000.0).unwrap(),
    );
    let honest = rig.submit(&player, &run(1, 3)).json();
    let held = rig.submit(&player, &proof).json();
    assert_eq!(
        [&held["held"], &held["improved"], &held["rank"]],
        [&json!(true), &json!(false), &json!(null)]
    );
    assert_eq!(rig.submit(&player, &proof).json(), held);
    assert_eq!(rig.board(day())[0]["score"], honest["score"]);
    assert_eq!(rig.submit(&player, &run(1, 7)).json()["improved"], true);
    assert_eq!(
        rig.as_player(&player).get("me").json()["bests"][0]["held"],
        true
    );
    rig.get(&format!("challenges/{}", code(&held)))
        .refused(404, "no-such-challenge");
    eventually(|| rig.metric("held_runs") == 1);
    assert_eq!(rig.metric(r#"runs_total{outcome="held"}"#), 1);

    let waiting = rig.operator().held(9).unwrap();
    assert_eq!(
        (waiting.len(), waiting[0].reason.as_deref()),
        (1, Some("scores over 1000"))
    );
    rig.operator()
        .set_state(waiting[0].run, State::Standing)
        .unwrap();
    eventually(|| rig.board(day())[0]["score"] == held["score"] && rig.metric("held_runs") == 0);
    assert_eq!(
        rig.get(&format!("challenges/{}", code(&held))).json()["rank"],
        1
    );
}

fn a_copy_is_held_on_any_server_and_its_source_is_not(engine: Engine) {
    let mut rig = Rig::new(engine);
    let (_second, other) = rig.second_server();
    let [source, thief, later_thief, honest] = [(); 4].map(|()| rig.join(None));
    let whole = run(1, 25);
    let part = |spans| Run {
        spans: whole.spans[..spans].to_vec(),
        distance: None,
        ..whole.clone()
    };
    assert_eq!(rig.submit(&source, &part(60)).json()["held"], false);
    assert_eq!(other.submit(&thief, &part(50)).json()["held"], true);
    assert_eq!(rig.submit(&source, &whole).json()["improved"], true);
    rig.restart();
    assert_eq!(rig.submit(&later_thief, &whole).json()["held"], true);
    assert_eq!(rig.submit(&honest, &run(2, 20)).json()["held"], false);
    assert_eq!(rig.ranking(day()), ids([&source, &honest]));
    assert!(
        rig.operator().held(9).unwrap()[0]
            .reason
            .as_ref()
            .unwrap()
            .ends_with(&format!("player {}", source.id))
    );
}

fn copies_that_arrive_together_are_held(engine: Engine) {
    let rig = Rig::new(engine);
    let (players, shared) = ([(); 16].map(|()| rig.join(None)), run(1, 20));
    std::thread::scope(|scope| {
        players
            .iter()
            .for_each(|player| _ = scope.spawn(|| rig.submit(player, &shared).json()))
    });
    assert_eq!(
        (
            rig.board(day()).len(),
            rig.operator().held(99).unwrap().len()
        ),
        (1, 15)
    );
}

fn one_player_cannot_bury_the_operator(engine: Engine) {
    let rig = Rig::with_settings(engine, |settings| settings.hold_over = 0);
    let player = rig.join(None);
    let mut runs: Vec<Run> = (0..60).map(|seed| run(seed, 4 + seed as u32 % 9)).collect();
    runs.sort_by_key(|run| run.distance);
    runs.dedup_by_key(|run| run.distance);
    runs[..32]
        .iter()
        .for_each(|run| assert_eq!(rig.submit(&player, run).json()["held"], true));
    rig.submit(&player, &runs[32]).refused(409, "too-many-held");

    let mut operator = rig.operator();
    operator
        .set_banned(player.id.parse().unwrap(), true)
        .unwrap();
    assert!(operator.held(50).unwrap().is_empty());
    operator.undo(None).unwrap();
    assert_eq!(operator.held(50).unwrap().len(), 32);
}
