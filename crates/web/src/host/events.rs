//! Starts the app, and hands it the browser's events.

use super::dom::{call, move_focus, one};
use super::js::{self, Js, function, global};
use crate::app::{App, Event};
use crate::text::cat;
use onecave_stage::{Nav, Notice, Stage};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

/// Ten years of daily play make a save of a tenth of this.
const LARGEST_SAVE_BYTES: f64 = 4e6;

thread_local! {
    static APP: RefCell<Option<&'static mut App>> = const { RefCell::new(None) };
}

/// Where the binding keeps JavaScript values between events.
#[inline(never)]
pub(super) fn kept() -> Js {
    global("document.body.onecave")
}

#[inline(never)]
pub(super) fn dispatch(event: Event) {
    // The app is out of its cell while it works, so events that it causes itself are dropped.
    if let Some(app) = APP.take() {
        app.handle(event);
        APP.set(Some(app));
    }
}

#[inline(never)]
pub(super) fn act(action: &str) {
    dispatch(Event::Action(action));
}

/// A function that does one action.
#[inline(never)]
pub(super) fn action(action: &'static str) -> Js {
    function(Box::new(move |_| act(action)))
}

fn notify(notice: Notice) {
    match notice {
        Notice::Menu(Nav::Up | Nav::Left) => move_focus(false),
        Notice::Menu(Nav::Down | Nav::Right) => move_focus(true),
        Notice::Menu(Nav::Confirm) => call("button:focus", "click"),
        Notice::Menu(Nav::Back) => act("back"),
        Notice::Menu(Nav::Start) => {
            call("body:not(:has([open])) .screen:not([hidden]) .fly", "click")
        }
        notice => dispatch(Event::Stage(notice)),
    }
}

fn load_file(input: &Js) {
    let chosen = input.get("files").get("0");
    if chosen.get("size").number() > LARGEST_SAVE_BYTES {
        act("toast error.file");
    } else {
        let import = function(Box::new(|text| act(&cat(&["import ", &text.string()]))));
        chosen
            .call("text", &[])
            .call("then", &[&import, &action("toast error.file")]);
    }
    input.set_text("value", "");
}

fn on_event(event: Js) {
    let (kind, target) = (event.text("type"), event.get("target"));
    let action_of = |selector| {
        target
            .call_text("closest", selector)
            .get("dataset")
            .text("do")
    };
    let action = match kind.as_str() {
        // The dialog fills the screen, so a click on it and not on its card is a click outside.
        // So is the end of a drag from inside, as in selecting text, which must close nothing.
        "pointerdown" => return kept().set("inside", &target.call_text("closest", ".card")),
        "click" if target.text("tagName") == "DIALOG" => {
            let dragged = event.get("detail").is_true() && kept().get("inside").is_true();
            if dragged { "" } else { "closed" }.into()
        }
        "click" => action_of("button"),
        "submit" => action_of("form"),
        "cancel" if target.get("open").is_true() => "back".into(),
        "close" if !target.get("open").is_true() => "closed".into(),
        // An open dialog turns Escape into `cancel`, and in flight the stage keeps it, to pause.
        "keydown"
            if event.text("key") == "Escape"
                && !event.get("repeat").is_true()
                && !one("dialog[open]").is_true() =>
        {
            "back".into()
        }
        "hashchange" => "address".into(),
        "change" if target.text("id") == "file" => return load_file(&target),
        "beforeinstallprompt" => {
            kept().set("install", &event);
            "redraw".into()
        }
        "storage" => "redraw".into(),
        "online" | "visibilitychange" if !global("document.hidden").is_true() => "awake".into(),
        _ => return,
    };
    if !action.is_empty() {
        if kind != "click" {
            event.call("preventDefault", &[]);
        }
        act(&action);
    }
}

/// Starts the game. `assets` is the folder of this version's files.
///
/// # Errors
/// If the browser cannot draw on a canvas.
#[wasm_bindgen]
pub fn start(assets: &str) -> Result<(), JsValue> {
    global("document.body").set("onecave", &Js::parse("{}"));
    let stage = Stage::new(one("#view").0.unchecked_ref(), notify)?;
    APP.set(Some(Box::leak(Box::new(App::new(stage, assets)))));

    let (window, handler) = (global(""), function(Box::new(on_event)));
    for kind in [
        "pointerdown",
        "click",
        "keydown",
        "submit",
        "change",
        "hashchange",
        "storage",
        "online",
        "visibilitychange",
        "beforeinstallprompt",
    ] {
        window.on(kind, &handler);
    }
    one("dialog").on("cancel", &handler);
    one("dialog").on("close", &handler);
    let tick = function(Box::new(|_| dispatch(Event::Tick)));
    window.call("setInterval", &[&tick, &js::number(1000.0)]);
    Ok(())
}
