//! Whether each half-side that is not city lies in exactly one field.

use super::super::definition::TileDefinition;
use super::super::infer::{self, Requirement};
use super::super::location::{SQUARE, TileLocation};
use crate::diag::{Code, Diagnostic, Edit, Span};
use crate::model::{HalfSide, Set};
use crate::text::words;

/// One half-side, as one field names it.
#[derive(Clone, Copy)]
struct Mention {
    field: usize,
    half: usize,
    span: Span,
    /// Whether its word names nothing else, so that another can be put in its place.
    is_alone: bool,
}

/// A mention too many, with the first of that half-side, unless a city has it.
type Surplus = (Mention, Option<Mention>);

fn name(half: usize) -> String {
    SQUARE.half_side_name(HalfSide(half))
}

fn mentions(definition: &TileDefinition) -> impl Iterator<Item = Mention> + '_ {
    definition.fields.iter().enumerate().flat_map(|(field, entry)| {
        entry.feature.named.iter().flat_map(move |word| {
            word.rim().iter().map(move |half| Mention { field, half, span: word.span, is_alone: word.rim().len() == 1 })
        })
    })
}

fn missing(definition: &TileDefinition) -> Set {
    let open = SQUARE.half_sides().filter(|half| definition.city_at(half.side()).is_none());
    open.map(|half| half.0).collect::<Set>().without(mentions(definition).map(|mention| mention.half).collect())
}

/// Whether a tile stops short of some of its corners, as the pieces of a larger picture do.
pub(super) fn lacks_whole_corners(definition: &TileDefinition) -> bool {
    let (missing, count) = (missing(definition), SQUARE.half_sides().count());
    let across_corner = |half: usize| if half % 2 == 1 { (half + 1) % count } else { (half + count - 1) % count };
    !missing.is_empty() && missing.iter().all(|half| missing.contains(across_corner(half)))
}

pub(super) fn check(definition: &TileDefinition) -> Vec<Diagnostic> {
    let missing = missing(definition);
    let mut surplus: Vec<Surplus> = Vec::new();
    for half in SQUARE.half_sides() {
        let mut named = mentions(definition).filter(|mention| mention.half == half.0);
        let rightful = if definition.city_at(half.side()).is_some() { None } else { named.next() };
        if let Some(extra) = named.next() {
            surplus.push((extra, rightful));
        }
    }
    // One too many and one too few is a slip of the pen, and one mistake.
    let meant = if missing.len() == 1 && surplus.len() == 1 { missing.first() } else { None };
    let mut found: Vec<_> = surplus.into_iter().map(|surplus| one_too_many(definition, surplus, meant)).collect();
    if !missing.is_empty() && meant.is_none() {
        found.push(too_few(definition, missing));
    }
    found
}

/// Whether a tile has a plain drawing once one field has lost and gained these half-sides.
fn is_mended(definition: &TileDefinition, field: usize, lost: Set, gained: Set) -> bool {
    let mut mended = definition.clone();
    let location = &mut mended.fields[field].feature.location;
    *location = TileLocation::HalfSides(location.rim().without(lost).union(gained));
    infer::plain_drawing(&mended, Requirement::HalfSides).is_some()
}

fn one_too_many(definition: &TileDefinition, (extra, first): Surplus, meant: Option<usize>) -> Diagnostic {
    let half = name(extra.half);
    let suspects: Vec<Mention> = match first {
        Some(first) if first.field != extra.field => [extra, first]
            .into_iter()
            .filter(|it| is_mended(definition, it.field, Set::from_iter([it.half]), meant.into_iter().collect()))
            .collect(),
        _ => vec![extra],
    };
    let culprit = if let [only] = suspects[..] { Some(only) } else { None };
    let wrong = culprit.unwrap_or(extra);
    let mut diagnostic;
    if let Some(first) = first {
        let place = if first.field == extra.field { "twice in this field" } else { "in two fields" };
        let other = if wrong.span == first.span { extra } else { first };
        diagnostic = Diagnostic::new(Code::RepeatedHalfSide, wrong.span, format!("{half} is {place}"))
            .label(other.span, "also named here");
    } else {
        let message = format!("{half} is on a city side, so no field has it");
        diagnostic = Diagnostic::new(Code::EdgeMismatch, wrong.span, message);
        if let Some(city) = definition.city_at(HalfSide(extra.half).side()) {
            diagnostic = diagnostic.label(city.element.span, "covers its sides from corner to corner");
        }
    }
    let replacement = meant.map(name);
    let diagnostic = diagnostic.help(match (&replacement, culprit) {
        (Some(meant), Some(_)) => format!("write {meant} in place of this {half}: no field has {meant}"),
        (Some(meant), None) => format!("one of the two may be meant for {meant}, which no field has"),
        (None, Some(_)) => format!("remove this {half}"),
        (None, None) => "remove it from one of the two; going clockwise, L comes before R".into(),
    });
    match culprit {
        Some(culprit) if culprit.is_alone => diagnostic.replace_with(replacement.unwrap_or_default()),
        _ => diagnostic,
    }
}

fn too_few(definition: &TileDefinition, missing: Set) -> Diagnostic {
    let names = TileLocation::HalfSides(missing).words();
    let message = format!("no field has {}", words::or(&names));
    let diagnostic = Diagnostic::new(Code::MissingHalfSide, definition.id.span, message)
        .help("the game loads this tile, and aborts when a field is laid against that place");
    let is_home = |&field: &usize| {
        !definition.fields[field].farm().is_inner() && is_mended(definition, field, Set::default(), missing)
    };
    let homes: Vec<usize> = (0..definition.fields.len()).filter(is_home).collect();
    if let [home] = homes[..]
        && let home = &definition.fields[home].feature
        && let Some(last) = home.named.last()
    {
        return diagnostic
            .label(home.element.span, "the only field that fits")
            .help(format!("add {} to that field", names.join(" ")))
            .edits([Edit { span: Span { start: last.span.end, ..last.span }, text: format!(" {}", names.join(" ")) }]);
    }
    diagnostic.help("each half of a side that is not city belongs in exactly one `<field>`")
}
