//! One design as the game's elements.

use std::collections::BTreeSet;

use super::super::location::{INNER_NAMES, Location};
use super::super::vocabulary::{self, Key, Marker, WAGON_MOVE, WAGON_STOPS};
use super::super::wagon::{self, Pairs};
use super::super::xml::{Element, unplaced};
use super::lexicon::Lexicon;
use crate::design::Design;
use crate::diag::{Code, Diagnostic};
use crate::model::jcloisterzone::{Counterpart, Extras};
use crate::model::{Entries, Level, Mark, Part, Set, Shape, Text, Tile};
use crate::text::{fold, words};
use crate::topology::wagon_links;

pub(super) struct Translation {
    /// The `<tile>`, without its children.
    tile: Element,
    /// Segments first, since a city must come before the fields that name it.
    pub pieces: Vec<Piece>,
    pub switches: BTreeSet<String>,
    /// What the game does not get, each as the end of "exported without ...".
    pub losses: Vec<String>,
}

/// A child of the `<tile>`.
pub(super) struct Piece {
    pub element: Element,
    pub location: Location,
    pub origin: Origin,
}

/// What a piece stands for.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Origin {
    Part(Part),
    Farm(usize),
    Mark(Mark),
    Extras,
}

/// What a mark is on.
#[derive(Clone, Copy)]
enum Holder {
    Tile,
    Piece(usize),
    /// Something that the game does not get.
    Absent,
}

