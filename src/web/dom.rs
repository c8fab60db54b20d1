//! Small ways into the page.

use js_sys::{Function, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Document, EventTarget, HtmlElement, Window};

pub fn window() -> Window {
    web_sys::window().expect("a page has a window")
}

pub fn document() -> Document {
    window().document().expect("a page has a document")
}

pub fn element(id: &str) -> HtmlElement {
    document()
        .get_element_by_id(id)
        .expect("index.html has this id")
        .unchecked_into()
}

/// `undefined` where the property or the object is missing.
pub fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, JsValue)>) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        let _ = Reflect::set(&object, &name.into(), &value);
    }
    object.into()
}

pub fn is_framed() -> bool {
    window()
        .parent()
        .ok()
        .flatten()
        .is_some_and(|parent| parent != window())
}

/// Calls a method that a browser may lack, or that web-sys has no stable binding for.
pub fn call(object: &JsValue, method: &str, argument: &JsValue) -> Option<JsValue> {
    property(object, method)
        .dyn_into::<Function>()
        .ok()?
        .call1(object, argument)
        .ok()
}

pub fn callback(action: Box<dyn Fn(JsValue)>) -> Function {
    Closure::wrap(action).into_js_value().unchecked_into()
}

/// Listens for as long as the page lives, to each of the space-separated `names`. It is not passive.
pub fn listen<E: JsCast>(target: &EventTarget, names: &str, listener: impl Fn(E) + 'static) {
    add_listener(
        target,
        names,
        &callback(Box::new(move |event| listener(event.unchecked_into()))),
    );
}

fn add_listener(target: &EventTarget, names: &str, listener: &Function) {
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    for name in names.split(' ') {
        let _ = target.add_event_listener_with_callback_and_add_event_listener_options(
            name, listener, &options,
        );
    }
}

#[wasm_bindgen]
extern "C" {
    type Thenable;
    #[wasm_bindgen(method)]
    fn then(this: &Thenable, fulfilled: &Function, rejected: &Function);
}

pub fn when_settled(promise: &JsValue, action: impl Fn(Result<JsValue, JsValue>) + 'static) {
    settle(promise, std::rc::Rc::new(action));
}

fn settle(promise: &JsValue, action: std::rc::Rc<dyn Fn(Result<JsValue, JsValue>)>) {
    let on_error = action.clone();
    Promise::resolve(promise).unchecked_into::<Thenable>().then(
        &callback(Box::new(move |value| action(Ok(value)))),
        &callback(Box::new(move |error| on_error(Err(error)))),
    );
}

pub fn matches_media(query: &str) -> bool {
    window()
        .match_media(query)
        .ok()
        .flatten()
        .is_some_and(|list| list.matches())
}

/// Takes the focus off any control, so that Space and the arrows reach the scene. A field commits.
pub fn release_focus() {
    if let Some(focused) = document().active_element() {
        call(&focused, "blur", &JsValue::UNDEFINED);
    }
}

pub fn seconds() -> f64 {
    window()
        .performance()
        .map_or(0.0, |clock| clock.now() / 1000.0)
}
