//! The elements, attributes and switches that the game knows, and the names that its own files have taken.

/// The form of an attribute's value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueForm {
    Flag,
    /// A flag that the engine reads only as `true` or `false`.
    StrictFlag,
    /// A flag that is on unless given.
    Veto,
    /// How many of something are pictured.
    Tally,
    Number,
    OneOf(&'static [&'static str]),
    ListOf(&'static [&'static str]),
    /// A watchtower's `points/subject`.
    Bonus,
    Text,
    /// It occurs in the game's own files, and nothing reads it.
    Unread,
}

pub(super) struct KnownAttribute {
    /// The elements that can have it.
    pub on: &'static [&'static str],
    pub name: &'static str,
    pub value: ValueForm,
    /// The switch without which it does nothing.
    pub switch: Option<&'static str>,
    pub is_required: bool,
}

const fn key(on: &'static [&'static str], name: &'static str, value: ValueForm) -> KnownAttribute {
    KnownAttribute { on, name, value, switch: None, is_required: false }
}

impl KnownAttribute {
    const fn needs(self, switch: &'static str) -> Self {
        Self { switch: Some(switch), ..self }
    }

    const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    pub fn find(element: &str, name: &str) -> Option<&'static Self> {
        ATTRIBUTES.iter().find(|key| key.name == name && key.on.contains(&element))
    }
}

pub(super) const WAGON_MOVE: &str = "wagon-move";
/// The attributes that follow from a tile itself, so that a pack never states them.
pub(super) const DERIVED: [&str; 3] = ["id", "city", WAGON_MOVE];
/// The elements between which a wagon moves.
pub(super) const WAGON_STOPS: &[&str] = &["city", "road", "river", "monastery"];
pub(super) const TERRAINS: [&str; 4] = ["city", "road", "river", "field"];
pub(super) const BONUS_SUBJECTS: [&str; 5] = ["meeple", "road", "city", "coat-of-arms", "monastery"];
const SIDES: &[&str] = &["N", "E", "S", "W"];
const DIRECTIONS: &[&str] = &["N", "E", "S", "W", "NE", "SE", "SW", "NW"];

pub(super) const ATTRIBUTES: &[KnownAttribute] = &[
    key(&["tile", "tile-set", "expansion", "group"], "id", ValueForm::Text).required(),
    key(&["tile", "tile-set"], "max", ValueForm::Number),
    key(&["tile"], "group", ValueForm::Text),
    key(&["tile"], "wind-rose", ValueForm::OneOf(&["NE", "NW", "SE", "SW", "NWSE"])).needs("wind-rose"),
    key(&["tile"], "count", ValueForm::Unread),
    key(WAGON_STOPS, WAGON_MOVE, ValueForm::Text),
    key(&["city"], "pennants", ValueForm::Tally),
    key(&["city"], "cathedral", ValueForm::Flag).needs("cathedral"),
    key(&["city"], "princess", ValueForm::Flag).needs("princess"),
    key(&["city"], "besieged", ValueForm::StrictFlag).needs("siege"),
    key(&["city"], "resource", ValueForm::OneOf(&["wine", "grain", "cloth"])).needs("traders"),
    key(&["city"], "darmstadtium", ValueForm::Flag),
    key(&["city"], "points", ValueForm::Number),
    key(&["city"], "castle-base", ValueForm::Veto),
    key(&["city"], "multi-edge", ValueForm::OneOf(SIDES)),
    key(&["city"], "city-gate", ValueForm::ListOf(SIDES)),
    key(&["city"], "family", ValueForm::Text).needs("families"),
    key(&["city"], "gamblers-luck-shield", ValueForm::Text).needs("gamblersluck"),
    key(&["road"], "inn", ValueForm::Flag).needs("inn"),
    key(&["road"], "robbers-son", ValueForm::Flag).needs("robbers-son"),
    key(&["road"], "labyrinth", ValueForm::Flag),
    key(&["road"], "tunnel", ValueForm::StrictFlag).needs("tunnel"),
    key(&["road"], "wells", ValueForm::Tally).needs("well"),
    key(&["road"], "bush", ValueForm::ListOf(SIDES)),
    key(&["road", "marketplace"], "marketplace", ValueForm::Text).needs("marketplace"),
    key(&["road", "field"], "well", ValueForm::Unread),
    key(&["field"], "city", ValueForm::Text),
    key(&["field"], "pig-herd", ValueForm::StrictFlag).needs("pig-herd"),
    key(&["field"], "flowers", ValueForm::ListOf(&["blue", "violet", "white", "yellow"])).needs("flowers"),
    key(&["field"], "wells", ValueForm::Unread),
    key(&["monastery"], "shrine", ValueForm::Flag).needs("shrine"),
    key(&["monastery"], "church", ValueForm::Flag).needs("church"),
    key(&["monastery"], "special", ValueForm::Flag).needs("monastery"),
    key(&["corn-circle"], "type", ValueForm::OneOf(&["Road", "City", "Field"])).required(),
    key(&["flying-machine"], "direction", ValueForm::OneOf(DIRECTIONS)).required(),
    key(&["acrobats", "circus"], "direction", ValueForm::OneOf(DIRECTIONS)),
    key(&["watchtower"], "bonus", ValueForm::Bonus).required(),
    key(&["ref"], "tile-set", ValueForm::Text),
    key(&["ref", "remove"], "tile", ValueForm::Text),
    key(&["ref"], "count", ValueForm::Number),
    key(&["requires"], "expansion", ValueForm::Text),
    key(&["requires"], "group", ValueForm::Text),
    key(&["implies", "enforces"], "element", ValueForm::Text).required(),
    key(&["link"], "url", ValueForm::Text).required(),
    key(&["link"], "title", ValueForm::Text),
    key(&["link"], "type", ValueForm::Text),
];

