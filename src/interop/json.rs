//! The JSON export: everything resolved, so that an engine derives nothing.

use kurbo::Point;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::design::{CheckedPack, DeckEntry, Design};
use crate::diag::Spanned;
use crate::geometry::Region;
use crate::language::{Language, LanguageCode, Words};
use crate::layout::Layout;
use crate::model::*;
use crate::topology::wagon_links;

/// [x, y], in side lengths from the tile's top-left corner, y down.
type JsonPoint = [f64; 2];

/// Polygons. Each is its outer ring followed by its holes, and each ring is a list of [x, y].
#[derive(Serialize, JsonSchema)]
struct Outline(Vec<Vec<Vec<JsonPoint>>>);

/// A pack of Carcassonne tiles with everything resolved.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "Tilewright export")]
pub(crate) struct JsonExport<'a> {
    /// The version of this format. Later releases may add keys without changing it.
    format: u32,
    /// The pack's identity and credits.
    pack: &'a About,
    /// The ids of the packs that it is played with, directly or not.
    requires: Vec<&'a str>,
    /// How many of their tiles are in play, where the pack changes that. A line for a design goes before one for its pack.
    deck: &'a [DeckEntry],
    /// Every terrain that the pack may use.
    terrains: Vec<ExportedTerrain<'a>>,
    /// Every kind of site that the pack may use.
    site_kinds: Vec<ExportedSiteKind<'a>>,
    /// Every mark that the pack may use.
    marks: Vec<ExportedMark<'a>>,
    /// The pack's own rules, which add to those of the packs that it requires.
    rules: &'a Rules,
    /// The pack's own designs, in the order of the source.
    tiles: Vec<ExportedTile<'a>>,
    /// The pack's own counters, cards and overlays.
    pieces: Vec<ExportedComponent<'a>>,
    /// The language of its names and texts.
    language: &'a LanguageCode,
    /// What players call the terrains, sites, marks and figures that it declares, by their ids.
    words: &'a Words,
}

/// A counter, card or overlay.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "Piece")]
struct ExportedComponent<'a> {
    /// Unique among the pieces. Rules name a counter or a title by it.
    id: &'a str,
    /// What it is.
    kind: ComponentKind,
    /// What players call one.
    name: String,
    /// What it is and does.
    description: Option<&'a str>,
    /// The number of copies.
    count: u32,
    /// Its outline.
    shape: ComponentShape,
    /// [width, height], in millimetres.
    size: [f64; 2],
    /// What is written on its face.
    text: Option<String>,
    /// What is written on its back.
    back_text: Option<String>,
}

/// A terrain.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "FormKind")]
struct ExportedTerrain<'a> {
    /// Its name.
    id: &'a str,
    /// The built-in terrain whose geometry it has.
    like: Form,
    /// The other terrains that it may lie against, where both are closed. It is enough that one lists the other.
    meets: &'a [String],
}

/// A kind of site.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "SiteFormKind")]
struct ExportedSiteKind<'a> {
    /// Its name.
    id: &'a str,
    /// The built-in kind whose geometry it has.
    like: SiteForm,
}

/// A mark.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "Mark")]
struct ExportedMark<'a> {
    /// Its name.
    id: &'a str,
    /// What it can be on: "tile", "farm", terrains and kinds of site.
    on: Vec<&'a str>,
}

/// One design.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "Tile")]
struct ExportedTile<'a> {
    /// Unique in the pack, ignoring case.
    id: &'a str,
    /// A title for people.
    name: Option<&'a str>,
    /// A remark for people.
    note: Option<&'a str>,
    /// The number of copies.
    count: u32,
    /// Whether one of the copies is the start tile.
    start: bool,
    /// Its outline.
    shape: Shape,
    /// The terrain of each side, clockwise, or "mixed".
    #[schemars(with = "std::collections::BTreeMap<String, String>")]
    edges: Map<String, Value>,
    /// The left ground, the line or null, and the right ground of each side, going clockwise.
    #[schemars(with = "std::collections::BTreeMap<String, (String, Option<String>, String)>")]
    edge_parts: Map<String, Value>,
    /// Its roads, rivers and cities, in the order of the source.
    segments: Vec<ExportedSegment<'a>>,
    /// Its sites, in the order in which they are first named.
    sites: Vec<ExportedSite<'a>>,
    /// What divides its farms and is not a segment.
    separators: Vec<ExportedSeparator>,
    /// Clockwise by first half-side, then the inner farms.
    farms: Vec<ExportedFarm<'a>>,
    /// The pairs of segments and sites between which a wagon may move.
    links: Vec<[Part; 2]>,
    /// The marks on the tile as a whole.
    marks: Vec<&'a str>,
}

