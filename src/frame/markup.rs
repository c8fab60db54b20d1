//! HTML and SVG as data. The host patches the page to match, so text always stays text.
//!
//! A node with an `action` reports it when used: a button with its `value` attribute, a field with
//! what it holds (a slider as it moves, a text field once it is left or Enter is pressed, a checkbox
//! as `1` or `0`). Actions that start with `app.` are the shell's; the rest go to the scene.
//! The page's security policy forbids `style` attributes: use classes, `<progress>` or SVG.

use std::ops::{Deref, DerefMut};

/// Boxed, so that each step of building one passes a pointer and compiles to a few bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Node(Box<Parts>);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Parts {
    /// Empty for a text node.
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub children: Vec<Node>,
    pub text: String,
}

impl Deref for Node {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl DerefMut for Node {
    fn deref_mut(&mut self) -> &mut Parts {
        &mut self.0
    }
}

pub(crate) fn el(tag: &'static str) -> Node {
    Node(Box::new(Parts {
        tag,
        ..Parts::default()
    }))
}

pub(crate) fn div(class: &str) -> Node {
    el("div").class(class)
}

impl Node {
    /// Sets an attribute, in place of any earlier one of that name.
    pub fn attr(self, name: &'static str, value: impl ToString) -> Self {
        self.with_attribute(name, value.to_string())
    }

    fn with_attribute(mut self, name: &'static str, value: String) -> Self {
        self.attributes.retain(|(known, _)| *known != name);
        self.attributes.push((name, value));
        self
    }

    /// A true-or-absent attribute, such as `disabled`, `checked` or `selected`.
    pub fn flag(self, name: &'static str, on: bool) -> Self {
        if on { self.attr(name, "") } else { self }
    }

    pub fn class(self, class: &str) -> Self {
        self.attr("class", class)
    }

    pub fn action(self, action: &str) -> Self {
        self.attr("data-action", action)
    }

    pub fn text(self, text: impl Into<String>) -> Self {
        let mut node = el("");
        node.text = text.into();
        self.child(node)
    }

    pub fn child(mut self, child: Node) -> Self {
        self.children.push(child);
        self
    }

    /// Takes a list, an iterator or an `Option`.
    pub fn children(mut self, children: impl IntoIterator<Item = Node>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(known, _)| *known == name);
        found.map(|(_, value)| value.as_str())
    }

    /// All the text within it.
    #[cfg(test)]
    pub fn words(&self) -> String {
        (self.children.iter()).fold(self.text.clone(), |text, child| text + " " + &child.words())
    }
}

/// A line icon from SVG path data on a 24×24 grid.
pub(crate) fn icon(path: &str) -> Node {
    el("svg")
        .class("icon")
        .attr("viewBox", "0 0 24 24")
        .attr("aria-hidden", "true")
        .child(el("path").attr("d", path))
}

/// Give it the class `primary` for the main action of a card.
pub(crate) fn button(label: String, action: &str) -> Node {
    el("button")
        .attr("type", "button")
        .action(action)
        .text(label)
}

pub(crate) fn icon_button(path: &str, label: String, action: &str) -> Node {
    let bare = el("button")
        .attr("type", "button")
        .class("icon-button")
        .action(action);
    bare.attr("aria-label", &label)
        .attr("title", label)
        .child(icon(path))
}

/// A labelled text field for a number, with its unit after it. Read it with `parse_number`.
pub(crate) fn number_field(label: String, value: String, unit: &str, action: &str) -> Node {
    let input = el("input")
        .attr("type", "text")
        .attr("inputmode", "decimal")
        .attr("autocomplete", "off");
    el("label").class("field").children([
        el("span").text(label),
        input.attr("value", value).action(action),
        el("span").class("unit").text(unit),
    ])
}

pub(crate) fn switch(label: String, on: bool, action: &str) -> Node {
    let input = el("input").attr("type", "checkbox").attr("role", "switch");
    el("label").class("field").children([
        el("span").text(label),
        input.flag("checked", on).action(action),
    ])
}

/// A labelled list of (value, label) options.
pub(crate) fn select(
    label: String,
    options: Vec<(&str, String)>,
    chosen: &str,
    action: &str,
) -> Node {
    let options = options
        .into_iter()
        .map(|(value, label)| el("option").attr("value", value).text(label));
    let list = el("select")
        .attr("value", chosen)
        .action(action)
        .children(options);
    el("label")
        .class("field")
        .children([el("span").text(label), list])
}
