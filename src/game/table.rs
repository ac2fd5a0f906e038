//! The tiles on the table: where one may go, and what it joins when it does.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::grid::{Facing, Placement, Space};
use super::ledger::Ledger;
use super::network::{Network, NodeId};
use super::piece::{Kit, Piece, PieceId, PiecePart, PieceSide};
use super::sides::SideKind;
use super::tariff::FeatureRules;
use crate::model::{Set, Shape, Side, Spot, TileSpace};

/// What lies on the table. Figures are in `figures`, points in `scoring`, and the rest of the rules in `effects`.
#[derive(Clone)]
pub(crate) struct Table {
    pub kit: Arc<Kit>,
    /// In the order in which they were laid.
    pub tiles: Vec<Laid>,
    pub network: Network,
    /// Wherever a figure has stood, oldest first.
    pub(super) deployed: Vec<NodeId>,
    /// The roots of the features that the last tile completed.
    pub just_completed: Vec<NodeId>,
    pub ledger: Ledger,
    /// Set whenever a count looks beyond its feature, so that a player knows which features to weigh again.
    pub has_looked_far: std::cell::Cell<bool>,
    /// The cities and the like that are completed, in that order.
    pub(super) completed_areas: Vec<NodeId>,
    /// The sites that a rule of their own completes.
    pub(super) ruled_sites: Vec<NodeId>,
    cells: HashMap<Space, Cell>,
    /// The spaces around the other sites.
    rings: HashSet<Space>,
}

#[derive(Clone, Copy)]
pub(crate) struct Laid {
    pub piece: PieceId,
    pub placement: Placement,
    pub(super) shape: Shape,
    first_node: NodeId,
}

/// An occupied space.
#[derive(Debug, Clone, Copy, Default)]
struct Cell {
    /// Two only if both are halves.
    tiles: [Option<u32>; 2],
    /// By facing. The diagonal is that of the first half.
    sides: [Option<LaidSide>; 5],
}

/// A side of a tile on the table.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LaidSide {
    pub tile: u32,
    pub side: u8,
    pub wants: SideKind,
}

/// Why a tile cannot go somewhere.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Misfit {
    Overlap {
        space: Space,
        tile: u32,
    },
    Mismatch {
        side: Side,
        other: LaidSide,
    },
    Detached,
    /// It may go only in a hole, and this space beside it is empty.
    NoHole(Space),
    /// It fits, and the event with this index forbids it.
    Banned(usize),
}

impl Laid {
    pub fn node(&self, part: usize) -> NodeId {
        NodeId(self.first_node.0 + part as u32)
    }

    pub fn spaces(&self) -> impl Iterator<Item = Space> + use<> {
        self.placement.spaces(self.shape)
    }
}

impl Table {
    pub(super) fn new(kit: Arc<Kit>, players: usize) -> Self {
        let (tiles, network, deployed, just_completed, has_looked_far, completed_areas, ruled_sites, cells, rings) =
            Default::default();
        let ledger = Ledger::new(players, kit.book.counters.len());
        Self {
            kit,
            tiles,
            network,
            deployed,
            just_completed,
            ledger,
            has_looked_far,
            completed_areas,
            ruled_sites,
            cells,
            rings,
        }
    }

    pub fn tile_of(&self, node: NodeId) -> &Laid {
        &self.tiles[self.network.node(node).tile as usize]
    }

    pub fn part(&self, node: NodeId) -> &PiecePart {
        let laid = self.tile_of(node);
        &self.kit[laid.piece].parts[(node.0 - laid.first_node.0) as usize]
    }

    /// A spot on one of [`Self::tiles`].
    pub fn node_at(&self, tile: usize, spot: Spot) -> NodeId {
        let laid = &self.tiles[tile];
        laid.node(self.kit[laid.piece].part_at(spot))
    }

    /// The parts of the tile that was laid last.
    pub fn newest_nodes(&self) -> impl Iterator<Item = NodeId> + use<> {
        (self.tiles.last().map_or(0, |laid| laid.first_node.0)..self.network.next_id().0).map(NodeId)
    }

    pub fn rules_for(&self, node: NodeId) -> &FeatureRules {
        &self.kit.book.features[self.network.node(node).feature as usize]
    }

    /// The parts of one of [`Self::tiles`].
    pub fn nodes_of(&self, tile: usize) -> impl Iterator<Item = NodeId> + use<> {
        let laid = self.tiles[tile];
        (0..self.kit[laid.piece].parts.len()).map(move |part| laid.node(part))
    }

    /// The parts of its own tile that a part is linked to.
    pub fn links_of(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.part(node).links.iter().map(move |&part| self.tile_of(node).node(part))
    }

    /// The spaces that one part occupies.
    pub fn spaces_of(&self, node: NodeId) -> impl Iterator<Item = Space> + use<> {
        let placement = self.tile_of(node).placement;
        self.part(node).spaces.iter().map(move |own| placement.on_table(TileSpace(own)))
    }

