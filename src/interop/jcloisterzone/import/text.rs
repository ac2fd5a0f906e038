//! Dressed tiles, and the kinds that they need, as TOML.

use super::super::xml::{Attribute, Element};
use super::dress::{Dressed, Kept, Needs, Written};
use crate::diag::Spanned;
use crate::model::{Level, Mark, Place, Segment, Separator, Tile};
use crate::text::{quoted, quoted_list, toml_key};

/// A list with an entry on each line, unless it has only one.
fn list(key: &str, entries: Vec<String>) -> Option<String> {
    match &entries[..] {
        [] => None,
        [only] => Some(format!("{key} = [{only}]")),
        _ => Some(format!("{key} = [\n  {},\n]", entries.join(",\n  "))),
    }
}

fn table(entries: impl IntoIterator<Item = Option<String>>) -> String {
    format!("{{ {} }}", entries.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn text(key: &str, value: &str) -> Option<String> {
    Some(format!("{} = {}", toml_key(key), quoted(value)))
}

pub(super) fn texts(key: &str, values: Vec<String>) -> Option<String> {
    (!values.is_empty()).then(|| format!("{key} = {}", quoted_list(values)))
}

fn attributes(key: &str, attributes: &[Attribute]) -> Option<String> {
    let entries = attributes.iter().map(|attribute| text(&attribute.name, &attribute.value));
    (!attributes.is_empty()).then(|| format!("{key} = {}", table(entries)))
}

fn marks(marks: &[Spanned<Mark>]) -> Option<String> {
    texts("marks", marks.iter().map(|mark| mark.name.clone()).collect())
}

fn place(tile: &Tile, place: Option<Spanned<Place>>) -> Option<String> {
    match place?.value {
        Place::Farm(name) => text("in", &tile.farm_name(name)),
        Place::City(city) => text("in", &tile.stretch_name(city)),
    }
}

fn segment(tile: &Tile, segment: &Segment) -> String {
    let joins = segment.ends.iter().map(|end| tile.anchor_name(end.value.into()));
    table([
        text("kind", &segment.terrain.name),
        segment.id.as_ref().and_then(|id| text("id", id)),
        Some(format!("joins = {}", quoted_list(joins))),
        marks(&segment.marks),
        texts("bridges", segment.bridges.iter().map(|lower| tile.stretch_name(lower.value)).collect()),
        (segment.level != Level::Ground).then(|| format!("{} = true", segment.level.name())),
        (!segment.claimable).then(|| "claimable = false".into()),
        place(tile, segment.place),
    ])
}

/// `None` for a site that its name in a `joins` says all about.
fn site(tile: &Tile, index: usize) -> Option<String> {
    let site = &tile.sites[index];
    let is_joined = tile.segments.iter().any(|segment| segment.sites().any(|end| end == index));
    (!is_joined || !site.marks.is_empty())
        .then(|| table([text("id", &tile.site_name(index)), marks(&site.marks), place(tile, site.place)]))
}

fn separator(tile: &Tile, separator: &Separator) -> String {
    let joins = separator.joins.iter().map(|anchor| tile.anchor_name(anchor.value)).collect();
    table([text("kind", separator.kind.name()), texts("joins", joins), place(tile, separator.place)])
}

fn element(key: &str, element: &Element) -> String {
    let words = Some(element.text()).filter(|words| !words.is_empty());
    table([
        text(key, &element.name),
        words.and_then(|words| text("text", &words)),
        attributes("attributes", &element.attributes),
    ])
}

fn extras(kept: &Kept) -> impl Iterator<Item = String> {
    let groups = |key, groups: &[Vec<String>]| list(key, groups.iter().map(quoted_list).collect());
    let features = kept.features.iter().map(|(name, own)| attributes(&format!("features.{}", quoted(name)), own));
    let rest = [
        list("elements", kept.elements.iter().map(|kept| element("name", kept)).collect()),
        groups("linked", &kept.linked),
        groups("unlinked", &kept.unlinked),
    ];
    let lines =
        [text("id", &kept.id), attributes("attributes", &kept.attributes)].into_iter().chain(features).chain(rest);
    lines.flatten().map(|line| format!("jcloisterzone.{line}"))
}

pub(super) fn tile(Dressed { tile, farms, kept, .. }: &Dressed, allow: Option<String>) -> String {
    let tile_marks = tile.marks.iter().map(|entry| match entry.farm {
        Some(farm) => table([text("id", &entry.mark.name), text("in", &tile.farm_name(farm.value))]),
        None => quoted(&entry.mark.name),
    });
    // Where something had to be added to get the farms, their number alone would not hold it to account.
    let is_plain = tile.separators.is_empty() && tile.segments.iter().all(|segment| segment.level == Level::Ground);
    let listed = list("farms", farms.iter().map(|&farm| tile.farm_entry(farm)).collect()).filter(|_| !is_plain);
    let lines = [
        Some("[[tile]]".into()),
        text("id", &tile.id),
        (tile.count != 1).then(|| format!("count = {}", tile.count)),
        text("edges", &tile.edge_letters()),
        list("segments", tile.segments.iter().map(|entry| segment(tile, entry)).collect()),
        list("sites", (0..tile.sites.len()).filter_map(|index| site(tile, index)).collect()),
        list("separators", tile.separators.iter().map(|entry| separator(tile, entry)).collect()),
        (!tile.marks.is_empty()).then(|| format!("marks = [{}]", tile_marks.collect::<Vec<_>>().join(", "))),
        listed.or_else(|| Some(format!("farms = {}", farms.len()))),
        allow,
    ];
    lines.into_iter().flatten().chain(extras(kept)).collect::<Vec<_>>().join("\n")
}

/// The paragraphs that declare the new kinds, and say what they are in the game.
pub(super) fn declarations(needs: &Needs, switches: &[String]) -> Vec<String> {
    let paragraph =
        |heading: &str, lines: Vec<String>| (!lines.is_empty()).then(|| format!("{heading}\n{}", lines.join("\n")));
    let declared = needs.marks.iter().map(|(name, mark)| {
        let look = (name == "besieged").then(|| text("look", "siege-camp")).flatten();
        format!("{name} = {}", table([text("on", &mark.on), look]))
    });
    let mapped = needs.marks.iter().map(|(name, mark)| {
        let counterpart = match &mark.written {
            Written::Attribute(attribute) => table([attributes("attributes", std::slice::from_ref(attribute))]),
            Written::Tally(attribute) => table([text("tally", attribute)]),
            Written::Element(marker) => element("element", marker),
        };
        format!("{name} = {counterpart}")
    });
    let sites = needs.sites.keys().map(|name| format!("{name} = {}", table([text("like", "house")])));
    let mapped_sites = needs.sites.iter().map(|(name, site)| format!("{name} = {}", element("element", site)));
    let paragraphs = [
        paragraph("# A mark shows its initials until you give it an `icon`.\n[marks]", declared.collect()),
        paragraph("[sites]", sites.collect()),
        paragraph("[jcloisterzone]", Vec::from_iter(texts("switches", switches.to_vec()))),
        paragraph("# What each mark is in the game.\n[jcloisterzone.marks]", mapped.collect()),
        paragraph("[jcloisterzone.sites]", mapped_sites.collect()),
    ];
    paragraphs.into_iter().flatten().collect()
}
