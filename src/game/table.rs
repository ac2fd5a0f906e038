//! The tiles on the table: where one may go, and what it joins when it does.

use std::sync::Arc;

use foldhash::HashMap;

use super::grid::{Facing, Placement, Space};
use super::network::{Network, NodeId, Player};
use super::piece::{Kit, Piece, PieceId, PiecePart, PieceSide};
use super::rulebook::FeatureRules;
use super::sides::SideKind;
use crate::model::{Shape, Side, Spot, TileSpace};

/// What lies on the table. Figures are in `figures`, and points in `scoring`.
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
    cells: HashMap<Space, Cell>,
}

#[derive(Clone, Copy)]
pub(crate) struct Laid {
    pub piece: PieceId,
    pub placement: Placement,
    shape: Shape,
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
    pub(super) fn new(kit: Arc<Kit>) -> Self {
        let (network, cells) = (Network::default(), HashMap::default());
        Self { kit, tiles: Vec::new(), network, deployed: Vec::new(), just_completed: Vec::new(), cells }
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
        &self.kit.book.features[self.part(node).feature]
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
    pub fn side_met(&self, space: Space, facing: Facing) -> Option<LaidSide> {
        self.cells.get(&space.across(facing))?.sides[facing.opposite() as usize]
    }

    /// What each side of a tile would meet.
    fn contacts(&self, piece: &Piece, placement: Placement) -> impl Iterator<Item = (usize, LaidSide)> {
        piece.sides.iter().enumerate().filter_map(move |(index, side)| {
            Some((index, self.side_met(placement.on_table(side.space), side.facing.turned(placement.rotation))?))
        })
    }

    /// Whether a tile may go somewhere, as a player's or as scenery.
    pub fn check(&self, piece: PieceId, placement: Placement, player: Option<Player>) -> Result<(), Misfit> {
        match player {
            Some(_) => self.check_move(&self.kit[piece], placement),
            None => self.check_fit(&self.kit[piece], placement).map(|_| ()),
        }
    }

    /// Whether there is room for a tile and its sides match. Gives the number of sides that it meets.
    fn check_fit(&self, piece: &Piece, placement: Placement) -> Result<usize, Misfit> {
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

    /// Lays a tile that fits.
    pub(super) fn lay(&mut self, piece: PieceId, placement: Placement) {
        let laid = Laid { piece, placement, shape: self.kit[piece].shape, first_node: self.network.next_id() };
        self.just_completed.clear();
        for space in laid.spaces() {
            if !self.is_occupied(space) {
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
    }

    fn surround_sites(&mut self, space: Space) {
        let sites: Vec<NodeId> = space.around().into_iter().flat_map(|space| self.sites_at(space)).collect();
        self.just_completed.extend(sites.into_iter().filter(|&site| self.network.close_one(site)));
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
                Spot::Site(_) => {
                    let space = laid.placement.on_table(TileSpace(part.spaces.first().unwrap_or_default()));
                    space.around().into_iter().filter(|&space| !self.is_occupied(space)).count() as u32
                }
                Spot::Farm(_) => 1,
            };
            if open == 0 {
                self.just_completed.push(self.network.next_id());
            }
            self.network.add(self.tiles.len() as u32, open);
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

    /// Lays a tile, lets `judge` do anything but lay another, and puts everything back as it was.
    pub(super) fn trial<R>(&mut self, piece: PieceId, placement: Placement, judge: impl FnOnce(&mut Self) -> R) -> R {
        let (first_new, deployed) = (self.network.begin_trial(), self.deployed.len());
        let first_cell = self.cells.get(&placement.at).copied();
        self.lay(piece, placement);
        let verdict = judge(self);
        for space in placement.spaces(self.kit[piece].shape) {
            self.cells.remove(&space);
        }
        if let Some(cell) = first_cell {
            self.cells.insert(placement.at, cell);
        }
        self.network.take_back(first_new);
        self.deployed.truncate(deployed);
        self.tiles.pop();
        self.just_completed.clear();
        verdict
    }
}
