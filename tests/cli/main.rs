//! The commands that need no server, run as people and programs run them.

use serde_json::{Value, json};
use std::fs;
use std::process::{Command, Output};
use tempfile::TempDir;

const RUN: &str = include_str!("../../crates/game/tests/fixtures/run-v1.json");

/// An empty folder to run commands in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn run(&self, line: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_onecave"))
            .args(line.split(' '))
            .current_dir(&self.0)
            .output()
            .unwrap()
    }

    fn text(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(
            output.status.success(),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    fn refuses(&self, line: &str, cause: &str) {
        let Output {
            status,
            stdout,
            stderr,
        } = self.run(line);
        let error = String::from_utf8(stderr).unwrap();
        assert!(
            !status.success() && stdout.is_empty() && error.contains(cause),
            "{line}: {error}"
        );
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

fn numbers(list: &Value, field: &str) -> Vec<f64> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[field].as_f64().unwrap())
        .collect()
}

#[test]
fn cave_describes_a_half_open_stretch() {
    let desk = Desk::new();
    let cave = desk.json("cave --day 2026-09-15 --from 60000 --to 70000 --step 2500");
    assert_eq!(
        (&cave["day"], &cave["rules"], &cave["phases"]),
        (&json!("2026-09-15"), &json!(1), &json!([4.105, 2.175]))
    );
    assert_eq!(
        numbers(&cave["samples"], "x"),
        [60_000.0, 62_500.0, 65_000.0, 67_500.0]
    );
    for field in ["top", "bottom", "speed", "wiggle"] {
        assert_ne!(
            numbers(&cave["samples"], field),
            numbers(&cave["samples"], &format!("base_{field}"))
        );
    }
    let halves = ["--from 60000 --to 64000", "--from 64000 --to 70000"]
        .map(|range| desk.json(&format!("cave --day 15.9.2026 {range}")));
    assert_eq!(
        numbers(&cave["objects"], "x"),
        halves.map(|half| numbers(&half["objects"], "x")).concat()
    );
    assert!(desk.text("cave").contains("stalactite"));
}

#[test]
fn wrong_options_are_refused_with_the_cause() {
    let desk = Desk::new();
    desk.refuses("cave --day 2027-02-30", "days 1 to 28");
    desk.refuses("cave --day 03/04/2027", "could mean");
    desk.refuses("cave --from 500 --to 100", "greater than --from");
    desk.refuses("cave --from -5", "from 0 to");
    desk.refuses("cave --step 0", "--step");
    desk.refuses("cave --to 1e8 --step 0.5", "samples");
    desk.refuses("cave --out map.gif", ".png or .svg");
    desk.refuses("prove --day 9999-12-30 --days 5", "past the year 9999");
    desk.refuses("sim --runs 0", "--runs");
    desk.refuses("card --score 5 --rank 4 --players 3", "--rank");
}

#[test]
fn one_card_does_not_replace_another() {
    let desk = Desk::new();
    desk.text("card --day 2027-01-02 --score 5");
    desk.text("card --day 2027-01-02 --score 6");
    assert_ne!(
        desk.read("card-2027-01-02-5.png"),
        desk.read("card-2027-01-02-6.png")
    );
}

#[test]
fn pictures_are_written_in_the_format_of_their_name() {
    let desk = Desk::new();
    desk.write("run.json", RUN);
    for command in [
        "cave --to 3000",
        "verify run.json",
        "card run.json --portrait",
        "card --score 150",
    ] {
        desk.text(&format!("{command} --out new/picture.png"));
        desk.text(&format!("{command} --out picture.SVG"));
        assert!(
            desk.read("new/picture.png").starts_with(b"\x89PNG")
                && desk.read("picture.SVG").starts_with(b"<svg")
        );
    }
    assert_eq!(
        desk.read("new/picture.png")[16..24],
        [1200u32, 630].map(u32::to_be_bytes).concat()
    );
}

#[test]
fn verify_reads_a_run_however_an_editor_saved_it() {
    let desk = Desk::new();
    let run: Value = serde_json::from_str(RUN).unwrap();
    desk.write("run.json", RUN);
    let clean = desk.json("verify run.json");
    assert_eq!(clean["distance"].as_f64(), run["distance"].as_f64());
    assert_eq!(
        clean["score"],
        (run["distance"].as_f64().unwrap() / 60.0) as u64
    );

    let marked = format!(
        "\u{feff}{}\r\n",
        serde_json::to_string_pretty(&run)
            .unwrap()
            .replace('\n', "\r\n")
    );
    for bytes in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        desk.write("run.json", bytes);
        assert_eq!(desk.json("verify run.json"), clean);
    }
}

