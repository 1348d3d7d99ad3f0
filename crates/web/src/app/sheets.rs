//! The sheets that open over a screen, one on top of another, in the page's one dialog.

use super::App;
use super::result::explain;
use crate::api::Ask;
use crate::save::Save;
use crate::{host, page};
use onecave_game::{Kind, UNITS_PER_POINT};

/// How many points the practice arrows move the start by.
pub const PRACTICE_STEP: i32 = 50;

/// Each is the id of its element and the key of its heading.
const SHEETS: [&str; 12] = [
    "board", "league", "history", "practice", "share", "settings", "language", "help", "profile",
    "recovery", "install", "ask",
];

impl App {
    pub(super) fn open(&mut self, name: &str) {
        let Some(&sheet) = SHEETS.iter().find(|&&sheet| sheet == name) else {
            return;
        };
        match sheet {
            "board" => {
                self.board.day = self.day.min(self.today);
                self.list_leagues();
                self.ask_me();
                self.show_league(&self.board.league.clone());
            }
            "history" => {
                self.picked = self.day.min(self.today);
                self.list_month();
            }
            "help" => {
                page::clear("#things");
                for kind in Kind::ALL {
                    explain("#things", kind, self.day);
                }
            }
            "recovery" => {
                self.save.seen |= Save::OFFERED;
                host::set_value("#code", &self.save.token);
                page::flag("qr", false);
                if self.server.present && !self.save.token.is_empty() {
                    self.call(Ask::Qr, &["GET me/qr"], "");
                }
            }
            _ => {}
        }
        if self.sheets.last() != Some(&sheet) {
            self.sheets.push(sheet);
        }
        self.show_sheet();
    }

    pub(super) fn close_sheets(&mut self) {
        self.sheets.clear();
        self.show_sheet();
    }

    pub(super) fn show_sheet(&self) {
        if let Some(sheet) = self.sheets.last() {
            page::only(".sheet", sheet);
            host::call("dialog:not([open])", "showModal");
            host::call("#heading", "focus");
        } else {
            host::call("dialog[open]", "close");
            self.focus_screen();
        }
    }

    pub(super) fn draw_sheet(&self) {
        let Some(&sheet) = self.sheets.last() else {
            return;
        };
        match sheet {
            "ask" => return self.draw_prompt(),
            "league" => return page::show("heading", self.board.league_name()),
            _ => page::tell("heading", sheet, 0, ""),
        }
        match sheet {
            "board" => self.draw_board(),
            "history" => self.draw_picked(),
            "share" => self.draw_share(),
            "practice" => {
                let crash = self.crash();
                page::flag("crashed", crash.is_some());
                let score = crash.unwrap_or(0) / UNITS_PER_POINT;
                page::tell("practice-crash", "practice.crash", score, "");
            }
            "profile" => {
                page::show("name", &self.save.name);
                page::flag("damaged", !self.store.aside().is_empty());
            }
            _ => self.draw_settings(),
        }
    }
}
