//! `onecave serve`, `admin` and `reach`, as typed.

use crate::rig::{Rig, day, eventually, ids, run};
use crate::support::{Engine, Process, Storage, flight};
use onecave_game::Cave;
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

on_both_databases!(
    an_operator_moderates_from_the_command_line,
    reach_replays_each_players_best,
    an_operator_makes_no_tables_in_the_wrong_database
);

/// Runs a command on `storage`, and gives what it printed, or else its error.
fn onecave(storage: &Storage, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(Process::BINARY);
    command
        .args(arguments.split(' '))
        .env("ONECAVE_DATABASE", &storage.place)
        .current_dir(storage.folder.path());
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() {
        Ok(text(output.stdout))
    } else {
        Err(text(output.stderr))
    }
}

fn an_operator_moderates_from_the_command_line(engine: Engine) {
    let rig = Rig::with_settings(engine, |settings| settings.hold_over = 5);
    let admin = |task: &str| onecave(&rig.storage, &format!("admin {task}"));
    let json = |task: &str| {
        serde_json::from_str::<Value>(&admin(&format!("{task} --json")).unwrap()).unwrap()
    };
    assert_eq!(admin("held").unwrap(), "No run waits for approval.\n");
    let player = rig.join(Some("Ann"));
    rig.submit(&player, &run(1, 4)).json();
    assert!(
        admin("held")
            .unwrap()
            .ends_with("(scores over 5)  player 1: Ann\n")
    );
    assert_eq!(json("held")["runs"][0]["run"], "1");
    admin("draw 1 --out run.svg").unwrap();
    assert!(
        std::fs::read_to_string(rig.storage.folder.path().join("run.svg"))
            .unwrap()
            .contains("<svg")
    );

    assert!(
        admin("approve 1")
            .unwrap()
            .contains("from run 1 held to run 1 standing")
    );
    eventually(|| rig.ranking(day()) == ids([&player]));
    assert_eq!(json("rename 1 Bea")["new"]["name"], "Bea");
    assert_eq!(
        json(&format!("board --day {}", day()))["runs"][0]["name"],
        "Bea"
    );
    admin("ban 1").unwrap();
    assert_eq!(admin("find be").unwrap(), "player 1 (banned): Bea\n");
    admin("unban 1").unwrap();
    admin("hide 1").unwrap();
    assert_eq!(json("runs 1")["runs"][0]["state"], "hidden");
    assert_eq!(json("undo")["id"], 5);
    assert_eq!(
        json("history --limit 2")["actions"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    for (task, cause) in [
        ("approve 9", "no run 9"),
        ("ban 9", "no player 9"),
        ("hide x", "not the id of a run"),
    ] {
        assert!(admin(task).unwrap_err().contains(cause), "{task}");
    }
    assert_eq!(
        admin("backup copy.db")
            .err()
            .map(|error| error.contains("pg_dump")),
        (engine == Engine::Postgres).then_some(true)
    );
}

fn reach_replays_each_players_best(engine: Engine) {
    let rig = Rig::new(engine);
    let reach = |more: &str| {
        onecave(
            &rig.storage,
            &format!("reach --day {} --runs 20 {more}", day()),
        )
    };
    assert!(reach("--json").unwrap_err().contains("no ranked run"));
    let bests = [(1, 5), (2, 12), (3, 30)].map(|(seed, seconds)| {
        let player = rig.join(None);
        rig.submit(&player, &run(seed + 10, 1)).json();
        rig.submit(&player, &run(seed, seconds)).json()["score"].clone()
    });

    let report: Value =
        serde_json::from_str(&reach("--json --report reach.html").unwrap()).unwrap();
    let players = &report["players"];
    assert_eq!(
        (&players["runs"], &players["median_score"]),
        (&3.into(), &bests[1])
    );
    assert_eq!(players["met"]["boulder"], 1.0 / 3.0);
    let page = std::fs::read_to_string(rig.storage.folder.path().join("reach.html")).unwrap();
    assert!(page.contains("players, 3 runs") && page.contains("best of ten"));
}

fn an_operator_makes_no_tables_in_the_wrong_database(engine: Engine) {
    let storage = Storage::new(engine);
    if matches!(engine, Engine::Sqlite) {
        std::fs::write(&storage.place, "").unwrap();
    }
    for command in ["admin held", "admin backup copy.db", "admin held"] {
        let refusal = onecave(&storage, command).unwrap_err();
        assert!(refusal.contains("as Onecave's database"), "{refusal}");
    }
}

#[test]
fn a_backup_made_while_serving_restores() {
    let rig = Rig::new(Engine::Sqlite);
    let player = rig.join(None);
    rig.submit(&player, &run(1, 2)).json();
    let restored = Storage::new(Engine::Sqlite);
    assert!(
        onecave(&restored, "admin held")
            .unwrap_err()
            .contains("there is no database at")
    );
    onecave(&rig.storage, "admin backup copy.db").unwrap();
    let board = rig.board(day());
    rig.submit(&player, &run(1, 7)).json();
    assert!(
        onecave(&rig.storage, "admin backup copy.db")
            .unwrap_err()
            .contains("never overwrites")
    );

    std::fs::copy(rig.storage.folder.path().join("copy.db"), &restored.place).unwrap();
    let again = Rig::on(restored, |_| ());
    assert_eq!(again.board(day()), board);
    assert_eq!(again.submit(&player, &run(1, 7)).json()["improved"], true);
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let rig = Rig::new(Engine::Sqlite);
    let refusal = |arguments: &str| onecave(&rig.storage, arguments).unwrap_err();
    assert!(refusal(&format!("--listen {}", rig.address)).contains("already in use"));
    assert!(
        refusal("serve --listen 0 --public-url cave.example").contains("https://cave.example/")
    );
    assert!(refusal("--listen 0 --database mysql://localhost/cave").contains("postgres://"));
    let bad_url =
        refusal("--listen 0 --database postgres://me:hunter2@127.0.0.1/cave?sslmode=maybe");
    assert!(bad_url.contains("sslmode") && !bad_url.contains("hunter2"));

    let notes = rig.storage.folder.path().join("notes.txt");
    std::fs::write(&notes, "shopping list").unwrap();
    assert!(refusal("--listen 0 --database notes.txt").contains("not a database"));
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "shopping list");
}

#[test]
fn settings_come_from_the_environment_and_a_held_run_is_logged() {
    let storage = Storage::new(Engine::Sqlite);
    let mut command = Command::new(Process::BINARY);
    command
        .envs([("ONECAVE_HOLD_OVER", "3"), ("ONECAVE_METRICS_LISTEN", "0")])
        .stderr(Stdio::piped());
    let mut server = Process::start_with(&mut command, &storage.place);
    assert!(
        server.greeting["metrics_url"]
            .as_str()
            .unwrap()
            .starts_with("http://127.0.0.1:")
    );
    let run = flight(&mut Cave::new(server.client.today()), 1, 2);
    assert_eq!(
        server.client.submit(&server.client.join(None), &run).json()["held"],
        true
    );

    let line = BufReader::new(server.child.stderr.as_mut().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let line: Value = serde_json::from_str(&line).unwrap();
    assert_eq!([&line["level"], &line["reason"]], ["WARN", "scores over 3"]);
}

#[test]
#[cfg(target_os = "linux")]
fn alone_it_keeps_scores_in_the_data_folder_and_says_where() {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(Process::BINARY);
    command
        .envs([
            ("ONECAVE_LISTEN", "0".as_ref()),
            ("XDG_DATA_HOME", home.path()),
        ])
        .env_remove("ONECAVE_DATABASE");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines: Vec<_> = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .take(2)
        .map(Result::unwrap)
        .collect();
    child.kill().and_then(|()| child.wait()).unwrap();
    let file = home.path().join("onecave/onecave.db");
    assert!(
        lines[0].starts_with("Onecave is at http://127.0.0.1:")
            && lines[1].ends_with(file.to_str().unwrap())
    );
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777,
        0o600
    );
}

#[test]
fn only_commands_that_use_a_database_take_one() {
    let offers_it = |command: &[&str]| {
        let help = Command::new(Process::BINARY)
            .args(command)
            .arg("--help")
            .output();
        String::from_utf8_lossy(&help.unwrap().stdout).contains("--database")
    };
    assert!(offers_it(&[]) && offers_it(&["admin", "held"]) && offers_it(&["reach"]));
    assert!(!offers_it(&["card"]));
}
