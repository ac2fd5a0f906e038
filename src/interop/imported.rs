//! A pack that `import` has made, and its file.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use toml_edit::{DocumentMut, Item, Table, value};
use unicode_normalization::UnicodeNormalization;

use super::values::{even_if_empty, inline, lines, list, optional, section, spelt, text, texts};
use crate::diag::{Diagnostic, Spanned};
use crate::model::{Farm, Level, Picture, Place, Segment, Separator, Shape, Tile, TileMark};
use crate::syntax::FORMAT;
use crate::text::{file_stem, fold, printable};
use crate::world::Location;

/// A warning that more tiles than this give is allowed for the whole pack.
const MOST_EXCEPTIONS: usize = 3;
/// Ids become file names. This many letters fit in one, whatever their script.
const LONGEST_ID: usize = 48;

/// A pack that is ready to be written.
#[derive(Default)]
pub(crate) struct ImportedPack {
    pub(super) id: String,
    pub(super) name: Option<String>,
    pub(super) description: Option<String>,
    pub(super) requires: Option<&'static str>,
    /// The path of the picture for its backs.
    pub(super) back: Option<String>,
    /// What stands at the top of the file, as a comment.
    pub(super) preface: &'static str,
    /// What stands between `[pack]` and the tiles.
    pub(super) tables: Vec<(&'static str, Item)>,
    pub(super) tiles: Vec<ImportedTile>,
    /// The files that it names, by their paths in its folder.
    pub pictures: BTreeMap<String, Location>,
    /// What the designer should know about what was and was not taken.
    pub remarks: Vec<String>,
    /// What is not as it was in the source.
    pub warnings: Vec<String>,
}

pub(super) struct ImportedTile {
    pub tile: Tile,
    pub farms: Vec<Farm>,
    /// Sentences to stand above it.
    pub comments: Vec<String>,
    pub jcloisterzone: Item,
}

impl ImportedPack {
    pub fn design_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn total(&self) -> u64 {
        self.tiles.iter().map(|imported| u64::from(imported.tile.count)).sum()
    }

    /// Takes a picture's file into the folder `art`, named after an id, and gives the picture with its new path.
    pub(super) fn adopt(&mut self, picture: &Picture, id: &str) -> Picture {
        let source = &picture.file.location;
        let known = self.pictures.iter().find(|(_, known)| *known == source).map(|(path, _)| path.clone());
        let extension = safe_id(&fold(&source.path().extension().unwrap_or_default().to_string_lossy()));
        let path = known.unwrap_or_else(|| format!("art/{}.{extension}", file_stem(id)));
        self.pictures.insert(path.clone(), source.clone());
        Picture { path: Spanned::new(path, picture.path.span), ..picture.clone() }
    }

