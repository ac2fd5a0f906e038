//! What a `<tile>` states, with its locations and the cities of its fields settled.

use std::collections::{BTreeMap, BTreeSet};

use super::location::{SQUARE, TileLocation};
use super::vocabulary::{KnownAttribute, WAGON_MOVE};
use crate::diag::Spanned;
use crate::interop::xml::Element;
use crate::model::{Farm, Set, Side, Stretch, Text};

#[derive(Debug, Clone)]
pub(super) struct TileDefinition {
    pub id: Text,
    /// The `<tile>`, without its children.
    pub element: Element,
    /// The cities, roads and rivers, in the order written.
    pub segments: Vec<FeatureDefinition>,
    pub fields: Vec<Field>,
    /// Every other child.
    pub markers: Vec<Element>,
}

/// A city, road, river or field.
#[derive(Debug, Clone)]
pub(super) struct FeatureDefinition {
    pub element: Element,
    pub location: TileLocation,
    /// What each word of its text stands for.
    pub named: Vec<Spanned<TileLocation>>,
}

#[derive(Debug, Clone)]
pub(super) struct Field {
    pub feature: FeatureDefinition,
    /// Indexes into the segments.
    pub cities: Set,
}

impl FeatureDefinition {
    pub fn is_city(&self) -> bool {
        self.element.is("city")
    }

    /// The value of an attribute, if the game reads it on this kind of feature.
    pub fn known(&self, key: &str) -> Option<&Text> {
        KnownAttribute::find(&self.element.name, key).and(self.element.get(key))
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        self.location.rim().iter().map(Side)
    }

    /// "the road at N".
    pub fn phrase(&self) -> String {
        format!("the {} at {}", self.element.name.value, self.location.first_word())
    }
}

impl Field {
    pub fn farm(&self) -> Farm {
        Farm { sides: self.feature.location.rim(), cities: self.cities }
    }
}

impl TileDefinition {
    pub fn segment_at(&self, side: Side) -> Option<&FeatureDefinition> {
        self.segments.iter().find(|segment| segment.location.rim().contains(side.0))
    }

    pub fn city_at(&self, side: Side) -> Option<&FeatureDefinition> {
        self.segment_at(side).filter(|segment| segment.is_city())
    }

    /// A segment, as what joins it or lies in it names it.
    pub fn whole(&self, segment: usize) -> Stretch {
        Stretch { segment, side: self.segments[segment].sides().next() }
    }

    pub fn monastery(&self) -> Option<&Element> {
        self.markers.iter().find(|marker| marker.is("monastery"))
    }

    /// Whether a gate or a bush stands at the middle of this field side, where an arriving road ends.
    pub fn has_gate_at(&self, side: Side) -> bool {
        let lists = self.segments.iter().flat_map(|segment| ["city-gate", "bush"].map(|key| segment.known(key)));
        lists.flatten().any(|list| list.split_ascii_whitespace().any(|word| word == SQUARE.side_name(side)))
    }

    /// What shares each `wagon-move` label, by index: the segments, and after them the monastery.
    pub fn wagon_groups(&self) -> Vec<Set> {
        let stops = self.segments.iter().map(|segment| &segment.element).chain(self.monastery());
        let mut groups = BTreeMap::<&str, Set>::new();
        for (index, labels) in stops.enumerate().filter_map(|(index, stop)| Some((index, stop.get(WAGON_MOVE)?))) {
            for label in labels.split_ascii_whitespace() {
                groups.entry(label).or_default().insert(index);
            }
        }
        let distinct: BTreeSet<Set> = groups.into_values().collect();
        distinct.into_iter().collect()
    }

    /// The value of a `city` attribute that names these cities.
    pub fn city_list(&self, cities: Set) -> String {
        cities.iter().map(|city| self.segments[city].location.first_word()).collect::<Vec<_>>().join(" ")
    }
}
