//! What each press and each reply leads to.

use super::{App, Screen, sheets};
use crate::api::{Ask, Reply};
use crate::text::{cat, cut, digits, whole};
use crate::{host, page};
use onecave_game::UNITS_PER_POINT;

impl App {
    pub(super) fn act(&mut self, action: &str) {
        let (verb, argument) = cut(action, b' ');
        let number = whole(argument);
        let step = if argument == "+" { 1 } else { -1 };
        match verb {
            "start" => {
                self.turn_to(self.today);
                self.show_title();
                self.ask_status();
                self.address_waits = crate::language::choose(&self.locales).0 != "en";
                if !self.address_waits {
                    self.follow_address();
                }
            }
            "address" => self.follow_address(),
            "awake" => {
                self.ask_status();
                self.ask_field();
                self.ask_place(self.day);
            }
            "update" => host::reload(),

            "fly" => self.fly(),
            "pause" => self.stage.pause(),
            "quit" => self.stage.give_up(),
            "watch" => self.watch(),
            "home" => self.leave_for(self.visit, None),
            "today" => {
                self.tidy_address();
                self.leave_for(None, None);
            }
            "visit" => self.leave_for(Some(self.picked), None),
            "practise" => {
                let score = whole(&host::value("#depth"));
                self.practise(score.saturating_mul(UNITS_PER_POINT));
            }
            "practise-crash" => self.practise_crash(),
            "depth" => {
                let score = whole(&host::value("#depth"));
                let score = score.saturating_add_signed(step * sheets::PRACTICE_STEP);
                host::set_value("#depth", &digits(score));
            }

            "open" => self.open(argument),
            "back" => self.back(),
            "closed" => self.close_sheets(),
            "ask" => self.ask(argument),
            "answer" => self.answer(),
            "copy" => host::copy_text(&cat(&["#", argument])),
            "toast" => self.toast(argument),

            "race" => self.race_entry(number),
            "above" => self.race_offered(false),
            "leader" => self.race_offered(true),
            "alone" => self.stop_racing(),
            "board-day" => self.step_board(step.into()),
            "league" => self.show_league(argument),
            "near" | "week" => self.switch_table(),
            "more" => self.ask_table(),
            "remove" => self.ask_to_remove(number),

            "month" => self.step_month(step.into()),
            "pick" => self.pick(number),

            "share" => self.share_flight(),
            "share-day" => self.share_day(),
            "tall" => self.turn_card(),
            "card-ready" => page::mark(".needs-card", "disabled", false),
            "send" => host::share(&host::value("#message")),
            "copy-card" => host::copy_card(),
            "save-card" => host::save_card(),
            "save-run" => self.save_run(),

            "toggle" => self.toggle(argument),
            "turn" => self.toggle("turned"),
            "language" => {
                self.save.language = argument.into();
                // Even if it is the same one, whose download may have failed.
                self.locales.clear();
                self.choose_language();
            }
            "fill" => host::toggle_full_screen(),
            "install" => host::install(),
            "export" => host::download("onecave-save.txt", &self.save.write()),
            "export-damaged" => host::download("onecave-damaged.txt", &self.store.aside()),
            "choose" => host::call("#file", "click"),
            "import" => self.import(argument),
            _ => {}
        }
    }

    pub(super) fn reply(&mut self, ask: Ask, reply: &Reply) {
        if reply.is("bad-token") && !reply.token.is_empty() && reply.token == self.save.token {
            self.lose_player();
        }
        match ask {
            Ask::Language(language) => self.got_language(language, reply),
            Ask::Register | Ask::RegisterToAnswer => self.got_player(ask, reply),
            Ask::Submit(day, distance) => self.got_verdict(day, distance, reply),
            Ask::Table(turn) => self.got_table(turn, reply),
            Ask::Prompt(prompt) => self.got_answer(prompt, reply),
            Ask::Challenge | Ask::Invitation | Ask::Rival if !reply.ok() => {
                if reply.refused() && ask == Ask::Invitation {
                    self.prompt.invitation.clear();
                    self.tidy_address();
                }
                if reply.is("not-found") || reply.is("not-on-board") {
                    self.toast("race.none");
                } else {
                    self.toast_text(&reply.problem());
                }
            }
            // The rest are extras that the player did not ask for, and play goes on without them.
            _ if !reply.ok() => {}
            Ask::Status => self.got_status(&reply.json),
            Ask::Me(verdicts) => self.got_me(verdicts, &reply.json),
            Ask::Refused => self.got_refused_player(reply),
            Ask::Leader(day) => self.got_leader(day, &reply.json),
            Ask::Place(day) => self.got_place(day, &reply.json),
            Ask::Endings(day) => self.got_endings(day, &reply.json),
            Ask::Challenge => self.got_challenge(&reply.json),
            Ask::Rival => self.got_rival(&reply.bytes),
            Ask::OwnGhost => self.got_own_ghost(&reply.bytes),
            Ask::Invitation => self.got_invitation(&reply.json),
            Ask::Qr => {
                host::show_svg("#qr", &reply.bytes);
                page::flag("qr", true);
            }
        }
    }

    /// Escape, the close button or a gamepad's B: one step back.
    fn back(&mut self) {
        if self.is_restoring() {
            // The player has made their choice, so it is not offered again.
            self.save.drop_refused(&host::value("#answer"));
        }
        if self.sheets.pop().is_some() {
            self.show_sheet();
        } else if self.screen == Screen::Result {
            self.leave_for(self.visit, None);
        } else if self.screen == Screen::Replay {
            self.end_replay();
        }
    }
}
