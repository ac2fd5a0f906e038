//! One `<tile>` into its definition, with its locations and the cities of its fields settled.

use super::super::attributes::{self, Additions};
use super::super::definition::{FeatureDefinition, Field, TileDefinition};
use super::super::location::TileLocation::{HalfSides, Inner, Sides};
use super::super::location::{INNER_NAMES, SQUARE, TileLocation};
use super::super::vocabulary;
use super::parse;
use crate::diag::{Code, Diagnostic, Edit, Sink, Spanned};
use crate::interop::xml::Element;
use crate::model::{MAX_MARKS, Set, Side, Text};
use crate::text::{quoted, words};

/// Reads a tile, unless a value or a name is wrong. `text` is its file, and `sink` is this tile's alone.
pub(super) fn read(tile: &Element, text: &str, additions: &Additions, sink: &mut Sink) -> Option<TileDefinition> {
    let most = MAX_MARKS.on(SQUARE);
    if let Some(excess) = tile.children.get(most) {
        let message = format!("this tile has {} elements; the most is {most}", tile.children.len());
        sink.push(Diagnostic::new(Code::TooComplex, excess.name.span, message).help("leave some out"));
        return None;
    }
    sink.extend(attributes::check(tile, additions));
    let (mut segments, mut fields, mut markers) = (Vec::new(), Vec::new(), Vec::new());
    for child in &tile.children {
        sink.extend(attributes::check_feature(child, additions));
        match child.name.as_str() {
            "city" | "road" | "river" => segments.extend(sink.keep(feature(child))),
            "field" => fields.extend(sink.keep(feature(child))),
            _ => {
                sink.extend(second_marker(child, &markers));
                markers.push(child.clone());
            }
        }
    }
    if sink.has_errors() {
        return None;
    }
    sink.extend(shared_location(&segments));
    sink.extend(shared_location(&fields));
    if sink.has_errors() {
        return None;
    }
    let field =
        |feature: FeatureDefinition| Field { cities: cities_of(&feature.element, &segments, text, sink), feature };
    let fields = fields.into_iter().map(field).collect();
    let element = Element { children: Vec::new(), ..tile.clone() };
    let definition = TileDefinition { id: tile.get("id")?.clone(), element, segments, fields, markers };
    for segment in &definition.segments {
        for key in ["multi-edge", "city-gate", "bush"] {
            sink.extend(wrong_side(&definition, segment, key));
        }
    }
    (!sink.has_errors()).then_some(definition)
}

/// Reports the first side that the attribute `key` names, and that cannot be what `key` says.
fn wrong_side(definition: &TileDefinition, segment: &FeatureDefinition, key: &str) -> Option<Diagnostic> {
    let value = segment.known(key)?;
    let (message, wanted) = value.split_ascii_whitespace().find_map(|name| {
        match (key, definition.segment_at(SQUARE.side_named(name)?)) {
            ("multi-edge", Some(owner)) if owner.is_city() && owner.location != segment.location => None,
            ("multi-edge", _) => Some((format!("no other city has side {name}"), "another city has")),
            (_, owner) => Some((format!("side {name} belongs to {}", owner?.phrase()), "is field")),
        }
    })?;
    Some(Diagnostic::new(Code::EdgeMismatch, value.span, message).help(format!("`{key}` names a side that {wanted}")))
}

fn second_marker(marker: &Element, earlier: &[Element]) -> Option<Diagnostic> {
    let name = marker.name.as_str();
    if !vocabulary::is_single(name) {
        return None;
    }
    let first = earlier.iter().find(|other| other.is(name))?;
    let second = Diagnostic::new(Code::BadValue, marker.name.span, format!("a tile can have only one `<{name}>`"));
    Some(second.label(first.name.span, "the first").help("remove one of the two"))
}

fn feature(element: &Element) -> Result<FeatureDefinition, Diagnostic> {
    let (name, is_field) = (element.name.as_str(), element.is("field"));
    let all = if is_field {
        HalfSides(SQUARE.half_sides().map(|half| half.0).collect())
    } else {
        Sides(SQUARE.sides().map(|side| side.0).collect())
    };
    let advice =
        || format!("write any of {}, with spaces between; or `I` if it touches no side", all.words().join(" "));
    let mut named = Vec::new();
    for word in &element.words {
        named.push(match TileLocation::named(word) {
            Some(Inner(_)) if element.words.len() > 1 => {
                return Err(Diagnostic::new(Code::BadValue, word.span, format!("`{}` must stand alone", word.value))
                    .help(format!("it names a {name} that touches no side: remove it, or the other names")));
            }
            Some(location) if all.contains(location) || location.rim().is_empty() => Spanned::new(location, word.span),
            other => return Err(unknown_location(name, word, other, advice())),
        });
    }
    let rim = named.iter().flat_map(|location| location.rim().iter()).collect();
    let location = match named.first().map(|first| first.value) {
        Some(Sides(_)) => Sides(rim),
        Some(HalfSides(_)) => HalfSides(rim),
        Some(inner) => inner,
        None => {
            let message = format!("this `<{name}>` does not say where it is");
            return Err(Diagnostic::new(Code::BadValue, element.name.span, message).help(advice()));
        }
    };
    Ok(FeatureDefinition { element: element.clone(), location, named })
}

