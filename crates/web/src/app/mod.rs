//! The screens, as one state that events change and [`App::draw`] shows.

mod actions;
mod board;
mod flight;
mod history;
mod prompt;
mod racing;
mod result;
mod server;
mod settings;
mod share;
mod sheets;
mod title;

pub use prompt::Prompt;

use crate::api::{Ask, Reply};
use crate::host::{self, Stage};
use crate::language::say;
use crate::save::{Save, Store};
use crate::{link, page};
use onecave_game::Day;
use onecave_stage::Notice;

const TOAST_SECONDS: u32 = 5;

/// Something that happened.
pub enum Event<'a> {
    /// A `data-do` of the page, or the browser's news in the same form: a verb and its argument.
    Action(&'a str),
    Stage(Notice),
    Reply(Ask, Reply),
    /// A second has passed.
    Tick,
}

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Title,
    Flight,
    Replay,
    Paused,
    Result,
}

/// The whole client.
pub struct App {
    stage: Stage,
    /// The address of the game's folder.
    base: String,
    /// The folder of this version's files.
    assets: String,
    save: Save,
    store: Store,
    screen: Screen,
    /// The open sheets, the one on show last.
    sheets: Vec<&'static str>,
    /// Seconds until the toast goes.
    toast: u32,
    /// The key of the toast on show, to say it again once the translation has come.
    toast_key: String,
    today: Day,
    /// The cave on the stage.
    day: Day,
    /// The day that the player has chosen instead of today.
    visit: Option<Day>,
    /// The depth that practice starts at.
    practice: Option<u32>,
    /// Whether the latest flight began on the day of its cave.
    on_the_day: bool,
    last: Option<result::Finished>,
    race: racing::Race,
    server: server::Server,
    board: board::Board,
    /// The day picked in the calendar.
    picked: Day,
    shared: Option<share::Shared>,
    prompt: prompt::Prompting,
    /// The locales last chosen from.
    locales: String,
    /// Whether the address is followed only once the translation has come, since that takes words.
    address_waits: bool,
}

impl App {
    /// Starts on the title screen, then follows the page's address.
    pub fn new(stage: Stage, assets: &str) -> Self {
        let base: String = link::base(&host::address()).into();
        let today = day_at(host::now());
        let mut app = Self {
            stage,
            store: Store::new(&base),
            base,
            assets: assets.into(),
            save: Save::default(),
            screen: Screen::Title,
            sheets: Vec::new(),
            toast: 0,
            toast_key: String::new(),
            today,
            day: today,
            visit: None,
            practice: None,
            on_the_day: true,
            last: None,
            race: racing::Race::default(),
            server: server::Server::new(),
            board: board::Board::new(today),
            picked: today,
            shared: None,
            prompt: prompt::Prompting::default(),
            locales: String::new(),
            address_waits: false,
        };
        settings::speak_english("en");
        app.handle(Event::Action("start"));
        app
    }

    /// Handles one event, on top of whatever other tabs have saved.
    pub fn handle(&mut self, event: Event) {
        // These come all through a flight, so they skip the save and the rest of the page.
        match event {
            Event::Stage(Notice::Score(score)) => return flight::show_score(score),
            Event::Tick if !self.tick() => return,
            _ => {}
        }
        let trouble = self.store.pull(&mut self.save);
        self.choose_language();
        self.follow_clock();
        match event {
            Event::Action(action) => self.act(action),
            Event::Stage(notice) => self.notice(notice),
            Event::Reply(ask, reply) => self.reply(ask, &reply),
            Event::Tick => {}
        }
        self.send_queued();
        let unsaved = self.store.push(&self.save);
        if let Some(key) = trouble.or(unsaved) {
            self.toast(key);
        }
        self.draw();
    }

    /// Counts a second down, and returns whether more is due than that.
    fn tick(&mut self) -> bool {
        if self.toast == 1 {
            page::show("toast", "");
        }
        self.toast = self.toast.saturating_sub(1);
        if self.screen == Screen::Title {
            self.draw_countdown();
        }
        self.server.retry_is_due() | (day_at(self.now()) != self.today)
    }

    /// The Unix time in milliseconds, by the server's clock once that is known.
    fn now(&self) -> i64 {
        host::now() + self.server.clock_ahead
    }

    /// Moves on to a new day. A flight or its result stays in the cave that it began in.
    fn follow_clock(&mut self) {
        let today = day_at(self.now());
        if today != self.today {
            self.today = today;
            self.ask_status();
            if self.screen == Screen::Title {
                self.show_title();
            }
        }
    }

    fn toast(&mut self, key: &str) {
        self.toast_text(&say(key));
        self.toast_key = key.into();
    }

    fn toast_text(&mut self, text: &str) {
        page::show("toast", text);
        self.toast = TOAST_SECONDS;
        self.toast_key.clear();
    }

    fn in_flight(&self) -> bool {
        matches!(self.screen, Screen::Flight | Screen::Paused)
    }

    fn go(&mut self, screen: Screen) {
        self.screen = screen;
        let id = match screen {
            Screen::Title => "title",
            Screen::Flight | Screen::Replay => "flight",
            Screen::Paused => "paused",
            Screen::Result => "result",
        };
        page::only(".screen", id);
        self.focus_screen();
    }

    /// With the focus on the screen and not on a button, Space flies.
    fn focus_screen(&self) {
        host::call(".screen:not([hidden])", "focus");
    }

    /// Shows everything but the lists, which are only rebuilt when they change.
    fn draw(&mut self) {
        self.apply_settings();
        self.draw_title();
        self.draw_result();
        self.draw_sheet();
        self.stage.cover(!self.sheets.is_empty());
        self.stage.arm(self.sheets.is_empty());
    }
}

fn day_at(unix_ms: i64) -> Day {
    // A device with its clock before 1970 or after 9999 gets the nearest cave.
    const LAST_MS: i64 = 253_402_300_799_999;
    Day::from_unix_ms(unix_ms.clamp(0, LAST_MS)).unwrap()
}
