//! Which language to speak, and sentences in it.

use crate::host;
use crate::text::{cut, take};

/// The languages in `site/lang/`.
pub const ALL: [&str; 16] = [
    "en", "ar", "de", "es", "fr", "hi", "id", "it", "ja", "ko", "pl", "pt", "ru", "tr", "vi", "zh",
];

/// Built in, so that a start never waits for it and there is always something to fall back on.
pub const ENGLISH: &str = include_str!("../site/lang/en.json");

/// The first language we have among comma-separated locales, and that locale, whose region decides
/// how numbers and dates look.
pub fn choose(mut locales: &str) -> (&'static str, &str) {
    while !locales.is_empty() {
        let locale = take(&mut locales, b',');
        if let Some(language) = ALL.iter().find(|&&ours| ours == cut(locale, b'-').0) {
            return (language, locale);
        }
    }
    ("en", "en")
}

/// The sentence for `key`, in the plural form for `n`, with `{n}` and `{s}` filled in.
#[inline(never)]
pub fn fill(key: &str, n: u32, s: &str) -> String {
    let phrase = host::phrase(key, n);
    let (mut rest, mut sentence) = (phrase.as_str(), String::new());
    while !rest.is_empty() {
        sentence.push_str(take(&mut rest, b'{'));
        match take(&mut rest, b'}') {
            "n" => sentence.push_str(&host::number(n)),
            "s" => sentence.push_str(s),
            _ => {}
        }
    }
    sentence
}

/// The words for `key`.
#[inline(never)]
pub fn say(key: &str) -> String {
    fill(key, 0, "")
}

/// Ways to write a time.
#[derive(Clone, Copy)]
pub enum Date {
    Short,
    Long,
    Month,
    Weekday,
    Clock,
}

/// The day as the player writes it.
#[inline(never)]
pub fn date(day: onecave_game::Day, style: Date) -> String {
    host::date(day.start_ms(), style)
}
