//! The names in a rule, looked up among a pack's kinds.

use super::kinds::{find, other_sort};
use super::mistakes::{bad_value, unknown};
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::model::{Bearer, Feature, Kinds, Mark, Rate, Shape, Subject, TileChoice, Unit, Unordered};
use crate::syntax::{NameList, PackFile, WrittenRates};
use crate::text::{fold, inline_table, words};

pub(super) const MAX_POINTS: i32 = 1000;
pub(super) const MAX_TIMES: u32 = 100;

/// A name as a rule writes it.
pub(super) type Term<'a> = Spanned<&'a str>;

pub(super) fn listed(names: &Option<NameList>) -> Vec<Term<'_>> {
    names.iter().flat_map(NameList::list).collect()
}

/// `key` is what the list is written under.
pub(super) fn at_least_one<'a>(names: &'a NameList, key: &str) -> Result<Vec<Term<'a>>, Diagnostic> {
    let list = names.list();
    if list.is_empty() {
        return Err(bad_value(names.span, format!("`{key}` is empty"), "name at least one"));
    }
    Ok(list)
}

pub(super) fn feature(kinds: &Kinds, name: Term<'_>) -> Result<Feature, Diagnostic> {
    let folded = fold(&name);
    // `abbey` is both a site and a terrain, and the terrain has no segments.
    match (kinds.sites.get(&*folded), kinds.terrains.get(&*folded)) {
        (Some(site), _) => Ok(Feature::Site(site.clone())),
        (_, Some(terrain)) if terrain.has_segments() => Ok(Feature::Segment(terrain.clone())),
        (_, Some(_)) => Err(Diagnostic::new(Code::UnknownName, name.span, "`field` is a terrain, not a feature")
            .help("write \"farm\"")
            .replace_with("\"farm\"")),
        _ if folded == "farm" => Ok(Feature::Farm),
        _ => {
            if let Some(mistaken) = other_sort(kinds, name, "a feature") {
                return Err(mistaken);
            }
            let mut known = vec!["farm"];
            known.extend(kinds.segment_terrains().map(|terrain| terrain.name.as_str()));
            known.extend(kinds.sites.keys().map(String::as_str));
            Err(unknown(name, format!("there is no feature `{}`", name.trim()), &known))
        }
    }
}

fn mark_on(kinds: &Kinds, feature: &Feature, name: Term<'_>) -> Result<Mark, Diagnostic> {
    let mark = find(kinds, &kinds.marks, name, "mark")?;
    if feature.can_bear(mark) {
        return Ok(mark.clone());
    }
    let bearers = words::or(mark.traits.on.iter().map(|bearer| words::a(bearer.name())));
    let message = format!("the mark `{mark}` is never on {}", words::a(feature.name()));
    let help = if mark.traits.on.contains(&Bearer::Tile) {
        "a mark on a whole tile earns points through [[rules.bonus]]"
    } else {
        "name another mark or feature, or add this one to the mark's `on`"
    };
    Err(Diagnostic::new(Code::MisplacedMark, name.span, message).help(format!("it is for {bearers}")).help(help))
}

/// A mark that at least one of some kinds of feature can bear. No kinds stand for all.
pub(super) fn mark_on_any(kinds: &Kinds, features: &[Feature], name: Term<'_>) -> Result<Mark, Diagnostic> {
    let mark = find(kinds, &kinds.marks, name, "mark")?;
    match features.iter().find(|feature| feature.can_bear(mark)).or(features.first()) {
        Some(feature) => mark_on(kinds, feature, name),
        None if mark.traits.on.iter().any(|bearer| *bearer != Bearer::Tile) => Ok(mark.clone()),
        None => {
            Err(Diagnostic::new(Code::MisplacedMark, name.span, format!("the mark `{mark}` is never on a feature"))
                .help("it is for a whole tile: name it in `tile`, or count it with in = \"tiles\""))
        }
    }
}

