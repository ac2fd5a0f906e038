//! The custom properties of a tileset, a tile or an object.

use std::fmt::Display;

use crate::interop::xml::Element;

/// `kind` is Tiled's name for the type of the value.
pub(super) fn property(name: &str, kind: &str, value: impl Display) -> Element {
    Element::new("property").with("name", name).with("type", kind).with("value", value)
}

pub(super) fn text(name: &str, value: impl Display) -> Element {
    property(name, "string", value)
}

/// Names with a space between them, which no name holds.
pub(super) fn list(name: &str, items: impl IntoIterator<Item = impl Display>) -> Element {
    text(name, items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" "))
}

/// The element that holds those that are not empty, if any is not.
pub(super) fn element(mut all: Vec<Element>) -> Option<Element> {
    all.retain(|property| property.get("value").is_some_and(|value| !value.is_empty()));
    (!all.is_empty()).then(|| Element::new("properties").children(all))
}
