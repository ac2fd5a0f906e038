//! One `<tile>`, with its locations and the cities of its fields settled.

use super::super::attributes::{self, Additions};
use super::super::location::{INNER_NAMES, Location, SQUARE};
use super::super::vocabulary::{self, WAGON_MOVE};
use super::super::xml::{self, Element};
use crate::diag::{Code, Diagnostic, Spanned};
use crate::model::{Farm, MAX_MARKS, Set, Side, Text};
use crate::text::{quoted, words};

#[derive(Debug, Clone)]
pub(in super::super) struct Definition {
    pub id: Text,
    /// The `<tile>`, without its children.
    pub element: Element,
    /// The cities, roads and rivers, in the order written.
    pub segments: Vec<Feature>,
    pub fields: Vec<Field>,
    /// Every other child.
    pub markers: Vec<Element>,
}

#[derive(Debug, Clone)]
pub(in super::super) struct Feature {
    pub element: Element,
    pub location: Location,
    /// What each word of its text stands for.
    pub named: Vec<Spanned<Location>>,
}

#[derive(Debug, Clone)]
pub(in super::super) struct Field {
    pub feature: Feature,
    /// Indexes into the segments.
    pub cities: Set,
}

impl Feature {
    pub fn is_city(&self) -> bool {
        self.element.is("city")
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        self.location.rim().iter().map(Side)
    }

    /// "the road at N".
    pub fn phrase(&self) -> String {
        format!("the {} at {}", self.element.name.value, self.location.first_word())
    }
}

impl Field {
    pub fn farm(&self) -> Farm {
        Farm { sides: self.feature.location.rim(), cities: self.cities }
    }
}

impl Definition {
    /// Reads a tile, unless a value or a name is wrong. `text` is its file, and `found` is this tile's alone.
    pub fn read(tile: &Element, text: &str, additions: &Additions, found: &mut Vec<Diagnostic>) -> Option<Self> {
        let is_sound = |found: &[Diagnostic]| (!found.iter().any(Diagnostic::is_error)).then_some(());
        if let Some(excess) = tile.children.get(MAX_MARKS) {
            let message = format!("this tile has {} elements; the most is {MAX_MARKS}", tile.children.len());
            found.push(Diagnostic::new(Code::TooComplex, excess.name.span, message).help("leave some out"));
            return None;
        }
        found.extend(attributes::check(tile, additions));
        let (mut segments, mut fields, mut markers) = (Vec::new(), Vec::new(), Vec::new());
        for child in &tile.children {
            found.extend(attributes::check_feature(child, additions));
            let list = match child.name.as_str() {
                "city" | "road" | "river" => &mut segments,
                "field" => &mut fields,
                _ => {
                    found.extend(second_marker(child, &markers));
                    markers.push(child.clone());
                    continue;
                }
            };
            list.extend(feature(child).map_err(|error| found.push(error)));
        }
        is_sound(found)?;
        found.extend([&segments, &fields].into_iter().filter_map(|features| shared_location(features)));
        is_sound(found)?;
        let field = |feature: Feature| Field { cities: cities_of(&feature.element, &segments, text, found), feature };
        let fields = fields.into_iter().map(field).collect();
        let element = Element { children: Vec::new(), ..tile.clone() };
        let definition = Self { id: tile.get("id")?.clone(), element, segments, fields, markers };
        found.extend(definition.check_side_attributes());
        is_sound(found).map(|()| definition)
    }

    pub fn segment_at(&self, side: Side) -> Option<&Feature> {
        self.segments.iter().find(|segment| segment.location.rim().contains(side.0))
    }

    pub fn city_at(&self, side: Side) -> Option<&Feature> {
        self.segment_at(side).filter(|segment| segment.is_city())
    }

    pub fn monastery(&self) -> Option<&Element> {
        self.markers.iter().find(|marker| marker.is("monastery"))
    }

    /// Whether a gate or a bush stands at the middle of this field side, where an arriving road ends.
    pub fn has_gate_at(&self, side: Side) -> bool {
        let lists = self.segments.iter().flat_map(|segment| ["city-gate", "bush"].map(|key| segment.element.get(key)));
        lists.flatten().any(|list| list.split_ascii_whitespace().any(|word| word == SQUARE.side_name(side)))
    }

