//! Whether any drawing of a tile gives its fields, and what to say if none does or only an odd one.

use super::super::definition::{Field, TileDefinition};
use super::super::infer::{self, Impasse, Inferred, Requirement};
use super::super::location::{INNER_NAMES, TileLocation, interleave};
use crate::diag::{Code, Diagnostic, Edit, Sink, Span};
use crate::interop::xml::Element;
use crate::model::{Farm, Set};
use crate::text::words::{self, counted};

pub(super) fn check(definition: &TileDefinition, sink: &mut Sink) -> Option<Inferred> {
    let odd = match infer::drawing(definition, Requirement::Farms) {
        Ok(plain) if plain.oddities.is_empty() => return Some(plain),
        other => other,
    };
    let near = infer::plain_drawing(definition, Requirement::HalfSides);
    let differences = near.as_ref().map(|near| city_differences(definition, &near.farms)).unwrap_or_default();
    match odd {
        // Where the labels and a plain drawing agree against a list of cities, the list is wrong.
        Ok(odd) if odd.heeds_labels || differences.is_empty() => {
            sink.push(far_fetched(definition, &odd, differences.into_iter().next()));
            return Some(odd);
        }
        _ if !differences.is_empty() => {
            let omissions = near.and_then(|near| sufficient_omissions(definition, &near.farms));
            sink.extend(omissions.unwrap_or(differences));
        }
        Err(Impasse::TooComplex) => {
            let message = "the search for a drawing of this tile takes too long";
            let help = "compare its fields with its picture, or put less on it";
            sink.push(Diagnostic::new(Code::TooComplex, definition.id.span, message).help(help));
        }
        _ => sink.push(impossible_fields(definition)),
    }
    None
}

/// `likelier` is the mistake that the tile has if its picture is plain.
fn far_fetched(definition: &TileDefinition, odd: &Inferred, likelier: Option<Diagnostic>) -> Diagnostic {
    let oddities = words::and(&odd.oddities);
    let advice = "compare the fields with the tile's picture";
    let Some(likelier) = likelier else {
        let message = format!("these fields are right only if {oddities}");
        let warning = Diagnostic::new(Code::FarFetchedFarms, definition.id.span, message).help(advice);
        return match infer::drawing(definition, Requirement::Anything) {
            Ok(plain) => warning.help(format!("if it shows no such thing, {}", plainest(definition, &plain.farms))),
            Err(_) => warning,
        };
    };
    let message = format!("unless {oddities}, {}", likelier.message);
    let mut warning = Diagnostic::new(Code::FarFetchedFarms, likelier.span, message).help(advice);
    warning.labels.clone_from(&likelier.labels);
    warning.help.extend(likelier.help.iter().map(|help| format!("if it shows no such thing, {help}")));
    warning
}

fn field_element(definition: &TileDefinition, farm: Farm, inner: usize) -> Element {
    let location = if farm.is_inner() {
        TileLocation::Inner(inner % INNER_NAMES.len())
    } else {
        TileLocation::HalfSides(farm.sides)
    };
    let field = Element::new("field").holding(location.words());
    if farm.cities.is_empty() { field } else { field.with("city", definition.city_list(farm.cities)) }
}

fn plainest(definition: &TileDefinition, farms: &[Farm]) -> String {
    let outer = farms.iter().filter(|farm| !farm.is_inner()).count();
    let line = |(index, &farm): (usize, &Farm)| {
        format!("\n  {}", field_element(definition, farm, index.saturating_sub(outer)))
    };
    let lines: String = farms.iter().enumerate().map(line).collect();
    match farms.len() {
        0 => "the plainest drawing has no field".into(),
        count => format!("the plainest drawing has {}:{lines}", counted(count, "field")),
    }
}

/// The fields that are none of `farms`, each by its index and with the farm that has its half-sides. Then the farms
/// that no field stands for.
fn strays(definition: &TileDefinition, farms: &[Farm]) -> (Vec<(usize, Option<Farm>)>, Vec<Farm>) {
    let mut unclaimed = farms.to_vec();
    let mut claim = |fits: &dyn Fn(&Farm) -> bool| unclaimed.iter().position(fits).map(|at| unclaimed.remove(at));
    let stated = |index: usize| definition.fields[index].farm();
    let strays: Vec<usize> =
        (0..definition.fields.len()).filter(|&index| claim(&|farm| *farm == stated(index)).is_none()).collect();
    let paired = strays.into_iter().map(|index| (index, claim(&|farm| farm.sides == stated(index).sides))).collect();
    (paired, unclaimed)
}

