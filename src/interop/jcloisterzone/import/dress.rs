//! Puts a definition's attributes and markers on its drawing.
//!
//! They become marks and sites where they are things to be seen, and extras where they are not.

use std::collections::BTreeMap;

use super::super::definition::{FeatureDefinition, TileDefinition};
use super::super::infer::{self, AS_SIDES, Inferred, new_site};
use super::super::location::TileLocation;
use super::super::vocabulary::{self, DERIVED, KnownAttribute, Marker, MarkerRole, ValueForm};
use super::super::wagon::{self, Pairs};
use crate::diag::{Span, Spanned};
use crate::interop::xml::{Attribute, Element, nowhere};
use crate::model::jcloisterzone::{Counterpart, ExtraElement, Extras};
use crate::model::*;
use crate::text::fold;
use crate::topology::wagon_links;

/// More marks than this are no picture, so the number is kept as it is written.
const MOST_TALLIED: usize = 4;

/// The attributes that change play and leave no mark for a rule to name. They are kept only for the export,
/// unless they become sides.
const UNPLAYED: [(&str, &str); 4] = [
    ("multi-edge", "scores differently here: a city laid against its `multi-edge` side does not merge its two cities"),
    ("points", "scores differently here: its city is not worth its fixed `points`"),
    ("city-gate", "is placed differently here: its `city-gate` side takes a field, and no road"),
    ("bush", "is placed differently here: its `bush` side takes a field, and no road"),
];

/// A design as a designer would write it.
pub(super) struct Dressed {
    pub tile: Tile,
    pub farms: Vec<Farm>,
    pub extras: Extras,
    pub needs: Needs,
    /// How it plays differently in a pack, each as a clause.
    pub differences: Vec<&'static str>,
}

/// The kinds that the pack has to declare, by name.
#[derive(Default)]
pub(super) struct Needs {
    pub marks: BTreeMap<String, NewMark>,
    pub sites: BTreeMap<String, Counterpart>,
}

pub(super) struct NewMark {
    pub on: String,
    pub counterpart: Counterpart,
}

pub(super) fn dress(definition: &TileDefinition, inferred: &Inferred) -> Dressed {
    let extras = Extras { id: Some(definition.id.clone()), ..Extras::default() };
    let with_sides = infer::drawing_with_sides(definition);
    let (inferred, as_sides) = with_sides.as_ref().map_or((inferred, &[][..]), |inferred| (inferred, &AS_SIDES));
    let is_used =
        |key| !as_sides.contains(&key) && definition.segments.iter().any(|segment| segment.known(key).is_some());
    let differences = UNPLAYED.into_iter().filter(|(key, _)| is_used(key)).map(|(_, clause)| clause).collect();
    let (tile, farms) = (inferred.tile.clone(), inferred.farms.clone());
    let mut dressed = Dressed { tile, farms, extras, needs: Needs::default(), differences };
    let (marks, attributes) = dressed.sort_out(&definition.element, Some("tile"));
    dressed.tile.marks.extend(marks.into_iter().map(|mark| TileMark { mark, farm: None }));
    dressed.extras.attributes = Entries(attributes);
    for (index, segment) in definition.segments.iter().enumerate() {
        let name = segment_name(definition, index);
        let mut element = segment.element.clone();
        element.attributes.retain(|(key, _)| !(segment.is_city() && as_sides.contains(&key.as_str())));
        dressed.tile.segments[index].marks = dressed.marks_of(&element, Some(&element.name), name);
    }
    dressed.add_fields(definition);
    for marker in &definition.markers {
        dressed.add_marker(definition, marker);
    }
    dressed.settle_wagon(definition);
    dressed.settle_lake(definition);
    dressed
}

/// A segment as the export will name it, which numbers the inner ones of each kind in order.
fn segment_name(definition: &TileDefinition, index: usize) -> String {
    let FeatureDefinition { element, location, .. } = &definition.segments[index];
    let is_inner_too = |other: &&FeatureDefinition| other.element.is(&element.name) && other.location.rim().is_empty();
    let inner = TileLocation::Inner(definition.segments[..index].iter().filter(is_inner_too).count());
    format!("{}:{}", element.name.value, if location.rim().is_empty() { inner } else { *location }.first_word())
}

