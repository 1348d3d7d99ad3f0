//! The day's board and the leagues' tables.

use super::App;
use super::result::place;
use super::title::dotted;
use crate::api::{Ask, Reply};
use crate::host::{self, Json};
use crate::language::{Date, date, fill, say};
use crate::page;
use crate::save::Standing;
use crate::text::{cat, plain};
use onecave_game::Day;

/// A row of a table.
pub struct Entry {
    pub player: String,
    pub name: String,
    pub rank: u32,
    pub score: u32,
}

impl Entry {
    #[inline(never)]
    pub fn read(json: &Json) -> Self {
        Self {
            player: json.text("player"),
            name: plain(&json.text("name"), usize::MAX),
            rank: json.count("rank"),
            score: json.count("score"),
        }
    }
}

/// A league that the player is in.
pub struct League {
    pub id: String,
    pub name: String,
}

impl League {
    pub fn read(json: &Json) -> Self {
        Self {
            id: json.text("id"),
            name: plain(&json.text("name"), usize::MAX),
        }
    }
}

/// The table on show.
pub struct Board {
    pub day: Day,
    pub leagues: Vec<League>,
    /// The id of the league; empty for everyone.
    pub league: String,
    /// Whether the other view is on: the rows around the player, or a league's seven days.
    other_view: bool,
    pub entries: Vec<Entry>,
    /// The player's own row on everyone's board.
    pub mine: Option<Entry>,
    pub members: Vec<Entry>,
    /// The cursor of the next page.
    next: String,
    /// Counts requests, so that only the latest is shown.
    turn: u32,
    note: String,
}

impl Board {
    pub fn new(day: Day) -> Self {
        Self {
            day,
            leagues: Vec::new(),
            league: String::new(),
            other_view: false,
            entries: Vec::new(),
            mine: None,
            members: Vec::new(),
            next: String::new(),
            turn: 0,
            note: String::new(),
        }
    }

    pub fn league_name(&self) -> &str {
        let league = self.leagues.iter().find(|league| league.id == self.league);
        league.map_or("", |league| &league.name)
    }
}

impl App {
    pub(super) fn list_leagues(&self) {
        page::clear("#leagues");
        host::add_row("#leagues", &[&say("board.all")], "league ", "");
        for league in &self.board.leagues {
            host::add_row(
                "#leagues",
                &[&league.name],
                &cat(&["league ", &league.id]),
                "",
            );
        }
    }

    pub(super) fn show_league(&mut self, id: &str) {
        self.board.league = id.into();
        self.board.other_view = false;
        self.load_table();
    }

    pub(super) fn switch_table(&mut self) {
        self.board.other_view ^= true;
        self.load_table();
    }

    pub(super) fn step_board(&mut self, days: i64) {
        let board = &mut self.board;
        board.day = board.day.plus(days).unwrap_or(board.day).min(self.today);
        board.other_view &= !board.league.is_empty();
        self.load_table();
    }

    pub(super) fn load_table(&mut self) {
        let board = &mut self.board;
        board.entries.clear();
        board.next.clear();
        board.mine.take_if(|_| !board.other_view);
        board.note = say("loading");
        page::clear("#entries");
        page::clear("#mine");
        self.ask_table();
        self.ask_place(self.board.day);
    }

    pub(super) fn ask_table(&mut self) {
        self.board.turn += 1;
        let board = &self.board;
        let (ask, day) = (Ask::Table(board.turn), board.day.to_string());
        if !board.league.is_empty() {
            return self.call(ask, &["GET leagues/", &board.league, "?day=", &day], "");
        }
        let (query, value) = match board.next.as_str() {
            "" if board.other_view => ("?limit=9&around=", self.save.id.as_str()),
            "" => ("", ""),
            next => ("?after=", next),
        };
        self.call(ask, &["GET days/", &day, "/board", query, value], "");
    }

    fn add_entry(&self, list: &str, entry: &Entry, index: u32) {
        let cells: [&str; 3] = [
            &host::number(entry.rank),
            &entry.name,
            &host::number(entry.score),
        ];
        let class = match entry.rank {
            _ if entry.player == self.save.id => "me",
            1 => "m3",
            2 => "m2",
            3 => "m1",
            _ => "",
        };
        host::add_row(list, &cells, &page::numbered("race ", index), class);
    }