/// `other` is what the word would mean elsewhere. `advice` is for a word whose meaning cannot be guessed.
fn unknown_location(element: &str, word: &Text, other: Option<TileLocation>, advice: String) -> Diagnostic {
    let message = match other {
        Some(Sides(_)) => format!("a field is made of half-sides, and `{}` is not one", word.value),
        Some(_) => format!("a {element} has whole sides, and `{}` is a half-side", word.value),
        None if word.contains(char::is_whitespace) => "this holds a no-break space, which does not part names".into(),
        None => format!("there is no location `{}`", word.value.escape_debug()),
    };
    let diagnostic = Diagnostic::new(Code::UnknownName, word.span, message);
    let meant = match other {
        Some(Sides(sides)) => {
            HalfSides(sides.iter().flat_map(|side| Side(side).halves()).map(|half| half.0).collect()).words()
        }
        Some(halves) => Sides(halves.rim().iter().map(|half| half / 2).collect()).words(),
        None => word.split(|letter: char| !letter.is_ascii_alphabetic()).map(str::to_uppercase).collect(),
    };
    let meant: Vec<String> = meant.into_iter().filter(|part| !part.is_empty()).collect();
    if meant.is_empty() || meant.iter().any(|part| TileLocation::named(part).is_none()) {
        return diagnostic.help(advice);
    }
    diagnostic.help(format!("write `{}`", meant.join(" "))).replace_with(meant.join(" "))
}

/// Half-sides are left to a check of their own, which can say where one belongs.
fn shared_location(features: &[FeatureDefinition]) -> Option<Diagnostic> {
    let all = features.iter().flat_map(|feature| feature.named.iter().map(move |named| (&feature.element, named)));
    let all = all.filter(|(_, named)| !matches!(named.value, HalfSides(_)));
    // Of any more than there are names, two must clash.
    let all: Vec<_> = all.take(Set::CAPACITY).collect();
    all.iter().enumerate().find_map(|(index, &(element, named))| {
        let (_, first) = all[..index].iter().find(|(other, earlier)| match named.value {
            Inner(_) => other.is(&element.name) && earlier.value == named.value,
            _ => !earlier.rim().shared(named.rim()).is_empty(),
        })?;
        let diagnostic = match named.value {
            Inner(inner) => {
                let message = format!("two `<{}>` elements are called `{}`", element.name.value, INNER_NAMES[inner]);
                Diagnostic::new(Code::DuplicateId, named.span, message)
                    .help(format!("give each its own name: {}", words::choices(INNER_NAMES)))
            }
            _ => {
                let side = Sides(first.rim().shared(named.rim())).first_word();
                Diagnostic::new(Code::SharedSide, named.span, format!("side {side} is named twice"))
                    .help("a side has one city, road or river; each arm of a junction names only its own side")
            }
        };
        Some(diagnostic.label(first.span, "first named here"))
    })
}

fn cities_of(field: &Element, segments: &[FeatureDefinition], text: &str, sink: &mut Sink) -> Set {
    let Some(list) = field.get("city") else { return Set::default() };

    let mut cities = Set::default();
    for name in &parse::words(list, text) {
        let Some(index) = segments.iter().position(|segment| segment.is_city() && is_at(segment, name)) else {
            sink.push(unknown_city(list, name, segments));
            break;
        };
        let city = &segments[index];
        if !cities.contains(index) && city.element.span.start > field.span.start {
            let message = format!("{} is written after the field that names it", city.phrase());
            let late = Diagnostic::new(Code::LateCity, name.span, message).label(city.element.span, "comes too late");
            sink.push(late.help("move the `<city>` above the `<field>`: the game reads them in order"));
        }
        cities.insert(index);
    }
    cities
}

fn is_at(segment: &FeatureDefinition, name: &str) -> bool {
    TileLocation::named(name).is_some_and(|named| segment.location.contains(named))
}

fn unknown_city(list: &Text, name: &Text, segments: &[FeatureDefinition]) -> Diagnostic {
    let mut diagnostic = Diagnostic::new(Code::UnknownName, name.span, format!("no city is at `{}`", name.value));
    if let Some(other) = segments.iter().find(|segment| is_at(segment, name)) {
        diagnostic = diagnostic.label(other.element.span, format!("this is a {}", other.element.name.value));
    }
    let cities = segments.iter().filter(|segment| segment.is_city());
    match &cities.map(|city| city.location.first_word()).collect::<Vec<_>>()[..] {
        [] => diagnostic.help("this tile has no city: remove `city`"),
        [only] => diagnostic
            .help(format!("write city=\"{only}\", which is the only city on this tile"))
            .edits([Edit { span: list.span, text: quoted(only) }]),
        several => diagnostic.help(format!("name each city by one of its sides: {}", words::choices(several))),
    }
}
