//! Settings and the language. None of them changes the flight.

use super::App;
use crate::api::{Ask, Reply};
use crate::host::{self, Json};
use crate::text::cat;
use crate::{language, page};
use onecave_art::Palette;
use onecave_stage::Settings;

/// A setting's place here is its bit in the save, so new ones go at the end. With each is the media
/// query that says whether it starts on.
const SWITCHES: [(&str, &str); 7] = [
    ("music", "all"),
    ("effects", "all"),
    ("vibration", "all"),
    ("ghost", "all"),
    ("contrast", "(prefers-contrast:more)"),
    ("calm", "(prefers-reduced-motion)"),
    ("turned", "not all"),
];

fn speak(language: &str, locale: &str, phrases: Json) {
    host::speak(locale, phrases);
    host::set_attribute("html", "lang", Some(language));
    host::set_attribute(
        "html",
        "dir",
        Some(if language == "ar" { "rtl" } else { "ltr" }),
    );
}

pub fn speak_english(locale: &str) {
    speak("en", locale, Json::parse(language::ENGLISH));
}

impl App {
    #[inline(never)]
    fn is_on(&self, name: &str) -> bool {
        let bit = SWITCHES.iter().position(|switch| switch.0 == name);
        bit.is_some_and(|bit| match self.save.chosen >> bit & 1 {
            0 => host::matches(SWITCHES[bit].1),
            _ => self.save.switches >> bit & 1 == 1,
        })
    }

    pub(super) fn races_own_ghost(&self) -> bool {
        self.is_on("ghost")
    }

    pub(super) fn toggle(&mut self, name: &str) {
        if let Some(bit) = SWITCHES.iter().position(|switch| switch.0 == name) {
            let on = u32::from(!self.is_on(name));
            self.save.chosen |= 1 << bit;
            self.save.switches = self.save.switches & !(1 << bit) | on << bit;
        }
    }

    pub(super) fn apply_settings(&self) {
        let high_contrast = self.is_on("contrast");
        self.stage.apply(Settings {
            music: self.is_on("music"),
            effects: self.is_on("effects"),
            vibration: self.is_on("vibration"),
            reduced_motion: self.is_on("calm"),
            high_contrast,
        });
        for class in ["contrast", "calm", "turned"] {
            host::set_class("html", class, self.is_on(class));
        }
        for (name, colour) in Palette::for_day(self.day).menu(high_contrast) {
            host::set_style("html", name, &colour.css());
            if name == "--deep" {
                host::set_attribute("[name=theme-color]", "content", Some(&colour.css()));
            }
        }
    }

    pub(super) fn draw_settings(&self) {
        for (name, _) in SWITCHES {
            page::state(&cat(&["toggle ", name]), "aria-checked", self.is_on(name));
        }
        page::flag("can-vibrate", host::can("vibrate"));
        page::flag("can-fill", host::can("fill"));
        page::flag("can-install", host::can("install"));
        page::mark("#language button", "aria-current", false);
        let chosen = page::control(&cat(&["language ", &self.save.language]));
        page::mark(&chosen, "aria-current", true);
    }

    /// Follows the player's choice, or else the browser's, and downloads that language if need be.
    pub(super) fn choose_language(&mut self) {
        let locales = cat(&[&self.save.language, ",", &host::locales()]);
        if locales == self.locales {
            return;
        }
        let (language, locale) = language::choose(&locales);
        host::keep_offline(language);
        if language == "en" {
            speak_english(locale);
        } else {
            host::set_class("html", "wordless", true);
            let path = cat(&[&self.assets, "/lang/", language, ".json"]);
            host::request(Ask::Language(language), "GET", &path, "", "");
        }
        self.locales = locales;
    }

    pub(super) fn got_language(&mut self, asked: &str, reply: &Reply) {
        host::set_class("html", "wordless", false);
        let (language, locale) = language::choose(&self.locales);
        if reply.json.text("fly").is_empty() {
            self.toast("error.away");
        } else if language == asked {
            speak(language, locale, reply.json.clone());
            if self.toast > 0 && !self.toast_key.is_empty() {
                self.toast(&self.toast_key.clone());
            }
        }
        if std::mem::take(&mut self.address_waits) {
            self.follow_address();
        }
    }
}
