//! One design as the game's elements.

use std::collections::BTreeSet;

use super::super::location::{INNER_NAMES, TileLocation};
use super::super::vocabulary::{self, KnownAttribute, Marker, WAGON_MOVE, WAGON_STOPS};
use super::super::wagon::{self, Pairs};
use super::child::{Original, TileChild};
use super::lexicon::Lexicon;
use super::sides;
use crate::design::Design;
use crate::diag::{Code, Diagnostic, Sink};
use crate::interop::spots::{placed_marks, spot_of};
use crate::interop::xml::Element;
use crate::model::jcloisterzone::{Counterpart, Extras};
use crate::model::{Entries, Level, Set, Shape, Spot, Text, Tile};
use crate::text::words;
use crate::topology::wagon_links;

pub(super) const NO_BACKS: &str = "`back`: the game shows no backs";

pub(super) struct Translation {
    /// The `<tile>`, without its children.
    tile: Element,
    /// Segments first, since a city must come before the fields that name it.
    pub children: Vec<TileChild>,
    pub switches: BTreeSet<String>,
    /// What the game does not get, each as the end of "exported without ...".
    pub losses: Vec<String>,
}

/// What a mark is on.
#[derive(Clone, Copy)]
enum Holder {
    Tile,
    Child(usize),
    /// Something that the game does not get.
    Absent,
}

/// Why the game cannot hold a design at all, as the end of "left out, because ...".
pub(super) fn obstacle(Design { tile, topology }: &Design) -> Option<String> {
    if tile.shape != Shape::SQUARE {
        return Some(format!("JCloisterZone has no {} tiles", tile.shape.name()));
    }
    if tile.edges.iter().any(|edge| edge.plain().is_none()) {
        return Some("JCloisterZone has no mixed sides".into());
    }
    let others =
        tile.segments.iter().filter(|segment| sides::city_gate(segment).is_none()).map(|segment| &segment.terrain);
    let mut terrains =
        tile.edges.iter().flat_map(|edge| edge.terrains()).filter(|terrain| !sides::is_gate(terrain)).chain(others);
    if let Some(terrain) = terrains.find(|terrain| !vocabulary::TERRAINS.contains(&terrain.name.as_str())) {
        return Some(format!("JCloisterZone has no terrain `{terrain}`"));
    }
    if sides::guests(tile).is_none() {
        return Some("in JCloisterZone, one of two cities on a side needs a further side to itself".into());
    }
    let inner = |kind: &str| match kind {
        "field" => topology.farms.iter().filter(|farm| farm.is_inner()).count(),
        _ => held_segments(tile)
            .filter(|&it| tile.segments[it].terrain.name == kind && tile.segments[it].side_set().is_empty())
            .count(),
    };
    let crowded = vocabulary::TERRAINS.into_iter().find(|kind| inner(kind) > INNER_NAMES.len())?;
    Some(format!("JCloisterZone has at most {} inner {} on a tile", INNER_NAMES.len(), words::plural(crowded)))
}

/// The game lets a follower onto any road. One that is unclaimable and reaches no side can simply be left out.
/// A gate is no feature there.
fn held_segments(tile: &Tile) -> impl Iterator<Item = usize> {
    (0..tile.segments.len()).filter(|&index| {
        let segment = &tile.segments[index];
        sides::city_gate(segment).is_none()
            && (segment.claimable || segment.terrain.is_area() || !segment.side_set().is_empty())
    })
}

impl Translation {
    /// The design has no [`obstacle`]. Names in its extras that fit nothing go to `sink`.
    pub fn new(lexicon: &Lexicon<'_>, design: &Design, sink: &mut Sink) -> Self {
        let tile = &design.tile;
        let element = Element::new("tile").with("id", lexicon.tile_id(tile));
        let mut this = Self { tile: element, children: Vec::new(), switches: BTreeSet::new(), losses: Vec::new() };
        this.add_terrain(design);
        this.add_sites(lexicon, tile);
        this.add_marks(lexicon, design);
        let none = Extras::default();
        let extras = tile.jcloisterzone.as_deref().unwrap_or(&none);
        this.add_extras(extras, sink);
        this.turn_on_switches();
        this.label_wagon_stops(tile, extras, sink);
        // After the switches: an underpass is a plain road, unless the players choose to dig tunnels.
        for child in &mut this.children {
            if let Original::Spot(Spot::Segment(index)) = child.meaning
                && tile.segments[index].level == Level::Tunnel
                && child.element.is("road")
                && child.location.rim().len() > 1
            {
                child.element.offer("tunnel", true);
            }
        }
        if tile.start.is_some() {
            this.losses.push("`start`: the game chooses the start tile".into());
        }
        if tile.back.is_some() {
            this.losses.push(NO_BACKS.into());
        }

        this
    }