/// Why the game cannot hold a design at all, as the end of "left out, because ...".
pub(super) fn obstacle(Design { tile, topology }: &Design) -> Option<String> {
    if tile.shape != Shape::Square {
        return Some(format!("JCloisterZone has no {} tiles", tile.shape.name()));
    }
    let mut terrains = tile.edges.iter().map(|edge| &edge.value).chain(tile.segments.iter().map(|it| &it.terrain));
    if let Some(terrain) = terrains.find(|terrain| !vocabulary::TERRAINS.contains(&terrain.name.as_str())) {
        return Some(format!("JCloisterZone has no terrain `{terrain}`"));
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
fn held_segments(tile: &Tile) -> impl Iterator<Item = usize> {
    (0..tile.segments.len()).filter(|&index| {
        let segment = &tile.segments[index];
        segment.claimable || segment.terrain.is_area() || !segment.side_set().is_empty()
    })
}

impl Piece {
    /// As the keys of `jcloisterzone.features` begin.
    fn kind(&self) -> &str {
        if self.element.is("field") { "farm" } else { &self.element.name }
    }

    pub fn is_terrain(&self) -> bool {
        matches!(self.origin, Origin::Part(Part::Segment(_)) | Origin::Farm(_))
    }

    fn name(&self) -> String {
        if self.is_terrain() { format!("{}:{}", self.kind(), self.location.first_word()) } else { self.kind().into() }
    }

    fn is_called(&self, name: &str) -> bool {
        let (kind, place) = name.split_once(':').unwrap_or((name, INNER_NAMES[0]));
        fold(kind) == fold(self.kind())
            && Location::named(&place.trim().to_uppercase()).is_some_and(|place| self.location.contains(place))
    }
}

impl Translation {
    /// The design has no [`obstacle`]. Names in its extras that fit nothing go to `faults`.
    pub fn new(lexicon: &Lexicon<'_>, design: &Design, faults: &mut Vec<Diagnostic>) -> Self {
        let tile = &design.tile;
        let element = Element::new("tile").with("id", lexicon.tile_id(tile));
        let mut this = Self { tile: element, pieces: Vec::new(), switches: BTreeSet::new(), losses: Vec::new() };
        this.add_terrain(design);
        this.add_sites(lexicon, tile);
        this.add_marks(lexicon, design);
        let none = Extras::default();
        let extras = tile.jcloisterzone.as_deref().unwrap_or(&none);
        this.add_extras(extras, faults);
        this.turn_on_switches();
        this.label_wagon_stops(tile, extras, faults);
        // After the switches: an underpass is a plain road, unless the players choose to dig tunnels.
        for piece in this.pieces.iter_mut().filter(|piece| piece.element.is("road") && piece.location.rim().len() > 1) {
            if matches!(piece.origin, Origin::Part(Part::Segment(road)) if tile.segments[road].level == Level::Tunnel) {
                piece.element.offer(&unplaced("tunnel"), &unplaced("true"));
            }
        }
        this.losses.extend(tile.start.map(|_| "`start`: the game chooses the start tile".into()));
        this.losses.extend(tile.back.as_ref().map(|_| "`back`: the game shows no backs".into()));
        let outlines = "click shapes traced from `image`; they follow the drawn picture";
        this.losses.extend(tile.image.as_ref().map(|_| outlines.into()));
        this
    }

    pub fn into_element(self) -> Element {
        self.tile.around(self.pieces.into_iter().map(|piece| piece.element))
    }

    /// The piece that the extras call by this name.
    pub fn find(&self, name: &Text) -> Result<usize, Diagnostic> {
        self.pieces.iter().position(|piece| piece.is_called(name)).ok_or_else(|| {
            let known = words::choices(self.pieces.iter().map(Piece::name));
            Diagnostic::new(Code::UnknownName, name.span, format!("this tile has no `{}` in the game", name.value))
                .help(format!("write {known}; or remove this, if the tile has changed"))
        })
    }

    fn holder(&self, origin: &Origin) -> Holder {
        self.pieces.iter().position(|piece| piece.origin == *origin).map_or(Holder::Absent, Holder::Piece)
    }

    fn add_terrain(&mut self, Design { tile, topology }: &Design) {
        for index in held_segments(tile) {
            let segment = &tile.segments[index];
            let element = Element::new(&segment.terrain.name);
            self.add_located(element, Location::Sides(segment.side_set()), Origin::Part(Part::Segment(index)));
            if !segment.claimable {
                self.losses.push(format!("`claimable = false` on {}", words::a(&segment.terrain.name)));
            }
        }
        for (index, farm) in topology.farms.iter().enumerate() {
            let is_bordered = |piece: &&Piece| matches!(piece.origin, Origin::Part(Part::Segment(city)) if farm.cities.contains(city));
            let cities: Vec<String> =
                self.pieces.iter().filter(is_bordered).map(|it| it.location.first_word()).collect();
            let field = Element::new("field");
            let field = if cities.is_empty() { field } else { field.with("city", cities.join(" ")) };
            self.add_located(field, Location::Halves(farm.sides), Origin::Farm(index));
        }
    }

    fn add_located(&mut self, element: Element, on_rim: Location, origin: Origin) {
        let is_inner_too = |piece: &&Piece| piece.element.is(&element.name) && piece.location.rim().is_empty();
        let inner = Location::Inner(self.pieces.iter().filter(is_inner_too).count());
        let location = if on_rim.rim().is_empty() { inner } else { on_rim };
        self.pieces.push(Piece { element: element.holding(location.words()), location, origin });
    }

    fn add_sites(&mut self, lexicon: &Lexicon<'_>, tile: &Tile) {
        for (index, site) in tile.sites.iter().enumerate() {
            match lexicon.sites.get(&site.kind.name) {
                Some(counterpart) => {
                    self.add(counterpart, Holder::Tile, Origin::Part(Part::Site(index)), &site.kind.name)
                }
                None => self.losses.push(format!("the site `{}`", site.kind)),
            }
        }
    }

    fn add_marks(&mut self, lexicon: &Lexicon<'_>, Design { tile, topology }: &Design) {
        let mut marks: Vec<(&Mark, Holder)> = Vec::new();
        for part in tile.parts() {
            marks.extend(tile.marks_of(part).iter().map(|mark| (&mark.value, self.holder(&Origin::Part(part)))));
        }
        for entry in &tile.marks {
            let farm = entry.farm.and_then(|name| topology.farm_named(name.value));
            marks.push((&entry.mark, farm.map_or(Holder::Tile, |farm| self.holder(&Origin::Farm(farm)))));
        }
        for (mark, holder) in marks {
            match lexicon.marks.get(&mark.name) {
                Some(counterpart) => self.add(counterpart, holder, Origin::Mark(mark.clone()), &mark.name),
                None => self.losses.push(format!("the mark `{mark}`")),
            }
        }
    }

    /// Adds the counterpart of the mark or site called `name`.
    fn add(&mut self, counterpart: &Counterpart, mut holder: Holder, origin: Origin, name: &str) {
        let Counterpart { element, attributes, tally, switches } = counterpart;
        self.switches.extend(switches.iter().map(|switch| switch.value.clone()));
        if let Some(element) = element {
            if vocabulary::is_single(element) && self.pieces.iter().any(|piece| piece.element.is(element)) {
                return self.losses.push(format!("a second `{}`", element.value));
            }
            holder = Holder::Piece(self.pieces.len());
            self.pieces.push(Piece { element: Element::named(element.clone()), location: Location::Inner(0), origin });
        }
        let target = match holder {
            _ if attributes.0.is_empty() && tally.is_none() => return,
            Holder::Tile => &mut self.tile,
            Holder::Piece(index) => &mut self.pieces[index].element,
            Holder::Absent => return self.losses.push(format!("`{name}`, on something that the game does not have")),
        };
        if let Some((taken, _)) = attributes.0.iter().find(|(attribute, _)| target.get(attribute).is_some()) {
            return self.losses.push(format!("`{name}` where `{}` is already set", taken.value));
        }
        offer_all(target, attributes);
        if let Some(tally) = tally {
            let so_far = target.get(tally).and_then(|count| count.parse::<u32>().ok()).unwrap_or(0);
            target.attributes.retain(|attribute| attribute.name.value != tally.value);
            target.offer(tally, &unplaced(so_far.saturating_add(1).to_string()));
        }
    }

    /// Where the extras and the tile itself disagree, the tile wins.
    fn add_extras(&mut self, extras: &Extras, faults: &mut Vec<Diagnostic>) {
        offer_all(&mut self.tile, &extras.attributes);
        for (name, attributes) in &extras.features.0 {
            match self.find(name) {
                Ok(index) => offer_all(&mut self.pieces[index].element, attributes),
                Err(fault) => faults.push(fault),
            }
        }
        for extra in &extras.elements {
            if vocabulary::is_single(&extra.name) && self.pieces.iter().any(|piece| piece.element.is(&extra.name)) {
                self.losses.push(format!("a second `{}`", extra.name.value));
                continue;
            }
            let text = extra.text.as_deref().unwrap_or_default().trim();
            let mut element = Element::named(extra.name.clone()).holding(text.split_whitespace());
            offer_all(&mut element, &extra.attributes);
            let location = Location::named(text).unwrap_or(Location::Inner(0));
            self.pieces.push(Piece { element, location, origin: Origin::Extras });
        }
    }

    /// Without its switch, an element or an attribute loads and does nothing.
    fn turn_on_switches(&mut self) {
        for element in self.pieces.iter().map(|piece| &piece.element).chain([&self.tile]) {
            let set = element.attributes.iter().filter(|attribute| !vocabulary::is_off(&attribute.value));
            let of_attributes = set.filter_map(|attribute| Key::find(&element.name, &attribute.name)?.switch);
            let own = Marker::find(&element.name).and_then(|marker| marker.switch);
            self.switches.extend(of_attributes.chain(own).map(String::from));
        }
    }

    fn label_wagon_stops(&mut self, tile: &Tile, extras: &Extras, faults: &mut Vec<Diagnostic>) {
        let is_stop =
            |piece: &Piece| matches!(piece.origin, Origin::Part(Part::Segment(_))) || piece.element.is("monastery");
        let stops: Vec<usize> = (0..self.pieces.len()).filter(|&index| is_stop(&self.pieces[index])).collect();
        let stop_of = |part| stops.iter().position(|&stop| self.pieces[stop].origin == Origin::Part(part));
        let mut pairs: Pairs =
            wagon_links(tile).into_iter().filter_map(|[a, b]| Some([stop_of(a)?, stop_of(b)?])).collect();
        let stop_called = |name: &Text| {
            let piece = self.find(name)?;
            stops.iter().position(|&stop| stop == piece).ok_or_else(|| {
                Diagnostic::new(Code::BadValue, name.span, format!("no wagon can stand on `{}`", name.value))
                    .help(format!("name {}", words::or(WAGON_STOPS.iter().map(|kind| words::a(kind)))))
            })
        };
        let mut pairs_of = |groups: &[Vec<Text>]| -> Pairs {
            let group = |names: &Vec<Text>| -> Set {
                names.iter().filter_map(|name| stop_called(name).map_err(|fault| faults.push(fault)).ok()).collect()
            };
            groups.iter().map(group).flat_map(wagon::pairs_in).collect()
        };
        pairs.extend(pairs_of(&extras.linked));
        let groups = wagon::groups(&(&pairs - &pairs_of(&extras.unlinked)));
        for (stop, &piece) in stops.iter().enumerate() {
            let own = (1..).zip(&groups).filter(|(_, group)| group.contains(stop));
            let labels: Vec<String> = own.map(|(number, _)| format!("w{number}")).collect();
            if !labels.is_empty() {
                self.pieces[piece].element.offer(&unplaced(WAGON_MOVE), &unplaced(labels.join(" ")));
            }
        }
    }
}

fn offer_all(element: &mut Element, attributes: &Entries<Text>) {
    attributes.0.iter().for_each(|(name, value)| element.offer(name, value));
}
