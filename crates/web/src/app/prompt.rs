//! Questions to the player, each with one line to type or just a yes: names, codes and leagues.

use super::App;
use super::board::League;
use crate::api::{self, Ask, Reply};
use crate::host::{self, Json};
use crate::language::{fill, say};
use crate::page;
use crate::save::{Save, Unreadable};
use crate::text::{cat, isolated, plain};

/// The server's own limit.
const LONGEST_NAME: usize = 24;

/// A question. Those up to `Invite` want a typed answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Prompt {
    #[default]
    Name,
    League,
    Restore,
    Invite,
    Join,
    Leave,
    Renew,
    Remove,
    Delete,
}

/// Each question with its name in the page and in the translations.
const PROMPTS: [(Prompt, &str); 9] = [
    (Prompt::Name, "name"),
    (Prompt::League, "league"),
    (Prompt::Restore, "restore"),
    (Prompt::Invite, "invite"),
    (Prompt::Join, "join"),
    (Prompt::Leave, "leave"),
    (Prompt::Renew, "renew"),
    (Prompt::Remove, "remove"),
    (Prompt::Delete, "delete"),
];

/// The question on show.
#[derive(Default)]
pub struct Prompting {
    prompt: Prompt,
    /// An answer is with the server, and a second tap must not send it twice.
    pub busy: bool,
    /// The code of the league that the player was invited to.
    pub invitation: String,
    invitation_name: String,
    /// The index of the member to remove.
    member: usize,
}

/// A recovery code as it is shown, from however it was typed or pasted.
fn tidy_code(typed: &str) -> String {
    let typed = crate::link::parameter(typed, "recover").unwrap_or(typed);
    let mut code = String::new();
    for byte in typed.bytes().filter(u8::is_ascii_alphanumeric) {
        if code.len() % 5 == 4 {
            code.push('-');
        }
        code.push(byte.to_ascii_uppercase().into());
    }
    code
}

impl App {
    pub(super) fn ask(&mut self, name: &str) {
        match PROMPTS.iter().find(|(_, known)| *known == name) {
            Some((Prompt::Restore, _)) if !self.server.present => self.open("profile"),
            Some((Prompt::Name, _)) => self.prompt(Prompt::Name, &self.save.name.clone()),
            Some(&(prompt, _)) => self.prompt(prompt, ""),
            None => {}
        }
    }

    pub(super) fn ask_to_remove(&mut self, member: u32) {
        self.prompt.member = member as usize;
        self.prompt(Prompt::Remove, "");
    }

    pub(super) fn prompt(&mut self, prompt: Prompt, answer: &str) {
        self.prompt.prompt = prompt;
        host::set_value("#answer", answer);
        page::show("problem", "");
        page::flag("typed", prompt <= Prompt::Invite);
        page::flag("restoring", prompt == Prompt::Restore);
        self.open("ask");
        host::call("#answer", "focus");
    }

    /// Whether the player is being asked who to play as.
    pub(super) fn is_restoring(&self) -> bool {
        self.sheets.last() == Some(&"ask") && self.prompt.prompt == Prompt::Restore
    }

    pub(super) fn draw_prompt(&self) {
        let prompt = self.prompt.prompt;
        let name = PROMPTS[prompt as usize].1;
        let member = self.board.members.get(self.prompt.member);
        let subject = isolated(match prompt {
            Prompt::Join => &self.prompt.invitation_name,
            Prompt::Leave => self.board.league_name(),
            Prompt::Remove => member.map_or("", |member| &member.name),
            _ => &self.save.name,
        });
        let swaps = prompt == Prompt::Restore && !self.save.token.is_empty();
        let key = cat(&[name, if swaps { ".swap" } else { ".text" }]);
        let title = cat(&[name, ".title"]);
        page::show("heading", &say(&title));
        // A button that cannot be undone says what it does.
        page::show(
            "confirm",
            &say(if prompt <= Prompt::Invite {
                "ok"
            } else {
                &title
            }),
        );
        page::show("question", &fill(&key, 0, &subject));
    }

    pub(super) fn got_invitation(&mut self, league: &Json) {
        self.prompt.invitation_name = league.text("name");
        if !self.in_flight() {
            self.prompt(Prompt::Join, "");
        }
    }

