//! The binding to the browser: listeners, frames, and the page's handle on it all.

mod backstage;
mod fingerprint;
mod input;
mod speaker;

use crate::{Notice, Plan, Settings};
use backstage::Backstage;
use js_sys::Function;
use onecave_game::{Day, Run};
use onecave_scene::Scene;
use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::Rc,
};
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Event, HtmlElement, ResizeObserver, Window};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_name = requestAnimationFrame)]
    fn request_frame(callback: &Function);
    #[wasm_bindgen(js_name = queueMicrotask)]
    fn soon(callback: &Function);
}

/// The page's handle on the stage, which lives as long as the page.
///
/// Notices never arrive from inside a command, and commands may be given from inside a notice.
#[derive(Clone)]
pub struct Stage(Rc<Shared>);

struct Shared {
    backstage: RefCell<Backstage>,
    notify: Box<dyn Fn(Notice)>,
    on_frame: OnceCell<Function>,
    on_notices: OnceCell<Function>,
    on_gamepad: OnceCell<Function>,
    frame_requested: Cell<bool>,
    awaits_gamepad: Cell<bool>,
    window: Window,
}

impl Stage {
    /// Draws in `host`, which is positioned, and listens to the whole window.
    ///
    /// The whole screen is the button, except for controls. One with the attribute `data-fly` is
    /// part of the button again.
    pub fn new(host: &HtmlElement, notify: impl Fn(Notice) + 'static) -> Result<Self, JsValue> {
        let window = web_sys::window().ok_or(JsValue::NULL)?;
        let document = window.document().ok_or(JsValue::NULL)?;
        let stage = Self(Rc::new(Shared {
            backstage: RefCell::new(Backstage::new(Scene::new(host)?, document)),
            notify: Box::new(notify),
            on_frame: OnceCell::new(),
            on_notices: OnceCell::new(),
            on_gamepad: OnceCell::new(),
            frame_requested: Cell::new(false),
            awaits_gamepad: Cell::new(false),
            window: window.clone(),
        }));

        let messenger = stage.clone();
        _ = stage
            .0
            .on_notices
            .set(function(Box::new(move |_| messenger.deliver())));
        let shared = stage.0.clone();
        _ = stage
            .0
            .on_frame
            .set(stage.callback(Box::new(move |backstage, time| {
                shared.frame_requested.set(false);
                backstage.frame(time.as_f64().unwrap_or_default());
            })));
        _ = stage
            .0
            .on_gamepad
            .set(stage.callback(Box::new(|backstage, _| backstage.has_gamepad = true)));
        ResizeObserver::new(&stage.callback(Box::new(|backstage, _| backstage.resize())))?
            .observe(host);

        // Capturing, to come before the page's own listeners; not passive, to stop the magnifier.
        let options = AddEventListenerOptions::new();
        options.set_passive(false);
        for (name, handle) in input::HANDLERS {
            // A press can hide the button under it, so others get to see that button first.
            options.set_capture(*name != "pointerdown");
            let listener = stage.callback(Box::new(|backstage, event| {
                handle(backstage, event.unchecked_ref::<Event>())
            }));
            window.add_event_listener_with_callback_and_add_event_listener_options(
                name, &listener, &options,
            )?;
        }
        Ok(stage)
    }

    /// A function for the browser to call, which does `work`.
    fn callback(&self, work: Work) -> Function {
        let stage = self.clone();
        function(Box::new(move |argument| {
            let mut backstage = stage.0.backstage.borrow_mut();
            work(&mut backstage, argument);
            if !backstage.director.notices.is_empty() {
                stage.deliver_soon();
            }
            stage.schedule(&backstage);
        }))
    }

    /// The page's own code can set off an event, as by moving the focus, and must have returned
    /// before it hears of anything. A microtask waits for that and is still part of the gesture.
    fn deliver_soon(&self) {
        self.0.on_notices.get().map(soon);
    }

    fn deliver(&self) {
        let notices = std::mem::take(&mut self.0.backstage.borrow_mut().director.notices);
        notices.into_iter().for_each(&self.0.notify);
        let mut backstage = self.0.backstage.borrow_mut();
        backstage.director.forget_offer();
        self.schedule(&backstage);
        self.await_gamepad(backstage.has_gamepad || !backstage.director.is_live());
    }

    /// Chromium polls for gamepads 250 times a second while anyone listens for one, so a
    /// flight by other means does not.
    fn await_gamepad(&self, awaits: bool) {
        let Shared {
            window,
            on_gamepad,
            awaits_gamepad,
            ..
        } = &*self.0;
        let Some(listener) = on_gamepad
            .get()
            .filter(|_| awaits_gamepad.replace(awaits) != awaits)
        else {
            return;
        };
        _ = if awaits {
            window.add_event_listener_with_callback("gamepadconnected", listener)
        } else {
            window.remove_event_listener_with_callback("gamepadconnected", listener)
        };
    }

    /// Asks for a frame if there is a use for one, so that a still stage costs nothing.
    fn schedule(&self, backstage: &Backstage) {
        if let Some(on_frame) = self.0.on_frame.get()
            && !self.0.frame_requested.get()
            && backstage.wants_frame(now())
        {
            self.0.frame_requested.set(true);
            request_frame(on_frame);
        }
    }

    /// The backstage, for a command whose consequences follow as soon as the page's code returns.
    fn command(&self) -> std::cell::RefMut<'_, Backstage> {
        self.deliver_soon();
        self.0.backstage.borrow_mut()
    }

    /// Shows a bot flying the cave of `day`. It comes to rest when nobody is there.
    pub fn show_title(&self, day: Day) {
        self.command().director.show_title(day, now());
    }

    /// Shows the ship waiting at the start of `plan`. Any flight under way is dropped.
    pub fn show_start(&self, plan: Plan) {
        self.command().director.show_start(plan);
    }

    /// While armed, a press outside a flight sends [`Notice::Pressed`], and one in a pause resumes.
    pub fn arm(&self, armed: bool) {
        self.command().director.armed = armed;
    }

    /// Starts a flight. In answer to [`Notice::Pressed`] that press is its first held tick;
    /// otherwise it starts with a tap.
    pub fn fly(&self, plan: Plan) {
        let mut backstage = self.command();
        backstage.director.fly(plan, now());
        backstage.wake_sound();
    }

    /// Replays `run`, until it ends or the player presses.
    pub fn watch(&self, plan: Plan, run: Run) {
        let mut backstage = self.command();
        backstage.director.watch(plan, &run, now());
        backstage.wake_sound();
    }

    /// Pauses the player's flight.
    pub fn pause(&self) {
        self.command().director.pause();
    }

    /// Counts in, then goes on with a paused flight.
    pub fn resume(&self) {
        let mut backstage = self.command();
        backstage.director.resume(now());
        backstage.wake_sound();
    }

    /// Ends a paused flight as if the button stayed released, so that its score is kept.
    pub fn give_up(&self) {
        self.command().director.give_up();
    }

    /// Says whether a menu hides the stage, which then stands still.
    pub fn cover(&self, covered: bool) {
        self.command().director.cover(covered, now());
    }

    /// Takes the player's settings.
    pub fn apply(&self, settings: Settings) {
        self.command().apply(settings);
    }
}

/// What a callback does with the argument that the browser gives it.
type Work = Box<dyn Fn(&mut Backstage, JsValue)>;

fn function(call: Box<dyn Fn(JsValue)>) -> Function {
    Closure::wrap(call).into_js_value().unchecked_into()
}
