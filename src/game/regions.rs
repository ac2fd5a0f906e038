//! Where a count looks: the spaces, tiles and parts of its region.

use super::features::{Few, distinct};
use super::grid::{Rotation, Space};
use super::network::{NodeId, Player};
use super::table::Table;
use crate::model::{Centre, Count, Feature, Footprint, Region};

/// What a rule is tried for. Its counts ask only for what it has.
#[derive(Clone, Copy, Default)]
pub(super) struct Scene {
    pub player: Option<Player>,
    /// A feature's root.
    pub feature: Option<NodeId>,
    /// Where a figure on that feature stands.
    pub figure: Option<NodeId>,
    /// What a feature is worth to a player. Scoring counts too, so it is handed in from above.
    pub worth: Option<fn(&Table, NodeId, Player) -> u32>,
}

/// One count in one scene.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub table: &'a Table,
    pub count: &'a Count,
    pub scene: Scene,
}

impl Search<'_> {
    /// The spaces, empty or not. Each linked feature has its own, so those may repeat.
    pub fn spaces(self) -> Few<Space> {
        let table = self.table;
        match &self.count.region {
            Region::Feature => table.spaces_under(self.nodes().into_iter()),
            Region::Footprint(footprint) => self.footprint(footprint),
            Region::Linked { to, through } => self
                .linked(to, through)
                .into_iter()
                .flat_map(|root| table.spaces_under(table.network.members(root)))
                .collect(),
            Region::Tiles | Region::Table => {
                distinct(self.tiles().into_iter().flat_map(|tile| table.tiles[tile].spaces()))
            }
        }
    }

    /// The indexes of the tiles, which may repeat as the spaces do.
    pub fn tiles(self) -> Few<usize> {
        let table = self.table;
        match &self.count.region {
            Region::Feature => table.tiles_under(self.nodes().into_iter()),
            Region::Tiles => table.tiles_under(self.centre().into_iter()),
            Region::Footprint(footprint) => {
                distinct(self.footprint(footprint).into_iter().flat_map(|space| table.tiles_at(space)))
            }
            Region::Linked { to, through } => self
                .linked(to, through)
                .into_iter()
                .flat_map(|root| table.tiles_under(table.network.members(root)))
                .collect(),
            Region::Table => (0..table.tiles.len()).collect(),
        }
    }

    /// The parts of tiles, each once.
    pub fn nodes(self) -> Few<NodeId> {
        let table = self.table;
        match &self.count.region {
            Region::Feature => {
                let mut centre = self.centre();
                centre.retain(|node| Some(table.network.root(*node)) == self.scene.feature);
                centre
            }
            Region::Footprint(footprint) => {
                let parts_at = |space| {
                    let parts = table.tiles_at(space).flat_map(|tile| table.nodes_of(tile));
                    parts.filter(move |&node| table.spaces_of(node).any(|own| own == space))
                };
                distinct(self.footprint(footprint).into_iter().flat_map(parts_at))
            }
            Region::Linked { to, through } => {
                self.linked(to, through).into_iter().flat_map(|root| table.network.members(root)).collect()
            }
            Region::Tiles | Region::Table => self.tiles().into_iter().flat_map(|tile| table.nodes_of(tile)).collect(),
        }
    }

    /// The parts that the region is reckoned from.
    fn centre(self) -> Few<NodeId> {
        let (table, Count { from, marked, .. }) = (self.table, self.count);
        let mut nodes: Few<NodeId> = match from {
            Centre::Figure => self.scene.figure.into_iter().collect(),
            Centre::Feature | Centre::Tile => {
                self.scene.feature.into_iter().flat_map(|root| table.network.members(root)).collect()
            }
            Centre::Laid => table.newest_nodes().collect(),
        };
        if !marked.is_empty() {
            nodes.retain(|node| marked.iter().all(|mark| table.part(*node).marks.contains(mark)));
        }
        nodes
    }

    /// The spaces of the centre, each with how its tile is turned.
    fn anchors(self) -> Few<(Space, Rotation)> {
        let (table, mut anchors) = (self.table, Few::new());
        if let (Centre::Laid, [], Some(laid)) = (self.count.from, &self.count.marked[..], table.tiles.last()) {
            anchors.extend(laid.spaces().map(|space| (space, laid.placement.rotation)));
        } else if matches!(self.count.from, Centre::Tile | Centre::Laid) {
            for laid in table.tiles_under(self.centre().into_iter()).into_iter().map(|tile| table.tiles[tile]) {
                anchors.extend(laid.spaces().map(|space| (space, laid.placement.rotation)));
            }
        } else {
            for node in self.centre() {
                anchors.extend(table.spaces_of(node).map(|space| (space, table.tile_of(node).placement.rotation)));
            }
        }
        anchors
    }

    fn footprint(self, footprint: &Footprint) -> Few<Space> {
        let (anchors, mut spaces) = (self.anchors(), Few::new());
        for &(anchor, rotation) in &anchors {
            spaces.extend(footprint.spaces.iter().map(|&step| anchor.step(step, rotation)));
            for &step in &footprint.lines {
                let line = std::iter::successors(Some(anchor), |space| Some(space.step(step, rotation)));
                spaces.extend(line.skip(1).take_while(|&space| self.table.is_occupied(space)));
            }
        }
        // Most footprints are steps from one space, and no two of those land together.
        if anchors.len() <= 1 && footprint.lines.is_empty() {
            return spaces;
        }
        let own = distinct(anchors.iter().map(|&(space, _)| space));
        distinct(spaces.into_iter().filter(|space| !footprint.leaves_out_centre || own.binary_search(space).is_err()))
    }

    /// The roots of the features of some kinds that the centre's links lead to.
    fn linked(self, to: &[Feature], through: &[Feature]) -> Few<NodeId> {
        let table = self.table;
        let (mut unfollowed, mut found) = (self.centre(), Few::new());
        let mut seen: foldhash::HashSet<NodeId> = self.scene.feature.into_iter().collect();
        while let Some(node) = unfollowed.pop() {
            for root in table.links_of(node).map(|node| table.network.root(node)).filter(|&root| seen.insert(root)) {
                let kind = &table.rules_for(root).feature;
                if kind.is_among(to) {
                    found.push(root);
                }
                if through.contains(kind) {
                    unfollowed.extend(table.network.members(root));
                }
            }
        }
        found
    }
}
