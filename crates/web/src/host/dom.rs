//! The page's elements, by CSS selector. Text only ever goes in as text.

use super::js::{self, Items, Js, global};

/// Every element that `selector` matches.
#[inline(never)]
pub(super) fn all(selector: &str) -> Items {
    global("document")
        .call_text("querySelectorAll", selector)
        .each()
}

/// The first element that `selector` matches.
#[inline(never)]
pub(super) fn one(selector: &str) -> Js {
    global("document").call_text("querySelector", selector)
}

/// Leaves equal text alone, or a screen reader would announce it again.
#[inline(never)]
pub fn set_text(selector: &str, text: &str) {
    for element in all(selector) {
        if text.is_empty() || element.text("textContent") != text {
            element.set_text("textContent", text);
        }
    }
}

/// Changes the text that an element already has, which costs less than replacing it.
pub fn retype(selector: &str, text: &str) {
    one(selector).get("firstChild").set_text("data", text);
}

#[inline(never)]
pub fn set_attribute(selector: &str, name: &str, value: Option<&str>) {
    let method = if value.is_some() {
        "setAttribute"
    } else {
        "removeAttribute"
    };
    for element in all(selector) {
        element.call_texts(method, name, value.unwrap_or(""));
    }
}

#[inline(never)]
pub fn set_class(selector: &str, class: &str, on: bool) {
    one(selector)
        .get("classList")
        .call_text(if on { "add" } else { "remove" }, class);
}

#[inline(never)]
pub fn set_style(selector: &str, name: &str, value: &str) {
    one(selector)
        .get("style")
        .call_texts("setProperty", name, value);
}

/// A property of an element, as the style sheets have it.
pub fn style(selector: &str, name: &str) -> String {
    let style = global("").call("getComputedStyle", &[&one(selector)]);
    style.call_text("getPropertyValue", name).string()
}

#[inline(never)]
pub fn value(selector: &str) -> String {
    one(selector).text("value")
}

#[inline(never)]
pub fn set_value(selector: &str, value: &str) {
    one(selector).set_text("value", value);
}

/// Calls a method of an element, if there is one.
#[inline(never)]
pub fn call(selector: &str, method: &str) {
    one(selector).call(method, &[]);
}

/// Adds a copy of the template that follows `list`. `cells` fill its `data-c` elements in order. Its
/// `data-a` button does `action`, and is disabled without one.
#[inline(never)]
pub fn add_row(list: &str, cells: &[&str], action: &str, class: &str) {
    let list = one(list);
    let template = list.get("nextElementSibling").get("content");
    let row = template.call("cloneNode", &[&js::number(1.0)]);
    for (cell, text) in row
        .call_text("querySelectorAll", "[data-c]")
        .each()
        .zip(cells)
    {
        cell.set_text("textContent", text);
    }
    let attribute = if action.is_empty() {
        "disabled"
    } else {
        "data-do"
    };
    let button = row.call_text("querySelector", "[data-a]");
    button.call_texts("setAttribute", attribute, action);
    row.get("firstElementChild").set_text("className", class);
    super::intl::translate(&row);
    list.call("append", &[&row]);
}

/// Moves the focus to the next or the previous button in sight, for a gamepad.
pub(super) fn move_focus(forward: bool) {
    let scope = if one("dialog[open]").is_true() {
        "dialog"
    } else {
        "main"
    };
    let focused = global("document.activeElement");
    let (mut first, mut previous, mut passed) = (None, None, false);
    let mut target = None;
    for button in all(&crate::text::cat(&[scope, " button:enabled"])) {
        if !button.get("offsetParent").is_true() {
            continue;
        }
        let is_focused = button.0 == focused.0;
        if forward && passed || !forward && is_focused {
            target = if forward {
                Some(button)
            } else {
                previous.take()
            };
            if target.is_some() {
                break;
            }
            continue;
        }
        passed = is_focused;
        first.get_or_insert_with(|| button.clone());
        previous = Some(button);
    }
    let wrapped = if forward { first } else { previous };
    set_class("html", "pad", true);
    target.or(wrapped).unwrap_or_default().call("focus", &[]);
}
