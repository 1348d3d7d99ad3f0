//! Private leagues.

use crate::rig::{Rig, day, day_plus, run_on};
use crate::support::{Answer, Engine, Player};
use serde_json::{Value, json};

on_both_databases!(
    members_come_and_go_as_the_owner_allows,
    tables_cover_the_day_and_seven_days,
    a_league_outlives_the_ban_of_its_owner,
    leagues_are_bounded
);

fn create(rig: &Rig, owner: &Player) -> Answer {
    rig.as_player(owner)
        .post("leagues", &json!({ "name": "Otters" }))
}

fn invite(league: &Value) -> String {
    format!("invites/{}", league["invite"].as_str().unwrap())
}

fn members_come_and_go_as_the_owner_allows(engine: Engine) {
    let rig = Rig::new(engine);
    let [guest, friend, owner] = [(); 3].map(|()| rig.join(None));
    let league = create(&rig, &owner).json();
    let path = format!("leagues/{}", league["id"].as_str().unwrap());
    let join = |player, league| rig.as_player(player).send("POST", &invite(league), "");
    let remove = |by, member: &Player| {
        rig.as_player(by)
            .send("DELETE", &format!("{path}/members/{}", member.id), "")
    };
    let renew = |by| {
        rig.as_player(by)
            .send("POST", &format!("{path}/invite"), "")
    };
    assert_eq!(
        league["link"],
        format!(
            "http://{}/?join={}",
            rig.address,
            league["invite"].as_str().unwrap()
        )
    );
    assert_eq!(
        rig.get(&invite(&league)).json(),
        json!({ "name": "Otters", "members": 1 })
    );
    rig.as_player(&friend)
        .get(&path)
        .refused(404, "no-such-league");
    remove(&friend, &owner).refused(404, "no-such-league");

    for (player, members) in [(&friend, 2), (&friend, 2), (&guest, 3)] {
        assert_eq!(join(player, &league).json()["members"], members);
    }
    remove(&friend, &guest).refused(403, "not-owner");
    renew(&friend).refused(403, "not-owner");
    assert_eq!(remove(&owner, &guest).status, 204);
    rig.as_player(&guest)
        .get(&path)
        .refused(404, "no-such-league");
    let renewed = renew(&owner).json();
    join(&guest, &league).refused(404, "no-such-invite");
    join(&guest, &renewed).json();

    assert_eq!(remove(&owner, &owner).status, 204);
    assert_eq!(
        rig.as_player(&guest).get(&path).json()["league"]["owner"],
        friend.id
    );
    remove(&guest, &guest);
    remove(&friend, &friend);
    rig.get(&invite(&renewed)).refused(404, "no-such-invite");
}

fn tables_cover_the_day_and_seven_days(engine: Engine) {
    let rig = Rig::new(engine);
    let [idle, steady, flash, outsider] = [(); 4].map(|()| rig.join(None));
    let league = create(&rig, &idle).json();
    for player in [&flash, &steady] {
        rig.as_player(player)
            .send("POST", &invite(&league), "")
            .json();
    }
    let fly = |player, days, seconds: u32| {
        rig.set_time(day_plus(days), 0);
        rig.submit(player, &run_on(day_plus(days), seconds.into(), seconds))
            .json()["score"]
            .as_u64()
            .unwrap()
    };
    fly(&flash, 0, 20);
    let week = fly(&steady, 1, 6) + fly(&steady, 4, 6);
    fly(&steady, 7, 1);
    let (last, top) = (fly(&steady, 7, 5), fly(&flash, 7, 9));
    fly(&outsider, 7, 12);

    let table = |query: &str, name: &str, fields: [&str; 3]| {
        let tables = rig
            .as_player(&idle)
            .get(&format!(
                "leagues/{}{query}",
                league["id"].as_str().unwrap()
            ))
            .json();
        json!(
            tables[name]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| fields.map(|field| &row[field]))
                .collect::<Vec<_>>()
        )
    };
    assert_eq!(
        table("", "daily", ["rank", "player", "score"]),
        json!([[1, flash.id, top], [2, steady.id, last]])
    );
    let weekly = ["player", "score", "days"];
    assert_eq!(
        table("", "week", weekly),
        json!([
            [steady.id, week + last, 3],
            [flash.id, top, 1],
            [idle.id, 0, 0]
        ])
    );
    assert_eq!(
        table(&format!("?day={}", day()), "week", weekly)[0][0],
        flash.id
    );
    rig.operator()
        .set_banned(steady.id.parse().unwrap(), true)
        .unwrap();
    assert_eq!(
        table("", "week", weekly),
        json!([[flash.id, top, 1], [idle.id, 0, 0]])
    );
}

fn a_league_outlives_the_ban_of_its_owner(engine: Engine) {
    let rig = Rig::new(engine);
    let [owner, friend] = [(); 2].map(|()| rig.join(None));
    let [shared, alone] = [(); 2].map(|()| create(&rig, &owner).json());
    let as_friend = rig.as_player(&friend);
    as_friend.send("POST", &invite(&shared), "").json();
    let renew = format!("leagues/{}/invite", shared["id"].as_str().unwrap());

    let mut operator = rig.operator();
    operator
        .set_banned(owner.id.parse().unwrap(), true)
        .unwrap();
    let renewed = as_friend.send("POST", &renew, "").json();
    assert_eq!(renewed["owner"], friend.id);
    assert_eq!(renewed["members"], 1);
    rig.get(&invite(&alone)).refused(404, "no-such-invite");
    let banned = rig.as_player(&owner);
    assert_eq!(banned.get("me").json()["leagues"], json!([]));
    banned
        .get(renew.trim_end_matches("/invite"))
        .refused(403, "banned");

    operator.undo(None).unwrap();
    as_friend.send("POST", &renew, "").refused(403, "not-owner");
    assert_eq!(rig.get(&invite(&renewed)).json()["members"], 2);
    rig.get(&invite(&alone)).json();
}

fn leagues_are_bounded(engine: Engine) {
    let rig = Rig::new(engine);
    let owner = rig.join(None);
    let leagues = [(); 20].map(|()| create(&rig, &owner).json());
    create(&rig, &owner).refused(409, "too-many-leagues");
    let join = || {
        rig.as_player(&rig.join(None))
            .send("POST", &invite(&leagues[0]), "")
    };
    (2..=200).for_each(|members| assert_eq!(join().json()["members"], members));
    join().refused(409, "league-full");
}
