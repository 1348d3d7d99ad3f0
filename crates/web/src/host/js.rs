//! Any JavaScript value, reached by name.
//!
//! Typed bindings cost an import and its glue for every property used, which for the menus would be
//! a tenth of the whole download. Here what is missing or throws is `undefined`, so a feature that a
//! browser withholds, such as storage or the clipboard, simply does nothing.

use js_sys::{Array, Function, Reflect};
use wasm_bindgen::prelude::*;

/// A JavaScript value.
#[derive(Clone, Default)]
pub struct Js(pub JsValue);

/// A JavaScript string.
#[inline(never)]
pub fn text(text: &str) -> Js {
    Js(text.into())
}

/// A JavaScript number.
#[inline(never)]
pub fn number(number: f64) -> Js {
    Js(number.into())
}

/// A JavaScript array.
#[inline(never)]
pub fn list(items: &[&Js]) -> Js {
    let array = Array::new();
    for item in items {
        array.push(&item.0);
    }
    Js(array.into())
}

/// What a dotted path leads to from the window; the window itself for an empty one.
#[inline(never)]
pub fn global(mut path: &str) -> Js {
    let mut value = Js(js_sys::global().into());
    while !path.is_empty() {
        value = value.get(crate::text::take(&mut path, b'.'));
    }
    value
}

/// `new path(...arguments)`.
#[inline(never)]
pub fn construct(path: &str, arguments: &[&Js]) -> Js {
    global("Reflect").call("construct", &[&global(path), &list(arguments)])
}

/// A function that JavaScript can call, and frees when done with.
#[inline(never)]
pub fn function(body: Box<dyn Fn(Js)>) -> Js {
    Js(Closure::<dyn Fn(JsValue)>::new(move |value| body(Js(value))).into_js_value())
}

impl Js {
    /// The value of a JSON text.
    #[inline(never)]
    pub fn parse(json: &str) -> Self {
        global("JSON").call_text("parse", json)
    }

    #[inline(never)]
    pub fn get(&self, key: &str) -> Self {
        Self(Reflect::get(&self.0, &key.into()).unwrap_or_default())
    }

    #[inline(never)]
    pub fn set(&self, key: &str, value: &Self) {
        let _ = Reflect::set(&self.0, &key.into(), &value.0);
    }

    #[inline(never)]
    pub fn set_text(&self, key: &str, value: &str) {
        self.set(key, &text(value));
    }

    /// Calls a method. `None` if there is no such method or it throws.
    #[inline(never)]
    pub fn try_call(&self, method: &str, arguments: &[&Self]) -> Option<Self> {
        let method: Function = self.get(method).0.unchecked_into();
        let arguments = list(arguments);
        Reflect::apply(&method, &self.0, arguments.0.unchecked_ref())
            .ok()
            .map(Self)
    }

    #[inline(never)]
    pub fn call(&self, method: &str, arguments: &[&Self]) -> Self {
        self.try_call(method, arguments).unwrap_or_default()
    }

    #[inline(never)]
    pub fn call_text(&self, method: &str, argument: &str) -> Self {
        self.call(method, &[&text(argument)])
    }

    #[inline(never)]
    pub fn call_texts(&self, method: &str, first: &str, second: &str) -> Option<Self> {
        self.try_call(method, &[&text(first), &text(second)])
    }

    /// Calls `handler` on each event of a kind.
    #[inline(never)]
    pub fn on(&self, event: &str, handler: &Self) {
        self.call("addEventListener", &[&text(event), handler]);
    }

    #[inline(never)]
    pub fn is_true(&self) -> bool {
        self.0.is_truthy()
    }

    /// The string, or an empty one.
    #[inline(never)]
    pub fn string(&self) -> String {
        self.0.as_string().unwrap_or_default()
    }

    /// The number, or 0.
    #[inline(never)]
    pub fn number(&self) -> f64 {
        self.0.as_f64().unwrap_or(0.0)
    }

    /// A member that is a string, or an empty one.
    #[inline(never)]
    pub fn text(&self, key: &str) -> String {
        self.get(key).string()
    }

    /// The items of a member that is an array.
    #[inline(never)]
    pub fn items(&self, key: &str) -> Items {
        self.get(key).each()
    }

    /// The items of an array or a list of nodes.
    #[inline(never)]
    pub fn each(&self) -> Items {
        Items(self.call("values", &[]))
    }
}

/// A JavaScript iterator.
pub struct Items(Js);

impl Iterator for Items {
    type Item = Js;

    #[inline(never)]
    fn next(&mut self) -> Option<Js> {
        let item = self.0.call("next", &[]).get("value");
        (!item.0.is_undefined()).then_some(item)
    }
}
