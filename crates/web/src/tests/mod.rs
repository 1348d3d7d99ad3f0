//! The client's tests, which run the real screens on a stand-in for the browser.

mod board;
mod days;
pub mod host;
mod languages;
mod links;
mod queue;
mod saves;

use crate::api::Reply;
use crate::app::{App, Event};
use crate::save::Save;
use host::{BASE, Request, Stage, browser};
use onecave_game::{Cave, Day, Dice, Flight, Ghost, Run};
use onecave_stage::{Notice, Outcome};
use serde_json::{Value, json};

const HOUR: i64 = 3_600_000;

fn day(text: &str) -> Day {
    text.parse().unwrap()
}

/// The day on which each test starts, at noon.
fn today() -> Day {
    day("2027-01-02")
}

fn set_clock(day: Day, ms: i64) {
    browser(|browser| browser.now = day.start_ms() + ms);
}

/// A real flight that follows the lane up to about `score`, then falls.
fn flight(day: Day, score: u32) -> Outcome {
    let (mut cave, mut run) = (Cave::new(day), Run::new(day));
    let mut ship = Flight::new(&cave);
    while ship.end.is_none() && ship.distance().score() < score {
        let held = ship.tick == 0 || ship.y + ship.vy * 0.1 > cave.lane(ship.x + 40.0);
        run.push(held);
        ship.step(&mut cave, held);
    }
    let replay = run.replay(&mut cave).unwrap();
    run.distance = Some(replay.distance);
    Outcome {
        run,
        distance: replay.distance,
        ticks: replay.ticks,
        cause: replay.cause,
        ghost: Some(replay.ghost),
        met: Vec::new(),
        practice: false,
    }
}

fn ghost(day: Day, score: u32) -> Ghost {
    flight(day, score).ghost.unwrap()
}

/// `text` with one seeded accident: cut short, or with a character dropped, doubled or replaced.
fn damaged(text: &str, dice: &mut Dice) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let mut below = |count: usize| dice.below(count as u32) as usize;
    let at = below(letters.len());
    match below(4) {
        0 => letters.truncate(at),
        1 => drop(letters.remove(at)),
        2 => letters.insert(at, letters[at]),
        _ => letters[at] = ['0', '7', 'a', 'v', 'Z', '_', '\t', '\n', 'é', '\0'][below(10)],
    }
    letters.into_iter().collect()
}

/// One tab of the browser.
struct Tab {
    app: App,
    stage: Stage,
}

impl Tab {
    /// Opens the game, with `rest` after its address.
    fn open(rest: &str) -> Self {
        browser(|browser| browser.address = format!("{BASE}{rest}"));
        let stage = Stage::default();
        let app = App::new(stage.clone(), "assets");
        Self { app, stage }
    }

    fn with_server(rest: &str) -> Self {
        browser(|browser| browser.has_server = true);
        Self::open(rest)
    }

    /// A player of a server who has flown `score`, been ranked, and awaits nothing.
    fn ranked(score: u32) -> Self {
        let mut tab = Self::with_server("");
        let outcome = tab.fly(score);
        tab.welcome();
        tab.accept(&outcome);
        browser(|browser| browser.requests.clear());
        tab
    }

    fn act(&mut self, action: &str) {
        self.app.handle(Event::Action(action));
    }

    fn wait(&mut self, seconds: u32) {
        for _ in 0..seconds {
            browser(|browser| browser.now += 1000);
            self.app.handle(Event::Tick);
        }
    }

    /// Presses to fly, and returns the day of the cave that the flight is in.
    fn press(&mut self) -> Day {
        self.app.handle(Event::Stage(Notice::Pressed));
        self.stage.plan().day
    }

    fn land(&mut self, outcome: &Outcome) {
        self.app
            .handle(Event::Stage(Notice::Finished(outcome.clone())));
    }

    fn fly(&mut self, score: u32) -> Outcome {
        let outcome = flight(self.press(), score);
        self.land(&outcome);
        outcome
    }

    /// Replies to the oldest request that starts with `route`, and returns that request.
    fn reply_bytes(&mut self, route: &str, status: u32, bytes: Vec<u8>) -> Request {
        let request = browser(|browser| {
            let at = browser
                .requests
                .iter()
                .position(|r| r.route.starts_with(route));
            let at = at.unwrap_or_else(|| panic!("no {route} in {:?}", browser.requests));
            browser.requests.remove(at)
        });
        self.app.handle(Event::Reply(
            request.ask,
            Reply::new(
                &request.token,
                status,
                browser(|browser| browser.retry_after),
                bytes,
            ),
        ));
        request
    }

    fn reply(&mut self, route: &str, status: u32, body: Value) -> Request {
        self.reply_bytes(route, status, body.to_string().into())
    }

    fn refuse(&mut self, route: &str, status: u32, code: &str) {
        self.reply(route, status, json!({"code": code, "detail": "because"}));
    }

    fn welcome(&mut self) -> Request {
        self.reply(
            "POST players",
            201,
            json!({"id": "me", "name": "Ana", "token": "SECRET"}),
        )
    }

    fn accept(&mut self, outcome: &Outcome) -> Request {
        let verdict = json!({
            "distance": outcome.distance.depth(), "improved": true, "held": false,
            "rank": 12, "players": 340, "link": "https://cave.test/?c=short",
        });
        self.reply("POST runs", 200, verdict)
    }

    fn type_answer(&mut self, text: &str) {
        host::set_value("#answer", text);
        self.act("answer");
    }
}

/// The text in a slot of the page.
fn shown(slot: &str) -> String {
    host::read(&format!("[data-v=\"{slot}\"]"), "text").unwrap_or_default()
}

fn flagged(flag: &str) -> bool {
    host::read(&format!("[data-if=\"{flag}\"]"), "hidden").is_none()
}

fn awaits(route: &str) -> bool {
    browser(|browser| browser.requests.iter().any(|r| r.route.starts_with(route)))
}

fn save_key() -> String {
    format!("onecave {BASE}")
}

fn stored() -> Save {
    Save::read(&host::load(&save_key())).unwrap()
}