    pub fn into_element(self) -> Element {
        self.tile.children(self.children.into_iter().map(|child| child.element))
    }

    /// The child that the extras call by this name.
    pub fn find(&self, name: &Text) -> Result<usize, Diagnostic> {
        self.children.iter().position(|child| child.is_called(name)).ok_or_else(|| {
            let known = words::choices(self.children.iter().map(TileChild::name));
            Diagnostic::new(Code::UnknownName, name.span, format!("this tile has no `{}` in the game", name.value))
                .help(format!("write {known}; or remove this, if the tile has changed"))
        })
    }

    fn position(&self, spot: Spot) -> Option<usize> {
        self.children.iter().position(|child| child.meaning == Original::Spot(spot))
    }

    fn add_terrain(&mut self, Design { tile, topology }: &Design) {
        let guests = sides::guests(tile).unwrap_or_default();
        for index in held_segments(tile) {
            let segment = &tile.segments[index];
            let mut element = Element::new(&segment.terrain.name);
            let visited: Set = guests.iter().filter(|&&(guest, _)| guest == index).map(|&(_, side)| side.0).collect();
            let gates = tile.segments.iter().filter_map(sides::city_gate).filter(|&(_, city)| city == index);
            for (key, sides) in [("multi-edge", visited), ("city-gate", gates.map(|(side, _)| side.0).collect())] {
                if !sides.is_empty() {
                    element.offer(key, TileLocation::Sides(sides).words().join(" "));
                }
            }
            self.add_located(
                element,
                TileLocation::Sides(segment.side_set().without(visited)),
                Original::Spot(Spot::Segment(index)),
            );
            if !segment.claimable {
                self.losses.push(format!("`claimable = false` on {}", words::a(&segment.terrain.name)));
            }
        }
        for (index, farm) in topology.farms.iter().enumerate() {
            let cities = farm.cities.iter().filter_map(|city| self.position(Spot::Segment(city)));
            let cities: Vec<String> = cities.map(|city| self.children[city].location.first_word()).collect();
            let field = Element::new("field");
            let field = if cities.is_empty() { field } else { field.with("city", cities.join(" ")) };
            self.add_located(field, TileLocation::HalfSides(farm.sides), Original::Spot(Spot::Farm(index)));
        }
    }

    fn add_located(&mut self, element: Element, on_rim: TileLocation, meaning: Original) {
        let is_inner_too = |child: &&TileChild| child.element.is(&element.name) && child.location.rim().is_empty();
        let inner = TileLocation::Inner(self.children.iter().filter(is_inner_too).count());
        let location = if on_rim.rim().is_empty() { inner } else { on_rim };
        self.children.push(TileChild { element: element.holding(location.words()), location, meaning });
    }

    fn add_sites(&mut self, lexicon: &Lexicon<'_>, tile: &Tile) {
        for (index, name) in tile.sites.iter().map(|site| &site.kind.name).enumerate() {
            match lexicon.sites.get(name) {
                Some(counterpart) => self.add(counterpart, Holder::Tile, Original::Spot(Spot::Site(index)), name),
                None => self.losses.push(format!("the site `{name}`")),
            }
        }
    }

    fn add_marks(&mut self, lexicon: &Lexicon<'_>, design: &Design) {
        for (mark, spot) in placed_marks(design) {
            let holder = spot.map_or(Holder::Tile, |spot| self.position(spot).map_or(Holder::Absent, Holder::Child));
            match lexicon.marks.get(&mark.name) {
                Some(counterpart) => self.add(counterpart, holder, Original::Mark(mark.clone()), &mark.name),
                None => self.losses.push(format!("the mark `{mark}`")),
            }
        }
    }

    /// Whether the tile can take one more of this element. If not, that is a loss.
    fn admits(&mut self, name: &str) -> bool {
        let is_second = vocabulary::is_single(name) && self.children.iter().any(|child| child.element.is(name));
        if is_second {
            self.losses.push(format!("a second `{name}`"));
        }
        !is_second
    }

