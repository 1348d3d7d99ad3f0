//! Gamepads, which have no events: each reading is compared with the last.

use crate::{Nav, Notice, button::Source, director::Director};

/// One bit for each button of the standard layout.
pub type Buttons = u32;

const CONFIRM: Buttons = 1;
/// The face buttons, shoulders and triggers all fly.
const FLY: Buttons = 0xFF;
const START: Buttons = 1 << 9;
const UP: Buttons = 1 << 12;
const DOWN: Buttons = 1 << 13;
const LEFT: Buttons = 1 << 14;
const RIGHT: Buttons = 1 << 15;
const FIRST_REPEAT_MS: f64 = 450.0;
const REPEAT_MS: f64 = 120.0;
const MOVES: [(Buttons, Nav); 7] = [
    (CONFIRM, Nav::Confirm),
    (1 << 1, Nav::Back),
    (START, Nav::Start),
    (UP, Nav::Up),
    (DOWN, Nav::Down),
    (LEFT, Nav::Left),
    (RIGHT, Nav::Right),
];

/// The direction buttons that a stick at (`x`, `y`) stands for.
pub fn stick(x: f64, y: f64) -> Buttons {
    let along = |lean: f64, less, more| match lean {
        ..-0.6 => less,
        0.6.. => more,
        _ => 0,
    };
    along(x, LEFT, RIGHT) | along(y, UP, DOWN)
}

#[derive(Default)]
pub struct Pad {
    buttons: Buttons,
    /// When a direction that is still held moves again.
    repeat_at: f64,
}

impl Pad {
    /// Acts on a reading taken at `time`. `on_control` says whether the focus is on a control.
    pub fn read(&mut self, buttons: Buttons, time: f64, on_control: bool, director: &mut Director) {
        let before = std::mem::replace(&mut self.buttons, buttons);
        let mut pressed = buttons & !before;
        if pressed != 0 {
            self.repeat_at = time + FIRST_REPEAT_MS;
        } else if time >= self.repeat_at {
            self.repeat_at = time + REPEAT_MS;
            pressed = buttons & (UP | DOWN | LEFT | RIGHT);
        }
        if buttons & FLY == 0 && before & FLY != 0 {
            director.release(Source::Gamepad, time);
        }
        if pressed == 0 {
            return;
        }
        director.stir(time);
        let flying = if director.is_live() || director.guards(time) {
            FLY
        } else {
            CONFIRM
        };
        if pressed & flying != 0 && director.takes_press(time, on_control && !director.is_live()) {
            director.press(Source::Gamepad, time);
        } else if pressed & START != 0 && director.takes_pause_key() {
            director.toggle_pause(time);
        } else if !director.is_live() {
            for (button, nav) in MOVES {
                if pressed & button != 0 {
                    director.notices.push(Notice::Menu(nav));
                }
            }
        }
    }
}
