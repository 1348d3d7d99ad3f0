//! What an operator does reaches a running server, and can be undone.

use crate::rig::{Rig, code, day, eventually, ids, run};
use crate::support::Engine;
use onecave_server::State;

on_both_databases!(
    hiding_a_run_lets_the_next_best_stand,
    a_ban_takes_a_player_off_everything,
    a_rename_reaches_boards_and_links
);

fn is_public(rig: &Rig, code: &str) -> bool {
    let public = rig.get(&format!("/?c={code}")).text().contains("card.png");
    for path in ["", "/ghost", "/card.png"] {
        assert_eq!(
            rig.get(&format!("challenges/{code}{path}")).status,
            if public { 200 } else { 404 },
            "{path}"
        );
    }
    public
}

fn hiding_a_run_lets_the_next_best_stand(engine: Engine) {
    let rig = Rig::new(engine);
    let (player, rival, mut operator) = (rig.join(None), rig.join(None), rig.operator());
    rig.submit(&player, &run(1, 1)).json();
    rig.submit(&rival, &run(2, 5)).json();
    let top = rig.submit(&player, &run(1, 9)).json();
    assert!(is_public(&rig, code(&top)));

    let id = operator.board(day(), 1).unwrap()[0].run;
    operator.set_state(id, State::Hidden).unwrap();
    assert!(!is_public(&rig, code(&top)));
    eventually(|| rig.ranking(day()) == ids([&rival, &player]));
    let again = rig.submit(&player, &run(1, 9)).json();
    assert_eq!(again["rank"], 2, "sending it again does not bring it back");
    assert!(is_public(&rig, code(&again)));
    assert!(
        operator
            .set_state(id, State::Hidden)
            .unwrap_err()
            .to_string()
            .contains("nothing to change")
    );

    operator.undo(None).unwrap();
    eventually(|| rig.ranking(day()) == ids([&player, &rival]));
    assert!(is_public(&rig, code(&top)));
    assert!(
        operator
            .undo(None)
            .unwrap_err()
            .to_string()
            .contains("nothing to undo")
    );
}

fn a_ban_takes_a_player_off_everything(engine: Engine) {
    let mut rig = Rig::new(engine);
    let (player, mut operator) = (rig.join(None), rig.operator());
    let outcome = rig.submit(&player, &run(1, 1)).json();
    let ban = operator
        .set_banned(player.id.parse().unwrap(), true)
        .unwrap();
    eventually(|| rig.board(day()).is_empty());
    assert!(!is_public(&rig, code(&outcome)));
    rig.get(&format!("days/{}/ghosts/{}", day(), player.id))
        .refused(404, "not-on-board");
    rig.submit(&player, &run(1, 5)).refused(403, "banned");
    rig.as_player(&player)
        .send("PATCH", "me", r#"{"name":"Ann"}"#)
        .refused(403, "banned");
    rig.restart();
    assert!(rig.board(day()).is_empty());

    operator.undo(Some(ban.id)).unwrap();
    eventually(|| rig.ranking(day()) == ids([&player]));
    assert!(operator.undo(Some(ban.id)).is_err());
}

fn a_rename_reaches_boards_and_links(engine: Engine) {
    let rig = Rig::new(engine);
    let (player, mut operator) = (rig.join(Some("Rude")), rig.operator());
    let page = format!("/?c={}", code(&rig.submit(&player, &run(1, 1)).json()));
    assert!(rig.get(&page).text().contains("Rude"));
    let id = operator.find("rud").unwrap()[0].player;
    let first = operator.rename(id, Some("Polite")).unwrap();
    assert!(!rig.get(&page).text().contains("Rude"));
    eventually(|| rig.board(day())[0]["name"] == "Polite");

    operator.rename(id, None).unwrap();
    assert!(
        operator
            .undo(Some(first.id))
            .unwrap_err()
            .to_string()
            .contains("overtaken")
    );
    operator.undo(None).unwrap();
    operator.undo(None).unwrap();
    eventually(|| rig.board(day())[0]["name"] == "Rude");
    assert!(
        operator
            .history(9)
            .unwrap()
            .iter()
            .map(|action| (action.id, action.undone))
            .eq([(2, true), (1, true)])
    );
}