impl Dressed {
    fn mark(&mut self, name: &str, on: &str, counterpart: Counterpart) -> Spanned<Mark> {
        if let Some(built_in) = Kinds::built_in().marks.get(name) {
            return nowhere(built_in.clone());
        }
        self.needs.marks.insert(name.into(), NewMark { on: on.into(), counterpart });
        nowhere(Mark::new(
            name,
            Some(Span::default()),
            MarkTraits { on: Unordered::default(), emblem: Emblem::default() },
        ))
    }

    /// Parts an element's attributes into marks and the rest. `on` is `None` where no mark can be put.
    fn sort_out(&mut self, element: &Element, on: Option<&str>) -> (Vec<Spanned<Mark>>, Vec<Attribute>) {
        let (mut marks, mut rest) = (Vec::new(), Vec::new());
        for attribute @ (name, value) in &element.attributes {
            let known = KnownAttribute::find(&element.name, name);
            let is_underpass = name.value == "tunnel" && vocabulary::is_on(value) && runs_through(element);
            if known.is_some_and(|known| DERIVED.contains(&known.name)) || is_underpass {
                continue;
            }
            if let (Some(known), Some(on)) = (known, on)
                && let Some((name, counterpart, count)) = as_marks(known, value)
            {
                marks.extend(std::iter::repeat_n(self.mark(&name, on, counterpart), count));
            } else {
                rest.push(attribute.clone());
            }
        }
        (marks, rest)
    }

    /// The marks of a feature. Its other attributes are kept under `name`.
    fn marks_of(&mut self, element: &Element, on: Option<&str>, name: String) -> Vec<Spanned<Mark>> {
        let (marks, rest) = self.sort_out(element, on);
        if !rest.is_empty() {
            self.extras.features.0.push((nowhere(name), Entries(rest)));
        }
        marks
    }

    fn add_fields(&mut self, definition: &TileDefinition) {
        // In the order of the farms, in which the export numbers the inner ones.
        let mut fields: Vec<_> = definition.fields.iter().collect();
        fields.sort_by_key(|field| field.farm());
        let outer = fields.iter().filter(|field| !field.farm().is_inner()).count();
        for (index, field) in fields.iter().enumerate() {
            let (farm, location) = match field.farm().half_sides().next() {
                Some(half) => (Some(FarmName::With(half)), field.feature.location),
                None => ((fields.len() - outer == 1).then_some(FarmName::Inner), TileLocation::Inner(index - outer)),
            };
            let name = format!("farm:{}", location.first_word());
            let marks = self.marks_of(&field.feature.element, farm.map(|_| "farm"), name);
            self.tile.marks.extend(marks.into_iter().map(|mark| TileMark { mark, farm: farm.map(nowhere) }));
        }
    }

    fn add_marker(&mut self, definition: &TileDefinition, marker: &Element) {
        let name = marker.name.as_str();
        // What an element cannot do without is part of what it is, so it goes into the name of the kind.
        let is_required = |(key, _): &Attribute| KnownAttribute::find(name, key).is_some_and(|key| key.is_required);
        let (required, optional): (Vec<_>, Vec<_>) = marker.attributes.iter().cloned().partition(is_required);
        let values = required.iter().map(|(_, value)| fold(value).replace(['/', '+'], "-"));
        let kind = [name.to_owned()].into_iter().chain(values).collect::<Vec<_>>().join("-");
        let element = Some(marker.name.clone());
        let counterpart = Counterpart { element, attributes: Entries(required), ..Counterpart::default() };
        match Marker::find(name).map(|known| known.role) {
            Some(MarkerRole::Site) => {
                let site = self.site_for(definition, &kind, counterpart);
                let rest = Element { attributes: optional, ..marker.clone() };
                self.tile.sites[site].marks = self.marks_of(&rest, Some(&kind), name.into());
            }
            Some(MarkerRole::Mark) if optional.is_empty() => {
                let mark = self.mark(&kind, "tile", counterpart);
                self.tile.marks.push(TileMark { mark, farm: None });
            }
            _ => {
                let text = Some(marker.text()).filter(|text| !text.is_empty());
                let attributes = Entries(marker.attributes.clone());
                self.extras.elements.push(ExtraElement { name: marker.name.clone(), text, attributes });
            }
        }
    }

