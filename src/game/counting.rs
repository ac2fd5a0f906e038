//! How many there are of what a rule counts, and whether its conditions hold.

use super::features::{Few, distinct};
use super::grid::Facing;
use super::network::{Meeple, NodeId, Player};
use super::regions::{Scene, Search};
use super::table::Table;
use crate::model::{Condition, Count, Counted, Rank, Region, Spot, Whose};

impl Table {
    pub(super) fn count(&self, count: &Count, scene: Scene) -> u32 {
        if count.region != Region::Feature {
            self.has_looked_far.set(true);
        }
        let found = Search { table: self, count, scene }.number();
        let number = u32::try_from(found).unwrap_or(u32::MAX) / count.every;
        number.min(count.up_to.unwrap_or(u32::MAX))
    }

    pub(super) fn holds(&self, conditions: &[Condition], scene: Scene) -> bool {
        conditions.iter().all(|condition| {
            let own = self.count(&condition.count, scene);
            let of = |player| self.count(&condition.count, Scene { player: Some(player), ..scene });
            condition.shortfall(own) == 0
                && match condition.rank {
                    None => true,
                    Some(Rank::Most) => self.ledger.everybody().all(|player| of(player) <= own),
                    Some(Rank::Fewest) => self.ledger.everybody().all(|player| of(player) >= own),
                }
        })
    }

    /// Whether a figure is of a kind that is named, or with no names any follower.
    pub(super) fn is_named(&self, meeple: Meeple, names: &[String]) -> bool {
        if names.is_empty() {
            !self.is_helper(meeple.figure)
        } else {
            names.contains(&self.kit.book.figure(meeple.figure).name)
        }
    }

    /// If a part is a road or river that turns a corner, the ways that its two ends face, and what they meet.
    fn bend(&self, node: NodeId) -> Option<[(Facing, Option<NodeId>); 2]> {
        let (laid, Spot::Segment(index)) = (self.tile_of(node), self.part(node).spot) else { return None };
        let ends = self.kit[laid.piece].sides.iter().filter(|side| side.line == Some(index)).map(|side| {
            let facing = side.facing.turned(laid.placement.rotation);
            let met = self.side_met(laid.placement.on_table(side.space), facing).and_then(|met| {
                let other = &self.tiles[met.tile as usize];
                Some(other.node(self.kit[other.piece].sides[usize::from(met.side)].line?))
            });
            (facing, met)
        });
        let [one, other] = ends.collect::<Few<_>>()[..] else { return None };
        let is_corner =
            other.0 != one.0 && other.0 != one.0.opposite() && ![one.0, other.0].contains(&Facing::Diagonal);
        is_corner.then_some([one, other])
    }

    /// The bends that a bend touches, and with which it turns back.
    fn u_turns_with(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let ends = self.bend(node).into_iter().flat_map(|[one, other]| [(one.1, other.0), (other.1, one.0)]);
        ends.filter_map(move |(met, far_end)| {
            let next = met.filter(|&next| self.network.root(next) == self.network.root(node))?;
            self.bend(next)?.iter().any(|&(facing, _)| facing == far_end).then_some(next)
        })
    }
}

impl Whose {
    pub(super) fn admits(self, owner: Player, player: Option<Player>) -> bool {
        self == Self::Any || (self == Self::Own) == (Some(owner) == player)
    }
}

