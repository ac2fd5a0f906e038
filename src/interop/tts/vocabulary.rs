//! The Carcassonne mod's names for what is on a tile, and what it has no rule for.

use crate::design::Design;
use crate::interop::spots::placed_marks;
use crate::model::{Form, Mark, SiteForm, SiteKind, Spot, Tile};
use crate::text::{fold, words};

/// What a mark is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MarkScope {
    Tile,
    /// A road, a city, or a farm, which the mod calls a field.
    Feature(Form),
}

/// Our name, the mod's name, and what the mod's rule applies to. All but the first four are for packs to declare.
const MARKS: [(&str, &str, MarkScope); 16] = [
    ("pennant", "Pennant", MarkScope::Feature(Form::City)),
    ("cathedral", "Cathedral", MarkScope::Feature(Form::City)),
    ("inn", "Inn", MarkScope::Feature(Form::Road)),
    ("pig-herd", "Pig-herd", MarkScope::Feature(Form::Field)),
    ("wine", "Wine", MarkScope::Feature(Form::City)),
    ("grain", "Wheat", MarkScope::Feature(Form::City)),
    ("wheat", "Wheat", MarkScope::Feature(Form::City)),
    ("cloth", "Cloth", MarkScope::Feature(Form::City)),
    ("princess", "Princess", MarkScope::Feature(Form::City)),
    ("sheep", "Sheep", MarkScope::Feature(Form::Field)),
    ("dragon", "Dragon", MarkScope::Tile),
    ("volcano", "Volcano", MarkScope::Tile),
    ("magic-portal", "Magic Portal", MarkScope::Tile),
    ("hill", "Hill", MarkScope::Tile),
    ("vineyard", "Vineyard", MarkScope::Tile),
    ("gold", "Gold", MarkScope::Tile),
];

/// The mod's name for a mark and the scope of its rule, if it has a rule for this mark in this place.
pub(super) fn rule_for(tile: &Tile, mark: &Mark, spot: Option<Spot>) -> Option<(&'static str, MarkScope)> {
    let on = match spot {
        Some(Spot::Segment(index)) => MarkScope::Feature(tile.segments[index].terrain.form()),
        Some(Spot::Farm(_)) => MarkScope::Feature(Form::Field),
        // The mod puts no mark on a site.
        Some(Spot::Site(_)) | None => MarkScope::Tile,
    };
    let &(_, theirs, scope) = MARKS.iter().find(|&&(ours, ..)| ours == fold(&mark.name))?;
    (scope == MarkScope::Tile || scope == on).then_some((theirs, scope))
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
        if fold(&kind.name) == "shrine" {
            return Self::Cloister("Shrine");
        }
        if kind.declared.is_some() {
            return Self::Unknown;
        }
        match kind.traits.form {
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

/// The declared terrains on a tile, with repeats, and its mixed sides. A tile with any cannot be described to the mod.
pub(super) fn unknown_sides(tile: &Tile) -> impl Iterator<Item = String> {
    let declared = tile.terrains().filter(|terrain| terrain.declared.is_some());
    let mixed = tile.shape.sides().any(|side| tile.is_mixed(side)).then(|| "mixed or shared sides".into());
    declared.map(|terrain| format!("terrain `{terrain}`")).chain(mixed)
}

/// What the mod will not play on a tile that it can place. Each completes "exported without ...".
pub(super) fn missing_rules(design @ Design { tile, .. }: &Design) -> Vec<String> {
    let mut missing = Vec::new();
    let mut no_rule = |what: &str| missing.push(format!("a rule for {what}, since the Carcassonne mod has none"));
    for (mark, _) in placed_marks(design).into_iter().filter(|&(mark, spot)| rule_for(tile, mark, spot).is_none()) {
        let is_known_elsewhere = MARKS.iter().any(|&(ours, ..)| ours == fold(&mark.name));
        no_rule(&format!("the mark `{mark}`{}", if is_known_elsewhere { " in that place" } else { "" }));
    }
    for site in tile.sites.iter().filter(|site| SiteRole::of(&site.kind, tile) == SiteRole::Unknown) {
        no_rule(&format!("the site `{}`", site.kind));
    }
    for segment in &tile.segments {
        let form = segment.terrain.form();
        if form == Form::River && segment.claimable {
            no_rule("followers on rivers");
        }
        // The mod's `ignoredFeatures` does not turn with the tile, so in three turns of four it would bar the wrong
        // places. Only a road that reaches no side can be kept free, by leaving it out.
        if !segment.claimable && (form == Form::City || (form == Form::Road && !segment.side_set().is_empty())) {
            no_rule(&format!("`claimable = false` on {}", words::a(&segment.terrain.name)));
        }
    }
    if tile.start.is_some() {
        missing.push("`start`: turn off the Carcassonne mod's starting tiles, and lay this one first".into());
    }
    missing
}