    /// Adds the counterpart of the mark or site called `name`.
    fn add(&mut self, counterpart: &Counterpart, mut holder: Holder, meaning: Original, name: &str) {
        let Counterpart { element, attributes, tally, switches } = counterpart;
        self.switches.extend(switches.iter().map(|switch| switch.value.clone()));
        if let Some(element) = element {
            if !self.admits(element) {
                return;
            }
            holder = Holder::Child(self.children.len());
            let element = Element::named(element.clone());
            self.children.push(TileChild { element, location: TileLocation::Inner(0), meaning });
        }
        if attributes.0.is_empty() && tally.is_none() {
            return;
        }
        let target = match holder {
            Holder::Tile => &mut self.tile,
            Holder::Child(index) => &mut self.children[index].element,
            Holder::Absent => return self.losses.push(format!("`{name}`, on something that the game does not have")),
        };
        if let Some((taken, _)) = attributes.0.iter().find(|(attribute, _)| target.get(attribute).is_some()) {
            return self.losses.push(format!("`{name}` where `{}` is already set", taken.value));
        }
        offer_all(target, attributes);
        if let Some(tally) = tally {
            let so_far = target.get(tally).and_then(|count| count.parse::<u32>().ok()).unwrap_or(0);
            target.attributes.retain(|(name, _)| name.value != tally.value);
            target.offer(tally, so_far.saturating_add(1));
        }
    }

    /// Where the extras and the tile itself disagree, the tile wins.
    fn add_extras(&mut self, extras: &Extras, sink: &mut Sink) {
        offer_all(&mut self.tile, &extras.attributes);
        for (name, attributes) in &extras.features.0 {
            if let Some(index) = sink.keep(self.find(name)) {
                offer_all(&mut self.children[index].element, attributes);
            }
        }
        for extra in &extras.elements {
            if !self.admits(&extra.name) {
                continue;
            }
            let text = extra.text.as_deref().unwrap_or_default().trim();
            let mut element = Element::named(extra.name.clone()).holding(text.split_whitespace());
            offer_all(&mut element, &extra.attributes);
            let location = TileLocation::named(text).unwrap_or(TileLocation::Inner(0));
            self.children.push(TileChild { element, location, meaning: Original::Extras });
        }
    }

    /// Without its switch, an element or an attribute loads and does nothing.
    fn turn_on_switches(&mut self) {
        for element in self.children.iter().map(|child| &child.element).chain([&self.tile]) {
            let set = element.attributes.iter().filter(|(_, value)| !vocabulary::is_off(value));
            let of_attributes = set.filter_map(|(name, _)| KnownAttribute::find(&element.name, name)?.switch);
            let own = Marker::find(&element.name).and_then(|marker| marker.switch);
            self.switches.extend(of_attributes.chain(own).map(String::from));
        }
    }

    fn label_wagon_stops(&mut self, tile: &Tile, extras: &Extras, sink: &mut Sink) {
        let stops = Vec::from_iter((0..self.children.len()).filter(|&index| self.children[index].is_wagon_stop()));
        let stop_at = |child| stops.iter().position(|&stop| stop == child);
        let stop_of = |part| stop_at(self.position(spot_of(part)?)?);
        let mut pairs: Pairs =
            wagon_links(tile).into_iter().filter_map(|[a, b]| Some([stop_of(a)?, stop_of(b)?])).collect();
        let stop_called = |name: &Text| {
            stop_at(self.find(name)?).ok_or_else(|| {
                Diagnostic::new(Code::BadValue, name.span, format!("no wagon can stand on `{}`", name.value))
                    .help(format!("name {}", words::or(WAGON_STOPS.iter().map(|kind| words::a(kind)))))
            })
        };
        let mut pairs_of = |groups: &[Vec<Text>]| -> Pairs {
            let group = |names: &Vec<Text>| names.iter().filter_map(|name| sink.keep(stop_called(name))).collect();
            groups.iter().map(group).flat_map(wagon::pairs_in).collect()
        };
        pairs.extend(pairs_of(&extras.linked));
        let groups = wagon::groups(&(&pairs - &pairs_of(&extras.unlinked)));
        for (stop, &child) in stops.iter().enumerate() {
            let own = (1..).zip(&groups).filter(|(_, group)| group.contains(stop));
            let labels: Vec<String> = own.map(|(number, _)| format!("w{number}")).collect();
            if !labels.is_empty() {
                self.children[child].element.offer(WAGON_MOVE, labels.join(" "));
            }
        }
    }
}

fn offer_all(element: &mut Element, attributes: &Entries<Text>) {
    for (name, value) in &attributes.0 {
        element.offer(name, &value.value);
    }
}
