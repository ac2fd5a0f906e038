//! What an SVG asks for and does not get. usvg drops such things with a line in a log that nobody reads.

use std::str::FromStr;

use foldhash::HashSet;
use resvg::usvg::{self, FontFamily};
use roxmltree::{Document, Node};

use super::css;
use crate::model::Alteration;
use crate::picture::options::FONT;

const SVG: &str = "http://www.w3.org/2000/svg";
/// How many letters of a value a message quotes.
const QUOTED: usize = 60;

const TO_PATHS: &str = "convert the text to paths in your drawing program (in Inkscape: Path > Object to Path)";
const TO_PNG: &str = "export the picture as a PNG, or draw that part with plain shapes and gradients";
const PLAIN_COLOR: &str = "give a plain colour, such as #5aa03c, or export the picture as a PNG";

pub(super) fn find(document: &Document<'_>, tree: &usvg::Tree) -> Vec<Alteration> {
    let ids = document.descendants().filter_map(|node| node.attribute("id")).collect();
    let mut search = Search { ids, found: Vec::new() };
    search.element(document.root_element());
    search.lettering(tree.root());
    search.found
}

struct Search<'a> {
    ids: HashSet<&'a str>,
    found: Vec<Alteration>,
}

fn quoted(value: &str) -> String {
    let ellipsis = if value.chars().nth(QUOTED).is_some() { "…" } else { "" };
    format!("`{}{ellipsis}`", value.chars().take(QUOTED).collect::<String>())
}

impl Search<'_> {
    fn note(&mut self, what: impl Into<String>, help: &'static str) {
        self.found.push(Alteration { what: what.into(), help });
    }

    fn element(&mut self, element: Node<'_, '_>) {
        let (name, style) = (element.tag_name().name(), css::of(element).unwrap_or_default());
        let attributes = element.attributes().filter(|attribute| attribute.namespace().is_none());
        let mut properties: Vec<_> = attributes.map(|attribute| (attribute.name(), attribute.value().trim())).collect();
        properties.extend(css::pieces(&style).filter_map(css::declaration));
        let is_hidden = name != "style" && properties.contains(&("display", "none"));
        if is_hidden || element.tag_name().namespace().is_some_and(|space| space != SVG) {
            return;
        }
        if name == "style" && style.contains("@import") {
            self.note("the style sheet that `@import` names is not loaded", TO_PNG);
        }
        if let Some((what, help)) = left_out(element) {
            return self.note(what, help);
        }
        for (property, value) in properties {
            self.property(property, value);
        }
        if matches!(name, "use" | "textPath")
            && let Some(link) = element.attributes().find(|attribute| attribute.name() == "href")
            && !link.value().strip_prefix('#').is_some_and(|id| self.ids.contains(id))
        {
            self.absent(link.value());
        }
        for child in element.children().filter(Node::is_element) {
            self.element(child);
        }
    }

    fn absent(&mut self, link: &str) {
        let what = format!("{} is not in the file, and is left out", quoted(link));
        self.note(what, "copy it into this SVG, or remove what refers to it");
    }

    fn property(&mut self, name: &str, value: &str) {
        let written = || quoted(&format!("{name}: {value}"));
        if value == "inherit" || value.is_empty() {
            return;
        }
        if value.contains("var(") {
            return self.note(format!("the CSS variable in {} has no single value", written()), PLAIN_COLOR);
        }
        let is_understood = match name {
            "fill" | "stroke" | "stop-color" | "flood-color" | "color" => match svgtypes::Paint::from_str(value) {
                Ok(svgtypes::Paint::FuncIRI(id, None)) if !self.ids.contains(id) => return self.absent(value),
                Ok(_) => true,
                Err(_) => return self.note(format!("the colour in {} is not understood", written()), PLAIN_COLOR),
            },
            "clip-path" | "mask" => value == "none" || svgtypes::FuncIRI::from_str(value).is_ok(),
            "transform" => value == "none" || svgtypes::Transform::from_str(value).is_ok(),
            "d" => svgtypes::PathParser::from(value).all(|segment| segment.is_ok()),
            "vector-effect" => value == "none",
            "in" | "in2" => !matches!(value, "BackgroundImage" | "BackgroundAlpha" | "FillPaint" | "StrokePaint"),
            _ => true,
        };
        if !is_understood {
            self.note(format!("{} is not followed", written()), TO_PNG);
        }
    }

    fn lettering(&mut self, group: &usvg::Group) {
        for node in group.children() {
            match node {
                usvg::Node::Group(inner) => self.lettering(inner),
                usvg::Node::Text(text) => self.text(text),
                _ => {}
            }
        }
    }

    fn text(&mut self, text: &usvg::Text) {
        for span in text.chunks().iter().flat_map(usvg::TextChunk::spans) {
            if let Some(FontFamily::Named(font)) = span.font().families().first()
                && !font.eq_ignore_ascii_case(FONT)
            {
                self.note(format!("text in the font {} is set in {FONT}", quoted(font)), TO_PATHS);
            }
        }
        if text.chunks().iter().any(|chunk| chunk.text().contains(char::REPLACEMENT_CHARACTER)) {
            self.note("some letters are not in the file's encoding, and show as `\u{fffd}`", "save the file as UTF-8");
        }
        let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
        let lacking: String = glyphs.filter(|glyph| glyph.id.0 == 0).map(|glyph| glyph.text.as_str()).collect();
        if !lacking.is_empty() {
            self.note(format!("{} shows as boxes, since {FONT} lacks those letters", quoted(&lacking)), TO_PATHS);
        }
    }
}

/// What to say of an element that is not drawn at all.
fn left_out(element: Node<'_, '_>) -> Option<(String, &'static str)> {
    let name = element.tag_name().name();
    let mut texts = element.descendants().filter(Node::is_text).filter_map(|node| node.text());
    let is_alternative = element.parent_element().is_some_and(|parent| parent.has_tag_name("switch"));
    let (what, help) = match name {
        // Inkscape leaves empty frames behind.
        "flowRoot" | "textArea" => {
            (format!("the flowed text {}", quoted(texts.find(|text| !text.trim().is_empty())?.trim())), TO_PATHS)
        }
        "foreignObject" if !is_alternative || element.next_sibling_element().is_none() => ("HTML".into(), TO_PNG),
        "meshgradient" | "meshGradient" | "mesh" => ("a mesh gradient".into(), TO_PNG),
        "hatch" => ("a hatch".into(), TO_PNG),
        "solidcolor" | "solidColor" => ("a swatch".into(), PLAIN_COLOR),
        "animate" | "animateColor" | "animateMotion" | "animateTransform" | "set" | "video" => {
            ("an animation".into(), "remove it, and draw the picture as it should print")
        }
        _ => return None,
    };
    Some((format!("{what} (`<{name}>`) is left out"), help))
}
