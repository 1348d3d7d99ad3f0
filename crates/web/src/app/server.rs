//! Staying in step with the server: its clock and rules, the player, and the queue of runs.

use super::board::League;
use super::{App, Prompt};
use crate::api::{self, Ask, Reply};
use crate::host::{self, Json};
use crate::page;
use crate::save::Standing;
use crate::text::take;
use onecave_game::{Day, Distance, Rules};
use onecave_stage::Outcome;

const FIRST_RETRY_SECONDS: u32 = 4;
const LONGEST_RETRY_SECONDS: u32 = 120;
/// A longer `Retry-After` could outlast the hour of grace after midnight.
const LONGEST_ASKED_SECONDS: u32 = 900;

/// What is known of the server.
#[derive(Default)]
pub struct Server {
    /// False in a static export.
    pub present: bool,
    /// How far its clock is ahead of the device's, in milliseconds.
    pub clock_ahead: i64,
    /// Its rules for today are not this build's.
    pub outdated: bool,
    /// It wants an invite code that the player has not got.
    pub locked: bool,
    /// The last try at sending did not get through.
    pub troubled: bool,
    sending: bool,
    /// Seconds until the next try.
    wait: u32,
    backoff: u32,
    /// Seconds for which it has asked to be left alone, whatever is flown meanwhile.
    asked_wait: u32,
    /// How many runs it has answered.
    pub verdicts: u32,
}

impl Server {
    pub fn new() -> Self {
        Self {
            present: host::has_server(),
            ..Self::default()
        }
    }

    /// Counts a second, and returns whether it is now time to try again.
    pub fn retry_is_due(&mut self) -> bool {
        let due = self.wait == 1;
        self.wait = self.wait.saturating_sub(1);
        self.asked_wait = self.asked_wait.saturating_sub(1);
        due
    }

    fn settle(&mut self, troubled: bool, reply: &Reply) {
        (self.sending, self.troubled) = (false, troubled);
        let backoff = (self.backoff * 2).clamp(FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS);
        self.backoff = if troubled { backoff } else { 0 };
        self.asked_wait = reply.retry_after.min(LONGEST_ASKED_SECONDS);
        self.wait = self.backoff.max(self.asked_wait);
    }
}

impl App {
    /// Sends a request as the player.
    #[inline(never)]
    pub(super) fn call(&self, ask: Ask, route: &[&str], body: &str) {
        api::send(ask, route, &self.save.token, body);
    }

    pub(super) fn ask_status(&self) {
        if self.server.present {
            api::send(Ask::Status, &["GET status"], "", "");
        }
    }

    pub(super) fn got_status(&mut self, status: &Json) {
        let Some(day) = status.day("day") else {
            return;
        };
        self.server.clock_ahead = status.get("now").number() as i64 - host::now();
        self.server.outdated = status.count("rules") != Rules::for_day(day).number;
        self.server.wait = self.server.asked_wait;
        self.follow_clock();
        self.ask_me();
        let mut refused = self.save.refused.as_str();
        while !refused.is_empty() {
            api::send(Ask::Refused, &["GET me"], take(&mut refused, b','), "");
        }
    }

    /// The server knows a token again. Someone who has a new player by now chooses between the two.
    pub(super) fn got_refused_player(&mut self, reply: &Reply) {
        if self.in_flight() {
            return;
        }
        if self.save.token.is_empty() {
            self.got_answer(Prompt::Restore, reply);
        } else if self.save.token == reply.token {
            self.save.drop_refused(&reply.token);
        } else {
            self.prompt(Prompt::Restore, &reply.token);
        }
    }

    pub(super) fn ask_me(&self) {
        if !self.save.token.is_empty() {
            self.call(Ask::Me(self.server.verdicts), &["GET me"], "");
        }
    }

    /// Takes in what the player has done on other devices, and what the operator has decided.
    pub(super) fn got_me(&mut self, verdicts: u32, me: &Json) {
        if me.text("id") != self.save.id {
            return;
        }
        self.save.name = me.text("name");
        if verdicts == self.server.verdicts {
            // Whatever the server does not list below, its operator has taken down.
            for record in &mut self.save.records {
                if matches!(record.standing, Standing::Ranked | Standing::Held)
                    && record.run.is_empty()
                {
                    (record.standing, record.sent) = (Standing::Unranked, Distance::default());
                    record.link.clear();
                }
            }
        }
        for best in me.items("bests") {
            let Some(day) = best.day("day") else { continue };
            let distance = Distance::from_depth(best.get("distance").number());
            let (record, held) = (self.save.record_mut(day), best.get("held").is_true());
            if !held {
                record.sent = record.sent.max(distance);
            }
            if distance >= record.best {
                record.best = distance;
                record.standing = if held {
                    Standing::Held
                } else {
                    Standing::Ranked
                };
                record.link = best.text("link");
                let kept = record.ghost().map(|ghost| ghost.distance());
                if day == self.today && !held && kept < Some(distance) {
                    Self::ask_ghost(Ask::OwnGhost, day, &self.save.id);
                }
            }
        }
        self.board.leagues.clear();
        for league in me.items("leagues") {
            self.board.leagues.push(League::read(&league));
        }
        self.list_leagues();
    }

