//! Whether each half-side that is not city lies in exactly one field.

use super::super::infer::{self, Goal};
use super::super::location::{Location, SQUARE};
use super::Definition;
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

fn name(half: usize) -> String {
    SQUARE.half_side_name(HalfSide(half))
}

fn mentions(definition: &Definition) -> impl Iterator<Item = Mention> + '_ {
    definition.fields.iter().enumerate().flat_map(|(field, entry)| {
        entry.feature.named.iter().flat_map(move |word| {
            word.rim().iter().map(move |half| Mention { field, half, span: word.span, is_alone: word.rim().len() == 1 })
        })
    })
}

fn missing(definition: &Definition) -> Set {
    let open = SQUARE.half_sides().filter(|half| definition.city_at(half.side()).is_none());
    open.map(|half| half.0).collect::<Set>().without(mentions(definition).map(|mention| mention.half).collect())
}

/// Whether a tile stops short of some of its corners, as the pieces of a larger picture do.
pub(super) fn lacks_whole_corners(definition: &Definition) -> bool {
    let (missing, count) = (missing(definition), SQUARE.half_sides().count());
    let across_corner = |half: usize| if half % 2 == 1 { (half + 1) % count } else { (half + count - 1) % count };
    !missing.is_empty() && missing.iter().all(|half| missing.contains(across_corner(half)))
}

pub(super) fn check(definition: &Definition) -> Vec<Diagnostic> {
    let missing = missing(definition);
    let mut surplus: Vec<(Mention, Option<Mention>)> = Vec::new();
    for half in SQUARE.half_sides() {
        let mut named = mentions(definition).filter(|mention| mention.half == half.0);
        let rightful = if definition.city_at(half.side()).is_some() { None } else { named.next() };
        surplus.extend(named.next().map(|extra| (extra, rightful)));
    }
    // One too many and one too few is a slip of the pen, and one mistake.
    let meant = missing.first().filter(|_| missing.len() == 1 && surplus.len() == 1);
    let mut found: Vec<Diagnostic> =
        surplus.iter().map(|&(extra, first)| one_too_many(definition, extra, first, meant)).collect();
    if !missing.is_empty() && meant.is_none() {
        found.push(too_few(definition, missing));
    }
    found
}

/// Whether a tile has a plain drawing once one field has lost and gained these half-sides.
fn is_mended(definition: &Definition, field: usize, lost: Set, gained: Set) -> bool {
    let mut mended = definition.clone();
    let location = &mut mended.fields[field].feature.location;
    *location = Location::Halves(location.rim().without(lost).union(gained));
    infer::plain_drawing(&mended, Goal::HalfSides).is_some()
}

fn one_too_many(definition: &Definition, extra: Mention, first: Option<Mention>, meant: Option<usize>) -> Diagnostic {
    let half = name(extra.half);
    let suspects: Vec<Mention> = match first {
        Some(first) if first.field != extra.field => [extra, first]
            .into_iter()
            .filter(|it| is_mended(definition, it.field, Set::from_iter([it.half]), meant.into_iter().collect()))
            .collect(),
        _ => vec![extra],
    };
    let culprit = suspects.first().filter(|_| suspects.len() == 1);
    let wrong = culprit.copied().unwrap_or(extra);
    let diagnostic = match (first, definition.city_at(HalfSide(extra.half).side())) {
        (Some(first), _) => {
            let place = if first.field == extra.field { "twice in this field" } else { "in two fields" };
            let other = if wrong.span == first.span { extra } else { first };
            Diagnostic::new(Code::RepeatedHalfSide, wrong.span, format!("{half} is {place}"))
                .label(other.span, "also named here")
        }
        (None, city) => city.into_iter().fold(
            Diagnostic::new(Code::EdgeMismatch, wrong.span, format!("{half} is on a city side, so no field has it")),
            |diagnostic, city| diagnostic.label(city.element.span, "covers its sides from corner to corner"),
        ),
    };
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

fn too_few(definition: &Definition, missing: Set) -> Diagnostic {
    let names = Location::Halves(missing).words();
    let message = format!("no field has {}", words::or(&names));
    let diagnostic = Diagnostic::new(Code::MissingHalfSide, definition.id.span, message)
        .help("the game loads this tile, and aborts when a field is laid against that place");
    let is_home = |&field: &usize| {
        !definition.fields[field].farm().is_inner() && is_mended(definition, field, Set::default(), missing)
    };
    let homes: Vec<usize> = (0..definition.fields.len()).filter(is_home).collect();
    let last_word = homes.first().and_then(|&home| definition.fields[home].feature.named.last());
    match last_word.filter(|_| homes.len() == 1) {
        Some(last) => diagnostic
            .label(definition.fields[homes[0]].feature.element.span, "the only field that fits")
            .help(format!("add {} to that field", names.join(" ")))
            .edits([Edit { span: Span { start: last.span.end, ..last.span }, text: format!(" {}", names.join(" ")) }]),
        None => diagnostic.help("each half of a side that is not city belongs in exactly one `<field>`"),
    }
}
