//! An acknowledged run survives its server.

use crate::rig::eventually;
use crate::support::{Client, Engine, Process, Storage, flight};
use onecave_game::{Cave, Day};
use serde_json::Value;
use std::sync::Mutex;

on_both_databases!(
    twenty_kills_under_load_lose_no_acknowledged_run,
    servers_share_a_board_and_may_die_without_loss
);

/// Each acknowledged run's day, player and distance.
type Acknowledged = Mutex<Vec<(Day, Value, Value)>>;

/// Signs up and sends runs until the server is gone.
fn play(client: &Client, day: Day, acknowledged: &Acknowledged) -> Result<(), ureq::Error> {
    let mut cave = Cave::new(day);
    loop {
        let player = client.try_send("POST", "players", "")?.json();
        let run = flight(
            &mut cave,
            player["id"].as_str().unwrap().parse().unwrap(),
            3,
        );
        let client = client.with(
            "authorization",
            &format!("Bearer {}", player["token"].as_str().unwrap()),
        );
        let outcome = client.try_send("POST", "runs", &run.to_json())?.json();
        acknowledged
            .lock()
            .unwrap()
            .push((day, player["id"].clone(), outcome["distance"].clone()));
    }
}

/// Kills `server` in the midst of load, once `more` further runs have been acknowledged.
fn kill_under_load(server: Process, more: usize, acknowledged: &Acknowledged) {
    let (client, goal) = (
        server.client.clone(),
        acknowledged.lock().unwrap().len() + more,
    );
    let day = client.today();
    std::thread::scope(|scope| {
        let server = server;
        (0..8).for_each(|_| _ = scope.spawn(|| play(&client, day, acknowledged)));
        eventually(|| acknowledged.lock().unwrap().len() >= goal);
        drop(server);
    });
}

fn has_all(client: &Client, acknowledged: &Acknowledged) -> bool {
    let acknowledged = acknowledged.lock().unwrap();
    acknowledged.chunk_by(|a, b| a.0 == b.0).all(|runs| {
        let board = client.board(runs[0].0);
        runs.iter().all(|(_, player, distance)| {
            board
                .iter()
                .any(|entry| (&entry["player"], &entry["distance"]) == (player, distance))
        })
    })
}

fn twenty_kills_under_load_lose_no_acknowledged_run(engine: Engine) {
    let (storage, acknowledged) = (Storage::new(engine), Acknowledged::default());
    for round in 0..20 {
        kill_under_load(Process::start(&storage.place), 10 + round, &acknowledged);
    }
    assert!(has_all(
        &Process::start(&storage.place).client,
        &acknowledged
    ));

    let lost = acknowledged.lock().unwrap()[0]
        .1
        .as_str()
        .unwrap()
        .to_owned();
    storage
        .database()
        .run_script(&format!("DELETE FROM runs WHERE player = {lost}"))
        .unwrap();
    assert!(
        !has_all(&Process::start(&storage.place).client, &acknowledged),
        "the check must notice a lost run"
    );
}

fn servers_share_a_board_and_may_die_without_loss(engine: Engine) {
    let (storage, acknowledged) = (Storage::new(engine), Acknowledged::default());
    let [first, second, survivor] = [(); 3].map(|()| Process::start(&storage.place));
    std::thread::scope(|scope| {
        scope.spawn(|| kill_under_load(first, 40, &acknowledged));
        kill_under_load(second, 100, &acknowledged);
    });
    eventually(|| has_all(&survivor.client, &acknowledged));
    let (day, newcomer) = (survivor.client.today(), Process::start(&storage.place));
    eventually(|| survivor.client.board(day) == newcomer.client.board(day));
    let outcome = survivor.client.submit(
        &survivor.client.join(None),
        &flight(&mut Cave::new(day), 0, 9),
    );
    assert_eq!(outcome.json()["rank"], 1);
}