/// The fields that leave out cities of `farms`, if the tile has a drawing once those are added. A city is far more
/// often forgotten than invented, so the other fields are then taken at their word, even if that drawing is odd.
fn sufficient_omissions(definition: &TileDefinition, farms: &[Farm]) -> Option<Vec<Diagnostic>> {
    let (mut mended, mut found) = (definition.clone(), Vec::new());
    for (index, farm) in strays(definition, farms).0 {
        let field = &definition.fields[index];
        if let Some(farm) = farm.filter(|farm| field.cities.without(farm.cities).is_empty()) {
            mended.fields[index].cities = farm.cities;
            found.push(wrong_cities(definition, field, farm.cities));
        }
    }
    (!found.is_empty() && infer::drawing(&mended, Requirement::Farms).is_ok()).then_some(found)
}

/// How the fields differ from `farms`, which have the same half-sides.
fn city_differences(definition: &TileDefinition, farms: &[Farm]) -> Vec<Diagnostic> {
    let (strays, unclaimed) = strays(definition, farms);
    let difference = |(index, farm): (usize, Option<Farm>)| {
        let field = &definition.fields[index];
        match farm {
            Some(farm) => wrong_cities(definition, field, farm.cities),
            None => Diagnostic::new(Code::FarmCount, field.feature.element.span, "nothing encloses this inner field")
                .help("remove it, or name in `city` the cities that lie around it"),
        }
    };
    let mut found: Vec<Diagnostic> = strays.into_iter().map(difference).collect();
    let taken =
        |inner: &usize| definition.fields.iter().any(|field| field.feature.location == TileLocation::Inner(*inner));
    for (farm, inner) in unclaimed.into_iter().zip((0..).filter(|inner| !taken(inner))) {
        let message = "the cities enclose a field that is not listed";
        let help = format!("add {}", field_element(definition, farm, inner));
        found.push(Diagnostic::new(Code::FarmCount, definition.id.span, message).help(help));
    }
    found
}

fn wrong_cities(definition: &TileDefinition, field: &Field, right: Set) -> Diagnostic {
    let element = &field.feature.element;
    let (forgotten, extra) = (right.without(field.cities), field.cities.without(right));
    let phrases = |cities: Set| words::and(cities.iter().map(|city| definition.segments[city].phrase()));
    let message = if forgotten.is_empty() {
        format!("this field cannot reach {}", phrases(extra))
    } else {
        format!("this field lies along {}, and does not list it", phrases(forgotten))
    };
    let written = element.attributes.iter().find(|(name, _)| name.value == "city");
    let span = written.map_or(element.name.span, |(_, value)| value.span);
    let mut diagnostic = Diagnostic::new(Code::FarmCityMismatch, span, message);
    for (cities, label) in [(forgotten, "borders the field"), (extra, "does not border the field")] {
        for city in cities.iter() {
            diagnostic = diagnostic.label(definition.segments[city].element.span, label);
        }
    }
    let attribute = format!("city=\"{}\"", definition.city_list(right));
    let advice = format!("write {attribute}: farmers score only the cities that their field lists");
    let (help, start, text) = match written {
        Some((name, _)) if right.is_empty() => ("remove `city`".into(), name.span.start, String::new()),
        Some((name, _)) => (advice, name.span.start, attribute),
        None => (advice, span.end, format!(" {attribute}")),
    };
    diagnostic.help(help).edits([Edit { span: Span { start, ..span }, text }])
}

fn impossible_fields(definition: &TileDefinition) -> Diagnostic {
    let fields = || definition.fields.iter().enumerate();
    let crossing = fields().find_map(|(index, field)| {
        let crosses = |(_, other): &(usize, &Field)| interleave(field.farm().sides, other.farm().sides);
        Some([field, fields().take(index).find(crosses)?.1].map(|field| field.feature.element.span))
    });
    let diagnostic = match crossing {
        Some([span, other]) => Diagnostic::new(Code::FarmMismatch, span, "these two fields would have to cross")
            .label(other, "has half-sides on both hands of the other")
            .help("going clockwise, L comes before R: SL is the east half of S, and WL the south half of W"),
        None => Diagnostic::new(Code::FarmMismatch, definition.id.span, "no drawing of this tile gives these fields"),
    };
    match infer::drawing(definition, Requirement::Anything) {
        Ok(plain) => diagnostic.help(plainest(definition, &plain.farms)),
        Err(_) => diagnostic.help("compare its roads, rivers and cities with its picture"),
    }
}
