//! XML elements, and how they are written. Whatever a value holds stays text.

use std::fmt::{self, Display};
use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event, attributes};
use quick_xml::name::QName;

use crate::diag::{Error, Span, Spanned};
use crate::model::Text;
use crate::text::in_markup;

/// An element. One that was not read from a file has empty spans, or those of the TOML that it comes from.
#[derive(Debug, Clone)]
pub(super) struct Element {
    pub name: Text,
    pub attributes: Vec<Attribute>,
    /// Its own text, split at white space.
    pub words: Vec<Text>,
    pub children: Vec<Element>,
    pub span: Span,
}

/// A name and a value. The span of the value takes in its quotes, as that of a TOML string does.
pub(super) type Attribute = (Text, Text);

/// How one engine's files are written.
pub(super) struct Dialect {
    /// Its spelling of UTF-8.
    pub encoding: &'static str,
    /// Spaces to a level.
    pub indent: usize,
    /// What stands for a line break in an attribute, where a parser would read a bare one as a space.
    pub line_break: &'static str,
}

/// A value that is written in no file.
pub(super) fn nowhere<T>(value: T) -> Spanned<T> {
    Spanned::new(value, Span::default())
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self::named(nowhere(name.into()))
    }

    pub fn named(name: Text) -> Self {
        Self { span: name.span, name, attributes: Vec::new(), words: Vec::new(), children: Vec::new() }
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.value == name
    }

    pub fn get(&self, name: &str) -> Option<&Text> {
        self.attributes.iter().find(|(key, _)| key.value == name).map(|(_, value)| value)
    }

    pub fn children_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.is(name))
    }

    pub fn text(&self) -> String {
        self.words.iter().map(|word| word.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// Adds an attribute, unless there is one of that name.
    pub fn offer(&mut self, name: &str, value: impl Display) {
        if self.get(name).is_none() {
            self.attributes.push((nowhere(name.into()), nowhere(value.to_string())));
        }
    }

    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.offer(name, value);
        self
    }

    pub fn holding(self, words: impl IntoIterator<Item = impl Display>) -> Self {
        Self { words: words.into_iter().map(|word| nowhere(word.to_string())).collect(), ..self }
    }

    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// The file of which this is the outermost element.
    pub fn to_document(&self, dialect: &Dialect) -> Result<Vec<u8>, Error> {
        let write = || -> io::Result<Vec<u8>> {
            let mut writer = Writer::new_with_indent(Vec::new(), ' ', dialect.indent);
            writer.write_event(Event::Decl(BytesDecl::new("1.0", Some(dialect.encoding), None)))?;
            self.write(&mut writer, dialect.line_break)?;
            writer.write_indent()?;
            Ok(writer.into_inner())
        };
        write().map_err(|error| Error::new(format!("cannot make the XML: {error}")))
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>, line_break: &str) -> io::Result<()> {
        // Given a pair of texts, the writer would escape the value again.
        let attributes = self.attributes.iter().map(|(name, value)| {
            let lines: Vec<String> = value.split('\n').map(in_markup).collect();
            attributes::Attribute { key: QName(name), value: lines.join(line_break).into() }
        });
        let tag = writer.create_element(self.name.as_str()).with_attributes(attributes);
        if self.words.is_empty() && self.children.is_empty() {
            tag.write_empty()?;
            return Ok(());
        }
        tag.write_inner_content(|writer| {
            if !self.words.is_empty() {
                writer.write_event(Event::Text(BytesText::from_escaped(in_markup(&self.text()))))?;
            }
            for child in &self.children {
                child.write(writer, line_break)?;
            }
            Ok(())
        })?;
        Ok(())
    }
}

/// On one line, for advice.
impl Display for Element {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = Writer::new(Vec::new());
        self.write(&mut writer, " ").map_err(|_| fmt::Error)?;
        formatter.write_str(&String::from_utf8_lossy(writer.get_ref()))
    }
}

/// The values of one attribute, on those of the elements that have it.
pub(super) fn values<'a>(of: impl IntoIterator<Item = &'a Element>, key: &str) -> impl Iterator<Item = &'a Text> {
    of.into_iter().filter_map(move |element| element.get(key))
}

/// Whether a text can stand as the name of an element or an attribute.
pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
        && text != "xmlns"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let text = "<a> & \"b\" ]]>\n\0\t\r\u{fffe}\u{ffff}é";
        let root = Element::new("root").child(Element::new("child").with("key", text).holding([text]));
        let bytes = root.to_document(&Dialect { encoding: "UTF-8", indent: 1, line_break: "&#10;" }).unwrap();
        let document = roxmltree::Document::parse(str::from_utf8(&bytes).unwrap()).unwrap();
        let child = document.root_element().first_element_child().unwrap();
        assert_eq!(child.attribute("key"), Some("<a> & \"b\" ]]>\n     é"));
        assert_eq!(child.text(), Some("<a> & \"b\" ]]>      é"));
    }
}
