//! Why a move on a board is illegal, in words.

use super::script::{self, Script, Turn};
use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::game::figures::Refusal;
use crate::game::grid::{Placement, Rotation, Space};
use crate::game::network::{Meeple, NodeId, Player};
use crate::game::piece::Piece;
use crate::game::table::{LaidSide, Misfit, Table};
use crate::model::{Feature, Figure, Shape, Side, Text};
use crate::text::words::{self, a};

/// Judges the moves of a script. The table holds one tile for each turn so far.
pub(super) struct Referee<'a> {
    pub script: &'a Script,
    pub table: &'a Table<'a>,
}

fn illegal(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(Code::IllegalMove, span, message)
}

impl Referee<'_> {
    fn turn_of(&self, node: NodeId) -> &Turn {
        &self.script.turns[self.table.network.node(node).tile as usize]
    }

    pub fn allow_tile(&self, turn: &Turn, piece: &Piece) -> Result<(), Diagnostic> {
        let check = |placement| match turn.player {
            Some(_) => self.table.check_move(piece, placement),
            None => self.table.check_fit(piece, placement),
        };
        let Err(misfit) = check(turn.placement) else { return Ok(()) };
        let (diagnostic, advice) = match misfit {
            Misfit::Mismatch { side, other } => (
                self.mismatch(turn, piece, side, other),
                "no rotation fits here: lay it elsewhere, or lay another tile",
            ),
            Misfit::Overlap { space, tile } => {
                let other = &self.script.turns[tile as usize];
                let advice = match [piece.shape, other.tile.tile().shape] {
                    [Shape::Half, Shape::Half] => {
                        "two half tiles share a space only long side to long side, 180 degrees apart"
                    }
                    [Shape::Double, _] => {
                        "a double tile also covers a second space: east at rotation 0, and south at 90"
                    }
                    _ => "choose an empty space",
                };
                let message = format!("the space {space} is already taken by `{}`", other.tile);
                (illegal(turn.span, message).label(other.span, "laid here"), advice)
            }
            Misfit::Detached => (
                illegal(turn.span, format!("`{}` touches no other tile along a side", turn.tile)),
                "lay it beside one (x grows east and y south), or remove `player` to lay it as scenery",
            ),
            Misfit::NoHole(gap) => (
                illegal(turn.span, format!("`{}` may go only in a hole, and the space {gap} is empty", turn.tile)),
                "a hole has a tile, or at least half of one, on each side: lay those first",
            ),
        };
        let fitting =
            Rotation::ALL.into_iter().filter(|&rotation| check(Placement { rotation, ..turn.placement }).is_ok());
        Err(match words::or(fitting.map(Rotation::degrees)) {
            none if none.is_empty() => diagnostic.help(advice),
            some => diagnostic.help(format!("it fits here with rotation = {some}")),
        })
    }

    fn mismatch(&self, turn: &Turn, piece: &Piece, side: Side, met: LaidSide) -> Diagnostic {
        let (other, other_side) = (&self.script.turns[met.tile as usize], Side(met.side.into()));
        let (ours, theirs) = (turn.tile.tile(), other.tile.tile());
        let (name, other_name) = (ours.shape.side_name(side), theirs.shape.side_name(other_side));
        let (edge, other_edge) = (ours.edge(side), theirs.edge(other_side));
        let message = format!(
            "side {name} of `{}` is {edge}, but it meets side {other_name} of `{}`, which is {other_edge}",
            turn.tile, other.tile
        );
        let facing = piece.sides[side.0].facing.turned(turn.placement.rotation);
        illegal(turn.span, message)
            .label(turn.span, format!("its {edge} faces {}", facing.name()))
            .label(other.span, format!("its {other_edge} faces {}", facing.opposite().name()))
    }

    pub fn allow_figure(&self, node: NodeId, meeple: Meeple, span: Span) -> Result<(), Diagnostic> {
        let Err(refusal) = self.table.check_figure(node, meeple) else { return Ok(()) };
        let (feature, figure) = (&self.table.rules_for(node).feature, meeple.figure.noun());
        Err(match refusal {
            Refusal::Worthless => {
                illegal(span, format!("no rule of these packs lets a follower hold {}", a(feature.name())))
                    .help("add a pack that scores it to `packs`, or to your pack's `requires`: for roads, cities and farms, \"base\"")
                    .help(format!("or give it points in your own pack: [[rules.score]] with feature = \"{feature}\""))
            }
            Refusal::Unclaimable => illegal(span, format!("no figure may be placed on this {feature}"))
                .help("its segment says `claimable = false`: choose another"),
            Refusal::Held => {
                let holders = self.table.holders(node).iter().map(|player| &self.script.players[player]);
                let held = illegal(span, format!("this {feature} is already held by {}", words::and(holders)));
                let first = self.table.figures_on(node).map(|(node, _)| node).min();
                (first.and_then(|node| self.turn_of(node).figure).into_iter())
                    .fold(held, |held, first| held.label(first.span, format!("this is on the same {feature}")))
                    .help("a follower may go only where nothing connected is held: start apart, and join the two later")
            }
            Refusal::WrongHelper => {
                let allowed = self.table.book.rules.helpers.iter().filter(|rule| rule.figure == meeple.figure);
                let allowed = words::or(allowed.map(|rule| a(rule.feature.name())));
                illegal(span, format!("a {figure} cannot join {}", a(feature.name()))).help(match allowed.is_empty() {
                    true => format!("no pack here has a {figure}: add `base` to `packs`"),
                    false => format!("it joins {allowed}; [rules.helpers] can add to those"),
                })
            }
            Refusal::LoneHelper => {
                let owner = &self.script.players[meeple.owner.0];
                illegal(
                    span,
                    format!(
                        "a {figure} joins only what its owner holds, and {owner} has no follower on this {feature}"
                    ),
                )
                .help("place a follower on it in an earlier turn")
            }
        })
    }

    /// Finds the figure that a player wants back, if it may leave.
    pub fn allow_escape(
        &self,
        owner: Player,
        space: Spanned<Space>,
        name: &Text,
    ) -> Result<(NodeId, Figure), Diagnostic> {
        let (table, player) = (self.table, &self.script.players[owner.0]);
        let named = |tile: usize| {
            let laid = table.tiles[tile];
            script::spot_named(&laid.piece.source, name, table.book).map(|spot| laid.node(laid.piece.part_at(spot)))
        };
        let own = |node| table.network.node(node).meeple.filter(|meeple| meeple.owner == owner);
        // Of two half tiles in the space, the one with a figure of the player's that can leave is meant.
        let found = table
            .tiles_at(space.value)
            .map(named)
            .max_by_key(|found| found.as_ref().ok().map(|&node| (own(node).is_some(), table.has_way_out(node))));
        let node = found.ok_or_else(|| {
            illegal(space.span, format!("there is no tile at {}", space.value))
                .help("give the space of the tile that the figure stands on")
        })??;
        let feature = &table.rules_for(node).feature;
        let Some(meeple) = own(node) else {
            let elsewhere = table.figures_on(node).find(|(_, meeple)| meeple.owner == owner);
            return Err(illegal(name.span, format!("{player} has no figure there")).help(match elsewhere {
                Some((other, _)) => format!("one stands on this {feature}: write escape = {}", table.departure(other)),
                None => {
                    "an escape comes after the turn's scoring, which sends home the figures of what it completes".into()
                }
            }));
        };
        if table.has_way_out(node) { Ok((node, meeple.figure)) } else { Err(self.no_way_out(node, feature, name.span)) }
    }

    fn no_way_out(&self, node: NodeId, feature: &Feature, span: Span) -> Diagnostic {
        match (self.table.exits(node).next(), self.table.rules_for(node).escape.first()) {
            (Some((rule, part)), _) => {
                let refuges = words::or(&rule.through);
                illegal(span, format!("there is no way out of this {feature}: no {refuges} is near enough"))
                    .label(self.turn_of(part).span, "one must lie in a space around this tile")
                    .help("lay it there in this turn or an earlier one; across a corner will do")
            }
            (None, Some(rule)) => illegal(span, format!("a figure may not leave this {feature}")).help(format!(
                "only {} marked {} has a way out",
                a(feature.name()),
                words::and(&rule.subject.with)
            )),
            (None, None) => illegal(span, format!("no rule of these packs lets a figure leave {}", a(feature.name())))
                .help("add a pack with such a rule to `packs`, or write one under [[rules.escape]]"),
        }
    }
}
