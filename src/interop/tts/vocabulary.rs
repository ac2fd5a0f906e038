//! The Carcassonne mod's names for what is on a tile, and what it has no rule for.

use crate::model::{Form, Mark, Part, SiteForm, SiteKind, Terrain, Tile};
use crate::text::fold;

/// What a mark is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Tile,
    /// A road, a city, or a farm, which the mod calls a field.
    Feature(Form),
}

/// Our name, the mod's name, and what the mod's rule applies to. All but the first four are for packs to declare.
const MARKS: [(&str, &str, Scope); 16] = [
    ("pennant", "Pennant", Scope::Feature(Form::City)),
    ("cathedral", "Cathedral", Scope::Feature(Form::City)),
    ("inn", "Inn", Scope::Feature(Form::Road)),
    ("pig-herd", "Pig-herd", Scope::Feature(Form::Field)),
    ("wine", "Wine", Scope::Feature(Form::City)),
    ("grain", "Wheat", Scope::Feature(Form::City)),
    ("wheat", "Wheat", Scope::Feature(Form::City)),
    ("cloth", "Cloth", Scope::Feature(Form::City)),
    ("princess", "Princess", Scope::Feature(Form::City)),
    ("sheep", "Sheep", Scope::Feature(Form::Field)),
    ("dragon", "Dragon", Scope::Tile),
    ("volcano", "Volcano", Scope::Tile),
    ("magic-portal", "Magic Portal", Scope::Tile),
    ("hill", "Hill", Scope::Tile),
    ("vineyard", "Vineyard", Scope::Tile),
    ("gold", "Gold", Scope::Tile),
];

/// A mark on a tile, and what it is on. A site counts as the tile, since the mod puts no mark on one.
pub(super) struct Marking<'a> {
    pub mark: &'a Mark,
    pub on: Scope,
}

impl Marking<'_> {
    /// The mod's name for it and the scope of its rule, if it has a rule for this mark in this place.
    pub fn rule(&self) -> Option<(&'static str, Scope)> {
        let fits = |&&(ours, _, scope): &&(&str, &str, Scope)| {
            ours == fold(&self.mark.name) && (scope == Scope::Tile || scope == self.on)
        };
        MARKS.iter().find(fits).map(|&(_, theirs, scope)| (theirs, scope))
    }
}

/// What the mod makes of a kind of site.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SiteRole {
    /// A wagon may move to it.
    Cloister(&'static str),
    /// Some figure may stand on it, but no wagon.
    Spot(&'static str),
    /// It only ends roads and divides farms, which the rest of the data says.
    Scenery,
    Unknown,
}

impl SiteRole {
    pub fn of(kind: &SiteKind, tile: &Tile) -> Self {
        match kind.traits.form {
            _ if fold(&kind.name) == "shrine" => Self::Cloister("Shrine"),
            _ if kind.declared.is_some() => Self::Unknown,
            SiteForm::Monastery => Self::Cloister("Cloister"),
            SiteForm::Garden => Self::Spot("Garden"),
            SiteForm::Tower => Self::Spot("Tower Foundation"),
            // The mod's abbey is the whole tile.
            SiteForm::Abbey if tile.is_abbey() => Self::Scenery,
            SiteForm::Abbey => Self::Unknown,
            SiteForm::Junction
            | SiteForm::House
            | SiteForm::Spring
            | SiteForm::Lake
            | SiteForm::Marsh
            | SiteForm::Bushes
            | SiteForm::End => Self::Scenery,
        }
    }
}

pub(super) fn terrain_name(form: Form) -> &'static str {
    match form {
        Form::Field => "Field",
        Form::Road => "Road",
        Form::River => "River",
        Form::City => "City",
        Form::Abbey => "Abbey",
    }
}

/// The declared terrains on a tile, with repeats. A tile with any cannot be described to the mod.
pub(super) fn unknown_terrains(tile: &Tile) -> impl Iterator<Item = &Terrain> {
    let terrains =
        tile.edges.iter().map(|edge| &edge.value).chain(tile.segments.iter().map(|segment| &segment.terrain));
    terrains.filter(|terrain| terrain.declared.is_some())
}

/// The marks on one segment or site.
pub(super) fn markings_on(tile: &Tile, part: Part) -> impl Iterator<Item = Marking<'_>> {
    let on = match part {
        Part::Segment(index) => Scope::Feature(tile.segments[index].terrain.form()),
        Part::Site(_) | Part::Separator(_) => Scope::Tile,
    };
    tile.marks_of(part).iter().map(move |mark| Marking { mark, on })
}

/// The marks on the tile as a whole and on its farms, in the order of `tile.marks`.
pub(super) fn loose_markings(tile: &Tile) -> impl Iterator<Item = Marking<'_>> {
    let scope = |is_on_farm| if is_on_farm { Scope::Feature(Form::Field) } else { Scope::Tile };
    tile.marks.iter().map(move |entry| Marking { mark: &entry.mark, on: scope(entry.farm.is_some()) })
}

/// What the mod will not play on a tile that it can place. Each completes "exported without ...".
pub(super) fn missing_rules(tile: &Tile) -> Vec<String> {
    let no_rule = |what| format!("a rule for {what}, since the Carcassonne mod has none");
    let markings = tile.parts().flat_map(|part| markings_on(tile, part)).chain(loose_markings(tile));
    let marks = markings.filter(|marking| marking.rule().is_none()).map(|marking| {
        let is_known_elsewhere = MARKS.iter().any(|&(ours, ..)| ours == fold(&marking.mark.name));
        no_rule(format!("the mark `{}`{}", marking.mark, if is_known_elsewhere { " in that place" } else { "" }))
    });
    let sites = tile.sites.iter().filter(|site| SiteRole::of(&site.kind, tile) == SiteRole::Unknown);
    let segments = tile.segments.iter().filter_map(|segment| match segment.terrain.form() {
        Form::River if segment.claimable => Some("followers on rivers"),
        // An inner city is known to the mod only by the spot where a follower stands.
        Form::City if !segment.claimable && segment.side_set().is_empty() => {
            Some("an inner city that is not claimable")
        }
        _ => None,
    });
    let start = tile.start.map(|_| "`start`, since the Carcassonne mod starts only from its own tiles".to_owned());
    marks
        .chain(sites.map(|site| no_rule(format!("the site `{}`", site.kind))))
        .chain(segments.map(|what| no_rule(what.to_owned())))
        .chain(start)
        .collect()
}
