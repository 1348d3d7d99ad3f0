//! Joining, names, recovery and deletion.

use crate::rig::{Rig, code, day, day_plus, ids, run, run_on};
use crate::support::{Engine, Player};
use serde_json::json;

on_both_databases!(
    names_are_generated_changed_and_checked,
    the_token_restores_name_bests_and_leagues,
    deleting_removes_all_of_a_player,
    an_invite_only_server_wants_its_code,
);

fn names_are_generated_changed_and_checked(engine: Engine) {
    let rig = Rig::new(engine);
    let generated = rig.send("POST", "players", "");
    assert_eq!(generated.status, 201);
    assert_eq!(
        generated.json()["name"]
            .as_str()
            .unwrap()
            .split(' ')
            .count(),
        3
    );

    let player = rig.join(Some(" שירה "));
    rig.submit(&player, &run(1, 3)).json();
    assert_eq!(rig.board(day())[0]["name"], "שירה");
    let rename = |name: &str| {
        rig.as_player(&player)
            .send("PATCH", "me", &json!({ "name": name }).to_string())
    };
    let awkward = r#"'); -- "\ $1 <i>"#;
    assert_eq!(rename(awkward).json()["name"], awkward);
    let refusals = [
        (" ", "name-blank"),
        ("\u{202E}evil", "name-control"),
        ("fuck", "name-offensive"),
        (&"ab".repeat(13), "name-too-long"),
    ];
    for (name, code) in refusals {
        rename(name).refused(422, code);
        rig.post("players", &json!({ "name": name }))
            .refused(422, code);
    }
    assert_eq!(rig.board(day())[0]["name"], awkward);
    for body in ["{", r#"["Ann", null]"#, r#"{"name": 5}"#] {
        rig.send("POST", "players", body)
            .refused(400, "bad-request");
    }
}

fn the_token_restores_name_bests_and_leagues(engine: Engine) {
    let rig = Rig::new(engine);
    let player = rig.join(Some("Ann"));
    rig.submit(&player, &run(1, 2)).json();
    let first = rig.submit(&player, &run(1, 5)).json();
    rig.set_time(day_plus(2), 0);
    let second = rig.submit(&player, &run_on(day_plus(2), 1, 3)).json();
    let league = rig
        .as_player(&player)
        .post("leagues", &json!({ "name": "Otters" }))
        .json();

    let retyped = Player {
        token: player
            .token
            .to_lowercase()
            .replace('-', " ")
            .replace('0', "o"),
        ..player.clone()
    };
    let best = |day: onecave_game::Day, run: &serde_json::Value| json!({ "day": day.to_string(), "score": run["score"], "distance": run["distance"], "held": false, "link": run["link"] });
    let bests = [best(day(), &first), best(day_plus(2), &second)];
    let expected = json!({ "id": player.id, "name": "Ann", "bests": bests, "leagues": [league] });
    assert_eq!(rig.as_player(&retyped).get("me").json(), expected);
    let qr = rig.as_player(&player).get("me/qr");
    assert!(qr.header("content-type") == "image/svg+xml" && qr.text().contains("<path"));

    let other = rig.join(None);
    let mixed = Player {
        token: format!("{}{}", &player.token[..8], &other.token[8..]),
        ..other
    };
    for path in ["me", "me/qr"] {
        rig.as_player(&mixed).get(path).refused(401, "bad-token");
    }
    rig.as_player(&mixed)
        .send("DELETE", "me", "")
        .refused(401, "bad-token");
}

fn deleting_removes_all_of_a_player(engine: Engine) {
    let rig = Rig::new(engine);
    let (leaver, stayer) = (rig.join(Some("Zebedee")), rig.join(None));
    let outcome = rig.submit(&leaver, &run(1, 5)).json();
    rig.submit(&stayer, &run(2, 2)).json();
    let league = rig
        .as_player(&leaver)
        .post("leagues", &json!({ "name": "Otters" }))
        .json();
    rig.as_player(&stayer)
        .send(
            "POST",
            &format!("invites/{}", league["invite"].as_str().unwrap()),
            "",
        )
        .json();
    let mut operator = rig.operator();
    operator
        .rename(leaver.id.parse().unwrap(), Some("Zebedee II"))
        .unwrap();
    let their_run = operator.runs_of(leaver.id.parse().unwrap(), 1).unwrap()[0].run;

    assert_eq!(rig.as_player(&leaver).send("DELETE", "me", "").status, 204);
    assert_eq!(rig.ranking(day()), ids([&stayer]));
    rig.as_player(&leaver).get("me").refused(401, "bad-token");
    rig.submit(&leaver, &run(1, 6)).refused(401, "bad-token");
    rig.get(&format!("challenges/{}", code(&outcome)))
        .refused(404, "no-such-challenge");
    let league = &rig.as_player(&stayer).get("me").json()["leagues"][0];
    assert_eq!(
        (&league["owner"], &league["members"]),
        (&json!(stayer.id), &json!(1))
    );
    assert!(operator.run(their_run).is_err() && operator.ghost(their_run).is_err());
    assert!(
        operator.find("Zebedee").unwrap().is_empty() && operator.history(9).unwrap().is_empty()
    );
    assert_ne!(rig.join(None).id, leaver.id);
}

fn an_invite_only_server_wants_its_code(engine: Engine) {
    let rig = Rig::with_settings(engine, |settings| {
        settings.invite_code = Some("class-7b".into())
    });
    assert_eq!(rig.get("status").json()["invite_only"], true);
    rig.post("players", &json!({}))
        .refused(403, "invite-required");
    rig.post("players", &json!({ "invite": "class-7" }))
        .refused(403, "invite-required");
    assert_eq!(
        rig.post("players", &json!({ "invite": "class-7b" })).json()["id"],
        "1"
    );
}

#[test]
fn the_file_holds_no_token_and_no_deleted_name() {
    let mut rig = Rig::new(Engine::Sqlite);
    let (stayer, leaver) = (rig.join(Some("Marigold")), rig.join(Some("Zebedee")));
    rig.as_player(&leaver).send("DELETE", "me", "");
    rig.restart();
    // This moves what is still in the write-ahead log into the file.
    rig.storage
        .database()
        .run_script("PRAGMA wal_checkpoint(TRUNCATE)")
        .unwrap();
    let file = String::from_utf8_lossy(&std::fs::read(&rig.storage.place).unwrap()).to_uppercase();
    assert!(file.contains("MARIGOLD") && !file.contains("ZEBEDEE"));
    assert!(
        !file
            .replace('-', "")
            .contains(&stayer.token.replace('-', "")[7..])
    );
}