    pub fn is_occupied(&self, space: Space) -> bool {
        self.cells.contains_key(&space)
    }

    /// Whether a space has no room even for a half tile.
    pub fn is_full(&self, space: Space) -> bool {
        self.cells.get(&space).is_some_and(|cell| cell.sides[..4].iter().all(Option::is_some))
    }

    /// The tiles in a space, as indexes into [`Self::tiles`].
    pub fn tiles_at(&self, space: Space) -> impl Iterator<Item = usize> + use<> {
        self.cells.get(&space).map(|cell| cell.tiles).into_iter().flatten().flatten().map(|tile| tile as usize)
    }

    /// The sites in a space.
    pub fn sites_at(&self, space: Space) -> impl Iterator<Item = NodeId> {
        (self.tiles_at(space).map(|tile| self.tiles[tile]))
            .flat_map(|laid| self.kit[laid.piece].site_parts.clone().map(move |part| laid.node(part)))
            .filter(move |&site| self.spaces_of(site).any(|own| own == space))
    }

    /// What a side that faces this way from `space` would meet.
    #[inline]
    pub fn side_met(&self, space: Space, facing: Facing) -> Option<LaidSide> {
        self.cells.get(&space.across(facing))?.sides[facing.opposite() as usize]
    }

    /// What each side of a tile would meet.
    fn contacts(&self, piece: &Piece, placement: Placement) -> impl Iterator<Item = (usize, LaidSide)> {
        piece.sides.iter().enumerate().filter_map(move |(index, side)| {
            Some((index, self.side_met(placement.on_table(side.space), side.facing.turned(placement.rotation))?))
        })
    }

    /// Whether there is room for a tile and its sides match. Gives the number of sides that it meets.
    pub(super) fn check_fit(&self, piece: &Piece, placement: Placement) -> Result<usize, Misfit> {
        let leaves_room = |laid: &Laid| {
            [piece.shape, laid.shape] == [Shape::Half; 2] && laid.placement.rotation == placement.rotation.opposite()
        };
        for space in placement.spaces(piece.shape) {
            if let Some(tile) = self.tiles_at(space).find(|&tile| !leaves_room(&self.tiles[tile])) {
                return Err(Misfit::Overlap { space, tile: tile as u32 });
            }
        }
        let mut met = 0;
        for (own, other) in self.contacts(piece, placement) {
            if !self.kit.book.sides.fits(piece.sides[own].kind, other.wants) {
                return Err(Misfit::Mismatch { side: Side(own), other });
            }
            met += 1;
        }
        Ok(met)
    }

    pub(super) fn check_move(&self, piece: &Piece, placement: Placement) -> Result<(), Misfit> {
        let met = self.check_fit(piece, placement)?;
        let own = placement.spaces(piece.shape);
        let is_gap = |&space: &Space| own.clone().all(|own| own != space) && !self.is_occupied(space);
        if piece.needs_hole
            && let Some(gap) = own.clone().flat_map(Space::beside).find(is_gap)
        {
            return Err(Misfit::NoHole(gap));
        }
        if met == 0 && !self.tiles.is_empty() { Err(Misfit::Detached) } else { Ok(()) }
    }

    /// Puts down a tile that fits, and joins it up.
    pub(super) fn put(&mut self, piece: PieceId, placement: Placement) {
        let laid = Laid { piece, placement, shape: self.kit[piece].shape, first_node: self.network.next_id() };
        self.just_completed.clear();
        for space in laid.spaces() {
            if self.rings.contains(&space) && !self.is_occupied(space) {
                self.surround_sites(space);
            }
        }
        self.occupy(laid);
        self.add_parts(laid);
        self.tiles.push(laid);
        for side in 0..self.kit[piece].sides.len() {
            let PieceSide { space, facing, .. } = self.kit[piece].sides[side];
            // The long side of a lone half tile finds itself.
            let met = self.side_met(placement.on_table(space), facing.turned(placement.rotation));
            if let Some(other) = met.filter(|other| other.tile as usize + 1 != self.tiles.len()) {
                self.connect(laid, side, other);
            }
        }
        for index in 0..self.just_completed.len() {
            self.supply_farms(self.just_completed[index]);
        }
    }

    fn surround_sites(&mut self, space: Space) {
        let sites = space.around().into_iter().flat_map(|space| self.sites_at(space));
        let sites: SmallVec<[NodeId; 8]> = sites.filter(|&site| self.rules_for(site).completion.is_none()).collect();
        self.just_completed.extend(sites.into_iter().filter(|&site| self.network.close_one(site)));
    }

