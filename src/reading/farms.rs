//! A painting's farms beside those of its tile.

use kurbo::Point;

use super::grid::Grid;
use super::land::{Flood, LEVELS, Land, POSSIBLY, SURELY};
use super::painting::CELLS;
use super::parts::Parts;
use super::verdict::Dispute;
use crate::design::Design;
use crate::model::{Farm, HalfSide, Level, Part, Set, Side};

/// A field that reaches no side must be this large to be more than a garden.
const STRAY_FIELD: f64 = 0.06;
/// Two sides of a city are surely apart if the neck between them is thinner than the first, and surely one city if it
/// is thicker than the second.
const NECKS: [f64; 2] = [0.05, 0.3];

/// The flood in which the painting has just the tile's farms, with the piece for each, if any level gives one.
pub(super) fn agreement(land: &Land<'_>, farms: &[Farm]) -> Option<(Flood, Vec<usize>)> {
    LEVELS.into_iter().find_map(|level| {
        let flood = land.flood(&land.field_below(level));
        let mut inner = flood.inner().into_iter();
        let piece = |farm: &Farm| match farm.is_inner() {
            true => inner.next(),
            false => flood.halves.iter().position(|&halves| halves == farm.sides),
        };
        let pieces = farms.iter().map(piece).collect::<Option<_>>()?;
        Some((flood, pieces))
    })
}

pub(super) fn disputes(land: &Land<'_>, design: &Design) -> Vec<(Dispute, Point)> {
    let (tile, farms) = (&design.tile, &design.topology.farms[..]);
    let loose = land.flood(&land.field_below(POSSIBLY));
    let mut disputes = gaps(land, farms);
    // The farms pass beneath a viaduct, where no painting can show them.
    if tile.segments.iter().all(|segment| segment.level != Level::Viaduct) {
        disputes.extend(farms.iter().filter_map(|&farm| barrier(land, &loose, farm)));
        disputes.extend(inner_field(land, design, &loose));
    }
    if disputes.is_empty() {
        disputes.extend(areas(land, design, &loose));
    }
    disputes
}

fn doorsteps<'a>(land: &'a Land<'_>, halves: Set, owner: usize) -> impl Iterator<Item = (usize, usize)> + 'a {
    halves.iter().flat_map(|half| land.doorstep(HalfSide(half))).map(move |cell| (cell, owner))
}

/// Where sure field, at least three cells wide, leads from one farm to another. The place is its narrowest.
fn gaps(land: &Land<'_>, farms: &[Farm]) -> Vec<(Dispute, Point)> {
    let field = land.field_below(SURELY).shrunk(1.0);
    let flood = land.flood(&field);
    let mut gaps = Vec::new();
    for piece in flood.outer() {
        let reached = |farm: usize| farms[farm].sides.shared(flood.halves[piece]);
        let joined = Vec::from_iter((0..farms.len()).filter(|&farm| !reached(farm).is_empty()));
        if joined.len() < 2 {
            continue;
        }
        let room = field.with(|cell| land.interior[cell] && land.strangeness[cell] > POSSIBLY).distances();
        let seeds = joined
            .iter()
            .flat_map(|&farm| doorsteps(land, reached(farm), farm))
            .filter(|&(cell, _)| flood.pieces[cell] == Some(piece));
        // Wide ground is cheap, so the farms fill their own sides of a gap and meet in it.
        let claims = field.spread(seeds, |claim, cell| {
            field[cell].then(|| claim.cost + 1.0 / (1.0 + room[cell] * room[cell] * room[cell]))
        });
        let Some((cell, _)) = claims.meeting(|a, b| a + b) else { continue };
        let owners = Set::from_iter(field.beside(cell).chain([cell]).filter_map(|cell| Some(claims[cell]?.owner)));
        if let [first, second, ..] = Vec::from_iter(owners.iter())[..] {
            gaps.push((Dispute::Joins([first, second]), land.painting.point(cell)));
        }
    }
    gaps
}

/// Where the least lies between two pieces of one farm.
fn barrier(land: &Land<'_>, flood: &Flood, farm: Farm) -> Option<(Dispute, Point)> {
    let mut reached = farm.half_sides().filter_map(|half| Some((half, flood.piece_at(half)?)));
    let first = reached.next()?;
    let second = reached.find(|&(_, piece)| piece != first.1)?;
    let cells = |owner: usize| {
        flood.pieces.cells().filter(move |&cell| flood.pieces[cell] == Some(owner)).map(move |cell| (cell, owner))
    };
    let claims = flood
        .pieces
        .spread(cells(first.1).chain(cells(second.1)), |claim, cell| land.interior[cell].then_some(claim.cost + 1.0));
    let (cell, _) = claims.meeting(|a, b| a + b)?;
    Some((Dispute::Divides([first.0, second.0]), land.painting.point(cell)))
}

fn inner_field(land: &Land<'_>, design: &Design, loose: &Flood) -> Option<(Dispute, Point)> {
    let (tile, farms) = (&design.tile, &design.topology.farms);
    let sure = land.field_below(SURELY);
    if Farm::count_inner(farms) > 0 {
        // A small one is easily missed, but a tile without outer farms must have some green.
        let is_bare = land.field_below(POSSIBLY).shrunk(2.0).members().next().is_none();
        return is_bare.then(|| (Dispute::NoInnerField, tile.shape.size().to_rect().center()));
    }
    let piece = *loose.inner().first()?;
    let cells: Grid<bool> = sure.with(|cell| sure[cell] && loose.pieces[cell] == Some(piece));
    let has_a_yard = (0..tile.sites.len()).any(|site| tile.holder_of(Part::Site(site)).is_some());
    let is_stray = cells.members().count() as f64 > STRAY_FIELD * CELLS * CELLS && !has_a_yard;
    Some((Dispute::InnerField, land.roomiest(&cells).filter(|_| is_stray)?.0))
}

/// Cities that meet in a corner leave the same half-sides to a farm whether they are one or two.
fn areas(land: &Land<'_>, design: &Design, flood: &Flood) -> Option<(Dispute, Point)> {
    let (tile, shape) = (&design.tile, design.tile.shape);
    let area = |side: Side| {
        tile.area_across(side).filter(|&area| !tile.is_mixed(side) && tile.segments[area].level == Level::Ground)
    };
    let mut corners = shape
        .corners()
        .filter_map(|corner| {
            let sides = shape.sides_at(corner);
            let areas = [area(sides[0])?, area(sides[1])?];
            (tile.edge(sides[0]) == tile.edge(sides[1])).then_some((corner, sides, areas))
        })
        .peekable();
    corners.peek()?;
    let parts = Parts::new(land, flood);
    corners.find_map(|(corner, sides, areas)| {
        let neck = parts.neck(sides.map(|side| side.halves().iter().map(|half| half.0).collect()));
        // Cities that touch share a wall, which is not read.
        let dispute = match areas[0] == areas[1] {
            true => (neck < NECKS[0]).then_some(Dispute::Splits(areas[0], sides)),
            false => (neck > NECKS[1] && tile.separators.is_empty()).then_some(Dispute::Merges(areas)),
        };
        Some((dispute?, shape.corner_point(corner) + (shape.inward(sides[0]) + shape.inward(sides[1])) * 0.12))
    })
}