    /// What shares each `wagon-move` label, by index: the segments, and after them the monastery.
    pub fn wagon_groups(&self) -> Vec<Set> {
        let stops = self.segments.iter().map(|segment| &segment.element).chain(self.monastery());
        let mut groups = std::collections::BTreeMap::<&str, Set>::new();
        for (index, labels) in stops.enumerate().filter_map(|(index, stop)| Some((index, stop.get(WAGON_MOVE)?))) {
            labels.split_ascii_whitespace().for_each(|label| groups.entry(label).or_default().insert(index));
        }
        let distinct: std::collections::BTreeSet<Set> = groups.into_values().collect();
        distinct.into_iter().collect()
    }

    /// The value of a `city` attribute that names these cities.
    pub fn city_list(&self, cities: Set) -> String {
        cities.iter().map(|city| self.segments[city].location.first_word()).collect::<Vec<_>>().join(" ")
    }

    /// Whether the sides that `multi-edge`, `city-gate` and `bush` name can be what those say.
    fn check_side_attributes(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for segment in &self.segments {
            for key in ["multi-edge", "city-gate", "bush"] {
                let Some(value) = segment.element.get(key) else { continue };
                let fault = value.split_ascii_whitespace().find_map(|name| {
                    match (key, self.segment_at(SQUARE.side_named(name)?)) {
                        ("multi-edge", Some(owner)) if owner.is_city() && owner.location != segment.location => None,
                        ("multi-edge", _) => Some((format!("no other city has side {name}"), "another city has")),
                        (_, owner) => Some((format!("side {name} belongs to {}", owner?.phrase()), "is field")),
                    }
                });
                found.extend(fault.map(|(message, wanted)| {
                    Diagnostic::new(Code::EdgeMismatch, value.span, message)
                        .help(format!("`{key}` names a side that {wanted}"))
                }));
            }
        }
        found
    }
}

fn second_marker(marker: &Element, earlier: &[Element]) -> Option<Diagnostic> {
    let name = marker.name.as_str();
    let first = earlier.iter().find(|other| other.is(name)).filter(|_| vocabulary::is_single(name))?;
    let second = Diagnostic::new(Code::BadValue, marker.name.span, format!("a tile can have only one `<{name}>`"));
    Some(second.label(first.name.span, "the first").help("remove one of the two"))
}

fn feature(element: &Element) -> Result<Feature, Diagnostic> {
    let (name, is_field) = (element.name.as_str(), element.is("field"));
    let all = match is_field {
        true => Location::Halves(SQUARE.half_sides().map(|half| half.0).collect()),
        false => Location::Sides(SQUARE.sides().map(|side| side.0).collect()),
    };
    let advice =
        || format!("write any of {}, with spaces between; or `I` if it touches no side", all.words().join(" "));
    let mut named = Vec::new();
    for word in &element.words {
        named.push(match Location::named(word) {
            Some(Location::Inner(_)) if element.words.len() > 1 => {
                return Err(Diagnostic::new(Code::BadValue, word.span, format!("`{}` must stand alone", word.value))
                    .help(format!("it names a {name} that touches no side: remove it, or the other names")));
            }
            Some(location) if all.contains(location) || location.rim().is_empty() => Spanned::new(location, word.span),
            other => return Err(unknown_location(name, word, other).unwrap_or_else(|bare| bare.help(advice()))),
        });
    }
    let rim = named.iter().flat_map(|location| location.rim().iter()).collect();
    let location = match named.first().map(|first| first.value) {
        Some(Location::Sides(_)) => Location::Sides(rim),
        Some(Location::Halves(_)) => Location::Halves(rim),
        Some(inner) => inner,
        None => {
            let message = format!("this `<{name}>` does not say where it is");
            return Err(Diagnostic::new(Code::BadValue, element.name.span, message).help(advice()));
        }
    };
    Ok(Feature { element: element.clone(), location, named })
}

