//! The language in use: its phrases, and the browser's plurals, numbers and dates.

use super::js::{self, Js, construct, global, text};
use crate::language::{Date, say};
use crate::text::{cat, digits};

/// The `Intl.DateTimeFormat` options of each [`Date`].
const DATE_OPTIONS: [&str; 5] = [
    r#""month":"short","day":"numeric""#,
    r#""dateStyle":"long""#,
    r#""month":"long","year":"numeric""#,
    r#""weekday":"narrow""#,
    r#""timeStyle":"medium","hourCycle":"h23""#,
];

/// Replaces the language, and every fixed text of the page.
pub fn speak(locale: &str, phrases: Js) {
    let (kept, locale) = (super::events::kept(), text(locale));
    let keep = |name: &str, class: &str, options: &str| {
        // Days are UTC dates of the Gregorian calendar, wherever the player is.
        let options = cat(&[r#"{"timeZone":"UTC","calendar":"gregory","#, options, "}"]);
        kept.set(name, &construct(class, &[&locale, &Js::parse(&options)]));
    };
    kept.set("phrases", &phrases);
    kept.set("locale", &construct("Intl.Locale", &[&locale]));
    keep("plural", "Intl.PluralRules", r#""type":"cardinal""#);
    keep("number", "Intl.NumberFormat", r#""style":"decimal""#);
    keep("percent", "Intl.NumberFormat", r#""style":"percent""#);
    for (options, index) in DATE_OPTIONS.iter().zip(0..) {
        keep(&digits(index), "Intl.DateTimeFormat", options);
    }
    translate(&global("document"));
}

/// Fills in the fixed texts and labels under `root`.
pub(super) fn translate(root: &Js) {
    for element in root
        .call_text("querySelectorAll", "[data-t],[data-l]")
        .each()
    {
        let data = element.get("dataset");
        let label = data.text("l");
        if label.is_empty() {
            element.set_text("textContent", &say(&data.text("t")));
        } else {
            element.call_texts("setAttribute", "aria-label", &say(&label));
        }
    }
}

#[inline(never)]
fn apply(formatter: &str, method: &str, value: f64) -> String {
    let formatter = super::events::kept().get(formatter);
    formatter.call(method, &[&js::number(value)]).string()
}

/// The phrase for `key` in the plural form for `n`; empty if there is none.
pub fn phrase(key: &str, n: u32) -> String {
    let mut phrase = super::events::kept().get("phrases").get(key);
    let other = phrase.get("other");
    if other.is_true() {
        let form = phrase.get(&apply("plural", "select", n.into()));
        phrase = if form.is_true() { form } else { other };
    }
    phrase.string()
}

#[inline(never)]
pub fn number(n: u32) -> String {
    apply("number", "format", n.into())
}

pub fn percent(n: u32) -> String {
    apply("percent", "format", f64::from(n) / 100.0)
}

pub fn date(unix_ms: i64, style: Date) -> String {
    apply(&digits(style as u32), "format", unix_ms as f64)
}

/// The day on which the player's week starts, from 0 for Monday, which it is if the browser cannot say.
pub fn first_weekday() -> u32 {
    let week = super::events::kept().get("locale").call("getWeekInfo", &[]);
    (week.get("firstDay").number() as u32).saturating_sub(1)
}

/// The browser's languages, most wanted first, with commas between.
pub fn locales() -> String {
    global("navigator.languages").call("join", &[]).string()
}
