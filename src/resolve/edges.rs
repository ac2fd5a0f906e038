//! `edges`, in either spelling.

use super::kinds::find;
use super::mistakes::bad_value;
use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::model::{Edge, Entries, Form, Kinds, Shape, Terrain};
use crate::syntax::{NameList, ShortOrLong, WrittenEdges};
use crate::text::fold;
use crate::text::words::{self, counted};

type Edges = Vec<Spanned<Edge>>;

pub(super) fn edges(written: &WrittenEdges, shape: Shape, kinds: &Kinds) -> Result<Edges, Diagnostic> {
    let span = written.span;
    let edges = match &written.value {
        ShortOrLong::Short(text) => from_text(text, span, shape, kinds)?,
        ShortOrLong::Long(table) => from_table(table, span, shape, kinds)?,
    };
    let abbeys = edges.iter().filter(|edge| edge.terrains().any(|terrain| terrain.form() == Form::Abbey)).count();
    if abbeys != 0 && abbeys != edges.len() {
        let help = "make every side `abbey`, or give each side another terrain";
        return Err(bad_value(span, "a tile has abbey on all of its sides or on none", help));
    }
    Ok(edges)
}

fn sides_of(shape: Shape) -> String {
    format!("a {} tile has the sides {}", shape.name(), words::and(shape.side_names()))
}

/// The words or letters of `edges = "..."`, each a slice of `text`.
fn split<'t>(text: &'t str, shape: Shape, kinds: &Kinds) -> Vec<&'t str> {
    let words: Vec<&str> =
        text.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty()).collect();
    if words.len() == shape.side_count() {
        return words;
    }
    // A misspelt or undeclared terrain is still one word, so only a run of the five letters is taken apart.
    let is_terrain = |word: &str| kinds.terrains.contains_key(&*fold(word));
    let is_letters =
        |word: &str| word.chars().all(|letter| kinds.terrain_of_letter(letter).is_some()) && !is_terrain(word);
    let is_one_run = words.len() == 1 && !is_terrain(text);
    words.into_iter().flat_map(|word| word.split_inclusive(move |_| is_one_run || is_letters(word))).collect()
}

fn from_text(text: &str, span: Span, shape: Shape, kinds: &Kinds) -> Result<Edges, Diagnostic> {
    if text.contains(['/', '|', '[']) {
        let help = "write `edges` as a table, with a list for that side: edges = { N = [\"sea\", \"field\"], E = ... }";
        return Err(bad_value(span, "a mixed side cannot be written in a text", help));
    }
    let names = split(text, shape, kinds);
    if names.len() != shape.side_count() {
        let message = format!("this gives {}, but {}", counted(names.len(), "edge"), sides_of(shape));
        let diagnostic = bad_value(span, message, "give one terrain for each side, going clockwise");
        return Err(match Shape::NAMED.iter().find(|other| other.side_count() == names.len()) {
            Some(other) => diagnostic.help(format!("or, for a {0} tile, write shape = \"{0}\"", other.name())),
            None => diagnostic,
        });
    }
    let edge = |name: &str| {
        // Point at the one letter where the string is plain enough for offsets to carry over.
        let at = span.range().start + 1 + (name.as_ptr() as usize - text.as_ptr() as usize);
        let span = if span.range().len() == text.len() + 2 { Span::new(span.file, at..at + name.len()) } else { span };
        Ok(Spanned::new(Edge::of(letter_or_word(Spanned::new(name, span), kinds)?), span))
    };
    names.into_iter().map(edge).collect()
}

fn letter_or_word<'k>(name: Spanned<&str>, kinds: &'k Kinds) -> Result<&'k Terrain, Diagnostic> {
    if let Ok(letter) = name.parse() {
        return kinds.terrain_of_letter(letter).ok_or_else(|| {
            Diagnostic::new(Code::BadValue, name.span, format!("`{letter}` stands for no terrain"))
                .help("the letters are F for field, R for road, C for city, I for river and A for abbey")
                .help("write other terrains in full, with spaces between the sides: \"forest F R F\"")
        });
    }
    find(kinds, &kinds.terrains, name, "terrain").map_err(|mut error| {
        // The suggestion would put quotes inside the string.
        error.fix.clear();
        error
    })
}

fn from_table(table: &Entries<NameList>, span: Span, shape: Shape, kinds: &Kinds) -> Result<Edges, Diagnostic> {
    let mut written: Vec<Option<&NameList>> = vec![None; shape.side_count()];
    for (key, terrain) in &table.0 {
        let side = shape.side_named(key).ok_or_else(|| {
            Diagnostic::new(Code::UnknownKey, key.span, format!("this tile has no side `{}`", key.value))
                .help(sides_of(shape))
        })?;
        if let Some(earlier) = written[side.0].replace(terrain) {
            let message = format!("side {} is given twice", shape.side_name(side));
            let twice = bad_value(
                key.span,
                message,
                "remove one of the two; a mixed side is one list, such as [\"city\", \"field\"]",
            );
            return Err(twice.label(earlier.span, "first given here"));
        }
    }
    let missing: Vec<&str> =
        shape.sides().filter(|side| written[side.0].is_none()).map(|side| shape.side_name(side)).collect();
    if let Some(first) = missing.first() {
        return Err(Diagnostic::new(Code::BadValue, span, format!("`edges` leaves out {}", words::and(&missing)))
            .help(format!("give every side a terrain, as in {first} = \"field\"")));
    }
    written.into_iter().flatten().map(|parts| Ok(Spanned::new(from_parts(parts, kinds)?, parts.span))).collect()
}

fn from_parts(written: &NameList, kinds: &Kinds) -> Result<Edge, Diagnostic> {
    const FORMS: &str =
        "write two grounds, as in [\"city\", \"field\"], or a line between two: [\"city\", \"road\", \"field\"]";
    let terrain = |name: Spanned<&str>| find(kinds, &kinds.terrains, name, "terrain");
    let ground = |name: Spanned<&str>| match terrain(name)? {
        field if field.form() == Form::Field => Ok(None),
        area if area.is_area() => Ok(Some(area.clone())),
        other => Err(bad_value(name.span, format!("{} cannot cover half of a side", words::a(&other.name)), FORMS)),
    };
    let line = |name: Spanned<&str>| match terrain(name)? {
        line if line.is_line() => Ok(line.clone()),
        other => Err(bad_value(name.span, format!("{} cannot run between two grounds", words::a(&other.name)), FORMS)),
    };
    match written.list()[..] {
        [whole] => Ok(Edge::of(terrain(whole)?)),
        [left, right] => Ok(Edge { grounds: [ground(left)?, ground(right)?], line: None }),
        [left, middle, right] => Ok(Edge { grounds: [ground(left)?, ground(right)?], line: Some(line(middle)?) }),
        ref parts => {
            Err(bad_value(written.span, format!("a side cannot have {}", counted(parts.len(), "part")), FORMS))
        }
    }
}