/// One thing that a follower can hold.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "Segment")]
struct ExportedSegment<'a> {
    /// Its terrain.
    kind: &'a str,
    /// Its label, if it has one.
    id: Option<&'a str>,
    /// The sides that it reaches, clockwise.
    sides: Vec<&'static str>,
    /// The half-sides that an area covers, clockwise. A road or river has none.
    half_sides: Vec<String>,
    /// Its marks. A repeat counts twice.
    marks: Vec<&'a str>,
    /// Whether a follower may be placed on it.
    claimable: bool,
    /// The sites at which it ends, as indexes into `sites`.
    sites: Vec<usize>,
    /// The cities at whose gates it ends, as indexes into `segments`.
    gates: Vec<usize>,
    /// What it crosses on a bridge, as indexes into `segments`.
    bridges: Vec<usize>,
    /// The areas that it runs in or through, as indexes into `segments`.
    through: Vec<usize>,
    /// Where its middle runs.
    level: Level,
    /// The spaces that it occupies, numbered from 1 in reading order.
    halves: Vec<usize>,
    /// The same, each as [x, y] from [1, 1] at the north-west.
    spaces: Vec<[usize; 2]>,
    /// What of it is on the ground.
    outline: Outline,
    /// The centre lines of what runs underground or overhead.
    spans: Vec<Vec<JsonPoint>>,
    /// Where a follower stands.
    point: JsonPoint,
}

/// A place such as a monastery, a house or a lake.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "Site")]
struct ExportedSite<'a> {
    /// Its kind and label, as `joins` names it.
    id: String,
    /// Its kind.
    kind: &'a str,
    /// Its marks.
    marks: Vec<&'a str>,
    /// The space that holds it, numbered from 1 in reading order.
    half: usize,
    /// The same, as [x, y] from [1, 1] at the north-west.
    space: [usize; 2],
    /// The city that it lies inside, as an index into `segments`.
    city: Option<usize>,
    /// Its ground.
    outline: Outline,
    /// Where a follower stands.
    point: JsonPoint,
}

/// Something that no farm passes.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "Separator")]
struct ExportedSeparator {
    /// What it is made of.
    kind: SeparatorKind,
    /// The names of what it links.
    joins: Vec<String>,
    /// Its ground.
    outline: Outline,
}

/// A region outside the cities.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "Farm")]
struct ExportedFarm<'a> {
    /// Its half-sides, clockwise. An inner farm has none.
    sides: Vec<String>,
    /// The cities whose wall it lies along, as indexes into `segments`.
    cities: Vec<usize>,
    /// Its marks.
    marks: Vec<&'a str>,
    /// Its ground.
    outline: Outline,
    /// Where a follower stands.
    point: JsonPoint,
}

fn json_point(point: Point) -> JsonPoint {
    // Adding zero turns -0 into 0.
    [point.x, point.y].map(|coordinate| (coordinate * 1e4).round() / 1e4 + 0.0)
}

fn outline(region: &Region) -> Outline {
    let ring = |ring: &Vec<JsonPoint>| {
        let mut points: Vec<JsonPoint> = ring.iter().map(|&[x, y]| json_point(Point::new(x, y))).collect();
        points.dedup();
        points
    };
    Outline(region.polygons().iter().map(|polygon| polygon.iter().map(ring).collect()).collect())
}

fn names(marks: &[Spanned<Mark>]) -> Vec<&str> {
    marks.iter().map(|mark| mark.name.as_str()).collect()
}

/// `layouts` has one layout for each design.
pub(crate) fn text(pack: &CheckedPack, layouts: &[Layout]) -> String {
    let (terrains, sites, marks) = (&pack.kinds.terrains, &pack.kinds.sites, &pack.kinds.marks);
    let language = pack.own_language();
    let export = JsonExport {
        format: 1,
        pack: &pack.about,
        requires: pack.required.iter().map(|required| required.about.id.as_str()).collect(),
        deck: &pack.deck,
        terrains: terrains
            .values()
            .map(|kind| ExportedTerrain { id: &kind.name, like: kind.form(), meets: &kind.traits.meets })
            .collect(),
        site_kinds: sites.values().map(|kind| ExportedSiteKind { id: &kind.name, like: kind.traits.form }).collect(),
        marks: marks.values().map(export_mark).collect(),
        rules: &pack.rules,
        tiles: pack.designs.iter().zip(layouts).map(|(design, layout)| export_tile(design, layout)).collect(),
        pieces: pack.components.iter().map(|component| export_component(component, &language)).collect(),
        language: &pack.wording.language,
        words: &pack.wording.own.words,
    };
    // Only maps with keys that are not text can fail to become JSON.
    serde_json::to_string(&export).unwrap_or_default() + "\n"
}

