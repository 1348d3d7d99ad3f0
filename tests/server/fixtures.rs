//! Databases as earlier versions wrote them must always open.
//!
//! `fixtures/` holds one of each schema, with a player's token and what the API answered then. Add
//! a pair for each new migration, and never edit an old one.

use crate::rig::{Rig, eventually, run_on};
use crate::support::{Engine, Player, Storage};
use onecave_game::Day;
use onecave_server::{Operator, Server, Settings};
use serde_json::Value;

on_both_databases!(schema_1_opens_and_carries_on, a_newer_schema_is_refused);

fn schema_1_opens_and_carries_on(engine: Engine) {
    let storage = Storage::new(engine);
    let recorded = match engine {
        Engine::Sqlite => {
            std::fs::write(&storage.place, include_bytes!("fixtures/sqlite-1.db")).unwrap();
            include_str!("fixtures/sqlite-1.json")
        }
        Engine::Postgres => {
            storage
                .database()
                .run_script(include_str!("fixtures/postgres-1.sql"))
                .unwrap();
            include_str!("fixtures/postgres-1.json")
        }
    };
    let recorded: Value = serde_json::from_str(recorded).unwrap();
    let day: Day = recorded["day"].as_str().unwrap().parse().unwrap();
    let player = Player {
        id: "1".into(),
        token: recorded["token"].as_str().unwrap().into(),
    };
    let rig = Rig::on(storage, |settings| {
        settings.public_url = "https://cave.example/".parse().ok()
    });
    for (path, answer) in recorded["answers"].as_object().unwrap() {
        assert_eq!(&rig.as_player(&player).get(path).json(), answer, "{path}");
    }

    let mut operator = rig.operator();
    let held = operator.held(9).unwrap().remove(0);
    assert_eq!(
        operator.ghost(held.run).unwrap().distance().score(),
        held.score
    );
    assert_eq!(operator.inputs(held.run).unwrap().unwrap().day, day);
    operator.undo(None).unwrap();
    eventually(|| rig.board(day).len() == 3);
    assert_eq!(
        rig.submit(&player, &run_on(rig.today(), 1, 2)).json()["rank"],
        1
    );
}

fn a_newer_schema_is_refused(engine: Engine) {
    let storage = Storage::new(engine);
    let settings = Settings {
        listen: "127.0.0.1:0".parse().unwrap(),
        ..Settings::new(storage.database())
    };
    // Servers that start together on an empty database must not trip over each other.
    std::thread::scope(|scope| {
        (0..4).for_each(|_| _ = scope.spawn(|| Server::start(settings.clone()).unwrap()))
    });
    storage
        .database()
        .run_script("INSERT INTO migrations VALUES (999)")
        .unwrap();
    assert!(
        Operator::open(&storage.database())
            .err()
            .unwrap()
            .to_string()
            .contains("newer Onecave")
    );
}