impl Search<'_> {
    fn number(self) -> u64 {
        let (table, count) = (self.table, self.count);
        let has_things = |tile: usize| count.with.iter().all(|thing| table.kit[table.tiles[tile].piece].has(thing));
        let of_features =
            |each: &dyn Fn(NodeId) -> u32| self.features().into_iter().map(|root| u64::from(each(root))).sum();
        match count.count {
            Counted::Spaces => {
                self.spaces().into_iter().filter(|&space| table.tiles_at(space).any(has_things)).count() as u64
            }
            Counted::EmptySpaces => self.spaces().into_iter().filter(|&space| !table.is_occupied(space)).count() as u64,
            Counted::Tiles => self.tiles().into_iter().filter(|&tile| has_things(tile)).count() as u64,
            Counted::Marks => self.tally(self.marks().into_iter()),
            Counted::Features => self.tally(self.features().into_iter().map(|root| table.network.node(root).feature)),
            Counted::Figures => self.tally(self.figures().into_iter().map(|(_, meeple)| meeple.figure.0)),
            Counted::Counters => self.counters(),
            Counted::OpenSides => of_features(&|root| match table.part(root).spot {
                Spot::Segment(_) => table.network.node(root).open,
                Spot::Site(_) | Spot::Farm(_) => 0,
            }),
            Counted::UTurns => {
                let pairs_of =
                    |node: NodeId| table.u_turns_with(node).map(move |next| [node.min(next), node.max(next)]);
                distinct(self.parts().into_iter().flat_map(pairs_of)).len() as u64
            }
            Counted::Points => {
                let Scene { worth: Some(worth), player: Some(player), .. } = self.scene else { return 0 };
                of_features(&|root| worth(table, root, player))
            }
        }
    }

    /// How many things there are, given the kind of each.
    fn tally<T: Ord>(self, kinds: impl Iterator<Item = T>) -> u64 {
        if self.count.different { distinct(kinds).len() as u64 } else { kinds.count() as u64 }
    }

    /// The parts in the region whose features are of the kinds, marks and state that are asked for.
    fn parts(self) -> Few<NodeId> {
        let (table, Count { on, with, state, .. }) = (self.table, self.count);
        let mut nodes = self.nodes();
        nodes.retain(|node| table.rules_for(*node).feature.is_among(on));
        if state.is_some() || !with.is_empty() {
            let mut roots = distinct(nodes.iter().map(|&node| table.network.root(node)));
            roots.retain(|&mut root| {
                state.is_none_or(|state| state == table.state_of(root))
                    && with.iter().all(|name| table.marks_on(root).any(|mark| mark.name == *name))
            });
            nodes.retain(|node| roots.binary_search(&table.network.root(*node)).is_ok());
        }
        nodes
    }

    fn features(self) -> Few<NodeId> {
        distinct(self.parts().into_iter().map(|node| self.table.network.root(node)))
    }

    pub fn figures(self) -> Few<(NodeId, Meeple)> {
        let (table, count) = (self.table, self.count);
        let all = self.parts().into_iter().filter_map(|node| Some((node, table.meeple_at(node)?)));
        all.filter(|&(_, meeple)| {
            count.whose.admits(meeple.owner, self.scene.player) && table.is_named(meeple, &count.of)
        })
        .collect()
    }

    fn counters(self) -> u64 {
        let (ledger, Count { of, different, .. }) = (&self.table.ledger, self.count);
        let named =
            self.table.kit.book.counters.iter().enumerate().filter(|(_, name)| of.is_empty() || of.contains(name));
        let held = named.filter_map(|(counter, _)| Some(ledger.held(self.scene.player?, counter)));
        held.map(|held| u64::from(if *different { held.min(1) } else { held })).sum()
    }
}

impl<'a> Search<'a> {
    fn marks(self) -> Few<&'a str> {
        let (table, Count { of, on, with, state, region, .. }) = (self.table, self.count);
        let mut marks: Few<&str> =
            self.parts().into_iter().flat_map(|node| &table.part(node).marks).map(|mark| mark.name.as_str()).collect();
        let is_about_features = matches!(region, Region::Feature | Region::Linked { .. })
            || !on.is_empty()
            || !with.is_empty()
            || state.is_some();
        if !is_about_features {
            let entries =
                self.tiles().into_iter().flat_map(|tile| &table.kit[table.tiles[tile].piece].source.tile().marks);
            marks.extend(entries.filter(|entry| entry.farm.is_none()).map(|entry| entry.mark.name.as_str()));
        }
        marks.retain(|mark| of.is_empty() || of.iter().any(|name| name == mark));
        marks
    }
}
