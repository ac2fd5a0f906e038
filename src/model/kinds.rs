//! Terrains, kinds of site and marks: the built-in ones and those that packs declare.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, Emblem, Look, Unordered};
use crate::diag::Span;

/// A name with its meaning, shared by all that use it. Two kinds are the same if their names are.
#[derive(Debug)]
pub(crate) struct Kind<T>(Arc<Meaning<T>>);

#[derive(Debug)]
pub(crate) struct Meaning<T> {
    pub name: String,
    /// Where a pack declares it. A built-in kind has no such place.
    pub declared: Option<Span>,
    pub traits: T,
}

impl<T> Kind<T> {
    pub fn new(name: &str, declared: Option<Span>, traits: T) -> Self {
        Self(Arc::new(Meaning { name: name.to_owned(), declared, traits }))
    }
}

impl<T> Clone for Kind<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Kind<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.name == other.name
    }
}

impl<T> std::ops::Deref for Kind<T> {
    type Target = Meaning<T>;

    fn deref(&self) -> &Meaning<T> {
        &self.0
    }
}

impl<T> std::fmt::Display for Kind<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name)
    }
}

impl<T> Serialize for Kind<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(serializer)
    }
}

impl<T> JsonSchema for Kind<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        String::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        String::json_schema(generator)
    }
}

pub(crate) type Terrain = Kind<TerrainTraits>;
pub(crate) type SiteKind = Kind<SiteTraits>;
pub(crate) type Mark = Kind<MarkTraits>;

/// The geometry of a terrain, named after the built-in terrain that has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Form {
    Field,
    Road,
    River,
    City,
    Abbey,
}

/// The landscape of a declared terrain: `trees`, `rocks`, `waves`, `reeds`, `dunes`, `crops`, `ruts` or none (`plain`).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Texture {
    #[default]
    Plain,
    Trees,
    Rocks,
    Waves,
    Crops,
    Reeds,
    Dunes,
    Ruts,
}

impl Texture {
    /// For a terrain that gives none.
    pub fn usual_color(self) -> Color {
        Color::hex(match self {
            Self::Plain => 0x9a93a8,
            Self::Trees => 0x3f7d3f,
            Self::Rocks => 0x9a958c,
            Self::Waves => 0x4a90cc,
            Self::Crops => 0xddb84e,
            Self::Reeds => 0x5f7a4e,
            Self::Dunes => 0xe8cb86,
            Self::Ruts => 0xa9814f,
        })
    }
}

/// How a declared terrain is painted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Coat {
    pub color: Color,
    pub border: Color,
    pub texture: Texture,
}

#[derive(Debug, PartialEq)]
pub(crate) struct TerrainTraits {
    pub form: Form,
    /// Its letter in `edges = "RICI"`. Only built-in terrains have one.
    pub letter: Option<char>,
    /// The theme paints the terrains that have none.
    pub coat: Option<Coat>,
    /// The names of the other terrains that it may lie against. For a line, `field` stands for no line.
    pub meets: Unordered<String>,
}

impl Terrain {
    pub fn form(&self) -> Form {
        self.traits.form
    }

    /// Whether it covers sides or halves of them, as a city does.
    pub fn is_area(&self) -> bool {
        self.form() == Form::City
    }

    /// Whether it runs through the middle of a side, as a road or river does.
    pub fn is_line(&self) -> bool {
        matches!(self.form(), Form::Road | Form::River)
    }

    pub fn has_segments(&self) -> bool {
        self.is_area() || self.is_line()
    }
}

/// A built-in kind of site.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SiteForm {
    Junction,
    House,
    Monastery,
    Abbey,
    Garden,
    Spring,
    Lake,
    Marsh,
    Tower,
    Bushes,
    End,
}

pub(crate) const SITE_FORMS: [(&str, SiteForm); 11] = [
    ("junction", SiteForm::Junction),
    ("house", SiteForm::House),
    ("monastery", SiteForm::Monastery),
    ("abbey", SiteForm::Abbey),
    ("garden", SiteForm::Garden),
    ("spring", SiteForm::Spring),
    ("lake", SiteForm::Lake),
    ("marsh", SiteForm::Marsh),
    ("tower", SiteForm::Tower),
    ("bushes", SiteForm::Bushes),
    ("end", SiteForm::End),
];

#[derive(Debug, PartialEq)]
pub(crate) struct SiteTraits {
    pub form: SiteForm,
    pub emblem: Emblem,
}

/// What a mark can be on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Bearer {
    Tile,
    Farm,
    /// A terrain or a kind of site, by name.
    Kind(String),
}

impl Bearer {
    pub fn name(&self) -> &str {
        match self {
            Self::Tile => "tile",
            Self::Farm => "farm",
            Self::Kind(name) => name,
        }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct MarkTraits {
    pub on: Unordered<Bearer>,
    pub emblem: Emblem,
}

/// Every kind that one pack may use, by folded name.
#[derive(Debug, Clone)]
pub(crate) struct Kinds {
    pub terrains: BTreeMap<String, Terrain>,
    pub sites: BTreeMap<String, SiteKind>,
    pub marks: BTreeMap<String, Mark>,
}

impl Default for Kinds {
    fn default() -> Self {
        Self::built_in().clone()
    }
}

impl Kinds {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Kinds> = LazyLock::new(|| {
            fn entry<T>(name: &str, traits: T) -> (String, Kind<T>) {
                (name.to_owned(), Kind::new(name, None, traits))
            }
            let terrain = |name, letter, form| {
                entry(name, TerrainTraits { form, letter: Some(letter), coat: None, meets: Unordered::default() })
            };
            let mark = |name, on, look| {
                entry(
                    name,
                    MarkTraits { on: Unordered(vec![on]), emblem: Emblem { look: Some(look), ..Emblem::default() } },
                )
            };
            Kinds {
                terrains: BTreeMap::from([
                    terrain("field", 'F', Form::Field),
                    terrain("road", 'R', Form::Road),
                    terrain("city", 'C', Form::City),
                    terrain("river", 'I', Form::River),
                    terrain("abbey", 'A', Form::Abbey),
                ]),
                sites: SITE_FORMS
                    .iter()
                    .map(|&(name, form)| entry(name, SiteTraits { form, emblem: Emblem::default() }))
                    .collect(),
                marks: BTreeMap::from([
                    mark("pennant", Bearer::Kind("city".into()), Look::Shield),
                    mark("cathedral", Bearer::Kind("city".into()), Look::Cathedral),
                    mark("inn", Bearer::Kind("road".into()), Look::Inn),
                    mark("pig-herd", Bearer::Farm, Look::Pigs),
                ]),
            }
        });
        &BUILT_IN
    }

    pub fn field() -> &'static Terrain {
        static FIELD: LazyLock<&Terrain> = LazyLock::new(|| &Kinds::built_in().terrains["field"]);
        &FIELD
    }

    pub fn terrain_of_letter(&self, letter: char) -> Option<&Terrain> {
        self.terrains.values().find(|terrain| terrain.traits.letter == Some(letter.to_ascii_uppercase()))
    }

    /// The terrains that a segment can have.
    pub fn segment_terrains(&self) -> impl Iterator<Item = &Terrain> {
        self.terrains.values().filter(|terrain| terrain.has_segments())
    }
}
