//! The clock, the address, storage, the network, and what the device can do.

use super::dom::one;
use super::events::{dispatch, kept};
use super::js::{self, Js, construct, function, global, text};
use crate::api::{Ask, Reply};
use crate::app::Event;
use crate::text::{cat, whole};
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;

const TIMEOUT_MS: f64 = 15_000.0;

/// The device's Unix time in milliseconds.
pub fn now() -> i64 {
    global("Date").call("now", &[]).number() as i64
}

pub fn address() -> String {
    global("location").text("href")
}

pub fn set_address(address: &str) {
    global("history").call("replaceState", &[&Js::default(), &text(""), &text(address)]);
}

/// Undoes the percent-encoding of part of an address.
pub fn unescape(part: &str) -> String {
    global("").call_text("decodeURIComponent", part).string()
}

pub fn reload() {
    global("location").call("reload", &[]);
}

/// What is stored under `key`; empty if nothing is, or storage is blocked.
pub fn load(key: &str) -> String {
    global("localStorage").call_text("getItem", key).string()
}

/// Whether `value` could be stored.
pub fn store(key: &str, value: &str) -> bool {
    global("localStorage")
        .call_texts("setItem", key, value)
        .is_some()
}

/// Whether a server sent this page, as opposed to a static export.
pub fn has_server() -> bool {
    one("[name=onecave-server]").is_true()
}

/// The text as a JSON string.
pub fn quote(text: &str) -> String {
    global("JSON").call_text("stringify", text).string()
}

/// Sends a request. One reply always follows, even if the network is down.
pub fn request(ask: Ask, method: &str, path: &str, token: &str, body: &str) {
    let request = construct("XMLHttpRequest", &[]);
    request.call_texts("open", method, path);
    request.set_text("responseType", "arraybuffer");
    request.set("timeout", &js::number(TIMEOUT_MS));
    if !token.is_empty() {
        request.call_texts(
            "setRequestHeader",
            "Authorization",
            &cat(&["Bearer ", token]),
        );
    }
    request.call_texts("setRequestHeader", "Content-Type", "application/json");
    let token = String::from(token);
    let finish = move |event: Js| {
        let request = event.get("target");
        let bytes = construct("Uint8Array", &[&request.get("response")]);
        let bytes = bytes.0.unchecked_ref::<Uint8Array>().to_vec();
        let wait = request.call_text("getResponseHeader", "Retry-After");
        dispatch(Event::Reply(
            ask,
            Reply::new(
                &token,
                request.count("status"),
                whole(&wait.string()),
                bytes,
            ),
        ));
    };
    request.on("loadend", &function(Box::new(finish)));
    request.call_text("send", body);
}

/// Has the service worker keep the game, in this language, for offline play.
pub fn keep_offline(language: &str) {
    let worker =
        global("navigator.serviceWorker").call_text("register", &cat(&["sw.js?", language]));
    // Private windows refuse, and play goes on without it.
    worker.call("catch", &[&global("Boolean")]);
}

/// Whether a media query holds.
pub fn matches(query: &str) -> bool {
    global("")
        .call_text("matchMedia", query)
        .get("matches")
        .is_true()
}

/// Whether the browser offers `fill` (full screen), `install`, or that member of `navigator`.
pub fn can(feature: &str) -> bool {
    match feature {
        "fill" => global("document.fullscreenEnabled"),
        "install" => kept().get("install"),
        _ => global("navigator").get(feature),
    }
    .is_true()
}

pub fn toggle_full_screen() {
    if global("document.fullscreenElement").is_true() {
        global("document").call("exitFullscreen", &[]);
    } else {
        super::dom::call("html", "requestFullscreen");
    }
}

/// Shows the browser's own offer to install, which can be used once.
pub fn install() {
    kept().get("install").call("prompt", &[]);
    kept().set("install", &Js::default());
}
