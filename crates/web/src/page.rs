//! Fills in `site/index.html`, whose opening comment describes the attributes used here.

use crate::host;
use crate::language::fill;
use crate::text::{cat, digits};

#[inline(never)]
fn marked(attribute: &str, prefix: &str, value: &str) -> String {
    cat(&["[data-", attribute, "=\"", prefix, value, "\"]"])
}

/// The selector of the controls that do `action`.
pub fn control(action: &str) -> String {
    marked("do", "", action)
}

/// Puts text, always as text, wherever the page shows `slot`.
#[inline(never)]
pub fn show(slot: &str, text: &str) {
    host::set_text(&marked("v", "", slot), text);
}

/// Shows a translated sentence in `slot`.
#[inline(never)]
pub fn tell(slot: &str, key: &str, n: u32, s: &str) {
    show(slot, &fill(key, n, s));
}

/// Sets or removes an attribute whose presence is its meaning.
#[inline(never)]
pub fn mark(selector: &str, attribute: &str, on: bool) {
    host::set_attribute(selector, attribute, on.then_some("true"));
}

/// Shows or hides what depends on the flag `name`.
#[inline(never)]
pub fn flag(name: &str, on: bool) {
    mark(&marked("if", "", name), "hidden", !on);
    mark(&marked("if", "!", name), "hidden", on);
}

/// Shows `text` in the slot `name`, and turns the flag `name` on unless it is empty.
#[inline(never)]
pub fn show_if_any(name: &str, text: &str) {
    show(name, text);
    flag(name, !text.is_empty());
}

/// Gives the controls for `action` an ARIA state.
#[inline(never)]
pub fn state(action: &str, attribute: &str, on: bool) {
    let value = if on { "true" } else { "false" };
    host::set_attribute(&control(action), attribute, Some(value));
}

/// Enables or disables the controls for `action`.
pub fn enable(action: &str, on: bool) {
    mark(&control(action), "disabled", !on);
}

/// Shows `#id`, and hides the others that `group` selects.
#[inline(never)]
pub fn only(group: &str, id: &str) {
    mark(&cat(&[group, ":not(#", id, ")"]), "hidden", true);
    mark(&cat(&["#", id]), "hidden", false);
}

/// Empties a list.
pub fn clear(list: &str) {
    host::set_text(list, "");
}

/// The selector of the row last added to `list`.
pub fn last_row(list: &str) -> String {
    cat(&[list, ">:last-child"])
}

/// Sets the number that styles size or place something by.
#[inline(never)]
pub fn measure(selector: &str, value: u32) {
    host::set_style(selector, "--v", &digits(value));
}

/// An action or a key with a number after it.
#[inline(never)]
pub fn numbered(prefix: &str, number: u32) -> String {
    cat(&[prefix, &digits(number)])
}