fn edge_parts(edge: &Edge) -> Value {
    let [left, line, right] = edge.parts();
    serde_json::json!([left.unwrap_or(Kinds::field()), line, right.unwrap_or(Kinds::field())])
}

fn export_component<'a>(component: &'a Component, language: &'a Language) -> ExportedComponent<'a> {
    let text = |face: &ComponentFace| face.text.as_ref().map(|text| language.say(text));
    ExportedComponent {
        id: &component.id,
        kind: component.kind,
        name: language.say(&component.noun(1)),
        description: language.piece_description(&component.id),
        count: component.count,
        shape: component.shape,
        size: [component.size.width, component.size.height],
        text: text(&component.front),
        back_text: component.back.as_ref().and_then(text),
    }
}

fn export_mark(mark: &Mark) -> ExportedMark<'_> {
    ExportedMark { id: &mark.name, on: mark.traits.on.iter().map(Bearer::name).collect() }
}

fn export_tile<'a>(design @ Design { tile, topology }: &'a Design, layout: &Layout) -> ExportedTile<'a> {
    let shape = tile.shape;
    let by_side = |value: fn(&Edge) -> Value| {
        shape.sides().map(|side| (shape.side_name(side).into(), value(tile.edge(side)))).collect()
    };
    let segments =
        tile.segments.iter().zip(&layout.segments).enumerate().map(|(index, (segment, placed))| ExportedSegment {
            kind: &segment.terrain.name,
            id: segment.id.as_deref(),
            sides: segment.side_set().iter().map(|side| shape.side_name(Side(side))).collect(),
            marks: names(&segment.marks),
            claimable: segment.claimable,
            sites: segment.sites().collect(),
            gates: segment.gates().collect(),
            half_sides: tile.half_side_names(segment.halves),
            through: tile.areas_entered_by(index).iter().collect(),
            bridges: segment.bridges.iter().map(|lower| lower.segment).collect(),
            level: segment.level,
            spans: placed.spans.iter().map(|line| line.iter().copied().map(json_point).collect()).collect(),
            halves: segment.spaces().map(|space| shape.rank_of(space) + 1).collect(),
            spaces: segment.spaces().map(TileSpace::numbers).collect(),
            outline: outline(&placed.region),
            point: json_point(placed.follower),
        });
    let sites = tile.sites.iter().zip(&layout.sites).enumerate().map(|(index, (site, placed))| ExportedSite {
        id: tile.site_name(index),
        kind: &site.kind.name,
        marks: names(&site.marks),
        half: shape.rank_of(site.space) + 1,
        space: site.space.numbers(),
        city: tile.areas().find(|&city| layout.segments[city].region.contains(placed.disc.center)),
        outline: outline(&placed.region),
        point: json_point(placed.disc.center),
    });
    let separators = tile.separators.iter().zip(&layout.separators).map(|(separator, placed)| ExportedSeparator {
        kind: separator.kind,
        joins: separator.joins.iter().map(|anchor| tile.anchor_name(anchor.value)).collect(),
        outline: outline(&placed.region),
    });
    let farms = topology.farms.iter().zip(&layout.farms).enumerate().map(|(index, (farm, placed))| ExportedFarm {
        sides: tile.half_side_names(farm.sides),
        cities: farm.cities.iter().collect(),
        marks: design.marks_at(Spot::Farm(index)).into_iter().map(|mark| mark.name.as_str()).collect(),
        outline: outline(&placed.region),
        point: json_point(placed.follower),
    });
    ExportedTile {
        id: &tile.id,
        name: tile.name.as_deref(),
        note: tile.note.as_deref(),
        count: tile.count,
        start: tile.start.is_some(),
        shape,
        edges: by_side(|edge| edge.name().into()),
        edge_parts: by_side(edge_parts),
        segments: segments.collect(),
        sites: sites.collect(),
        separators: separators.collect(),
        farms: farms.collect(),
        links: wagon_links(tile),
        marks: tile.marks.iter().filter(|entry| entry.farm.is_none()).map(|entry| entry.mark.name.as_str()).collect(),
    }
}