    /// Acts on the answer to the open question.
    pub(super) fn answer(&mut self) {
        if self.prompt.busy || self.sheets.last() != Some(&"ask") {
            return;
        }
        let (prompt, typed) = (self.prompt.prompt, host::value("#answer"));
        let typed = typed.trim_ascii();
        let is_player = self.server.present && !self.save.token.is_empty();
        match prompt {
            Prompt::Name | Prompt::League if typed.is_empty() => {
                return page::tell("problem", "error.name-blank", 0, "");
            }
            Prompt::Name if !self.server.present => {
                if typed.chars().nth(LONGEST_NAME).is_some() {
                    return page::tell("problem", "error.name-too-long", 0, "");
                }
                self.save.name = plain(typed, LONGEST_NAME);
                return self.act("back");
            }
            Prompt::Delete if !is_player => return self.delete(),
            Prompt::Invite if is_player => return self.act("back"),
            Prompt::Invite => self.save.invite = typed.into(),
            _ => {}
        }
        self.prompt.busy = true;
        let ask = Ask::Prompt(prompt);
        if prompt == Prompt::Restore {
            return api::send(ask, &["GET me"], &tidy_code(typed), "");
        }
        if !is_player {
            let name = if prompt == Prompt::Name { typed } else { "" };
            return self.register(Ask::RegisterToAnswer, name);
        }
        let (named, league) = (api::object(&[("name", typed)]), &self.board.league);
        let member = match self.board.members.get(self.prompt.member) {
            Some(member) if prompt == Prompt::Remove => &member.player,
            _ => &self.save.id,
        };
        match prompt {
            Prompt::Name => self.call(ask, &["PATCH me"], &named),
            Prompt::League => self.call(ask, &["POST leagues"], &named),
            Prompt::Join => self.call(ask, &["POST invites/", &self.prompt.invitation], ""),
            Prompt::Renew => self.call(ask, &["POST leagues/", league, "/invite"], ""),
            Prompt::Delete => self.call(ask, &["DELETE me"], ""),
            _ => self.call(ask, &["DELETE leagues/", league, "/members/", member], ""),
        }
    }

    pub(super) fn got_answer(&mut self, prompt: Prompt, reply: &Reply) {
        self.prompt.busy = false;
        if !reply.ok() {
            return page::show("problem", &reply.problem());
        }
        if self.sheets.last() == Some(&"ask") {
            self.act("back");
        }
        let json = &reply.json;
        match prompt {
            Prompt::Delete => return self.delete(),
            Prompt::Name => self.save.name = json.text("name"),
            Prompt::Restore => {
                self.save.forget_player();
                self.save.drop_refused(&reply.token);
                self.save.token = reply.token.clone();
                self.save.id = json.text("id");
                self.board.league.clear();
                self.got_me(self.server.verdicts, json);
                self.restored();
            }
            Prompt::League | Prompt::Join => {
                self.prompt.invitation.clear();
                self.tidy_address();
                self.board.league = json.text("id");
                self.board.leagues.push(League::read(json));
                self.close_sheets();
                self.open("board");
                if prompt == Prompt::League {
                    self.open("league");
                }
                return;
            }
            Prompt::Leave => {
                self.board.league.clear();
                self.close_sheets();
                return self.open("board");
            }
            Prompt::Invite | Prompt::Renew | Prompt::Remove => {}
        }
        if self.sheets.first() == Some(&"board") {
            self.load_table();
        }
    }

    fn restored(&mut self) {
        self.save.seen |= Save::OFFERED | Save::LEARNED;
        self.close_sheets();
        self.ask_place(self.day);
        self.toast("restored");
    }

    fn delete(&mut self) {
        self.save = Save::default();
        self.store.delete_aside();
        self.board = super::board::Board::new(self.today);
        self.race = Default::default();
        self.close_sheets();
        self.leave_for(None, None);
        self.toast("deleted");
    }

    /// Takes in a save file. If it is another player's, the player decides who to be.
    pub(super) fn import(&mut self, text: &str) {
        match Save::read(text) {
            Err(Unreadable::Damaged) => self.toast("error.file"),
            Err(Unreadable::Newer) => self.toast("error.newer"),
            Ok(other) => {
                let (id, token) = (other.id.clone(), other.token.clone());
                self.save.merge(other);
                self.restored();
                self.ask_status();
                if self.server.present && !id.is_empty() && id != self.save.id {
                    self.prompt(Prompt::Restore, &token);
                }
            }
        }
    }
}
