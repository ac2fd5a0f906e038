//! The page that a pack is published with.

use std::collections::BTreeMap;

use super::{Article, Block, Captioned, DataTable, Image, TableCell, prose, rules, score, scoring};
use crate::boards::PlayedBoard;
use crate::design::{CheckedPack, Design};
use crate::game::Rulebook;
use crate::model::{Bearer, Kind, Kinds, Level, Place, SiteForm, Terrain, Tile};
use crate::text::words::{self, capitalised, counted};

/// `pictures` has one picture for each design, and each example comes with its diagram.
pub(crate) fn pack_article<'a>(
    pack: &CheckedPack,
    book: &Rulebook,
    pictures: Vec<Image>,
    examples: impl Iterator<Item = (&'a PlayedBoard, Image)>,
) -> Article {
    let designs: Vec<(&Design, Image)> = pack.designs.iter().zip(pictures).collect();
    let sections = [
        ("Tiles", distribution(pack, &designs).into_iter().chain(list(prose::deck(pack))).collect()),
        ("New on the tiles", novelties(pack, &designs)),
        ("Clarifications", clarifications(&designs)),
        ("Scoring", scoring::scoring(pack, book)),
        ("Rules", rules::play(&pack.rules)),
        ("Played by hand", rules::by_hand(&pack.rules)),
        ("Examples", examples.flat_map(|(board, diagram)| example(board, diagram)).collect()),
        ("Credits", credits(pack)),
    ];
    let mut blocks = paragraphs(pack.about.description.as_deref());
    if !pack.required.is_empty() {
        let required = words::and(pack.required.iter().map(|required| &required.about.name));
        blocks.push(Block::Paragraph(format!("Played with: {required}.")));
    }
    for (heading, section) in sections.into_iter().filter(|(_, section)| !section.is_empty()) {
        blocks.push(Block::Heading(heading.into()));
        blocks.extend(section);
    }
    Article { title: pack.about.name.clone(), blocks }
}

/// An empty line begins a new paragraph.
fn paragraphs(text: Option<&str>) -> Vec<Block> {
    let lines: Vec<&str> = text.unwrap_or_default().lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| Block::Paragraph(lines.join(" "))).collect()
}

fn title(tile: &Tile) -> String {
    tile.name.clone().unwrap_or_else(|| readable(&tile.id))
}

fn readable(id: &str) -> String {
    capitalised(&id.replace(['-', '_'], " "))
}

fn distribution(pack: &CheckedPack, designs: &[(&Design, Image)]) -> Vec<Block> {
    if designs.is_empty() {
        return Vec::new();
    }
    let card = |(Design { tile, .. }, image): &(&Design, Image)| {
        let start = if tile.start.is_some() { " (one starts the game)" } else { "" };
        Captioned { image: image.clone(), caption: format!("{} × {}{start}", tile.count, title(tile)) }
    };
    let total = format!("{} in {}.", counted(pack.total() as usize, "tile"), counted(designs.len(), "design"));
    vec![Block::Paragraph(total), Block::Gallery(designs.iter().map(card).collect())]
}

/// The terrains, sites and marks that the pack brings, each with the first tile that has it.
fn novelties(pack: &CheckedPack, designs: &[(&Design, Image)]) -> Vec<Block> {
    let row = |name: &str, what: String, has: &dyn Fn(&Tile) -> bool| {
        let mut bearers = designs.iter().filter(|(design, _)| has(&design.tile)).peekable();
        let picture = TableCell::Picture(bearers.peek()?.1.clone());
        let copies = counted(bearers.map(|(design, _)| design.tile.count as usize).sum(), "tile");
        Some(vec![picture, TableCell::Titled(readable(name), vec![format!("{what}. It is on {copies}.")])])
    };
    let terrains = own_kinds(pack, |kinds| &kinds.terrains).filter_map(|kind| {
        let what = if kind.is_area() { "covers sides as a city does" } else { "runs through the middles of sides" };
        let has = |tile: &Tile| tile.segments.iter().any(|segment| segment.terrain == *kind);
        let meets =
            |other: &&Terrain| kind.traits.meets.contains(&other.name) || other.traits.meets.contains(&kind.name);
        let others = words::or(pack.kinds.terrains.values().filter(meets));
        let matches =
            if others.is_empty() { "only itself".into() } else { format!("itself, or ends against {others}") };
        row(&kind.name, format!("A terrain that {what}, and matches {matches}"), &has)
    });
    let sites = own_kinds(pack, |kinds| &kinds.sites)
        .filter_map(|kind| row(&kind.name, "A site".into(), &|tile| tile.sites.iter().any(|site| site.kind == *kind)));
    let marks = own_kinds(pack, |kinds| &kinds.marks).filter_map(|kind| {
        let what = format!("A mark on {}", words::a(&words::or(kind.traits.on.iter().map(Bearer::name))));
        row(&kind.name, what, &|tile| tile.all_marks().any(|mark| mark.value == *kind))
    });
    unless_empty(DataTable::new(&["Tile", "What is new"], terrains.chain(sites).chain(marks)))
}

