//! The tiles on the table: where one may go, and what it joins when it does.

use foldhash::HashMap;

use super::Rulebook;
use super::grid::{Facing, Placement, Space};
use super::network::{Network, NodeId};
use super::piece::{Edge, Piece, PiecePart, edges_match};
use super::rulebook::FeatureRules;
use crate::model::{Shape, Side, Spot, TileSpace};

/// A game in progress. Figures are in `figures`, and points in `scoring`.
pub(crate) struct Table<'a> {
    pub book: &'a Rulebook,
    /// In the order in which they were laid.
    pub tiles: Vec<Laid<'a>>,
    pub network: Network,
    /// Wherever a figure has stood, oldest first.
    pub deployed: Vec<NodeId>,
    /// The roots of the features that the last tile completed.
    pub just_completed: Vec<NodeId>,
    cells: HashMap<Space, Cell>,
}

#[derive(Clone, Copy)]
pub(crate) struct Laid<'a> {
    pub piece: &'a Piece,
    pub placement: Placement,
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
    pub edge: Edge,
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

impl Laid<'_> {
    pub fn node(&self, part: usize) -> NodeId {
        NodeId(self.first_node.0 + part as u32)
    }

    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        (0..self.piece.parts.len()).map(|part| self.node(part))
    }
}

impl<'a> Table<'a> {
    pub fn new(book: &'a Rulebook) -> Self {
        let (network, cells) = (Network::default(), HashMap::default());
        Self { book, tiles: Vec::new(), network, deployed: Vec::new(), just_completed: Vec::new(), cells }
    }