/// The diagnostic is in `Err` if it has no advice of its own. `other` is what the word would mean elsewhere.
fn unknown_location(element: &str, word: &Text, other: Option<Location>) -> Result<Diagnostic, Diagnostic> {
    let message = match other {
        Some(Location::Sides(_)) => format!("a field is made of half-sides, and `{}` is not one", word.value),
        Some(_) => format!("a {element} has whole sides, and `{}` is a half-side", word.value),
        None if word.contains(char::is_whitespace) => "this holds a no-break space, which does not part names".into(),
        None => format!("there is no location `{}`", word.value.escape_debug()),
    };
    let diagnostic = Diagnostic::new(Code::UnknownName, word.span, message);
    let meant = match other {
        Some(Location::Sides(sides)) => {
            Location::Halves(sides.iter().flat_map(|side| Side(side).halves()).map(|half| half.0).collect()).words()
        }
        Some(halves) => Location::Sides(halves.rim().iter().map(|half| half / 2).collect()).words(),
        None => word.split(|letter: char| !letter.is_ascii_alphabetic()).map(str::to_uppercase).collect(),
    };
    let meant: Vec<String> = meant.into_iter().filter(|part| !part.is_empty()).collect();
    if meant.is_empty() || meant.iter().any(|part| Location::named(part).is_none()) {
        return Err(diagnostic);
    }
    Ok(diagnostic.help(format!("write `{}`", meant.join(" "))).replace_with(meant.join(" ")))
}

/// Half-sides are left to a check of their own, which can say where one belongs.
fn shared_location(features: &[Feature]) -> Option<Diagnostic> {
    let all = features.iter().flat_map(|feature| feature.named.iter().map(move |named| (&feature.element, named)));
    let all = all.filter(|(_, named)| !matches!(named.value, Location::Halves(_)));
    // Of any more than there are names, two must clash.
    let all: Vec<_> = all.take(Set::CAPACITY).collect();
    all.iter().enumerate().find_map(|(index, &(element, named))| {
        let (_, first) = all[..index].iter().find(|(other, earlier)| match named.value {
            Location::Inner(_) => other.is(&element.name) && earlier.value == named.value,
            _ => !earlier.rim().shared(named.rim()).is_empty(),
        })?;
        let diagnostic = match named.value {
            Location::Inner(inner) => {
                let message = format!("two `<{}>` elements are called `{}`", element.name.value, INNER_NAMES[inner]);
                Diagnostic::new(Code::DuplicateId, named.span, message)
                    .help(format!("give each its own name: {}", words::choices(INNER_NAMES)))
            }
            _ => {
                let side = Location::Sides(first.rim().shared(named.rim())).first_word();
                Diagnostic::new(Code::SharedSide, named.span, format!("side {side} is named twice"))
                    .help("a side has one city, road or river; each arm of a junction names only its own side")
            }
        };
        Some(diagnostic.label(first.span, "first named here"))
    })
}

fn cities_of(field: &Element, segments: &[Feature], text: &str, found: &mut Vec<Diagnostic>) -> Set {
    let Some(list) = field.get("city") else { return Set::default() };
    let names = xml::words(list, text);
    let mut cities = Set::default();
    for name in &names {
        let at = |segment: &Feature| Location::named(name).is_some_and(|named| segment.location.contains(named));
        match segments.iter().position(|segment| segment.is_city() && at(segment)) {
            Some(city) if cities.contains(city) => {}
            Some(city) => {
                cities.insert(city);
                found.extend(late_city(name, field, &segments[city]));
            }
            None => {
                found.push(unknown_city(list, name, segments.iter().find(|segment| at(segment)), segments));
                break;
            }
        }
    }
    cities
}

fn late_city(name: &Text, field: &Element, city: &Feature) -> Option<Diagnostic> {
    (city.element.span.start > field.span.start).then(|| {
        Diagnostic::new(
            Code::LateCity,
            name.span,
            format!("{} is written after the field that names it", city.phrase()),
        )
        .label(city.element.span, "comes too late")
        .help("move the `<city>` above the `<field>`: the game reads them in order")
    })
}

fn unknown_city(list: &Text, name: &Text, other: Option<&Feature>, segments: &[Feature]) -> Diagnostic {
    let mut diagnostic = Diagnostic::new(Code::UnknownName, name.span, format!("no city is at `{}`", name.value));
    if let Some(other) = other {
        diagnostic = diagnostic.label(other.element.span, format!("this is a {}", other.element.name.value));
    }
    let cities = segments.iter().filter(|segment| segment.is_city());
    match &cities.map(|city| city.location.first_word()).collect::<Vec<_>>()[..] {
        [] => diagnostic.help("this tile has no city: remove `city`"),
        [only] => diagnostic
            .help(format!("write city=\"{only}\", which is the only city on this tile"))
            .edits([crate::diag::Edit { span: list.span, text: quoted(only) }]),
        several => diagnostic.help(format!("name each city by one of its sides: {}", words::choices(several))),
    }
}
