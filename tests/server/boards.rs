//! Order, paging, ghosts and past days.

use crate::rig::{Rig, code, day, day_plus, eventually, ids, run};
use crate::support::{Engine, Player};
use onecave_game::{Cave, Ghost, mix};
use serde_json::{Value, json};
use std::cmp::Reverse;

on_both_databases!(
    pages_and_ranks_agree_with_a_plain_sort,
    an_equal_score_keeps_the_earlier_place,
    any_entry_has_its_ghost_and_its_ending,
    a_past_day_is_read_again_when_asked_for,
    a_newcomer_finds_their_row_at_once_on_another_server,
    a_better_run_shows_at_once_on_another_server,
    a_server_that_lost_the_thread_of_the_log_rebuilds,
);

fn pages_and_ranks_agree_with_a_plain_sort(engine: Engine) {
    let mut rig = Rig::new(engine);
    let players: Vec<Player> = (0..30).map(|_| rig.join(None)).collect();
    // These are too short to count as copies, so most players tie.
    let runs = [0, 1, 2, 3].map(|seconds| run(7, seconds));
    let mut plain: Vec<(Reverse<_>, u64, &str)> = Vec::new();
    for step in 0..80 {
        let (player, run) = (
            &players[mix(step) as usize % 30],
            &runs[mix(step + 1000) as usize % 4],
        );
        plain.push((Reverse(run.distance), step, &player.id));
        plain.sort();
        let mut seen = std::collections::HashSet::new();
        plain.retain(|&(.., id)| seen.insert(id));
        let rank = plain.iter().position(|&(.., id)| id == player.id).unwrap() + 1;
        assert_eq!(rig.submit(player, run).json()["rank"], rank, "step {step}");
    }
    for _ in ["as built up", "as read at a start"] {
        let board = rig.board(day());
        assert_eq!(
            rig.ranking(day()),
            plain.iter().map(|entry| entry.2).collect::<Vec<_>>()
        );
        for (index, &(.., id)) in plain.iter().enumerate() {
            let page = rig
                .get(&format!("days/{}/board?around={id}&limit=5", day()))
                .json();
            let from = index.saturating_sub(2).min(board.len() - 5);
            assert_eq!(page["entries"], json!(board[from..from + 5]));
            assert_eq!(
                (&page["rank"], &board[index]["rank"]),
                (&json!(index + 1), &json!(index + 1))
            );
            assert_eq!(
                page["percentile"],
                100 * (board.len() - 1 - index) / (board.len() - 1)
            );
            assert_eq!(page["next"].is_null(), from + 5 == board.len());
        }
        rig.restart();
    }
}

fn an_equal_score_keeps_the_earlier_place(engine: Engine) {
    let rig = Rig::new(engine);
    let [third, second, first] = [(); 3].map(|()| rig.join(None));
    for player in [&first, &second, &third, &second, &first] {
        rig.submit(player, &run(1, 2)).json();
    }
    assert_eq!(rig.ranking(day()), ids([&first, &second, &third]));

    // Someone overtakes between two pages, and still nobody shows twice.
    let page = rig.get(&format!("days/{}/board?limit=2", day())).json();
    rig.submit(&rig.join(None), &run(2, 6)).json();
    let rest = rig
        .get(&format!(
            "days/{}/board?after={}",
            day(),
            page["next"].as_str().unwrap()
        ))
        .json();
    assert_eq!(
        (&rest["entries"][0]["player"], &rest["entries"][0]["rank"]),
        (&json!(third.id), &json!(4))
    );
    assert_eq!(rest["next"], Value::Null);

    for query in [
        "limit=0",
        "limit=101",
        "limit=x",
        "after=x",
        "around=x",
        "after=1-1&around=1",
    ] {
        rig.get(&format!("days/{}/board?{query}", day()))
            .refused(400, "bad-request");
    }
    rig.get("days/2027-02-30/board").refused(400, "bad-request");
    rig.get(&format!("days/{}/board?around=99", day()))
        .refused(404, "not-on-board");
}

fn any_entry_has_its_ghost_and_its_ending(engine: Engine) {
    let rig = Rig::new(engine);
    let (player, best) = (rig.join(None), run(1, 6));
    rig.submit(&player, &run(1, 1)).json();
    rig.submit(&player, &best).json();
    let replay = best.replay(&mut Cave::new(day())).unwrap();
    assert_eq!(
        Ghost::from_bytes(
            &rig.get(&format!("days/{}/ghosts/{}", day(), player.id))
                .body
        )
        .unwrap(),
        replay.ghost
    );
    rig.get(&format!("days/{}/ghosts/{}", day_plus(-1), player.id))
        .refused(404, "not-on-board");

    let counts = [vec![0; replay.distance.score() as usize], vec![1]].concat();
    assert_eq!(
        rig.get(&format!("days/{}/endings", day())).json(),
        json!({ "players": 1, "counts": counts })
    );
}

fn a_newcomer_finds_their_row_at_once_on_another_server(engine: Engine) {
    let rig = Rig::new(engine);
    let (_second, other) = rig.second_server();
    for rank in 1..=5 {
        let player = rig.join(None);
        rig.submit(&player, &run(1, 1)).json();
        assert_eq!(
            other
                .get(&format!("days/{}/board?around={}", day(), player.id))
                .json()["rank"],
            rank
        );
    }
}

fn a_better_run_shows_at_once_on_another_server(engine: Engine) {
    let rig = Rig::new(engine);
    let ((_second, other), player) = (rig.second_server(), rig.join(None));
    for round in 1..=8 {
        let outcome = rig.submit(&player, &run(1, 3 * round)).json();
        let (id, distance) = (&player.id, &outcome["distance"]);
        if round % 2 == 0 {
            let around = format!("days/{}/board?around={id}&at_least={distance}", day());
            assert_eq!(
                &other.get(&around).json()["entries"][0]["distance"],
                distance
            );
        } else {
            let challenge = format!("challenges/{}", code(&outcome));
            assert_eq!(other.get(&challenge).json()["rank"], 1);
        }
    }
}

fn a_past_day_is_read_again_when_asked_for(engine: Engine) {
    let rig = Rig::new(engine);
    // Ids far apart, as on a server where most players are away.
    let players: Vec<Player> = (0..12).map(|_| rig.join(None)).collect();
    let (low, high) = (&players[0], &players[11]);
    rig.submit(low, &run(1, 1)).json();
    rig.submit(high, &run(2, 5)).json();
    eventually(|| rig.metric("board_entries") == 2);
    rig.set_time(day_plus(30), 0);
    eventually(|| rig.metric("board_entries") == 0);
    assert_eq!(rig.ranking(day()), ids([high, low]));
    rig.as_player(high).send("DELETE", "me", "");
    assert_eq!(rig.ranking(day()), ids([low]));

    (1..100).for_each(|back| assert!(rig.board(day_plus(-back)).is_empty()));
    eventually(|| rig.metric("board_days") == 64);
}

fn a_server_that_lost_the_thread_of_the_log_rebuilds(engine: Engine) {
    let rig = Rig::new(engine);
    let player = rig.join(None);
    rig.submit(&player, &run(1, 1)).json();
    // First as if entries had been trimmed unread, then as if an older backup had been restored.
    for (name, head) in [("Ahead", 9), ("Behind", 1)] {
        let change = format!(
            "BEGIN; UPDATE head SET log = {head}; UPDATE players SET name = '{name}'; COMMIT"
        );
        rig.storage.database().run_script(&change).unwrap();
        eventually(|| rig.board(day())[0]["name"] == name);
    }
}
