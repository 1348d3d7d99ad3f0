//! Rate limits, slow clients and floods.

use crate::rig::{Rig, day, eventually, run};
use crate::support::{Client, Engine, longest_flight};
use onecave_game::Cave;
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

/// Signs up until refused, and says how many were let in.
fn sign_ups(client: impl Fn(usize) -> Client) -> usize {
    let answers = (0..400).map(|index| client(index).post("players", &json!({})));
    let (count, refusal) = answers
        .enumerate()
        .find(|(_, answer)| answer.status != 201)
        .expect("there is a limit");
    refusal.refused(429, "rate-limited");
    count
}

#[test]
fn a_classroom_fits_behind_one_address_and_cannot_claim_another() {
    let rig = Rig::with_settings(Engine::Sqlite, |settings| settings.rate_limit = true);
    let pupil = rig.join(None);
    assert!(
        sign_ups(|index| rig.with(
            "x-forwarded-for",
            &format!("198.51.{}.{}", index / 256, index % 256)
        )) >= 199
    );
    let outcome = rig
        .with("x-forwarded-proto", "https")
        .submit(&pupil, &run(1, 1))
        .json();
    assert!(outcome["link"].as_str().unwrap().starts_with("http://"));
}

#[test]
fn players_behind_a_trusted_proxy_have_their_own_limits() {
    let rig = Rig::with_settings(Engine::Sqlite, |settings| {
        settings.rate_limit = true;
        settings.trusted_proxies = ["127.0.0.1/32", "10.0.0.0/8"]
            .map(|range| range.parse().unwrap())
            .into();
    });
    // The first address is the client's own invention; the proxies added the others.
    assert!(
        sign_ups(|index| rig.with(
            "x-forwarded-for",
            &format!("192.0.2.{}, 198.51.100.1, 10.0.0.7", index % 256)
        )) >= 200
    );
    let neighbour = rig
        .with("x-forwarded-for", "198.51.100.2, 10.0.0.7")
        .with("x-forwarded-proto", "https");
    let outcome = neighbour.submit(&neighbour.join(None), &run(1, 1)).json();
    assert!(outcome["link"].as_str().unwrap().starts_with("https://"));
}

fn send_and_stall(rig: &Rig, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(rig.address).unwrap();
    stream
        .set_read_timeout(Some(Duration::from_secs(30)))
        .unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

#[test]
fn a_connection_too_many_is_told_to_come_back() {
    let rig = Rig::with_settings(Engine::Sqlite, |settings| {
        settings.rate_limit = true;
        settings.client_timeout = Duration::from_secs(600);
    });
    let player = Client::new(rig.address).join(None);
    let idle: Vec<_> = (0..1024).map(|_| send_and_stall(&rig, "")).collect();
    rig.submit(&player, &run(1, 5)).refused(503, "busy");
    drop(idle);
    eventually(|| rig.submit(&player, &run(1, 5)).status == 200);
}

#[test]
fn slow_clients_are_let_go_while_others_are_served() {
    let rig = Rig::with_settings(Engine::Sqlite, |settings| {
        settings.client_timeout = Duration::from_secs(2)
    });
    let player = rig.join(None);
    let head = format!(
        "POST /api/v1/runs HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {}\r\n",
        player.token
    );
    let large_body = format!("{head}Content-Length: 200000\r\n\r\n{}", " ".repeat(20_000));
    let stalls = [("", ""), (&head, ""), (&large_body, "too-slow")];
    let stalled: Vec<_> = stalls
        .iter()
        .flat_map(|&(text, answer)| (0..140).map(move |_| (text, answer)))
        .map(|(text, answer)| (send_and_stall(&rig, text), answer))
        .collect();
    let _never_reads = send_and_stall(
        &rig,
        &"GET /api/v1/openapi.json HTTP/1.1\r\nHost: a\r\n\r\n".repeat(1000),
    );

    assert_eq!(
        Client::new(rig.address).submit(&player, &run(1, 20)).json()["improved"],
        true
    );
    for (mut stream, expected) in stalled {
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.contains(expected), "{answer}");
    }
    eventually(|| rig.metric("connections") == 1);
}

#[test]
fn a_flood_of_the_longest_runs_never_refuses_an_ordinary_one() {
    let rig = Rig::new(Engine::Sqlite);
    let (flooder, longest) = (rig.join(None), longest_flight(&mut Cave::new(day())));
    let ordinary: Vec<_> = (0..20).map(|seed| (rig.join(None), run(seed, 5))).collect();
    std::thread::scope(|scope| {
        for _ in 0..100 {
            scope.spawn(|| match rig.submit(&flooder, &longest) {
                answer if answer.status == 200 => assert_eq!(answer.json()["held"], true),
                answer => _ = answer.refused(503, "busy"),
            });
        }
        ordinary
            .iter()
            .for_each(|(player, run)| assert_eq!(rig.submit(player, run).json()["improved"], true));
    });
    assert!(rig.operator().held(9).unwrap()[0].score > 10_000);
}