    /// The server no longer knows the token, so the next run will make a new player.
    pub(super) fn lose_player(&mut self) {
        self.save.set_player_aside();
        self.board.leagues.clear();
        self.toast("error.bad-token");
    }

    pub(super) fn register(&mut self, ask: Ask, name: &str) {
        self.server.sending = true;
        let body = api::object(&[("name", name), ("invite", &self.save.invite)]);
        api::send(ask, &["POST players"], "", &body);
    }

    pub(super) fn got_player(&mut self, ask: Ask, reply: &Reply) {
        let token = reply.json.text("token");
        self.server.locked = reply.is("invite-required");
        self.server
            .settle(token.is_empty() && !reply.refused(), reply);
        if token.is_empty() {
            if ask == Ask::RegisterToAnswer {
                self.prompt.busy = false;
                page::show("problem", &reply.problem());
            } else if reply.refused() && !self.server.locked {
                // The name came from a save file and this server will not have it.
                self.save.name.clear();
                self.server.settle(true, reply);
            }
            return;
        }
        // Another tab may have got there first.
        if self.save.token.is_empty() {
            self.save.token = token;
            self.save.id = reply.json.text("id");
            self.save.name = reply.json.text("name");
        }
        if ask == Ask::RegisterToAnswer {
            self.prompt.busy = false;
            self.answer();
        }
    }

    /// Queues a run begun on its own day, if it would improve the player's place.
    pub(super) fn queue(&mut self, outcome: &Outcome, is_best: bool) {
        let record = self.save.record_mut(outcome.run.day);
        let goes = !self.server.outdated && outcome.distance > record.sent;
        if self.server.present && goes {
            record.queue(&outcome.run.to_json(), outcome.distance);
            self.server.wait = self.server.asked_wait;
        }
        if self.server.present && is_best {
            record.standing = if goes {
                Standing::Queued
            } else {
                Standing::Unranked
            };
        }
    }

    /// Sends the oldest queued run, one at a time, once it is settled whose it is.
    pub(super) fn send_queued(&mut self) {
        if self.is_restoring() {
            return;
        }
        let server = &mut self.server;
        server.locked &= self.save.token.is_empty();
        if !server.present || server.sending || server.locked || server.wait > 0 {
            return;
        }
        let Some(record) = self
            .save
            .records
            .iter()
            .find(|record| !record.run.is_empty())
        else {
            return;
        };
        if self.save.token.is_empty() {
            self.register(Ask::Register, &self.save.name.clone());
        } else {
            server.sending = true;
            self.call(
                Ask::Submit(record.day, record.sent),
                &["POST runs"],
                record.next_run(),
            );
        }
    }

    pub(super) fn got_verdict(&mut self, day: Day, distance: Distance, reply: &Reply) {
        let json = &reply.json;
        let taken = reply.ok() && json.get("distance").number() > 0.0;
        let decided = taken || reply.refused() && !reply.is("bad-token");
        self.server.settle(!decided, reply);
        self.server.verdicts += 1;
        self.server.outdated |= reply.is("wrong-rules") || reply.is("wrong-distance");
        if reply.is("day-future") || reply.is("day-closed") {
            self.ask_status();
        } else if decided && !taken && !self.server.outdated {
            self.toast_text(&reply.problem());
        }
        // The player may have deleted their data while the run was on its way.
        if !decided || self.save.record(day).is_none() {
            return;
        }
        let standing = match json.get("held").is_true() {
            _ if !taken => Standing::Unranked,
            true => Standing::Held,
            false => Standing::Ranked,
        };
        let record = self.save.record_mut(day);
        if record.sent <= distance {
            if standing == Standing::Ranked {
                record.run.clear();
            } else {
                record.fall_back();
            }
        }
        if record.best == distance {
            record.standing = standing;
            record.link = json.text("link");
        }
        if standing == Standing::Ranked {
            (record.rank, record.players) = (json.count("rank"), json.count("players"));
            self.ask_place(day);
            if !json.get("improved").is_true() {
                // Another device has done better, and the link is that run's.
                self.ask_me();
            }
        }
    }
}
