//! Rewriting what drawing programs write, and usvg would get wrong, into what means the same.

use std::collections::HashMap;
use std::ops::Range;

use quick_xml::escape::escape;
use roxmltree::{Attribute, Document, Node};

use super::css;

/// A longer value is no colour or length, and copying it about could fill the memory.
const LONGEST_VARIABLE: usize = 200;

/// The CSS variables. One that has several values has None, since only the cascade could choose among them.
struct Variables(HashMap<String, Option<String>>);

/// The file's text, if anything in it needs mending.
pub(super) fn mended(document: &Document<'_>) -> Option<String> {
    let (text, variables) = (document.input_text(), Variables::of(document));
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for element in document.descendants().filter(Node::is_element) {
        let style = css::of(element).map(|css| variables.mend_style(&css));
        if element.has_tag_name("style") {
            let changed = style.filter(|style| element.text() != Some(style));
            edits.extend(content_range(element, text).zip(changed));
            continue;
        }
        for attribute in element.attributes().filter(|attribute| !names_a_file(attribute)) {
            let value = match &style {
                Some(style) if attribute.name() == "style" => style.clone(),
                _ => variables.mend_value(attribute.value()),
            };
            // usvg writes names out unescaped, and neither sign means anything else in an attribute.
            let value = value.replace('&', "_amp_").replace('<', "_lt_");
            if value != attribute.value() {
                edits.push((attribute.range_value(), value));
            }
        }
    }
    if edits.is_empty() {
        return None;
    }
    edits.sort_by_key(|(range, _)| range.start);
    let (mut mended, mut done) = (String::new(), 0);
    for (range, value) in edits {
        // An element that an entity holds is met once for each use.
        if range.start >= done {
            mended.extend([&text[done..range.start], &escape(value)]);
            done = range.end;
        }
    }
    Some(mended + &text[done..])
}

fn names_a_file(attribute: &Attribute<'_, '_>) -> bool {
    attribute.name() == "href" && !attribute.value().starts_with('#')
}

/// What lies between an element's tags.
fn content_range(element: Node<'_, '_>, text: &str) -> Option<Range<usize>> {
    let Range { start, end } = element.range();
    let start = element.attributes().next_back().map_or(start, |last| last.range().end);
    let rest = text.get(start..end)?;
    Some(start + rest.find('>')? + 1..start + rest.rfind("</")?)
}

impl Variables {
    fn of(document: &Document<'_>) -> Self {
        let mut written = Self(HashMap::new());
        for css in document.descendants().filter_map(css::of).filter(|css| css.contains("--")) {
            let declarations = css::pieces(&css).filter_map(css::declaration);
            for (name, value) in declarations.filter(|(name, _)| name.starts_with("--")) {
                let known = written.0.entry(name.to_owned()).or_insert_with(|| Some(value.to_owned()));
                known.take_if(|known| known != value || known.len() > LONGEST_VARIABLE);
            }
        }
        // One may be given by another.
        let settle = |value: &str| Some(written.mend_value(value)).filter(|value| value.len() <= LONGEST_VARIABLE);
        Self(written.0.iter().map(|(name, value)| (name.clone(), value.as_deref().and_then(settle))).collect())
    }

    fn mend_style(&self, css: &str) -> String {
        let mut mended = String::new();
        for piece in css::pieces(css) {
            if !css::declaration(piece).is_some_and(|(name, _)| name.starts_with("--")) {
                mended.push_str(&self.mend_value(piece));
            } else if piece.ends_with('}') {
                mended.push('}');
            }
        }
        mended
    }

    fn mend_value(&self, value: &str) -> String {
        let look_up = |arguments: &str| {
            let (name, fallback) =
                arguments.split_once(',').map_or((arguments, None), |(name, rest)| (name, Some(rest)));
            self.0.get(name.trim()).cloned().unwrap_or(fallback.map(|fallback| fallback.trim().to_owned()))
        };
        // The same colour in sRGB stands before an `icc-color`.
        let plain = css::replace_calls(value, " icc-color(", |_| Some(String::new()));
        css::replace_calls(&plain, "var(", look_up).into_owned()
    }
}
