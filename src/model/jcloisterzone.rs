//! What a pack says about JCloisterZone, as written. The doc comments become the descriptions in the schema.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Entries, Text};

/// What this pack's marks and sites are in JCloisterZone. Packs that require this one inherit it.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename = "JCloisterZone")]
pub(crate) struct Mapping {
    /// The game's switches that the whole pack needs, such as "fishermen".
    pub switches: Vec<Text>,
    /// Switches that are on at first and that players may turn off, where `switches` would enforce them.
    pub implies: Vec<Text>,
    /// Switches that players cannot turn off, where `switches` would let them.
    pub enforces: Vec<Text>,
    /// What each mark becomes, by its name.
    pub marks: Entries<Counterpart>,
    /// What each kind of site becomes, by its name.
    pub sites: Entries<Counterpart>,
}

/// What a mark or a site becomes in JCloisterZone. An empty table says that it is only scenery.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename = "JCloisterZoneCounterpart")]
pub(crate) struct Counterpart {
    /// An element to add to the tile, such as "volcano".
    pub element: Option<Text>,
    /// Attributes for that element or, without one, for the element of whatever bears the mark.
    pub attributes: Entries<Text>,
    /// An attribute that is set to the number of these marks, such as "pennants".
    pub tally: Option<Text>,
    /// Further switches to turn on if a tile has it, such as "escape".
    pub switches: Vec<Text>,
}

/// What JCloisterZone needs to know about this tile, and the rest of it does not say.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename = "JCloisterZoneTile")]
pub(crate) struct Extras {
    /// Its id in the game: "pack/tile" unless given.
    pub id: Option<Text>,
    /// Further attributes of the tile, such as { group = "river" }.
    pub attributes: Entries<Text>,
    /// Further attributes of its features, each named as "city:N", "farm:SL", "farm:I" or "monastery".
    pub features: Entries<Entries<Text>>,
    /// Further elements.
    pub elements: Vec<ExtraElement>,
    /// Groups of features between which a wagon may move, although nothing on the tile links them.
    pub linked: Vec<Vec<Text>>,
    /// Groups of features between which a wagon may not move, although the tile links them.
    pub unlinked: Vec<Vec<Text>>,
}

/// An XML element for JCloisterZone.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "JCloisterZoneElement")]
pub(crate) struct ExtraElement {
    /// Its name, such as "fishhut".
    pub name: Text,
    /// Its text.
    pub text: Option<String>,
    /// Its attributes.
    #[serde(default)]
    pub attributes: Entries<Text>,
}

impl Mapping {
    /// Takes in the table of one of the pack's files, if it has one.
    pub(crate) fn extend(&mut self, other: Option<&Self>) {
        let Self { switches, implies, enforces, marks, sites } = other.cloned().unwrap_or_default();
        self.switches.extend(switches);
        self.implies.extend(implies);
        self.enforces.extend(enforces);
        self.marks.0.extend(marks.0);
        self.sites.0.extend(sites.0);
    }
}
