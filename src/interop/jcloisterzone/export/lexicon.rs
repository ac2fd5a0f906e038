//! What one pack's things are called in the game.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use super::super::vocabulary::{self, Verb};
use crate::design::CheckedPack;
use crate::diag::Sink;
use crate::model::jcloisterzone::{Counterpart, Mapping};
use crate::model::{Entries, Tile};
use crate::syntax::Document;
use crate::text::fold;

static BUILT_IN: LazyLock<Mapping> = LazyLock::new(|| {
    Document::parse(Default::default(), include_str!("built_in.toml"), "")
        .head(&mut Sink::default())
        .unwrap_or_default()
});

/// The ids of the add-ons that come with the game.
const SHIPPED_ADD_ONS: [&str; 2] = ["classic", "jcz"];

/// Those that FanCloisterZone offers to download. It refuses a second add-on with an id that is installed.
const ADD_ONS_OF_THE_FORK: [&str; 10] = [
    "family-feud",
    "fishermen",
    "fishhuts",
    "gamblers-luck",
    "meteorites",
    "robbers-son",
    "the-city-gates",
    "the-courier",
    "village-life",
    "wells",
];

pub(super) struct Lexicon<'a> {
    /// The pack's id, changed if the game has taken it. It names the add-on, and begins the ids of its tiles.
    pub name: String,
    pub marks: HashMap<String, &'a Counterpart>,
    pub sites: HashMap<String, &'a Counterpart>,
    /// Those that the pack needs whatever its tiles are.
    pub switches: Vec<&'a str>,
    /// Those for which it says how they are turned on.
    pub verbs: BTreeSet<(&'a str, Verb)>,
}

impl<'a> Lexicon<'a> {
    /// A pack's own mapping wins over those of what it requires, and they over the built-in one.
    pub fn of(pack: &'a CheckedPack) -> Self {
        let inherited = pack.required.iter().map(|required| &required.jcloisterzone);
        let mappings = [&*BUILT_IN].into_iter().chain(inherited).chain([&pack.jcloisterzone]);
        let merged = |table: fn(&Mapping) -> &Entries<Counterpart>| {
            let entries = mappings.clone().flat_map(|mapping| &table(mapping).0);
            entries.map(|(name, counterpart)| (fold(name).into_owned(), counterpart)).collect()
        };
        let mut verbs = BTreeSet::new();
        for mapping in mappings.clone() {
            let implied = mapping.implies.iter().map(|switch| (switch.as_str(), Verb::Implies));
            let own = Vec::from_iter(implied.chain(mapping.enforces.iter().map(|it| (it.as_str(), Verb::Enforces))));
            for &(switch, _) in &own {
                for verb in Verb::ALL {
                    verbs.remove(&(switch, verb));
                }
            }
            verbs.extend(own);
        }
        let id = &pack.about.id;
        let mut add_ons = SHIPPED_ADD_ONS.into_iter().chain(ADD_ONS_OF_THE_FORK);
        let is_taken = add_ons.any(|add_on| expansion_id(add_on) == expansion_id(id))
            || vocabulary::is_shipped_prefix(id)
            || vocabulary::shipped_expansions().any(|shipped| shipped == expansion_id(id));
        Self {
            name: if is_taken { format!("{id}-pack") } else { id.clone() },
            marks: merged(|mapping| &mapping.marks),
            sites: merged(|mapping| &mapping.sites),
            switches: mappings.flat_map(|mapping| &mapping.switches).map(|switch| switch.as_str()).collect(),
            verbs,
        }
    }

    /// No set of the game's own ends so.
    pub fn set_id(&self) -> String {
        format!("{}/tiles", self.name)
    }

    pub fn tile_id(&self, tile: &Tile) -> String {
        let kept = tile.jcloisterzone.as_ref().and_then(|extras| extras.id.as_ref());
        kept.map_or_else(|| format!("{}/{}", self.name, tile.id.value), |id| id.value.clone())
    }
}

pub(super) fn expansion_id(name: &str) -> String {
    name.to_uppercase().replace(['-', '.', '+'], "_")
}
