//! Puts a definition's attributes and markers on its drawing: as marks and sites where they are things to be seen,
//! and as extras where they are not.

use std::collections::BTreeMap;

use super::super::infer::{Inferred, new_site, nowhere};
use super::super::location::Location;
use super::super::read::{Definition, Feature};
use super::super::vocabulary::{self, Key, Marker, Role, Value, WAGON_MOVE};
use super::super::wagon::{self, Pairs};
use super::super::xml::{Attribute, Element};
use crate::diag::{Span, Spanned};
use crate::model::*;
use crate::text::fold;
use crate::topology::wagon_links;

/// More marks than this are no picture, so the number is kept as it is written.
const MOST_TALLIED: usize = 4;

/// A design as a designer would write it.
pub(super) struct Dressed {
    pub tile: Tile,
    pub farms: Vec<Farm>,
    pub kept: Kept,
    pub needs: Needs,
}

/// What goes into a tile's `jcloisterzone` table.
#[derive(Default)]
pub(super) struct Kept {
    pub id: String,
    pub attributes: Vec<Attribute>,
    pub features: Vec<(String, Vec<Attribute>)>,
    pub elements: Vec<Element>,
    pub linked: Vec<Vec<String>>,
    pub unlinked: Vec<Vec<String>>,
}

/// The kinds that the pack has to declare, by name.
#[derive(Default)]
pub(super) struct Needs {
    pub marks: BTreeMap<String, NewMark>,
    pub sites: BTreeMap<String, Element>,
}

pub(super) struct NewMark {
    pub on: String,
    pub written: Written,
}

/// How the game writes a mark.
pub(super) enum Written {
    Attribute(Attribute),
    Tally(String),
    Element(Element),
}

pub(super) fn dress(definition: &Definition, inferred: &Inferred) -> Dressed {
    let kept = Kept { id: definition.id.value.clone(), ..Kept::default() };
    let mut dressed =
        Dressed { tile: inferred.tile.clone(), farms: inferred.farms.clone(), kept, needs: Needs::default() };
    let (marks, attributes) = dressed.sort_out(&definition.element, Some("tile"));
    dressed.tile.marks.extend(marks.into_iter().map(|mark| TileMark { mark, farm: None }));
    dressed.kept.attributes = attributes;
    for (index, segment) in definition.segments.iter().enumerate() {
        let name = segment_name(definition, index);
        dressed.tile.segments[index].marks = dressed.marks_of(&segment.element, Some(&segment.element.name), name);
    }
    dressed.add_fields(definition);
    definition.markers.iter().for_each(|marker| dressed.add_marker(definition, marker));
    dressed.settle_wagon(definition);
    dressed.settle_lake(definition);
    dressed
}

/// A segment as the export will name it, which numbers the inner ones of each kind in order.
fn segment_name(definition: &Definition, index: usize) -> String {
    let Feature { element, location, .. } = &definition.segments[index];
    let is_inner_too = |other: &&Feature| other.element.is(&element.name) && other.location.rim().is_empty();
    let inner = Location::Inner(definition.segments[..index].iter().filter(is_inner_too).count());
    format!("{}:{}", element.name.value, if location.rim().is_empty() { inner } else { *location }.first_word())
}

impl Dressed {
    fn mark(&mut self, name: &str, on: &str, written: Written) -> Spanned<Mark> {
        nowhere(Kinds::built_in().marks.get(name).cloned().unwrap_or_else(|| {
            self.needs.marks.insert(name.into(), NewMark { on: on.into(), written });
            Mark::new(name, Some(Span::default()), MarkTraits { on: Vec::new(), look: None, icon: None })
        }))
    }

    /// Parts an element's attributes into marks and the rest. `on` is `None` where no mark can be put.
    fn sort_out(&mut self, element: &Element, on: Option<&str>) -> (Vec<Spanned<Mark>>, Vec<Attribute>) {
        let (mut marks, mut rest) = (Vec::new(), Vec::new());
        for attribute @ Attribute { name, value } in &element.attributes {
            let key = Key::find(&element.name, name);
            let is_underpass = name.value == "tunnel" && vocabulary::is_on(value) && runs_through(element);
            if key.is_some_and(|key| ["id", "city", WAGON_MOVE].contains(&key.name)) || is_underpass {
                continue;
            }
            let count = value.parse().ok().filter(|count| (1..=MOST_TALLIED).contains(count));
            match (key.map(|key| (key.name, key.value)).zip(on), count) {
                (Some(((name, Value::Flag | Value::StrictFlag), on)), _) if vocabulary::is_on(value) => {
                    let attribute = Attribute { value: nowhere("true".into()), ..attribute.clone() };
                    marks.push(self.mark(name, on, Written::Attribute(attribute)));
                }
                (Some(((name, Value::Tally), on)), Some(count)) => {
                    let mark = self.mark(name.trim_end_matches('s'), on, Written::Tally(name.into()));
                    marks.extend(std::iter::repeat_n(mark, count));
                }
                (Some((("resource", _), on)), _) => {
                    marks.push(self.mark(value, on, Written::Attribute(attribute.clone())))
                }
                (Some(((name @ "wind-rose", _), on)), _) => {
                    marks.push(self.mark(&format!("{name}-{}", fold(value)), on, Written::Attribute(attribute.clone())))
                }
                _ => rest.push(attribute.clone()),
            }
        }
        (marks, rest)
    }

