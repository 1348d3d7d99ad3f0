//! Stands in for `crate::host`. Each test has its own thread, and so its own browser.

use crate::api::Ask;
use crate::language::Date;
use onecave_art::Card;
use onecave_game::{Day, Kind, Run};
use onecave_stage::{Plan, Settings};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

pub const BASE: &str = "https://cave.test/play/";
pub const PAGE: &str = include_str!("../../site/index.html");

#[derive(Debug)]
pub struct Request {
    pub ask: Ask,
    /// Such as `GET status`.
    pub route: String,
    pub token: String,
    pub body: String,
}

#[derive(Default)]
pub struct Browser {
    pub now: i64,
    pub address: String,
    pub has_server: bool,
    pub locales: String,
    pub storage: HashMap<String, String>,
    pub storage_is_full: bool,
    pub requests: Vec<Request>,
    /// The `Retry-After` of every reply.
    pub retry_after: u32,
    /// Each list's rows, as their cells with bars between.
    pub rows: HashMap<String, Vec<String>>,
    pub download: String,
    /// By selector and property.
    page: HashMap<(String, String), String>,
    phrases: Value,
}

thread_local! {
    static BROWSER: RefCell<Browser> = RefCell::new(Browser {
        now: super::today().start_ms() + 12 * super::HOUR,
        ..Browser::default()
    });
}

pub fn browser<T>(with: impl FnOnce(&mut Browser) -> T) -> T {
    BROWSER.with_borrow_mut(with)
}

pub fn read(selector: &str, name: &str) -> Option<String> {
    browser(|b| b.page.get(&(selector.into(), name.into())).cloned())
}

pub fn rows(list: &str) -> Vec<String> {
    browser(|b| b.rows.get(list).cloned().unwrap_or_default())
}

pub fn set_attribute(selector: &str, name: &str, value: Option<&str>) {
    if let Some(slot) = selector.strip_prefix("[data-v=") {
        let attribute = format!("data-v={}", slot.trim_end_matches(']'));
        assert!(PAGE.contains(&attribute), "the page has no {attribute}");
    }
    let key = (selector.into(), name.into());
    browser(|b| match value {
        Some(value) => b.page.insert(key, value.into()),
        None => b.page.remove(&key),
    });
}

pub fn set_text(selector: &str, text: &str) {
    browser(|b| b.rows.remove(selector));
    set_attribute(selector, "text", Some(text));
}

pub use set_text as retype;

/// The lines that a result has room for are all that is ever asked.
pub fn style(_selector: &str, _name: &str) -> String {
    "3".into()
}

pub fn set_class(selector: &str, class: &str, on: bool) {
    set_attribute(selector, class, on.then_some(""));
}

pub fn set_value(selector: &str, value: &str) {
    set_attribute(selector, "value", Some(value));
}

pub fn value(selector: &str) -> String {
    read(selector, "value").unwrap_or_default()
}

pub fn add_row(list: &str, cells: &[&str], _action: &str, _class: &str) {
    browser(|b| b.rows.entry(list.into()).or_default().push(cells.join("|")));
}

pub fn speak(_locale: &str, phrases: Json) {
    browser(|b| b.phrases = phrases.0);
}

pub fn phrase(key: &str, n: u32) -> String {
    let phrase = browser(|b| b.phrases[key].clone());
    let optional = key.is_empty() || key.starts_with("error.");
    assert!(optional || !phrase.is_null(), "no phrase for {key}");
    let form = phrase.get(if n == 1 { "one" } else { "other" });
    form.unwrap_or(&phrase).as_str().unwrap_or("").into()
}

pub fn number(n: u32) -> String {
    n.to_string()
}

pub fn percent(n: u32) -> String {
    format!("{n}%")
}

pub fn date(unix_ms: i64, style: Date) -> String {
    match style {
        Date::Clock => format!("{} s", unix_ms / 1000),
        _ => Day::from_unix_ms(unix_ms).unwrap().to_string(),
    }
}