/// What a child of `<tile>` that is not terrain becomes in a pack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum MarkerRole {
    Site,
    Mark,
    /// Its text says where it is, so it is kept as it is written.
    Located,
    /// It occurs in the game's own files, and nothing reads it.
    Unread,
}

pub(super) struct Marker {
    pub name: &'static str,
    pub role: MarkerRole,
    pub switch: Option<&'static str>,
    /// The kind under which the artwork gives its shape, if a figure can stand on it.
    pub feature: Option<&'static str>,
}

const fn site(name: &'static str, switch: Option<&'static str>, feature: &'static str) -> Marker {
    Marker { name, role: MarkerRole::Site, switch, feature: Some(feature) }
}

const fn mark(name: &'static str, switch: &'static str) -> Marker {
    Marker { name, role: MarkerRole::Mark, switch: Some(switch), feature: None }
}

pub(super) const MARKERS: &[Marker] = &[
    site("monastery", None, "Monastery"),
    site("garden", Some("garden"), "Garden"),
    site("tower", Some("tower"), "Tower"),
    site("flying-machine", Some("flier"), "FlyingMachine"),
    site("circus", Some("big-top"), "Circus"),
    site("acrobats", Some("acrobats"), "Acrobats"),
    site("yaga-hut", None, "YagaHut"),
    site("razboynik", Some("russian-trap"), "SoloveiRazboynik"),
    site("vodyanoy", Some("russian-trap"), "Vodyanoy"),
    site("marketplace", Some("marketplace"), "Marketplace"),
    mark("volcano", "dragon"),
    mark("dragon", "dragon"),
    mark("portal", "portal"),
    mark("bazaar", "bazaar"),
    mark("hill", "hill"),
    mark("vineyard", "vineyard"),
    mark("festival", "festival"),
    mark("mage", "mage"),
    mark("ferry", "ferry"),
    mark("goldmine", "gold"),
    mark("corn-circle", "corn-circle"),
    mark("watchtower", "watchtower"),
    mark("quarter", "count"),
    mark("crater", "meteorite"),
    mark("courier-letter", "courier"),
    Marker { name: "fishhut", role: MarkerRole::Located, switch: Some("fishhut"), feature: Some("FishHut") },
    Marker { name: "gamblersluckshield", role: MarkerRole::Located, switch: Some("gamblersluck"), feature: None },
    Marker { name: "well", role: MarkerRole::Unread, switch: None, feature: None },
];

