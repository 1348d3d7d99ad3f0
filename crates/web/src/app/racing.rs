//! Other people's ghosts, and the links that bring them.

use super::board::Entry;
use super::{App, Prompt};
use crate::api::{self, Ask};
use crate::host::{self, Json};
use crate::language::say;
use crate::link::{self, parameter};
use crate::text::{alphanumeric, plain};
use onecave_game::{Day, Ghost, UNITS_PER_POINT};
use onecave_stage::Rival;

/// More marks than this would paper the walls, so a big board is sampled evenly by rank.
const ENDINGS_MARKED: u32 = 40;

/// Who is being raced.
#[derive(Default)]
pub struct Race {
    pub rival: Option<Rival>,
    /// The player one place up.
    pub above: Option<Entry>,
    /// The player in first place.
    pub leader: Option<Entry>,
    /// Depths at which other players' bests ended.
    pub endings: Vec<u32>,
    /// The name of the ghost on its way.
    name: String,
    challenge: String,
}

impl App {
    /// Does what the page's address asks. A challenge or an invitation stays in it until it is done
    /// with, so that it survives a reload, or a move from a chat app's browser to the real one.
    pub(super) fn follow_address(&mut self) {
        let address = host::address();
        if let Some(code) = parameter(&address, "g") {
            self.race(link::read(code));
        }
        let code = |name| parameter(&address, name).map(alphanumeric);
        if self.server.present {
            if let Some(invite) = parameter(&address, "invite") {
                self.save.invite = host::unescape(invite);
                self.tidy_address();
            }
            if let Some(challenge) = code("c") {
                api::send(Ask::Challenge, &["GET challenges/", &challenge], "", "");
                self.race.challenge = challenge;
            }
            if let Some(invitation) = code("join") {
                api::send(Ask::Invitation, &["GET invites/", &invitation], "", "");
                self.prompt.invitation = invitation;
            }
            if let Some(token) = parameter(&address, "recover") {
                self.tidy_address();
                self.prompt(Prompt::Restore, token);
            }
        } else if code("c").is_some() {
            self.toast("error.no-such-challenge");
        }
    }

    pub(super) fn tidy_address(&self) {
        host::set_address(&self.base);
    }

    /// Lines up against a ghost, in its own day's cave.
    fn race(&mut self, rival: Option<Rival>) {
        let Some(mut rival) = rival else {
            return self.toast("error.link");
        };
        if rival.name.is_empty() {
            rival.name = say("race.friend");
        }
        // A player who is already flying meets a ghost of the same cave on their next go.
        let day = rival.ghost.day();
        if !self.in_flight() || day == self.day {
            self.race.rival = Some(rival);
        }
        self.leave_for(Some(day), None);
    }

    pub(super) fn stop_racing(&mut self) {
        self.race.rival = None;
        self.tidy_address();
        self.show_title();
    }

    pub(super) fn ask_ghost(ask: Ask, day: Day, player: &str) {
        api::send(
            ask,
            &["GET days/", &day.to_string(), "/ghosts/", player],
            "",
            "",
        );
    }

    pub(super) fn race_entry(&mut self, index: u32) {
        let entries = &self.board.entries;
        if let Some(entry) = entries.get(index as usize).or(self.board.mine.as_ref()) {
            self.race.name = entry.name.clone();
            Self::ask_ghost(Ask::Rival, self.board.day, &entry.player);
        }
    }

    /// Races the leader, or else the player one place up.
    pub(super) fn race_offered(&mut self, leader: bool) {
        let offered = if leader {
            &self.race.leader
        } else {
            &self.race.above
        };
        if let Some(entry) = offered {
            self.race.name = entry.name.clone();
            Self::ask_ghost(Ask::Rival, self.day, &entry.player);
        }
    }

    pub(super) fn got_challenge(&mut self, challenge: &Json) {
        self.race.name = challenge.text("name");
        let route = ["GET challenges/", &self.race.challenge, "/ghost"];
        api::send(Ask::Rival, &route, "", "");
    }

    pub(super) fn got_rival(&mut self, bytes: &[u8]) {
        let name = plain(&self.race.name, usize::MAX);
        self.race(
            Ghost::from_bytes(bytes)
                .ok()
                .map(|ghost| Rival { ghost, name }),
        );
    }

    pub(super) fn got_own_ghost(&mut self, bytes: &[u8]) {
        if let Ok(ghost) = Ghost::from_bytes(bytes) {
            let record = self.save.record_mut(ghost.day());
            if ghost.distance() >= record.farthest() {
                record.ghost = bytes.into();
            }
        }
    }

    /// Asks who leads in this cave, and where everyone ended.
    pub(super) fn ask_field(&self) {
        if self.server.present {
            let day = self.day.to_string();
            api::send(
                Ask::Endings(self.day),
                &["GET days/", &day, "/endings"],
                "",
                "",
            );
            api::send(
                Ask::Leader(self.day),
                &["GET days/", &day, "/board?limit=1"],
                "",
                "",
            );
        }
    }

    pub(super) fn got_leader(&mut self, day: Day, board: &Json) {
        if day == self.day {
            self.race.leader = board.items("entries").next().map(|row| Entry::read(&row));
        }
    }

    pub(super) fn got_endings(&mut self, day: Day, endings: &Json) {
        if day != self.day {
            return;
        }
        let every = endings.count("players").div_ceil(ENDINGS_MARKED).max(1);
        let (mut passed, mut depth) = (0_u32, UNITS_PER_POINT / 2);
        let own = self.save.record(day).filter(|record| record.rank > 0);
        let own = own.map(|record| record.sent.score());
        self.race.endings.clear();
        for count in endings.items("counts") {
            let is_own = own == Some(depth / UNITS_PER_POINT);
            passed += (count.number() as u32).saturating_sub(is_own.into());
            if passed >= every {
                passed %= every;
                self.race.endings.push(depth);
            }
            depth += UNITS_PER_POINT;
        }
    }
}