    /// Finds a place for a site. Roads that end at nothing in particular most likely end at it.
    fn site_for(&mut self, definition: &TileDefinition, name: &str, counterpart: Counterpart) -> usize {
        let kind = Kinds::built_in().sites.get(name).cloned().unwrap_or_else(|| {
            self.needs.sites.insert(name.into(), counterpart);
            SiteKind::new(name, Some(Span::default()), SiteTraits { form: SiteForm::House, emblem: Emblem::default() })
        });
        let sites = &mut self.tile.sites;
        if let Some(known) = sites.iter().position(|site| site.kind == kind) {
            return known;
        }
        let groups = definition.wagon_groups();
        let is_monastery = kind.traits.form == SiteForm::Monastery;
        let ends_roads = if is_monastery { groups.is_empty() } else { kind.traits.form != SiteForm::Garden };
        let first_of = |plain| sites.iter().position(|site| site.kind.name == plain);
        if ends_roads && let Some(plain) = ["junction", "house", "end"].into_iter().find_map(first_of) {
            sites[plain] = new_site(kind);
            return plain;
        }
        let monastery = definition.segments.len();
        let is_linked = |city: usize| groups.iter().any(|group| group.contains(monastery) && group.contains(city));
        let is_around = |city: usize| self.farms.is_empty() || (is_monastery && is_linked(city));
        let city = (0..monastery).find(|&city| definition.segments[city].is_city() && is_around(city));
        sites.push(Site { place: city.map(|city| nowhere(Place::City(definition.whole(city)))), ..new_site(kind) });
        sites.len() - 1
    }

    /// A river that just ends rises at a spring, unless the tile is in the pile of lakes.
    fn settle_lake(&mut self, definition: &TileDefinition) {
        if let [only] = &mut self.tile.sites[..]
            && only.kind.traits.form == SiteForm::Spring
            && definition.element.get("group").is_some_and(|group| group.value == "river-lake")
        {
            only.kind = Kinds::built_in().sites["lake"].clone();
        }
    }

    /// Notes where the stated wagon links differ from those of the drawing. A tile that states none gets the latter.
    fn settle_wagon(&mut self, definition: &TileDefinition) {
        let groups = definition.wagon_groups();
        if groups.is_empty() {
            return;
        }
        let monastery = definition.segments.len();
        let stop = |part: Part| match part {
            Part::Segment(index) => Some(index),
            Part::Site(site) => (self.tile.sites[site].kind.name == "monastery").then_some(monastery),
            Part::Separator(_) => None,
        };
        let drawn: Pairs =
            wagon_links(&self.tile).into_iter().filter_map(|[a, b]| Some([stop(a)?, stop(b)?])).collect();
        let stated: Pairs = groups.into_iter().flat_map(wagon::pairs_in).collect();
        let name = |stop| nowhere(if stop == monastery { "monastery".into() } else { segment_name(definition, stop) });
        let named = |pairs: Pairs| wagon::groups(&pairs).iter().map(|group| group.iter().map(name).collect()).collect();
        (self.extras.linked, self.extras.unlinked) = (named(&stated - &drawn), named(&drawn - &stated));
    }
}

/// The name, the counterpart and the number of the marks that an attribute stands for, if it is something to be seen.
fn as_marks(known: &KnownAttribute, value: &str) -> Option<(String, Counterpart, usize)> {
    let (name, key) = (known.name, nowhere(known.name.to_owned()));
    let (mark, value) = match known.value {
        ValueForm::Tally => {
            let count = value.parse().ok().filter(|count| (1..=MOST_TALLIED).contains(count))?;
            let counterpart = Counterpart { tally: Some(key), ..Counterpart::default() };
            return Some((name.trim_end_matches('s').into(), counterpart, count));
        }
        ValueForm::Flag | ValueForm::StrictFlag if vocabulary::is_on(value) => (name.into(), "true"),
        _ if name == "resource" => (value.into(), value),
        _ if name == "wind-rose" => (format!("{name}-{}", fold(value)), value),
        _ => return None,
    };
    Some((mark, Counterpart { attributes: Entries(vec![(key, nowhere(value.into()))]), ..Counterpart::default() }, 1))
}

fn runs_through(road: &Element) -> bool {
    road.is("road")
        && road.words.iter().filter_map(|word| TileLocation::named(word)).map(|it| it.rim().len()).sum::<usize>() > 1
}