/// Those that neither the program nor a required pack has.
fn own_kinds<'a, T: 'a>(
    pack: &'a CheckedPack,
    list: fn(&Kinds) -> &BTreeMap<String, Kind<T>>,
) -> impl Iterator<Item = &'a Kind<T>> {
    let is_inherited = move |name| pack.required.iter().any(|required| list(&required.kinds).contains_key(name));
    list(&pack.kinds).values().filter(move |kind| kind.declared.is_some() && !is_inherited(&kind.name))
}

fn unless_empty(table: DataTable) -> Vec<Block> {
    if table.rows.is_empty() { Vec::new() } else { vec![Block::Table(table)] }
}

/// Whether a player who knows the base game could misread a tile.
fn is_unusual(Design { tile, topology }: &Design) -> bool {
    let is_odd_segment = tile.segments.iter().any(|segment| {
        segment.level != Level::Ground
            || !segment.claimable
            || !segment.bridges.is_empty()
            || (segment.terrain.is_line() && segment.ends.len() > 2)
    });
    let is_odd_site = tile.sites.iter().enumerate().any(|(index, site)| {
        let ending = tile.segments.iter().filter(|segment| segment.sites().any(|end| end == index));
        let is_crossroads =
            site.kind.traits.form == SiteForm::Junction && ending.clone().all(|road| road.terrain.name == "road");
        (ending.count() > 1 && !is_crossroads) || matches!(site.place.map(|place| place.value), Some(Place::City(_)))
    });
    let has_inner_farm = topology.farms.iter().any(|farm| farm.is_inner());
    let is_split = |side| tile.is_mixed(side) && tile.edge(side).plain().is_some();
    let is_odd_segment = is_odd_segment || !tile.entered_areas().is_empty() || tile.shape.sides().any(is_split);
    tile.note.is_some()
        || tile.is_abbey()
        || !tile.separators.is_empty()
        || is_odd_segment
        || is_odd_site
        || has_inner_farm
}

fn clarifications(designs: &[(&Design, Image)]) -> Vec<Block> {
    let row = |(design, image): &(&Design, Image)| {
        let sentences = design.tile.note.iter().cloned().chain([prose::clarifications(design).join(" ")]);
        vec![TableCell::Picture(image.clone()), TableCell::Titled(title(&design.tile), sentences.collect())]
    };
    unless_empty(DataTable::new(
        &["Tile", "How to read it"],
        designs.iter().filter(|(design, _)| is_unusual(design)).map(row),
    ))
}

fn example(board: &PlayedBoard, diagram: Image) -> Vec<Block> {
    let mut blocks = vec![Block::Subheading(capitalised(&board.name))];
    blocks.extend(paragraphs(board.description.as_deref()));
    blocks.push(Block::Picture(diagram));
    blocks.extend(list(score::story(board)));
    blocks
}

fn credits(pack: &CheckedPack) -> Vec<Block> {
    let about = &pack.about;
    let mut lines = Vec::new();
    let authors = words::and(&about.authors);
    if !authors.is_empty() {
        lines.push(format!("By {authors}"));
    }
    if let Some(version) = &about.version {
        lines.push(format!("Version {version}"));
    }
    if let Some(license) = &about.license {
        lines.push(format!("Licence: {license}"));
    }
    list(lines)
}

fn list(items: Vec<String>) -> Vec<Block> {
    if items.is_empty() { Vec::new() } else { vec![Block::List(items)] }
}
