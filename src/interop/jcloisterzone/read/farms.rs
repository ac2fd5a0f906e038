//! Whether any drawing of a tile gives its fields, and what to say if none does or only an odd one.

use super::super::infer::{self, Failure, Goal, Inferred};
use super::super::location::{INNER_NAMES, Location};
use super::super::xml::Element;
use super::{Definition, Field};
use crate::diag::{Code, Diagnostic, Edit, Span};
use crate::model::{Farm, Set};
use crate::text::words::{self, counted};

pub(super) fn check(definition: &Definition, found: &mut Vec<Diagnostic>) -> Option<Inferred> {
    let odd = match infer::drawing(definition, Goal::Farms) {
        Ok(plain) if plain.oddities.is_empty() => return Some(plain),
        other => other,
    };
    let near = infer::plain_drawing(definition, Goal::HalfSides);
    let differences = near.map(|near| city_differences(definition, &near.farms)).unwrap_or_default();
    match odd {
        // Where the labels and a plain drawing agree against a list of cities, the list is wrong.
        Ok(odd) if odd.heeds_labels || differences.is_empty() => {
            found.push(far_fetched(definition, &odd, differences.into_iter().next()));
            return Some(odd);
        }
        _ if !differences.is_empty() => found.extend(differences),
        Err(Failure::TooComplex) => found.push(
            Diagnostic::new(
                Code::TooComplex,
                definition.id.span,
                "the search for a drawing of this tile takes too long",
            )
            .help("compare its fields with its picture, or put less on it"),
        ),
        _ => found.push(impossible_fields(definition)),
    }
    None
}

/// `likelier` is the mistake that the tile has if its picture is plain.
fn far_fetched(definition: &Definition, odd: &Inferred, likelier: Option<Diagnostic>) -> Diagnostic {
    let oddities = words::and(&odd.oddities);
    let advice = "compare the fields with the tile's picture";
    let Some(likelier) = likelier else {
        let message = format!("these fields are right only if {oddities}");
        let warning = Diagnostic::new(Code::FarFetchedFarms, definition.id.span, message).help(advice);
        return match infer::drawing(definition, Goal::Anything) {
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

fn field_element(definition: &Definition, farm: Farm, inner: usize) -> Element {
    let location =
        if farm.is_inner() { Location::Inner(inner % INNER_NAMES.len()) } else { Location::Halves(farm.sides) };
    let field = Element::new("field").holding(location.words());
    if farm.cities.is_empty() { field } else { field.with("city", definition.city_list(farm.cities)) }
}

fn plainest(definition: &Definition, farms: &[Farm]) -> String {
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

/// How the fields differ from `farms`, which have the same half-sides.
fn city_differences(definition: &Definition, farms: &[Farm]) -> Vec<Diagnostic> {
    let mut unclaimed = farms.to_vec();
    let mut claim = |fits: &dyn Fn(&Farm) -> bool| unclaimed.iter().position(fits).map(|at| unclaimed.remove(at));
    let strays: Vec<&Field> =
        definition.fields.iter().filter(|field| claim(&|farm| *farm == field.farm()).is_none()).collect();
    let difference = |field: &Field| match claim(&|farm| farm.sides == field.farm().sides) {
        Some(farm) => wrong_cities(definition, field, farm.cities),
        None => Diagnostic::new(Code::FarmCount, field.feature.element.span, "nothing encloses this inner field")
            .help("remove it, or name in `city` the cities that lie around it"),
    };
    let mut found: Vec<Diagnostic> = strays.into_iter().map(difference).collect();
    let taken = |inner: &usize| definition.fields.iter().any(|field| field.feature.location == Location::Inner(*inner));
    found.extend(unclaimed.into_iter().zip((0..).filter(|inner| !taken(inner))).map(|(farm, inner)| {
        Diagnostic::new(Code::FarmCount, definition.id.span, "the cities enclose a field that is not listed")
            .help(format!("add {}", field_element(definition, farm, inner)))
    }));
    found
}

fn wrong_cities(definition: &Definition, field: &Field, right: Set) -> Diagnostic {
    let element = &field.feature.element;
    let (forgotten, extra) = (right.without(field.cities), field.cities.without(right));
    let phrases = |cities: Set| words::and(cities.iter().map(|city| definition.segments[city].phrase()));
    let message = match forgotten.is_empty() {
        true => format!("this field cannot reach {}", phrases(extra)),
        false => format!("this field lies along {}, and does not list it", phrases(forgotten)),
    };
    let written = element.attributes.iter().find(|attribute| attribute.name.value == "city");
    let span = written.map_or(element.name.span, |attribute| attribute.value.span);
    let labels = forgotten.iter().map(|city| (city, "borders the field"));
    let diagnostic = (labels.chain(extra.iter().map(|city| (city, "does not border the field"))))
        .fold(Diagnostic::new(Code::FarmCityMismatch, span, message), |diagnostic, (city, label)| {
            diagnostic.label(definition.segments[city].element.span, label)
        });
    let attribute = format!("city=\"{}\"", definition.city_list(right));
    let whole = written.map(|written| Span { start: written.name.span.start, ..span });
    match whole {
        Some(span) if right.is_empty() => diagnostic.help("remove `city`").edits([Edit { span, text: String::new() }]),
        _ => {
            diagnostic.help(format!("write {attribute}: farmers score only the cities that their field lists")).edits([
                match whole {
                    Some(span) => Edit { span, text: attribute },
                    None => Edit { span: Span { start: span.end, ..span }, text: format!(" {attribute}") },
                },
            ])
        }
    }
}

fn impossible_fields(definition: &Definition) -> Diagnostic {
    let fields = || definition.fields.iter().enumerate();
    let crossing = fields().find_map(|(index, field)| {
        let crosses = |(_, other): &(usize, &Field)| infer::interleave(field.farm().sides, other.farm().sides);
        Some([field, fields().take(index).find(crosses)?.1].map(|field| field.feature.element.span))
    });
    let diagnostic = match crossing {
        Some([span, other]) => Diagnostic::new(Code::FarmMismatch, span, "these two fields would have to cross")
            .label(other, "has half-sides on both hands of the other")
            .help("going clockwise, L comes before R: SL is the east half of S, and WL the south half of W"),
        None => Diagnostic::new(Code::FarmMismatch, definition.id.span, "no drawing of this tile gives these fields"),
    };
    match infer::drawing(definition, Goal::Anything) {
        Ok(plain) => diagnostic.help(plainest(definition, &plain.farms)),
        Err(_) => diagnostic.help("compare its roads, rivers and cities with its picture"),
    }
}