    pub(super) fn got_table(&mut self, turn: u32, reply: &Reply) {
        if turn != self.board.turn {
            return;
        }
        if !reply.ok() {
            self.board.note = reply.problem();
            return;
        }
        let (json, mut rows) = (&reply.json, "entries");
        let mut players = json.count("players");
        if !self.board.league.is_empty() {
            rows = if self.board.other_view {
                "week"
            } else {
                "daily"
            };
            players = json.get("league").count("members");
            self.list_members(json);
        }
        for row in json.items(rows) {
            // Between two pages a player may have been passed, and so be on both.
            let entry = Entry::read(&row);
            if self
                .board
                .entries
                .iter()
                .all(|shown| shown.player != entry.player)
            {
                self.add_entry("#entries", &entry, self.board.entries.len() as u32);
                self.board.entries.push(entry);
            }
        }
        self.board.next = json.text("next");
        let empty = self.board.entries.is_empty();
        self.board.note = fill(
            if empty {
                "board.empty"
            } else {
                "board.players"
            },
            players,
            "",
        );
        self.pin_my_row();
    }

    fn list_members(&mut self, table: &Json) {
        let league = table.get("league");
        let is_owner = league.text("owner") == self.save.id;
        page::flag("owner", is_owner);
        host::set_value("#league-link", &league.text("link"));
        page::clear("#members");
        self.board.members.clear();
        for member in table.items("week") {
            let member = Entry::read(&member);
            let remove = page::numbered("remove ", self.board.members.len() as u32);
            let removable = is_owner && member.player != self.save.id;
            host::add_row(
                "#members",
                &[&member.name],
                if removable { &remove } else { "" },
                "",
            );
            self.board.members.push(member);
        }
    }

    /// Keeps the player's row in sight under a table that does not reach it.
    fn pin_my_row(&self) {
        let board = &self.board;
        page::clear("#mine");
        let listed = board
            .entries
            .iter()
            .any(|entry| entry.player == self.save.id);
        if let Some(mine) = board
            .mine
            .as_ref()
            .filter(|_| board.league.is_empty() && !listed)
        {
            self.add_entry("#mine", mine, u32::MAX);
        }
    }

    pub(super) fn ask_place(&self, day: Day) {
        if let Some(record) = self.save.record(day).filter(|record| record.flown())
            && self.server.present
            && !self.save.id.is_empty()
        {
            let route = [
                "GET days/",
                &day.to_string(),
                "/board?limit=3&around=",
                &self.save.id,
                "&at_least=",
                &record.sent.to_string(),
            ];
            self.call(Ask::Place(day), &route, "");
        }
    }

    pub(super) fn got_place(&mut self, day: Day, json: &Json) {
        let mut above = None;
        for row in json.items("entries") {
            let entry = Entry::read(&row);
            if entry.player != self.save.id {
                above = Some(entry);
                continue;
            }
            let record = self.save.record_mut(day);
            (record.rank, record.players) = (entry.rank, json.count("players"));
            if day == self.board.day {
                self.board.mine = Some(entry);
                self.pin_my_row();
            }
            if day == self.day {
                self.race.above = above;
            }
            return;
        }
    }

    pub(super) fn draw_board(&self) {
        let board = &self.board;
        let in_league = !board.league.is_empty();
        page::show("board-day", &date(board.day, Date::Long));
        page::enable("board-day +", board.day < self.today);
        page::flag("league", in_league);
        page::flag("near", !in_league && board.mine.is_some());
        page::flag("more", !board.next.is_empty());
        page::state("near", "aria-pressed", board.other_view);
        page::state("week", "aria-pressed", board.other_view);
        page::mark("#leagues>*", "aria-current", false);
        page::mark(
            &page::control(&cat(&["league ", &board.league])),
            "aria-current",
            true,
        );

        let mut note = board.note.clone();
        if let Some(record) = self.save.record(board.day).filter(|_| !in_league) {
            if board.mine.is_some() && !board.entries.is_empty() {
                note = place(record.rank, record.players);
            }
            if record.standing != Standing::Ranked {
                note = dotted(&note, &self.standing(record));
            }
        }
        page::show("board-note", &note);
    }
}