    /// The pack's file, which allows these warnings: on their tiles, unless those are many.
    pub fn text(&self, warnings: &[Diagnostic]) -> String {
        let mut places: BTreeMap<&str, BTreeSet<Option<&str>>> = BTreeMap::new();
        for warning in warnings {
            places.entry(warning.code.name()).or_default().insert(warning.tile.as_deref());
        }
        for tiles in places.values_mut().filter(|tiles| tiles.len() > MOST_EXCEPTIONS) {
            *tiles = BTreeSet::from([None]);
        }
        let allowed = |id| texts(places.iter().filter(|(_, tiles)| tiles.contains(&id)).map(|(code, _)| code));
        let about = [
            ("id", text(&self.id)),
            ("name", optional(self.name.as_deref())),
            ("description", optional(self.description.as_deref())),
            ("requires", texts(self.requires)),
            ("total", value(self.total() as i64)),
            ("back", optional(self.back.as_deref())),
            ("allow", allowed(None)),
        ];
        let tiles = self.tiles.iter().map(|imported| tile(imported, allowed(Some(&imported.tile.id))));
        let head = [("format", value(i64::from(FORMAT))), ("pack", section("", about))];
        let document =
            head.into_iter().chain(self.tables.clone()).chain([("tile", Item::ArrayOfTables(tiles.collect()))]);
        format!("{}{}", self.preface, DocumentMut::from(Table::from_iter(document)))
    }
}

/// A pack's id, from a name.
pub(super) fn pack_id(name: &str) -> String {
    Location::unbundled_id(safe_id(&fold(name)).replace('_', "-"))
}

pub(super) fn safe_id(text: &str) -> String {
    let safe = |letter: char| match letter {
        '/' | ' ' => '-',
        _ if letter.is_alphanumeric() || "-.+".contains(letter) => letter,
        _ => '_',
    };
    let id: String = text.nfc().map(safe).skip_while(|&letter| letter == '.').take(LONGEST_ID).collect();
    if id.is_empty() { "tile".into() } else { id }
}

/// Numbers those ids that do not differ from the others in more than letter case.
pub(super) fn unique_ids(wanted: &[String]) -> Vec<String> {
    let reserved: HashSet<String> = wanted.iter().map(|id| fold(id).into_owned()).collect();
    let mut last_number: HashMap<String, usize> = HashMap::new();
    let unique = |id: &String| {
        let number = last_number.entry(fold(id).into_owned()).or_default();
        *number += 1;
        while *number > 1 && reserved.contains(&*fold(&format!("{id}-{number}"))) {
            *number += 1;
        }
        if *number == 1 { id.clone() } else { format!("{id}-{number}") }
    };
    wanted.iter().map(unique).collect()
}

fn tile(ImportedTile { tile, farms, comments, jcloisterzone }: &ImportedTile, allowed: Item) -> Table {
    // Where something had to be added to get the farms, their number alone would not hold it to account.
    let is_plain = tile.separators.is_empty() && tile.segments.iter().all(|segment| segment.level == Level::Ground);
    let listed_farms = lines(farms.iter().map(|&entry| farm(tile, entry)));
    let mut table = Table::from_iter([
        ("id", text(&tile.id)),
        ("count", if tile.count == 1 { Item::None } else { value(i64::from(tile.count)) }),
        ("image", tile.image.as_ref().map_or(Item::None, |image| spelt(&image.framing.written(&image.path)))),
        ("shape", optional((tile.shape != Shape::SQUARE).then(|| tile.shape.name()))),
        ("edges", edges(tile)),
        ("segments", lines(tile.segments.iter().map(|entry| segment(tile, entry)))),
        ("sites", lines((0..tile.sites.len()).map(|index| site(tile, index)))),
        ("separators", lines(tile.separators.iter().map(|entry| separator(tile, entry)))),
        ("marks", list(tile.marks.iter().map(|entry| tile_mark(tile, entry)))),
        ("farms", if is_plain || farms.is_empty() { value(farms.len() as i64) } else { listed_farms }),
        ("allow", allowed),
        ("jcloisterzone", jcloisterzone.clone()),
    ]);
    let comments: String =
        comments.iter().map(|comment| format!("# {}\n", printable(comment).replace('\n', " "))).collect();
    table.decor_mut().set_prefix(format!("\n{comments}"));
    table
}

fn edges(tile: &Tile) -> Item {
    if tile.edges.iter().all(|edge| edge.plain().is_some()) {
        return text(&tile.edge_letters());
    }
    let parts =
        |side| tile.edge(side).plain().map_or_else(|| texts(tile.edge(side).words()), |plain| text(&plain.name));
    inline(tile.shape.sides().map(|side| (tile.shape.side_name(side), parts(side))))
}

fn segment(tile: &Tile, segment: &Segment) -> Item {
    inline([
        ("kind", text(&segment.terrain.name)),
        ("id", optional(segment.id.as_deref())),
        ("joins", even_if_empty(texts(segment.ends.iter().map(|end| tile.end_name(end.value))))),
        ("marks", texts(segment.marks.iter().map(|mark| &mark.name))),
        ("bridges", texts(segment.bridges.iter().map(|lower| tile.stretch_name(lower.value)))),
        (segment.level.name(), if segment.level == Level::Ground { Item::None } else { value(true) }),
        ("claimable", if segment.claimable { Item::None } else { value(false) }),
        ("in", place(tile, segment.place)),
    ])
}

/// Nothing, for a site that its name in a `joins` says all about.
fn site(tile: &Tile, index: usize) -> Item {
    let site = &tile.sites[index];
    if site.marks.is_empty() && tile.segments.iter().flat_map(Segment::sites).any(|end| end == index) {
        return Item::None;
    }
    let marks = texts(site.marks.iter().map(|mark| &mark.name));
    inline([("id", text(&tile.site_name(index))), ("marks", marks), ("in", place(tile, site.place))])
}

fn separator(tile: &Tile, separator: &Separator) -> Item {
    let joins = texts(separator.joins.iter().map(|anchor| tile.anchor_name(anchor.value)));
    inline([("kind", text(separator.kind.name())), ("joins", joins), ("in", place(tile, separator.place))])
}

fn tile_mark(tile: &Tile, TileMark { mark, farm }: &TileMark) -> Item {
    let Some(farm) = farm else { return text(&mark.name) };
    inline([("id", text(&mark.name)), ("in", text(&tile.farm_name(farm.value)))])
}

fn farm(tile: &Tile, farm: Farm) -> Item {
    let [sides, cities] = [tile.half_side_names(farm.sides), tile.city_names(farm.cities)].map(texts);
    let cities = if tile.areas().next().is_some() { even_if_empty(cities) } else { Item::None };
    inline([("sides", even_if_empty(sides)), ("cities", cities)])
}

fn place(tile: &Tile, place: Option<Spanned<Place>>) -> Item {
    match place.map(|place| place.value) {
        Some(Place::Farm(name)) => text(&tile.farm_name(name)),
        Some(Place::City(city)) => text(&tile.stretch_name(city)),
        None => Item::None,
    }
}