/// `written` are the names of `without`.
pub(super) fn check_apart(with: &[Mark], without: &[Mark], written: &[Term<'_>]) -> Result<(), Diagnostic> {
    let Some(both) = without.iter().position(|mark| with.contains(mark)) else { return Ok(()) };
    let message = "this mark is in both `with` and `without`, so the rule never applies";
    Err(bad_value(written[both].span, message, "remove it from one of them"))
}

/// One subject for each feature named.
pub(super) fn subjects(
    kinds: &Kinds,
    features: &NameList,
    with: &Option<NameList>,
    without: &Option<NameList>,
) -> Result<Vec<Subject>, Diagnostic> {
    let (with, without) = (listed(with), listed(without));
    let mut subjects: Vec<Subject> = Vec::new();
    for name in at_least_one(features, "feature")? {
        let feature = feature(kinds, name)?;
        if subjects.iter().any(|earlier| earlier.feature == feature) {
            return Err(bad_value(name.span, format!("`{feature}` is named twice"), "remove one of the two"));
        }
        let marks = |names: &[Term<'_>]| -> Result<Unordered<Mark>, _> {
            names.iter().map(|&name| mark_on(kinds, &feature, name)).collect()
        };
        let (present, absent) = (marks(&with)?, marks(&without)?);
        check_apart(&present, &absent, &without)?;
        subjects.push(Subject { feature, with: present, without: absent });
    }
    Ok(subjects)
}

/// A mark, site or terrain that a tile can have.
pub(super) fn thing(kinds: &Kinds, name: Term<'_>) -> Result<String, Diagnostic> {
    let terrains = kinds.segment_terrains().map(|terrain| &terrain.name);
    let known: Vec<&str> = kinds.marks.keys().chain(kinds.sites.keys()).chain(terrains).map(String::as_str).collect();
    let folded = fold(&name);
    if !known.contains(&&*folded) {
        return Err(unknown(name, format!("there is no mark, site or terrain `{}`", name.trim()), &known));
    }
    Ok(folded.into_owned())
}

pub(super) fn tiles(kinds: &Kinds, with: &[Term<'_>], shape: Option<Shape>) -> Result<TileChoice, Diagnostic> {
    let with = with.iter().map(|&name| thing(kinds, name)).collect::<Result<_, _>>()?;
    Ok(TileChoice { with, shape, ..TileChoice::default() })
}

pub(super) fn points(written: Spanned<i32>) -> Result<i32, Diagnostic> {
    if written.abs() > MAX_POINTS {
        let help = format!("write a number from -{MAX_POINTS} to {MAX_POINTS}");
        return Err(bad_value(written.span, "this is too many points", help));
    }
    Ok(written.value)
}

/// The rates of a table, and `points` for the whole.
pub(super) fn rates(
    table: &WrittenRates,
    whole: Option<Spanned<i32>>,
    unit: impl Fn(Term<'_>) -> Result<Unit, Diagnostic>,
) -> Result<Vec<Spanned<Rate>>, Diagnostic> {
    let mut rates: Vec<Spanned<Rate>> = Vec::new();
    let named = table.0.iter().map(|(name, points)| (unit(name.borrowed()), *points));
    for (per, written) in whole.map(|points| (Ok(Unit::Whole), points)).into_iter().chain(named) {
        // A key is not in quotes, so the usual replacement of a value does not fit it.
        let rate = Rate { per: per.map_err(Diagnostic::with_bare_replacement)?, points: points(written)? };
        if let Some(earlier) = rates.iter().find(|earlier| earlier.per == rate.per) {
            return Err(bad_value(written.span, "this rate is given twice", "remove one of the two")
                .label(earlier.span, "first given here"));
        }
        rates.push(Spanned::new(rate, written.span));
    }
    Ok(rates)
}

fn is_neighbour(name: &str) -> bool {
    name == "neighbour" || name == "neighbor"
}

/// Warns of the marks of a file whose names mean something else in `per`.
pub(crate) fn uncountable_marks(file: &PackFile, kinds: &Kinds, diagnostics: &mut Sink) {
    for (name, _) in &file.marks.0 {
        let Some(mark) = kinds.marks.get(&*fold(name)) else { continue };
        let is_area = kinds.terrains.get(&mark.name).is_some_and(|terrain| terrain.is_area());
        let meaning = if mark.name == "space" {
            "the spaces that a feature occupies"
        } else if is_neighbour(&mark.name) {
            "the occupied spaces around a site or a tile"
        } else if is_area && Feature::Farm.can_bear(mark) {
            "the completed ones that a farm borders"
        } else {
            continue;
        };
        let message = format!("in `per`, `{mark}` counts {meaning}, and not this mark");
        diagnostics.push(Diagnostic::new(Code::UncountableMark, name.span, message).help("give the mark another name"));
    }
}

/// A key of a score's `per`.
pub(super) fn unit_of(kinds: &Kinds, feature: &Feature, name: Term<'_>) -> Result<Unit, Diagnostic> {
    let folded = fold(&name);
    let is_site = matches!(feature, Feature::Site(_));
    let supplied = || kinds.terrains.values().filter(|terrain| terrain.is_area() && *feature == Feature::Farm);
    if let Some(terrain) = supplied().find(|terrain| terrain.name == folded) {
        return Ok(Unit::Completed(Feature::Segment(terrain.clone())));
    }
    if folded == "space" {
        return Ok(Unit::Space);
    }
    if is_site && is_neighbour(&folded) {
        return Ok(Unit::Neighbour);
    }
    let mark = kinds.marks.get(&*folded);
    if is_site && thing(kinds, name).is_ok() && !mark.is_some_and(|mark| feature.can_bear(mark)) {
        let message = format!("{} has no `{}` on it to count", words::a(feature.name()), name.trim());
        let help = format!("to count those on the tiles around it, write around = {}", inline_table([(&folded, 1)]));
        return Err(Diagnostic::new(Code::UnknownName, name.span, message).help(help));
    }
    if mark.is_some() {
        return mark_on(kinds, feature, name).map(Unit::Mark);
    }
    let mut known = if is_site { vec!["space", "neighbour"] } else { vec!["space"] };
    known.extend(supplied().map(|terrain| terrain.name.as_str()));
    known.extend(kinds.marks.values().filter(|mark| feature.can_bear(mark)).map(|mark| mark.name.as_str()));
    Err(unknown(name, format!("{} has no `{}` to count", words::a(feature.name()), name.trim()), &known))
}

/// A key of an event's `per`, which at least one of its kinds of feature must have. No kinds stand for all.
pub(super) fn unit_of_any(kinds: &Kinds, features: &[Feature], name: Term<'_>) -> Result<Unit, Diagnostic> {
    match features.iter().find(|feature| unit_of(kinds, feature, name).is_ok()).or(features.first()) {
        Some(feature) => unit_of(kinds, feature, name),
        None if fold(&name) == "space" => Ok(Unit::Space),
        None => mark_on_any(kinds, &[], name).map(Unit::Mark),
    }
}

/// A key of a score's `around`.
pub(super) fn unit_around(kinds: &Kinds, feature: &Feature, name: Term<'_>) -> Result<Unit, Diagnostic> {
    if let Feature::Site(_) = feature {
        return thing(kinds, name).map(Unit::Around);
    }
    let message = format!("{} has no spaces around it", words::a(feature.name()));
    Err(bad_value(name.span, message, "`around` is for a site, such as a monastery"))
}

/// A key of a bonus's `per`.
pub(super) fn unit_on_tile(kinds: &Kinds, name: Term<'_>) -> Result<Unit, Diagnostic> {
    let folded = fold(&name);
    if is_neighbour(&folded) {
        return Ok(Unit::Neighbour);
    }
    if let Some(mark) = kinds.marks.get(&*folded) {
        return Ok(Unit::Mark(mark.clone()));
    }
    let message = format!("a bonus has no `{}` to count", name.trim());
    if let Ok(Unit::Completed(feature)) = unit_completed(kinds, name) {
        let help = format!("to reward completing one, write completes = {}", inline_table([(feature.name(), 1)]));
        return Err(Diagnostic::new(Code::UnknownName, name.span, message).help(help));
    }
    let known: Vec<&str> = kinds.marks.keys().map(String::as_str).chain(["neighbour"]).collect();
    Err(unknown(name, message, &known))
}

/// A key of a bonus's `completes`.
pub(super) fn unit_completed(kinds: &Kinds, name: Term<'_>) -> Result<Unit, Diagnostic> {
    match feature(kinds, name)? {
        Feature::Farm => Err(bad_value(name.span, "a farm is never completed", "remove it from `completes`")),
        feature => Ok(Unit::Completed(feature)),
    }
}