    /// Notes a completed area at the farms beside it, so that weighing a farm needs no walk through it.
    fn supply_farms(&mut self, completed: NodeId) {
        if !self.rules_for(completed).feature.is_area() {
            return;
        }
        let number = self.completed_areas.len();
        self.completed_areas.push(completed);
        if number >= Set::CAPACITY {
            return;
        }
        let linked = self.network.members(completed).flat_map(|node| self.links_of(node));
        let farms: SmallVec<[NodeId; 16]> =
            linked.filter(|&node| matches!(self.part(node).spot, Spot::Farm(_))).collect();
        for farm in farms {
            self.network.change(self.network.root(farm)).supplied.insert(number);
        }
    }

    fn occupy(&mut self, Laid { piece, placement, shape, .. }: Laid) {
        let tile = self.tiles.len() as u32;
        for own in shape.spaces() {
            let cell = self.cells.entry(placement.on_table(own)).or_default();
            cell.tiles[usize::from(cell.tiles[0].is_some())] = Some(tile);
            for (index, side) in self.kit[piece].sides.iter().enumerate().filter(|(_, side)| side.space == own) {
                let place = &mut cell.sides[side.facing.turned(placement.rotation) as usize];
                place.get_or_insert(LaidSide { tile, side: index as u8, wants: side.wants });
            }
            if shape.space_count() > 1 {
                // Where two of its spaces meet, nothing else can.
                for place in &mut cell.sides[..Facing::COMPASS.len()] {
                    place.get_or_insert(LaidSide { tile, side: 0, wants: None });
                }
            }
        }
    }

    fn add_parts(&mut self, laid: Laid) {
        for part in &self.kit[laid.piece].parts {
            let open = match part.spot {
                Spot::Segment(_) => part.sides,
                Spot::Site(_) if self.kit.book.features[part.feature].completion.is_some() => {
                    self.ruled_sites.push(self.network.next_id());
                    1
                }
                Spot::Site(_) => {
                    let space = laid.placement.on_table(TileSpace(part.spaces.first().unwrap_or_default()));
                    // No tile follows one that is only tried.
                    if !self.network.is_in_trial() {
                        self.rings.extend(space.around());
                    }
                    space.around().into_iter().filter(|&space| !self.is_occupied(space)).count() as u32
                }
                Spot::Farm(_) => 1,
            };
            if open == 0 {
                self.just_completed.push(self.network.next_id());
            }
            self.network.add(self.tiles.len() as u32, part.feature, open, !part.marks.is_empty());
        }
    }

    /// Joins what meets across one side, part by part. What meets an abbey or another terrain is only closed.
    fn connect(&mut self, laid: Laid, side: usize, other: LaidSide) {
        let neighbour = self.tiles[other.tile as usize];
        let (piece, other_piece) = (&self.kit[laid.piece], &self.kit[neighbour.piece]);
        let (ours, theirs) = (&piece.sides[side], &other_piece.sides[usize::from(other.side)]);
        // Each tile names its half-sides clockwise, so a left one meets a right one.
        for pair in
            [(ours.line, theirs.line), (ours.grounds[0], theirs.grounds[1]), (ours.grounds[1], theirs.grounds[0])]
        {
            if let (Some(one), Some(other)) = pair
                && piece.parts[one].feature == other_piece.parts[other].feature
            {
                self.network.join(laid.node(one), neighbour.node(other));
            }
        }
        for (tile, segments) in [(laid, ours.segments), (neighbour, theirs.segments)] {
            for segment in segments.iter().map(|part| tile.node(part)) {
                if self.network.close_one(segment) {
                    self.just_completed.push(self.network.root(segment));
                }
            }
        }
    }

    /// Lets `judge` do anything but lay a tile, and puts everything back as it was.
    pub fn suppose<R>(&mut self, judge: impl FnOnce(&mut Self) -> R) -> R {
        let (checkpoint, deployed) = (self.network.begin_trial(), self.deployed.len());
        let ledger = (!self.kit.book.events.is_empty()).then(|| self.ledger.clone());
        let verdict = judge(self);
        self.network.take_back(checkpoint);
        self.deployed.truncate(deployed);
        if let Some(ledger) = ledger {
            self.ledger = ledger;
        }
        verdict
    }

    /// The same with a tile put down first.
    pub(super) fn suppose_put<R>(
        &mut self,
        piece: PieceId,
        placement: Placement,
        judge: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let (areas, sites, shape) = (self.completed_areas.len(), self.ruled_sites.len(), self.kit[piece].shape);
        let shared_cell = if shape == Shape::Half { self.cells.get(&placement.at).copied() } else { None };
        let verdict = self.suppose(|table| {
            table.put(piece, placement);
            judge(table)
        });
        for space in placement.spaces(shape) {
            self.cells.remove(&space);
        }
        if let Some(cell) = shared_cell {
            self.cells.insert(placement.at, cell);
        }
        self.completed_areas.truncate(areas);
        self.ruled_sites.truncate(sites);
        self.tiles.pop();
        self.just_completed.clear();
        verdict
    }
}