pub fn first_weekday() -> u32 {
    0
}

pub fn locales() -> String {
    browser(|b| b.locales.clone())
}

pub fn now() -> i64 {
    browser(|b| b.now)
}

pub fn address() -> String {
    browser(|b| b.address.clone())
}

pub fn set_address(address: &str) {
    browser(|b| b.address = address.into());
}

pub fn unescape(part: &str) -> String {
    part.replace("%20", " ")
}

pub fn load(key: &str) -> String {
    browser(|b| b.storage.get(key).cloned().unwrap_or_default())
}

pub fn store(key: &str, value: &str) -> bool {
    browser(|b| {
        if !b.storage_is_full {
            b.storage.insert(key.into(), value.into());
        }
        !b.storage_is_full
    })
}

pub fn has_server() -> bool {
    browser(|b| b.has_server)
}

pub fn quote(text: &str) -> String {
    Value::from(text).to_string()
}

pub fn request(ask: Ask, method: &str, path: &str, token: &str, body: &str) {
    let request = Request {
        ask,
        route: format!("{method} {}", path.trim_start_matches("api/v1/")),
        token: token.into(),
        body: body.into(),
    };
    browser(|b| b.requests.push(request));
}

pub fn download(_name: &str, content: &str) {
    browser(|b| b.download = content.into());
}

pub fn matches(query: &str) -> bool {
    query == "all"
}

pub fn can(_feature: &str) -> bool {
    false
}

// What only a real browser can show, which the specs in e2e/ do.
pub fn set_style(_: &str, _: &str, _: &str) {}
pub fn call(_: &str, _: &str) {}
pub fn reload() {}
pub fn keep_offline(_: &str) {}
pub fn toggle_full_screen() {}
pub fn install() {}
pub fn show_svg(_: &str, _: &[u8]) {}
pub fn paint_icon(_: &str, _: Kind, _: Day) {}
pub fn paint_card(_: &Card, _: &str) {}
pub fn save_card() {}
pub fn copy_card() {}
pub fn copy_text(_: &str) {}
pub fn share(_: &str) {}

#[derive(Clone)]
pub struct Json(Value);

impl Json {
    pub fn parse(json: &str) -> Self {
        Self(serde_json::from_str(json).unwrap_or_default())
    }

    pub fn get(&self, key: &str) -> Self {
        Self(self.0[key].clone())
    }

    pub fn is_true(&self) -> bool {
        self.0 == true
    }

    pub fn number(&self) -> f64 {
        self.0.as_f64().unwrap_or(0.0)
    }

    pub fn text(&self, key: &str) -> String {
        self.0[key].as_str().unwrap_or("").into()
    }

    pub fn items(&self, key: &str) -> impl Iterator<Item = Self> + use<> {
        let items = self.0[key].as_array().cloned().unwrap_or_default();
        items.into_iter().map(Self)
    }
}

/// Remembers the latest plan and settings.
#[derive(Clone, Default)]
pub struct Stage(Rc<RefCell<(Option<Plan>, Settings)>>);

impl Stage {
    pub fn plan(&self) -> Plan {
        self.0.borrow().0.clone().unwrap()
    }

    pub fn settings(&self) -> Settings {
        self.0.borrow().1
    }

    pub fn show_start(&self, plan: Plan) {
        self.0.borrow_mut().0 = Some(plan);
    }

    pub fn show_title(&self, day: Day) {
        self.show_start(Plan::new(day));
    }

    pub fn fly(&self, plan: Plan) {
        self.show_start(plan);
    }

    pub fn watch(&self, plan: Plan, _: Run) {
        self.show_start(plan);
    }

    pub fn apply(&self, settings: Settings) {
        self.0.borrow_mut().1 = settings;
    }

    pub fn pause(&self) {}
    pub fn resume(&self) {}
    pub fn give_up(&self) {}
    pub fn cover(&self, _: bool) {}
    pub fn arm(&self, _: bool) {}
}