#[test]
fn verify_names_the_file_and_what_is_wrong_with_it() {
    let desk = Desk::new();
    desk.refuses("verify missing.json", "missing.json: ");
    desk.write("cut.json", &RUN[..100]);
    desk.refuses("verify cut.json --json", "cut.json: not a valid run: EOF");
    desk.write("huge.json", vec![b' '; 2_000_000]);
    desk.refuses("verify huge.json", "at most 256 KiB");
}

#[test]
fn a_proof_is_a_run_that_verify_accepts() {
    let desk = Desk::new();
    let proved = desk.json("prove --day 2027-02-28 --days 2 --out proofs");
    assert_eq!(
        (&proved["days"], &proved["proven"], &proved["failed"]),
        (&json!(2), &json!(2), &json!([]))
    );
    let verified = desk.json("verify proofs/2027-03-01.json");
    assert!(verified["distance"].as_f64().unwrap() >= 120_000.0 && verified["contacts"] == 0);
}

#[test]
fn a_failed_day_is_reported_with_its_depth_and_a_picture() {
    let desk = Desk::new();
    let output = desk.run("prove --day 2027-01-02 --depth 5,000,000 --pictures . --json");
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &result["failed"]),
        (Some(1), &json!(["2027-01-02"]))
    );
    assert!(
        numbers(&result["failures"], "depth")[0] > 900_000.0
            && result["failures"][0]["out_of_time"] == true
    );
    assert!(desk.read("2027-01-02.png").starts_with(b"\x89PNG"));
}

#[test]
fn sim_gives_one_result_on_any_number_of_threads_and_a_page_of_its_own() {
    let desk = Desk::new();
    let sim = |more: &str| desk.json(&format!("sim --day 2027-01-01 --days 6 --runs 70 {more}"));
    let one = sim("--threads 1 --report one.html");
    assert_eq!(sim("--threads 5 --report five.html"), one);
    assert_ne!(sim("--seed 1")["tiers"], one["tiers"]);
    assert_eq!(numbers(&one["tiers"], "runs"), [420.0; 4]);
    assert!(
        numbers(&one["tiers"], "median_score").is_sorted()
            && numbers(&one["tiers"], "game_seconds").is_sorted()
    );
    assert!(
        one["tiers"][1]["reached"]["9000"].is_f64() && one["tiers"][1]["archetypes"].is_object()
    );

    let page = String::from_utf8(desk.read("one.html")).unwrap();
    assert_eq!(page.as_bytes(), desk.read("five.html"));
    assert_eq!(
        (
            page.matches("<polyline class").count(),
            page.matches("src=\"data:").count()
        ),
        (4, 4)
    );
    assert!(!page.contains("{{") && !page.contains("=\"http"));
}

#[test]
fn export_updates_its_own_folder_and_overwrites_nobody_elses() {
    let desk = Desk::new();
    desk.text("export site");
    desk.text("export site");
    assert_eq!(
        desk.read("site/index.html"),
        onecave_bundle::file("index.html").unwrap().bytes
    );
    desk.write("index.html", "my own page");
    desk.refuses("export .", "not from an earlier export");
    assert_eq!(desk.read("index.html"), b"my own page");
}
