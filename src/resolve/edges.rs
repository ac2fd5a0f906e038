//! `edges`, in either spelling.

use super::kinds::{borrowed, find};
use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::model::{Entries, Form, Kinds, Shape, Terrain, Text};
use crate::syntax::{ShortOrLong, WrittenTile};
use crate::text::fold;
use crate::text::words::{self, counted};

type Edges = Vec<Spanned<Terrain>>;

pub(super) fn edges(tile: &WrittenTile, shape: Shape, kinds: &Kinds) -> Result<Edges, Diagnostic> {
    let span = tile.edges.span;
    let edges = match &tile.edges.value {
        ShortOrLong::Short(text) => from_text(text, span, shape, kinds)?,
        ShortOrLong::Long(table) => from_table(table, span, shape, kinds)?,
    };
    let abbeys = edges.iter().filter(|edge| edge.form() == Form::Abbey).count();
    if abbeys != 0 && abbeys != edges.len() {
        return Err(Diagnostic::new(Code::BadValue, span, "a tile has abbey on all of its sides or on none")
            .help("make every side `abbey`, or give each side another terrain"));
    }
    Ok(edges)
}

fn sides_of(shape: Shape) -> String {
    format!("a {} tile has the sides {}", shape.name(), words::and(shape.side_names()))
}

fn from_text(text: &str, span: Span, shape: Shape, kinds: &Kinds) -> Result<Edges, Diagnostic> {
    let words: Vec<&str> =
        text.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty()).collect();
    // A misspelt or undeclared terrain is still one word, so only a run of the five letters is taken apart.
    let is_letters = |word: &str| {
        word.chars().all(|letter| kinds.terrain_of_letter(letter).is_some())
            && !kinds.terrains.contains_key(&*fold(word))
    };
    let is_one_run = words.len() == 1 && !kinds.terrains.contains_key(&*fold(text));
    let in_pieces = |word| str::split_inclusive(word, move |_| is_one_run || is_letters(word));
    let names: Vec<&str> = match words.len() == shape.side_count() {
        true => words,
        false => words.into_iter().flat_map(in_pieces).collect(),
    };
    if names.len() != shape.side_count() {
        let message = format!("this gives {}, but {}", counted(names.len(), "edge"), sides_of(shape));
        let diagnostic =
            Diagnostic::new(Code::BadValue, span, message).help("give one terrain for each side, going clockwise");
        return Err(match Shape::ALL.iter().find(|other| other.side_count() == names.len()) {
            Some(other) => diagnostic.help(format!("or, for a {0} tile, write shape = \"{0}\"", other.name())),
            None => diagnostic,
        });
    }
    let terrain = |name: &str| {
        // Point at the one letter where the string is plain enough for offsets to carry over.
        let at = span.range().start + 1 + (name.as_ptr() as usize - text.as_ptr() as usize);
        let span = if span.range().len() == text.len() + 2 { Span::new(span.file, at..at + name.len()) } else { span };
        let mut letters = name.chars();
        let found = match (letters.next(), letters.next()) {
            (Some(letter), None) => kinds.terrain_of_letter(letter).ok_or_else(|| {
                Diagnostic::new(Code::BadValue, span, format!("`{letter}` stands for no terrain"))
                    .help("the letters are F for field, R for road, C for city, I for river and A for abbey")
                    .help("write other terrains in full, with spaces between the sides: \"forest F R F\"")
            }),
            _ => find(&kinds.terrains, Spanned::new(name, span), "terrain", "terrains").map_err(|mut error| {
                // The suggestion would put quotes inside the string.
                error.fix.clear();
                error
            }),
        };
        found.map(|terrain| Spanned::new(terrain.clone(), span))
    };
    names.into_iter().map(terrain).collect()
}

fn from_table(table: &Entries<Text>, span: Span, shape: Shape, kinds: &Kinds) -> Result<Edges, Diagnostic> {
    let mut written: Vec<Option<&Text>> = vec![None; shape.side_count()];
    for (key, terrain) in &table.0 {
        let side = shape.side_named(key).ok_or_else(|| {
            Diagnostic::new(Code::UnknownKey, key.span, format!("this tile has no side `{}`", key.value))
                .help(sides_of(shape))
        })?;
        if let Some(earlier) = written[side.0].replace(terrain) {
            return Err(Diagnostic::new(
                Code::BadValue,
                key.span,
                format!("side {} is given twice", shape.side_name(side)),
            )
            .label(earlier.span, "first given here")
            .help("a side has one terrain: remove one of the two"));
        }
    }
    let missing: Vec<&str> =
        shape.sides().filter(|side| written[side.0].is_none()).map(|side| shape.side_name(side)).collect();
    if let Some(first) = missing.first() {
        return Err(Diagnostic::new(Code::BadValue, span, format!("`edges` leaves out {}", words::and(&missing)))
            .help(format!("give every side a terrain, as in {first} = \"field\"")));
    }
    let terrain = |name| find(&kinds.terrains, borrowed(name), "terrain", "terrains");
    written.into_iter().flatten().map(|name| Ok(Spanned::new(terrain(name)?.clone(), name.span))).collect()
}