impl Marker {
    pub fn find(name: &str) -> Option<&'static Self> {
        MARKERS.iter().find(|marker| marker.name == name)
    }
}

/// How an expansion turns a switch on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verb {
    Implies,
    Enforces,
}

impl Verb {
    pub const ALL: [Self; 2] = [Self::Implies, Self::Enforces];

    /// The name of its element, and of its key in a pack.
    pub fn name(self) -> &'static str {
        match self {
            Self::Implies => "implies",
            Self::Enforces => "enforces",
        }
    }
}

/// The switches that the set-up screen offers. Only these can be implied.
const OFFERED: &str = "small-follower abbot phantom big-follower builder pig barn wagon mayor shepherd ringmaster \
    dragon fairy count mage witch big-top tower abbey bridge castle tunnel ferry little-buildings traders king robber \
    gold farmers garden cathedral inn princess portal pig-herd bazaar hill vineyard shrine festival siege escape \
    acrobats obelisk windmill decinsky-sneznik families robbers-son well donkey flowers marketplace meteorite \
    fishermen black-tower fishhut courier";
/// The switches that have to be enforced.
const HIDDEN: &str =
    "river corn-circle flier wind-rose watchtower monastery church russian-trap yaga labyrinth gamblersluck";
/// The switches that the original game lacks and FanCloisterZone has.
const OF_THE_FORK: &str = "obelisk windmill decinsky-sneznik families robbers-son well donkey flowers marketplace \
    meteorite fishermen black-tower fishhut courier gamblersluck";

const TILE_PREFIXES: &str = "AM BA BB BT CC.1 CC.2 CO CU DA DG FE FL FR GO GQ HS IC KR LA MO MW RI RI.1 RI.2 RU SD \
    SI.BE SI.CA TB TO TU WI WR WT ubtc1";
const EXPANSIONS: &str = "BASIC WINTER INNS_AND_CATHEDRALS TRADERS_AND_BUILDERS PRINCESS_AND_DRAGON TOWER \
    ABBEY_AND_MAYOR BRIDGES_CASTLES_AND_BAZAARS HILLS_AND_SHEEP UNDER_THE_BIG_TOP UNDER_THE_BIG_TOP_C1 KING_AND_ROBBER \
    RIVER SIEGE COUNT GQ11 CULT TUNNEL CORN_CIRCLES FESTIVAL WIND_ROSES MONASTERIES FLIER FERRIES GOLDMINES \
    MAGE_AND_WITCH WATCHTOWERS RUSSIAN_PROMOS LABYRINTH DARMSTADT SPIEL_DOCH";

fn lists(list: &str, name: &str) -> bool {
    list.split(' ').any(|entry| entry == name)
}

pub(super) fn switches() -> Vec<&'static str> {
    OFFERED.split(' ').chain(HIDDEN.split(' ')).collect()
}

pub(super) fn is_offered(switch: &str) -> bool {
    lists(OFFERED, switch)
}

/// The element that turns a switch on, unless a pack chooses.
pub(super) fn usual_verb(switch: &str) -> Verb {
    if is_offered(switch) { Verb::Implies } else { Verb::Enforces }
}

pub(super) fn needs_the_fork(switch: &str) -> bool {
    lists(OF_THE_FORK, switch)
}

/// The part of a tile's id that says which expansion it is from.
pub(super) fn prefix(tile_id: &str) -> Option<&str> {
    tile_id.split_once('/').map(|(prefix, _)| prefix)
}

/// Whether tiles that come with the game have this prefix.
pub(super) fn is_shipped_prefix(prefix: &str) -> bool {
    lists(TILE_PREFIXES, prefix)
}

pub(super) fn shipped_expansions() -> impl Iterator<Item = &'static str> {
    EXPANSIONS.split(' ')
}

/// Whether a tile can have only one of this element.
pub(super) fn is_single(element: &str) -> bool {
    Marker::find(element).is_some_and(|marker| marker.role == MarkerRole::Site) || element == "corn-circle"
}

pub(super) fn is_off(flag: &str) -> bool {
    ["false", "no", "0"].contains(&flag)
}

pub(super) fn is_on(flag: &str) -> bool {
    ["true", "yes", "1"].contains(&flag)
}
