//! Pictures, files, the clipboard and the system's share sheet.

use super::dom::{call, one, value};
use super::events::{act, action, kept};
use super::js::{Js, construct, function, global, list, text};
use onecave_art::{Card, Palette};
use onecave_game::{Day, Kind};
use wasm_bindgen::JsCast;

const ICON_PIXELS: u32 = 96;

fn create(tag: &str) -> Js {
    global("document").call_text("createElement", tag)
}

fn file(content: &Js, name: &str, kind: &str) -> Js {
    let options = Js::parse("{}");
    options.set_text("type", kind);
    construct("File", &[&list(&[content]), &text(name), &options])
}

/// Points an element's `property` at a file, and lets go of the file that it held before.
fn point(element: &Js, property: &str, file: &Js) {
    global("URL").call("revokeObjectURL", &[&element.get(property)]);
    element.set(property, &global("URL").call("createObjectURL", &[file]));
}

fn save(file: &Js) {
    let anchor = one("#download");
    point(&anchor, "href", file);
    anchor.set("download", &file.get("name"));
    anchor.call("click", &[]);
}

pub fn download(name: &str, content: &str) {
    save(&file(&text(content), name, "text/plain"));
}

pub fn show_svg(selector: &str, svg: &[u8]) {
    let svg = text(str::from_utf8(svg).unwrap_or(""));
    point(&one(selector), "src", &file(&svg, "", "image/svg+xml"));
}

pub fn paint_icon(selector: &str, kind: Kind, day: Day) {
    let canvas = one(selector);
    let palette = Palette::for_day(day);
    // Without its picture the line still says everything.
    let _ = onecave_scene::paint_icon(canvas.0.unchecked_ref(), kind, palette, ICON_PIXELS);
}

/// Paints the card and makes it a PNG file. `card-ready` follows.
pub fn paint_card(card: &Card, name: &str) {
    let canvas = create("canvas");
    if onecave_scene::paint_card(canvas.0.unchecked_ref(), card).is_err() {
        return;
    }
    kept().set("canvas", &canvas);
    let (name, painted) = (String::from(name), canvas.clone());
    let ready = move |png: Js| {
        // A later card may have been asked for in the meantime.
        if kept().get("canvas").0 == painted.0 {
            let card = file(&png, &name, "image/png");
            point(&one("#picture"), "src", &card);
            kept().set("card", &card);
            act("card-ready");
        }
    };
    canvas.call("toBlob", &[&function(Box::new(ready))]);
}

pub fn save_card() {
    save(&kept().get("card"));
}

/// Opens the system's share sheet with the message, and with the card where it takes files.
pub fn share(message: &str) {
    let (navigator, data) = (global("navigator"), Js::parse("{}"));
    data.set("files", &list(&[&kept().get("card")]));
    if !navigator.call("canShare", &[&data]).is_true() {
        data.set("files", &Js::default());
    }
    data.set_text("text", message);
    // Closing the sheet rejects, and is no fault.
    navigator
        .call("share", &[&data])
        .call("catch", &[&global("Boolean")]);
}

/// Writes to the clipboard. Over plain http there is none, so the player is asked to copy.
fn copy(method: &str, content: &Js) {
    let promise = global("navigator.clipboard").try_call(method, &[content]);
    let promise = promise.unwrap_or_else(|| global("Promise").call("reject", &[]));
    promise.call(
        "then",
        &[&action("toast copied"), &action("toast copy.select")],
    );
}

/// Selects a field's text and copies it.
pub fn copy_text(selector: &str) {
    call(selector, "focus");
    call(selector, "select");
    copy("writeText", &text(&value(selector)));
}

pub fn copy_card() {
    let kinds = Js::parse("{}");
    kinds.set("image/png", &kept().get("card"));
    copy("write", &list(&[&construct("ClipboardItem", &[&kinds])]));
}