    pub fn tile_of(&self, node: NodeId) -> &Laid<'a> {
        &self.tiles[self.network.node(node).tile as usize]
    }

    pub fn part(&self, node: NodeId) -> &'a PiecePart {
        let laid = self.tile_of(node);
        &laid.piece.parts[(node.0 - laid.first_node.0) as usize]
    }

    pub fn rules_for(&self, node: NodeId) -> &'a FeatureRules {
        &self.book.features[self.part(node).feature]
    }

    /// The spaces that one part occupies.
    pub fn spaces_of(&self, node: NodeId) -> impl Iterator<Item = Space> + use<> {
        let placement = self.tile_of(node).placement;
        self.part(node).halves.iter().map(move |half| placement.on_table(TileSpace(half)))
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
            .flat_map(|laid| laid.piece.site_parts.clone().map(move |part| laid.node(part)))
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

    /// Whether there is room for a tile and its sides match, which is all that scenery needs.
    pub fn check_fit(&self, piece: &Piece, placement: Placement) -> Result<(), Misfit> {
        for space in placement.spaces(piece.shape) {
            let leaves_room = |laid: Laid<'_>| {
                [piece.shape, laid.piece.shape] == [Shape::Half; 2]
                    && laid.placement.rotation == placement.rotation.opposite()
            };
            if let Some(tile) = self.tiles_at(space).find(|&tile| !leaves_room(self.tiles[tile])) {
                return Err(Misfit::Overlap { space, tile: tile as u32 });
            }
        }
        let clash =
            self.contacts(piece, placement).find(|&(own, other)| !edges_match(piece.sides[own].edge, other.edge));
        clash.map_or(Ok(()), |(own, other)| Err(Misfit::Mismatch { side: Side(own), other }))
    }

    /// Whether a player may lay a tile.
    pub fn check_move(&self, piece: &Piece, placement: Placement) -> Result<(), Misfit> {
        self.check_fit(piece, placement)?;
        let own = placement.spaces(piece.shape);
        let is_gap = |&space: &Space| own.clone().all(|own| own != space) && !self.is_occupied(space);
        if let Some(gap) = own.clone().filter(|_| piece.needs_hole).flat_map(Space::beside).find(is_gap) {
            return Err(Misfit::NoHole(gap));
        }
        if self.tiles.is_empty() || self.contacts(piece, placement).next().is_some() {
            Ok(())
        } else {
            Err(Misfit::Detached)
        }
    }

    /// Lays a tile that fits.
    pub fn lay(&mut self, piece: &'a Piece, placement: Placement) {
        let laid = Laid { piece, placement, first_node: self.network.next_id() };
        let tile = self.tiles.len() as u32;
        // Gathered first: once the tile is down, its sides would meet themselves.
        let mut contacts = [None; 6];
        self.contacts(piece, placement).for_each(|(side, other)| contacts[side] = Some(other));
        let mut completed = std::mem::take(&mut self.just_completed);
        completed.clear();
        for space in placement.spaces(piece.shape) {
            if !self.is_occupied(space) {
                self.surround_sites(space, &mut completed);
            }
        }
        self.occupy(tile, piece, placement);
        self.tiles.push(laid);
        for part in &piece.parts {
            let open = match part.spot {
                Spot::Segment(_) => part.sides,
                Spot::Site(_) => {
                    let space = placement.on_table(TileSpace(part.halves.first().unwrap_or_default()));
                    space.around().into_iter().filter(|&space| !self.is_occupied(space)).count() as u32
                }
                Spot::Farm(_) => 1,
            };
            completed.extend((open == 0).then(|| self.network.next_id()));
            self.network.add(tile, open);
        }
        for (side, other) in contacts.into_iter().enumerate() {
            other.into_iter().for_each(|other| self.connect(laid, side, other, &mut completed));
        }
        self.just_completed = completed;
    }

    fn surround_sites(&mut self, space: Space, completed: &mut Vec<NodeId>) {
        let sites: Vec<NodeId> = space.around().into_iter().flat_map(|space| self.sites_at(space)).collect();
        completed.extend(sites.into_iter().filter(|&site| self.network.close_one(site)));
    }

    fn occupy(&mut self, tile: u32, piece: &Piece, placement: Placement) {
        for half in (0..piece.shape.spaces()).map(TileSpace) {
            let cell = self.cells.entry(placement.on_table(half)).or_default();
            cell.tiles[usize::from(cell.tiles[0].is_some())] = Some(tile);
            for (index, side) in piece.sides.iter().enumerate().filter(|(_, side)| side.space == half) {
                let place = &mut cell.sides[side.facing.turned(placement.rotation) as usize];
                place.get_or_insert(LaidSide { tile, side: index as u8, edge: side.edge });
            }
            if piece.shape == Shape::Double {
                // Where its two halves meet, nothing else can.
                let inward = [Facing::East, Facing::West][half.0].turned(placement.rotation);
                cell.sides[inward as usize] = Some(LaidSide { tile, side: 0, edge: None });
            }
        }
    }

    /// Joins what meets across one side. An abbey's side has nothing to join, so it only closes.
    fn connect(&mut self, laid: Laid<'_>, side: usize, other: LaidSide, completed: &mut Vec<NodeId>) {
        let neighbour = self.tiles[other.tile as usize];
        let (ours, theirs) = (laid.piece.sides[side], neighbour.piece.sides[usize::from(other.side)]);
        let nodes = |ours: Option<usize>, theirs: Option<usize>| {
            [ours.map(|part| laid.node(part)), theirs.map(|part| neighbour.node(part))]
        };
        let segments = nodes(ours.segment, theirs.segment);
        // Each tile names its half-sides clockwise, so a left one meets a right one.
        for pair in [segments, nodes(ours.farms[0], theirs.farms[1]), nodes(ours.farms[1], theirs.farms[0])] {
            if let [Some(one), Some(other)] = pair {
                self.network.join(one, other);
            }
        }
        for segment in segments.into_iter().flatten() {
            if self.network.close_one(segment) {
                completed.push(self.network.root(segment));
            }
        }
    }

    /// Lays a tile, lets `judge` do anything but lay another, and puts everything back as it was.
    pub fn trial<R>(&mut self, piece: &'a Piece, placement: Placement, judge: impl FnOnce(&mut Self) -> R) -> R {
        let (first_new, deployed) = (self.network.begin_trial(), self.deployed.len());
        let first_cell = self.cells.get(&placement.at).copied();
        self.lay(piece, placement);
        let verdict = judge(self);
        for space in placement.spaces(piece.shape) {
            self.cells.remove(&space);
        }
        self.cells.extend(first_cell.map(|cell| (placement.at, cell)));
        self.network.take_back(first_new);
        self.deployed.truncate(deployed);
        self.tiles.pop();
        self.just_completed.clear();
        verdict
    }
}
