//! Tiled's XML. Every value is escaped as it goes in.

use std::fmt::Display;

use crate::text::in_markup;

#[derive(Clone)]
pub(super) struct Element {
    name: &'static str,
    attributes: String,
    children: Vec<Self>,
}

impl Element {
    pub fn new(name: &'static str) -> Self {
        Self { name, attributes: String::new(), children: Vec::new() }
    }

    pub fn with(mut self, key: &'static str, value: impl Display) -> Self {
        // A parser reads a bare line break in an attribute as a space.
        let lines: Vec<String> = value.to_string().split('\n').map(in_markup).collect();
        self.attributes += &format!(" {key}=\"{}\"", lines.join("&#10;"));
        self
    }

    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn to_document(&self) -> String {
        let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        self.write(&mut text, 0);
        text
    }

    fn write(&self, text: &mut String, depth: usize) {
        let (Self { name, attributes, children }, indent) = (self, " ".repeat(depth));
        if children.is_empty() {
            return text.push_str(&format!("{indent}<{name}{attributes}/>\n"));
        }
        text.push_str(&format!("{indent}<{name}{attributes}>\n"));
        children.iter().for_each(|child| child.write(text, depth + 1));
        text.push_str(&format!("{indent}</{name}>\n"));
    }
}

/// The custom properties of something. Empty text is left out.
#[derive(Clone, Default)]
pub(super) struct Properties(Vec<Element>);

impl Properties {
    fn typed(mut self, name: &'static str, kind: &'static str, value: impl Display) -> Self {
        self.0.push(Element::new("property").with("name", name).with("type", kind).with("value", value));
        self
    }

    pub fn text(self, name: &'static str, value: &str) -> Self {
        if value.is_empty() { self } else { self.typed(name, "string", value) }
    }

    pub fn optional(self, name: &'static str, value: Option<&str>) -> Self {
        self.text(name, value.unwrap_or_default())
    }

    /// Names with a space between them, which no name holds.
    pub fn list(self, name: &'static str, items: impl IntoIterator<Item = impl Display>) -> Self {
        self.text(name, &items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" "))
    }

    pub fn number(self, name: &'static str, value: u32) -> Self {
        self.typed(name, "int", value)
    }

    pub fn flag(self, name: &'static str, value: bool) -> Self {
        self.typed(name, "bool", value)
    }

    pub fn into_element(self) -> Option<Element> {
        (!self.0.is_empty()).then(|| Element::new("properties").children(self.0))
    }
}
