//! How long each endpoint takes for one client at a time.

use crate::load::{Measured, request};
use crate::world::World;
use serde_json::json;

const REQUESTS: usize = 100;
/// The runs that [`time_each`] uses up.
pub const RUNS_USED: usize = 4 * REQUESTS;

pub fn time_each(world: &World, runs: &[String]) -> Vec<(&'static str, Measured)> {
    let (client, day) = (&world.server.client, world.day);
    let fly = |_| {
        let (index, player) = world.fresh_player();
        let outcome = client
            .as_player(&player)
            .send("POST", "runs", &runs[index])
            .json();
        (
            player,
            outcome["link"]
                .as_str()
                .unwrap()
                .split_once("?c=")
                .unwrap()
                .1
                .to_owned(),
        )
    };
    let (players, codes): (Vec<_>, Vec<_>) = (0..REQUESTS).map(fly).unzip();
    let owner = &players[0];
    let league = client
        .as_player(owner)
        .post("leagues", &json!({ "name": "Otters" }))
        .json();
    let (league, invite) = (
        league["id"].as_str().unwrap(),
        league["invite"].as_str().unwrap(),
    );
    let wasm = onecave_bundle::files()
        .max_by_key(|file| file.bytes.len())
        .unwrap()
        .path;

    let api = |method, path: String, token: &str, body| {
        request(method, &format!("/api/v1/{path}"), token, body)
    };
    let get = |path: String| api("GET", path, "", "");
    let (token, name) = (
        |index: usize| &*players[index].token,
        r#"{"name":"Quiet Heron"}"#,
    );
    let endpoints: [(_, &dyn Fn(usize) -> String); _] = [
        ("the page", &|_| request("GET", "/", "", "")),
        ("a challenge's page", &|i| {
            request("GET", &format!("/?c={}", codes[i]), "", "")
        }),
        ("the largest file", &|_| {
            request("GET", &format!("/{wasm}"), "", "")
        }),
        ("health", &|_| request("GET", "/healthz", "", "")),
        ("status", &|_| get("status".into())),
        ("OpenAPI document", &|_| get("openapi.json".into())),
        ("new player", &|_| api("POST", "players".into(), "", name)),
        ("me", &|i| api("GET", "me".into(), token(i), "")),
        ("recovery QR code", &|i| {
            api("GET", "me/qr".into(), token(i), "")
        }),
        ("rename", &|i| api("PATCH", "me".into(), token(i), name)),
        ("send a run", &|_| world.submissions(runs, 1).collect()),
        ("top 100", &|_| get(format!("days/{day}/board?limit=100"))),
        ("100 after a cursor", &|i| {
            get(format!(
                "days/{day}/board?limit=100&after={}-1",
                10_000 + 1000 * i
            ))
        }),
        ("10 around a player", &|i| {
            get(format!(
                "days/{day}/board?limit=10&around={}",
                players[i].id
            ))
        }),
        ("endings", &|_| get(format!("days/{day}/endings"))),
        ("an entry's ghost", &|i| {
            get(format!("days/{day}/ghosts/{}", players[i].id))
        }),
        ("challenge", &|i| get(format!("challenges/{}", codes[i]))),
        ("a challenge's ghost", &|i| {
            get(format!("challenges/{}/ghost", codes[i]))
        }),
        ("card, drawn", &|i| {
            get(format!("challenges/{}/card.png", codes[i]))
        }),
        ("card, cached", &|_| {
            get(format!("challenges/{}/card.png", codes[0]))
        }),
        ("new league", &|i| {
            api("POST", "leagues".into(), token(i), name)
        }),
        ("join a league", &|i| {
            api("POST", format!("invites/{invite}"), token(i), "")
        }),
        ("preview an invite", &|_| get(format!("invites/{invite}"))),
        ("tables of a league of 100", &|i| {
            api("GET", format!("leagues/{league}"), token(i), "")
        }),
        ("renew an invite", &|_| {
            api("POST", format!("leagues/{league}/invite"), &owner.token, "")
        }),
        ("leave a league", &|i| {
            api(
                "DELETE",
                format!("leagues/{league}/members/{}", players[i].id),
                token(i),
                "",
            )
        }),
        ("delete a player", &|i| {
            api("DELETE", "me".into(), token(i), "")
        }),
    ];
    endpoints
        .map(|(name, request)| {
            (
                name,
                world.load(1, 60.0).run((0..REQUESTS).map(request), ""),
            )
        })
        .into()
}
