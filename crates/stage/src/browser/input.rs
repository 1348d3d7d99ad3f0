//! Turns the window's events, and readings of gamepads, into presses and releases.

use super::{Backstage, now};
use crate::{button::Source, pad};
use wasm_bindgen::{JsCast, JsValue, prelude::wasm_bindgen};
use web_sys::{Element, Event, Gamepad, GamepadButton, KeyboardEvent, PointerEvent};

/// What keeps its own presses. The rest of the screen is the button, and so is `[data-fly]`.
const CONTROLS: &str = ":is(button,a,input,select,textarea,summary,label,dialog),[data-fly]";
const FLY_KEYS: [&str; 5] = ["Space", "Enter", "NumpadEnter", "ArrowUp", "KeyW"];

type Handler = fn(&mut Backstage, &Event);

/// Every event that the stage listens to on the window.
pub const HANDLERS: &[(&str, Handler)] = &[
    ("keydown", key_down),
    ("keyup", key_up),
    ("pointerdown", pointer_down),
    ("pointerup", pointer_up),
    ("pointercancel", pointer_up),
    ("pointermove", |stage, _| stage.director.stir(now())),
    ("mousedown", mouse_down),
    ("click", click),
    // On a phone it is the end of a touch that may start the sound.
    ("touchend", |stage, _| stage.wake_sound()),
    // A long press would open a menu or a magnifier, or select text.
    ("touchstart", suppress_in_flight),
    ("contextmenu", suppress_in_flight),
    ("selectstart", suppress_in_flight),
    ("dragstart", suppress_in_flight),
    // The pixel ratio can change while the size does not, as on moving to another monitor.
    ("resize", |stage, _| stage.resize()),
    // A phone may discard its canvases in the background, and a graphics driver may restart.
    ("contextrestored", |stage, _| stage.recover()),
    ("blur", blur),
    ("visibilitychange", visibility_change),
];

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = navigator, js_name = getGamepads)]
    fn gamepads() -> js_sys::Array;

    /// Throws where there is nothing to vibrate.
    #[wasm_bindgen(js_namespace = navigator, js_name = vibrate, catch)]
    fn vibrate_device(ms: u32) -> Result<(), JsValue>;

    type RumblingGamepad;
    type Actuator;
    #[wasm_bindgen(method, getter, js_name = vibrationActuator)]
    fn actuator(this: &RumblingGamepad) -> Option<Actuator>;
    #[wasm_bindgen(method, js_name = playEffect)]
    fn play(this: &Actuator, kind: &str, effect: &JsValue);
}

/// When it happened, which can be well before it is delivered, but never after.
fn time_of(event: &Event) -> f64 {
    event.time_stamp().min(now())
}

fn is_control(target: Option<impl Into<JsValue>>) -> bool {
    let element = target.and_then(|target| target.into().dyn_into::<Element>().ok());
    let control = element.and_then(|element| element.closest(CONTROLS).ok().flatten());
    control.is_some_and(|control| !control.has_attribute("data-fly"))
}

fn fly_key(code: &str) -> Option<Source> {
    FLY_KEYS
        .iter()
        .position(|key| *key == code)
        .map(Source::Key)
}

/// Autofill sends key events that have no code.
fn code_of(event: &Event) -> String {
    event
        .dyn_ref::<KeyboardEvent>()
        .map(KeyboardEvent::code)
        .unwrap_or_default()
}

fn key_down(stage: &mut Backstage, event: &Event) {
    let (code, time, key) = (
        code_of(event),
        time_of(event),
        event.unchecked_ref::<KeyboardEvent>(),
    );
    let director = &mut stage.director;
    director.stir(time);
    if key.ctrl_key() || key.alt_key() || key.meta_key() {
        return;
    }
    // In flight the keys fly, wherever the focus was left.
    let on_control = !director.is_live() && is_control(event.target());
    if let Some(source) = fly_key(&code) {
        if director.is_held_by(source) || director.takes_press(time, on_control) {
            event.prevent_default();
            if !key.repeat() {
                director.press(source, time);
            }
        }
    } else if (code == "Escape" && director.is_live())
        || (code == "KeyP" && director.takes_pause_key())
    {
        event.prevent_default();
        event.stop_propagation();
        if !key.repeat() {
            director.toggle_pause(time);
        }
    }
    stage.wake_sound();
}

