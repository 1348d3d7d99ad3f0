//! The translations, and the choice among them.

use super::*;
use crate::language::{ALL, ENGLISH, choose};
use std::collections::BTreeSet;

fn english() -> Value {
    serde_json::from_str(ENGLISH).unwrap()
}

/// The placeholders of a phrase; for a plural, those of its `other` form, which it must have.
fn placeholders(phrase: &Value) -> Option<BTreeSet<&str>> {
    let text = phrase.get("other").unwrap_or(phrase).as_str()?;
    let names = text.split('{').skip(1).map(|rest| rest.split('}').next());
    names.collect::<Option<_>>().filter(|_| !text.is_empty())
}

/// The keys that a translation lacks, has too many of, or fills in wrongly.
fn faulty_keys(phrases: &Value) -> BTreeSet<String> {
    let english = english();
    let keys = |of: &Value| of.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let mut all = BTreeSet::from_iter([keys(&english), keys(phrases)].concat());
    all.retain(|key| placeholders(&english[key]) != placeholders(&phrases[key]));
    all
}

#[test]
fn every_language_has_every_key_with_its_placeholders() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/site/lang");
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), ALL.len());
    for language in ALL {
        let text = std::fs::read_to_string(format!("{folder}/{language}.json")).unwrap();
        let faults = faulty_keys(&serde_json::from_str(&text).unwrap());
        assert!(faults.is_empty(), "{language}: {faults:?}");
        assert!(host::PAGE.contains(&format!("\"language {language}\"")));
    }
}

#[test]
fn a_missing_key_or_placeholder_is_found() {
    let mut phrases = english();
    phrases.as_object_mut().unwrap().remove("fly");
    phrases["best"] = "Best {x}".into();
    assert_eq!(Vec::from_iter(faulty_keys(&phrases)), ["best", "fly"]);
}

#[test]
fn every_key_of_the_page_and_of_the_rules_is_in_english() {
    let english = english();
    let in_page = ["data-t=\"", "data-l=\""]
        .into_iter()
        .flat_map(|attribute| {
            let values = host::PAGE.split(attribute).skip(1);
            values.map(|rest| rest.split('"').next().unwrap())
        });
    let year = (0..365).map(|days| today().plus(days).unwrap());
    let of_caves = year.flat_map(|day| {
        [
            onecave_art::Palette::for_day(day).key,
            Cave::new(day).archetype().name(),
        ]
    });
    for key in in_page.chain(of_caves) {
        assert!(english[key].is_string(), "{key}");
    }
    Tab::open("").act("open help");
    assert_eq!(host::rows("#things").len(), onecave_game::Kind::ALL.len());
}

#[test]
fn the_first_language_we_have_is_chosen() {
    assert_eq!(choose(",nl-BE,pt-BR,en"), ("pt", "pt-BR"));
    assert_eq!(choose("ja,de-AT"), ("ja", "ja"));
    assert_eq!(choose(",nl,dev"), ("en", "en"));
}

#[test]
fn a_language_loads_on_demand_and_english_stays_if_it_cannot() {
    browser(|browser| browser.locales = "ar-EG".into());
    let mut tab = Tab::open("");
    tab.reply_bytes("GET assets/lang/ar.json", 0, Vec::new());
    assert_eq!(host::read("html", "lang").unwrap(), "en");
    assert!(host::read("html", "wordless").is_none());

    for _ in 0..2 {
        tab.act("language de");
        tab.reply_bytes("GET assets/lang/de.json", 0, Vec::new());
    }
    tab.act("language ar");
    tab.reply("GET assets/lang/ar.json", 200, english());
    assert_eq!(host::read("html", "dir").unwrap(), "rtl");
}

#[test]
fn what_is_said_at_the_start_is_in_the_players_language() {
    let open_in_german = |rest: &str| {
        browser(|browser| browser.locales = "de".into());
        let mut tab = Tab::open(rest);
        let german = include_str!("../../site/lang/de.json");
        tab.reply_bytes("GET assets/lang/de.json", 200, german.into());
        tab
    };
    let german = |key| {
        let phrase = crate::language::say(key);
        assert_ne!(english()[key], phrase);
        phrase
    };
    host::store(&save_key(), "rubbish");
    open_in_german("");
    assert_eq!(shown("toast"), german("error.damaged"));
    open_in_german("#g=abc");
    assert_eq!(shown("toast"), german("error.link"));
    let tab = open_in_german(&crate::link::write("", "", &ghost(today(), 20)));
    assert_eq!(tab.stage.plan().ghosts[0].name, german("race.friend"));
}
