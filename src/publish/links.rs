//! Where the links of a rulebook lead: to the web, or to one of its headings.

use std::collections::{HashMap, HashSet};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::references::unknown;
use super::{Inline, Line};
use crate::diag::{Code, Diagnostic, Span};
use crate::text::fold;

/// What has a meaning in one of the formats that an address is written into.
const UNSAFE: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'\'')
    .add(b'`')
    .add(b'\\')
    .add(b'|')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'{')
    .add(b'}');
/// The typesetter takes no longer one.
const LONGEST_ADDRESS: usize = 8000;

pub(super) struct Links {
    /// Those of the headings, in their order.
    anchors: Vec<String>,
    linked_to: HashSet<String>,
}

impl Links {
    pub fn new<'a>(events: impl Iterator<Item = &'a Event<'a>>) -> Self {
        let (mut links, mut heading) = (Self { anchors: Vec::new(), linked_to: HashSet::new() }, None);
        let mut seen: HashMap<String, usize> = HashMap::new();
        for event in events {
            match (event, &mut heading) {
                (Event::Start(Tag::Heading { .. }), _) => heading = Some(String::new()),
                (Event::Text(text) | Event::Code(text), Some(words)) => *words += text,
                (Event::End(TagEnd::Heading(_)), _) => {
                    let plain = anchor(&heading.take().unwrap_or_default());
                    // GitHub numbers the later headings with one text.
                    let earlier = *seen.entry(plain.clone()).and_modify(|count| *count += 1).or_default();
                    links.anchors.push(if earlier == 0 { plain } else { format!("{plain}-{earlier}") });
                }
                (Event::Start(Tag::Link { dest_url, .. }), _) => links.linked_to.extend(wanted_anchor(dest_url)),
                _ => {}
            }
        }
        links
    }

    /// That of the heading with this index, if a link leads there. No anchor is given twice.
    pub fn take_anchor(&mut self, heading: usize) -> Option<String> {
        self.linked_to.take(self.anchors.get(heading)?)
    }

    pub fn link(&self, kind: LinkType, address: &str, text: Line, span: Span) -> Result<Inline, Diagnostic> {
        if let Some(anchor) = wanted_anchor(address) {
            if anchor.is_empty() || !self.anchors.contains(&anchor) {
                return Err(unknown(
                    &anchor,
                    span,
                    "heading",
                    &Vec::from_iter(self.anchors.iter().map(String::as_str)),
                ));
            }
            return Ok(Inline::Jump(anchor, text));
        }
        let address = if kind == LinkType::Email { format!("mailto:{address}") } else { address.to_owned() };
        let (lowercase, encoded) = (address.to_ascii_lowercase(), utf8_percent_encode(&address, UNSAFE).to_string());
        if encoded.len() > LONGEST_ADDRESS {
            let message = format!("this address has more than {LONGEST_ADDRESS} letters");
            return Err(Diagnostic::new(Code::TooComplex, span, message).help("link to a shorter one"));
        }
        if ["https://", "http://", "mailto:"].iter().any(|scheme| lowercase.starts_with(scheme)) {
            return Ok(Inline::Link(encoded, text));
        }
        Err(Diagnostic::new(Code::BadValue, span, format!("a reader cannot follow a link to `{address}`"))
            .help("a link begins with https://, http:// or mailto:, or with # and then names a heading")
            .help("to show a picture or something of the pack's, put ! before the square bracket"))
    }
}

fn wanted_anchor(address: &str) -> Option<String> {
    Some(anchor(&percent_decode_str(address.strip_prefix('#')?).decode_utf8_lossy()))
}

/// As GitHub makes it from a heading.
fn anchor(heading: &str) -> String {
    fold(heading)
        .replace(' ', "-")
        .chars()
        .filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter))
        .collect()
}