    /// The marks of a feature. Its other attributes are kept under `name`.
    fn marks_of(&mut self, element: &Element, on: Option<&str>, name: String) -> Vec<Spanned<Mark>> {
        let (marks, rest) = self.sort_out(element, on);
        self.kept.features.extend((!rest.is_empty()).then_some((name, rest)));
        marks
    }

    fn add_fields(&mut self, definition: &Definition) {
        // In the order of the farms, in which the export numbers the inner ones.
        let mut fields: Vec<_> = definition.fields.iter().collect();
        fields.sort_by_key(|field| field.farm());
        let outer = fields.iter().filter(|field| !field.farm().is_inner()).count();
        for (index, field) in fields.iter().enumerate() {
            let (farm, location) = match field.farm().half_sides().next() {
                Some(half) => (Some(FarmName::With(half)), field.feature.location),
                None => ((fields.len() - outer == 1).then_some(FarmName::Inner), Location::Inner(index - outer)),
            };
            let name = format!("farm:{}", location.first_word());
            let marks = self.marks_of(&field.feature.element, farm.map(|_| "farm"), name);
            self.tile.marks.extend(marks.into_iter().map(|mark| TileMark { mark, farm: farm.map(nowhere) }));
        }
    }

    fn add_marker(&mut self, definition: &Definition, marker: &Element) {
        let name = marker.name.as_str();
        // What an element cannot do without is part of what it is, so it goes into the name of the kind.
        let is_required = |it: &Attribute| Key::find(name, &it.name).is_some_and(|key| key.is_required);
        let (required, optional): (Vec<_>, Vec<_>) = marker.attributes.iter().cloned().partition(is_required);
        let values = required.iter().map(|attribute| fold(&attribute.value).replace(['/', '+'], "-"));
        let kind = [name.to_owned()].into_iter().chain(values).collect::<Vec<_>>().join("-");
        let essence = Element { attributes: required, words: Vec::new(), ..marker.clone() };
        match Marker::find(name).map(|known| known.role) {
            Some(Role::Site) => {
                let site = self.site_for(definition, &kind, essence);
                let rest = Element { attributes: optional, ..marker.clone() };
                self.tile.sites[site].marks = self.marks_of(&rest, Some(&kind), name.into());
            }
            Some(Role::Mark) if optional.is_empty() => {
                let mark = self.mark(&kind, "tile", Written::Element(essence));
                self.tile.marks.push(TileMark { mark, farm: None });
            }
            _ => self.kept.elements.push(marker.clone()),
        }
    }

    /// Finds a place for a site. Roads that end at nothing in particular most likely end at it.
    fn site_for(&mut self, definition: &Definition, name: &str, element: Element) -> usize {
        let kind = Kinds::built_in().sites.get(name).cloned().unwrap_or_else(|| {
            self.needs.sites.insert(name.into(), element);
            SiteKind::new(name, Some(Span::default()), SiteTraits { form: SiteForm::House, icon: None })
        });
        let sites = &mut self.tile.sites;
        if let Some(known) = sites.iter().position(|site| site.kind == kind) {
            return known;
        }
        let groups = definition.wagon_groups();
        let is_monastery = kind.traits.form == SiteForm::Monastery;
        let ends_roads = if is_monastery { groups.is_empty() } else { kind.traits.form != SiteForm::Garden };
        let plain = ["junction", "house", "end"]
            .into_iter()
            .find_map(|plain| sites.iter().position(|it| it.kind.name == plain));
        if let Some(plain) = plain.filter(|_| ends_roads) {
            sites[plain] = new_site(kind);
            return plain;
        }
        let monastery = definition.segments.len();
        let is_around = |city: usize| match self.farms.is_empty() {
            true => true,
            false => is_monastery && groups.iter().any(|group| group.contains(monastery) && group.contains(city)),
        };
        let city = (0..monastery).find(|&city| definition.segments[city].is_city() && is_around(city));
        let place =
            city.map(|segment| Place::City(Stretch { segment, side: definition.segments[segment].sides().next() }));
        sites.push(Site { place: place.map(nowhere), ..new_site(kind) });
        sites.len() - 1
    }

    /// A river that just ends rises at a spring, unless the tile is in the pile of lakes.
    fn settle_lake(&mut self, definition: &Definition) {
        if let [only] = &mut self.tile.sites[..]
            && only.kind.traits.form == SiteForm::Spring
            && definition.element.get("group").is_some_and(|group| group.value == "river-lake")
        {
            only.kind = Kinds::built_in().sites["lake"].clone();
        }
    }

    /// Notes where the stated wagon links differ from those of the drawing. A tile that states none gets the latter.
    fn settle_wagon(&mut self, definition: &Definition) {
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
        let name = |stop: usize| if stop == monastery { "monastery".into() } else { segment_name(definition, stop) };
        let named = |pairs: Pairs| wagon::groups(&pairs).iter().map(|group| group.iter().map(name).collect()).collect();
        (self.kept.linked, self.kept.unlinked) = (named(&stated - &drawn), named(&drawn - &stated));
    }
}

fn runs_through(road: &Element) -> bool {
    road.is("road")
        && road.words.iter().filter_map(|word| Location::named(word)).map(|it| it.rim().len()).sum::<usize>() > 1
}
