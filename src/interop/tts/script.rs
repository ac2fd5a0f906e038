//! A square tile as the Lua variables that the Carcassonne mod reads from a card.
//!
//! The mod numbers the places on a tile: 1 to 4 are the sides, 5 to 12 the half-sides, and from 13 on come the
//! entries of `specialFeatures`. No text of the designer's goes into the script, so none can become code.

use std::fmt::Display;

use kurbo::Point;

use super::vocabulary::{self, MarkScope, SiteRole, terrain_name};
use crate::interop::bundle::Drawn;
use crate::interop::spots::{placed_marks, spot_of};
use crate::model::{Form, HalfSide, Segment, Side, Spot};
use crate::topology::wagon_links;

const FIRST_HALF_SIDE: usize = 5;
const FIRST_SPECIAL: usize = 13;
/// The mod has spots for followers all along the rim. Only one this far inside adds anything.
const INNER_SPOT_DEPTH: f64 = 0.25;

/// The numbers of the places that one thing covers.
type Positions = Vec<usize>;

/// The script of a tile that has only built-in terrains.
pub(super) fn tile_data(drawn: &Drawn<'_>) -> String {
    let (tile, farms) = (&drawn.design.tile, &drawn.design.topology.farms);
    let segments = |wanted: fn(&Segment) -> bool| tile.segments.iter().filter(move |segment| wanted(segment));
    let mut octants: Vec<Positions> = segments(|segment| segment.terrain.is_area()).map(rim_positions).collect();
    octants.extend(farms.iter().map(|farm| farm.half_sides().map(octant).collect()));
    let mut specials = Specials::default();
    if tile.is_abbey() {
        // The mod expects the abbey to be the first entry.
        let all: Positions = tile.shape.half_sides().map(octant).collect();
        specials.add("Abbey", &all, Some(Point::new(0.5, 0.5)));
        octants.push(all);
    }
    let features = Features::place(drawn, &mut specials);
    features.link(drawn, &mut specials);
    features.mark(drawn, &mut specials);

    let groups = |groups: Vec<Positions>| groups.iter().filter(|group| group.len() > 1).map(table).collect();
    let variables: [(&str, Vec<String>); 4] = [
        (
            "sides",
            tile.edges
                .iter()
                .filter_map(|edge| edge.plain())
                .map(|edge| format!("'{}'", terrain_name(edge.form())))
                .collect(),
        ),
        ("linkedQuadrants", groups(segments(|segment| segment.terrain.is_line()).map(rim_positions).collect())),
        ("linkedOctants", groups(octants)),
        ("specialFeatures", specials.0),
    ];
    let stated = variables.iter().filter(|(_, items)| !items.is_empty());
    stated.map(|(name, items)| format!("{name} = {}\n", table(items))).collect()
}

fn quadrant(side: Side) -> usize {
    side.0 + 1
}

fn octant(half: HalfSide) -> usize {
    half.0 + FIRST_HALF_SIDE
}

/// A road or river is known by its sides, and a city by its half-sides.
fn rim_positions(segment: &Segment) -> Positions {
    let sides = segment.side_set().iter().map(Side);
    if segment.terrain.is_area() {
        sides.flat_map(Side::halves).map(octant).collect()
    } else {
        sides.map(quadrant).collect()
    }
}

fn table<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    format!("{{{}}}", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

/// The entries of `specialFeatures`, as Lua.
#[derive(Default)]
struct Specials(Vec<String>);

impl Specials {
    /// Gives the new entry's own position. `spot` is where a figure stands on it.
    fn add(&mut self, name: &'static str, positions: &[usize], spot: Option<Point>) -> usize {
        let positions = if positions.is_empty() { "nil".into() } else { table(positions) };
        // The mod measures from the middle of the tile, with z up. Adding zero turns -0 into 0.
        let from_middle = |spot: Point| [spot.x - 0.5, 0.5 - spot.y].map(|length| (length * 1e3).round() / 1e3 + 0.0);
        let spot = spot.map(from_middle).map_or("nil".into(), table);
        self.0.push(format!("{{'{name}', {positions}, {spot}}}"));
        FIRST_SPECIAL + self.0.len() - 1
    }
}

/// The positions of each thing on a tile. They are empty for what the mod does not hold.
struct Features {
    segments: Vec<Positions>,
    sites: Vec<Positions>,
    farms: Vec<Positions>,
}

impl Features {
    /// Adds the spots for figures. What reaches no side exists for the mod only as such a spot.
    fn place(Drawn { design, layout, .. }: &Drawn<'_>, specials: &mut Specials) -> Self {
        let tile = &design.tile;
        let mut feature = |form: Form, rim: Positions, spot: Point, claimable: bool| {
            if rim.is_empty() {
                return vec![specials.add(terrain_name(form), &[], Some(spot))];
            }
            // On a painting that was not traced, something else may be at our spot.
            if claimable && (tile.image.is_none() || layout.is_traced) && tile.shape.depth(spot) >= INNER_SPOT_DEPTH {
                specials.add(terrain_name(form), &rim, Some(spot));
            }
            rim
        };
        let segments = (tile.segments.iter().zip(&layout.segments))
            .map(|(segment, placed)| match segment.terrain.form() {
                Form::River => Vec::new(),
                Form::Road if !segment.claimable => rim_positions(segment),
                form => feature(form, rim_positions(segment), placed.follower, segment.claimable),
            })
            .collect();
        let farms = (design.topology.farms.iter().zip(&layout.farms))
            .map(|(farm, placed)| feature(Form::Field, farm.half_sides().map(octant).collect(), placed.follower, true))
            .collect();
        let sites = (tile.sites.iter().zip(&layout.sites))
            .map(|(site, placed)| match SiteRole::of(&site.kind, tile) {
                SiteRole::Cloister(name) => vec![specials.add(name, &[], Some(placed.disc.center))],
                SiteRole::Spot(name) => {
                    specials.add(name, &[], Some(placed.disc.center));
                    Vec::new()
                }
                SiteRole::Scenery | SiteRole::Unknown => Vec::new(),
            })
            .collect();
        Self { segments, sites, farms }
    }

    fn of(&self, spot: Option<Spot>) -> &[usize] {
        match spot {
            Some(Spot::Segment(index)) => &self.segments[index],
            Some(Spot::Site(index)) => &self.sites[index],
            Some(Spot::Farm(index)) => &self.farms[index],
            None => &[],
        }
    }

    /// Says which cities each farm supplies, and where a wagon may move.
    fn link(&self, drawn: &Drawn<'_>, specials: &mut Specials) {
        for (farm, positions) in drawn.design.topology.farms.iter().zip(&self.farms) {
            if !farm.cities.is_empty() {
                let cities = farm.cities.iter().flat_map(|city| &self.segments[city]);
                specials.add("City-Field", &cities.chain(positions).copied().collect::<Positions>(), None);
            }
        }
        for pair in wagon_links(&drawn.design.tile) {
            let ends = pair.map(|part| self.of(spot_of(part)));
            if ends.iter().all(|end| !end.is_empty()) {
                specials.add("Road Intersection", &ends.concat(), None);
            }
        }
    }

    fn mark(&self, drawn: &Drawn<'_>, specials: &mut Specials) {
        for (mark, spot) in placed_marks(drawn.design) {
            let Some((name, scope)) = vocabulary::rule_for(&drawn.design.tile, mark, spot) else { continue };
            if scope == MarkScope::Tile {
                specials.add(name, &[], None);
            } else if !self.of(spot).is_empty() {
                specials.add(name, self.of(spot), None);
            }
        }
    }
}