fn key_up(stage: &mut Backstage, event: &Event) {
    if let Some(source) =
        fly_key(&code_of(event)).filter(|&source| stage.director.is_held_by(source))
    {
        // It would click whichever button has got the focus meanwhile.
        event.prevent_default();
        stage.director.release(source, time_of(event));
    }
}

fn pointer_down(stage: &mut Backstage, event: &Event) {
    let (pointer, time) = (event.unchecked_ref::<PointerEvent>(), time_of(event));
    stage.director.stir(time);
    stage.owns_click =
        pointer.button() == 0 && stage.director.takes_press(time, is_control(event.target()));
    if stage.owns_click {
        stage
            .director
            .press(Source::Pointer(pointer.pointer_id()), time);
    }
    stage.wake_sound();
}

fn pointer_up(stage: &mut Backstage, event: &Event) {
    let source = Source::Pointer(event.unchecked_ref::<PointerEvent>().pointer_id());
    stage.director.release(source, time_of(event));
    stage.wake_sound();
}

/// A press that the stage took must not move the focus to a control, which would get the next key.
fn mouse_down(stage: &mut Backstage, event: &Event) {
    if stage.owns_click && is_control(event.target()) {
        event.prevent_default();
    }
}

/// A press that the stage took must not also click what lies under it. Clicks by keyboard or
/// screen reader, which count no presses, go through.
fn click(stage: &mut Backstage, event: &Event) {
    if std::mem::take(&mut stage.owns_click) && event.unchecked_ref::<PointerEvent>().detail() > 0 {
        event.prevent_default();
        event.stop_propagation();
    }
}

fn suppress_in_flight(stage: &mut Backstage, event: &Event) {
    if stage.director.is_live() && (stage.owns_click || !is_control(event.target())) {
        event.prevent_default();
    }
}

fn blur(stage: &mut Backstage, event: &Event) {
    // Elements lose the focus all the time; this is about the window.
    if event.event_phase() == Event::AT_TARGET {
        stage.director.leave();
    }
}

fn visibility_change(stage: &mut Backstage, _: &Event) {
    if stage.document.hidden() {
        stage.director.leave();
        stage.silence();
    } else {
        stage.director.stir(now());
    }
}

/// Shakes the device and any gamepads, as far as they can be.
pub fn vibrate(ms: u32, has_gamepad: bool) {
    _ = vibrate_device(ms);
    if !has_gamepad {
        return;
    }
    let effect = js_sys::Object::new();
    for (name, value) in [
        ("duration", f64::from(ms)),
        ("strongMagnitude", 0.7),
        ("weakMagnitude", 0.7),
    ] {
        _ = js_sys::Reflect::set(&effect, &name.into(), &value.into());
    }
    for gamepad in gamepads().iter().filter(JsValue::is_truthy) {
        if let Some(actuator) = gamepad.unchecked_into::<RumblingGamepad>().actuator() {
            actuator.play("dual-rumble", &effect);
        }
    }
}

/// Reads all gamepads as one.
pub fn poll_gamepads(stage: &mut Backstage) {
    let (mut buttons, mut changed, mut any) = (0, 0.0_f64, false);
    for gamepad in gamepads().iter().filter(JsValue::is_truthy) {
        let gamepad: Gamepad = gamepad.unchecked_into();
        for (index, button) in gamepad.buttons().iter().take(16).enumerate() {
            buttons |= u32::from(button.unchecked_into::<GamepadButton>().pressed()) << index;
        }
        let axis = |index| gamepad.axes().get(index).as_f64().unwrap_or(0.0);
        buttons |= pad::stick(axis(0), axis(1));
        (changed, any) = (changed.max(gamepad.timestamp()), true);
    }
    // Not every browser stamps a reading by the page's clock, but the change came since the last one.
    let time = changed.max(stage.last_frame).min(now());
    let on_control = buttons != 0 && is_control(stage.document.active_element());
    stage
        .pad
        .read(buttons, time, on_control, &mut stage.director);
    if buttons != 0 {
        stage.wake_sound();
    }
    if !any {
        stage.has_gamepad = false;
        stage.director.pause();
    }
}
