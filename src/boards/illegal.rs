//! Why a move on a board is illegal, in words.

use super::saved::departure;
use super::script::{self, Script, ScriptedTurn};
use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::game::{
    Illegal, LaidSide, Laying, Meeple, Misfit, NodeId, Placement, Player, Refusal, Rotation, Space, Table,
};
use crate::model::{Shape, Side, Text};
use crate::text::words::{self, a};

/// Says why a game refuses a move of a script. The table holds one tile for each turn so far.
pub(super) struct Referee<'a> {
    pub script: &'a Script,
    pub table: &'a Table,
}

fn illegal(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(Code::IllegalMove, span, message)
}

impl Referee<'_> {
    fn turn_of(&self, node: NodeId) -> &ScriptedTurn {
        &self.script.turns[self.table.network.node(node).tile as usize]
    }

    /// `span` is where the move is written.
    pub fn explain(&self, why: Illegal, span: Span) -> Diagnostic {
        match why {
            Illegal::Unavailable => illegal(span, "this move cannot be made now".into()).help("leave it out"),
            Illegal::Misfit(laying, misfit) => self.misfit(laying, misfit),
            Illegal::Refused(node, meeple, refusal) => self.refusal(node, meeple, refusal, span),
            Illegal::NoFigure(node, player) => self.no_figure(node, player, span),
            Illegal::NoWayOut(node) => self.no_way_out(node, span),
        }
    }

    fn misfit(&self, laying: Laying, misfit: Misfit) -> Diagnostic {
        let turn = &self.script.turns[self.table.tiles.len()];
        let (diagnostic, advice) = match misfit {
            Misfit::Mismatch { side, other } => (
                self.mismatch(turn, laying, side, other),
                "no rotation fits here: lay it elsewhere, or lay another tile",
            ),
            Misfit::Overlap { space, tile } => {
                let other = &self.script.turns[tile as usize];
                let advice = match [turn.tile.tile().shape, other.tile.tile().shape] {
                    [Shape::Half, Shape::Half] => {
                        "two half tiles share a space only long side to long side, 180 degrees apart"
                    }
                    [Shape::DOUBLE, _] => {
                        "a double tile also covers a second space: east at rotation 0, and south at 90"
                    }
                    shapes if shapes.iter().any(|shape| shape.space_count() > 2) => {
                        "`at` is a block's space [1, 1]; the others lie east and south of it, and turn about it"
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
        let fits = |&rotation: &Rotation| {
            self.table.check(laying.piece, Placement { rotation, ..laying.placement }, laying.player).is_ok()
        };
        let fitting = words::or(Rotation::ALL.into_iter().filter(fits).map(Rotation::degrees));
        diagnostic.help(if fitting.is_empty() {
            advice.into()
        } else {
            format!("it fits here with rotation = {fitting}")
        })
    }

    fn mismatch(&self, turn: &ScriptedTurn, laying: Laying, side: Side, met: LaidSide) -> Diagnostic {
        let (other, other_side) = (&self.script.turns[met.tile as usize], Side(met.side.into()));
        let (ours, theirs) = (turn.tile.tile(), other.tile.tile());
        let (name, other_name) = (ours.shape.side_name(side), theirs.shape.side_name(other_side));
        let (edge, other_edge) = (ours.edge(side), theirs.edge(other_side));
        let message = format!(
            "side {name} of `{}` is {edge}, but it meets side {other_name} of `{}`, which is {other_edge}",
            turn.tile, other.tile
        );
        let facing = self.table.kit[laying.piece].sides[side.0].facing.turned(turn.placement.rotation);
        let mismatch = illegal(turn.span, message)
            .label(turn.span, format!("its {edge} faces {}", facing.name()))
            .label(other.span, format!("its {other_edge} faces {}", facing.opposite().name()));
        let wanted = other_edge.mirrored();
        if wanted == *other_edge {
            mismatch
        } else {
            mismatch.help(format!("each tile's sides are read clockwise, so {other_edge} takes {wanted}"))
        }
    }

    fn refusal(&self, node: NodeId, meeple: Meeple, refusal: Refusal, span: Span) -> Diagnostic {
        let (feature, figure) = (&self.table.rules_for(node).feature, meeple.figure.noun());
        match refusal {
            Refusal::Worthless => {
                illegal(span, format!("no rule of these packs lets a follower hold {}", a(feature.name())))
                    .help("add a pack that scores it to `packs`, or to your pack's `requires`: for roads, cities and farms, \"base\"")
                    .help(format!("or give it points in your own pack: [[rules.score]] with feature = \"{feature}\""))
            }
            Refusal::Unclaimable => illegal(span, format!("no figure may be placed on this {feature}"))
                .help("its segment says `claimable = false`: choose another"),
            Refusal::Held => {
                let holders = self.table.holders(node).iter().map(|player| &self.script.players[player]);
                let mut held = illegal(span, format!("this {feature} is already held by {}", words::and(holders)));
                let oldest = self.table.figures_on(node).map(|(node, _)| node).min();
                if let Some(written) = oldest.and_then(|node| self.turn_of(node).figure) {
                    held = held.label(written.span, format!("this is on the same {feature}"));
                }
                held.help("a follower may go only where nothing connected is held: start apart, and join the two later")
            }
            Refusal::WrongHelper => {
                let allowed = self.table.kit.book.rules.helpers.iter().filter(|rule| rule.figure == meeple.figure);
                let allowed = words::or(allowed.map(|rule| a(rule.feature.name())));
                let help = if allowed.is_empty() {
                    format!("no pack here has a {figure}: add `base` to `packs`")
                } else {
                    format!("it joins {allowed}; [rules.helpers] can add to those")
                };
                illegal(span, format!("a {figure} cannot join {}", a(feature.name()))).help(help)
            }
            Refusal::LoneHelper => {
                let owner = &self.script.players[meeple.owner.0];
                let message =
                    format!("a {figure} joins only what its owner holds, and {owner} has no follower on this {feature}");
                illegal(span, message).help("place a follower on it in an earlier turn")
            }
        }
    }

    /// Finds the part of a tile from which a player wants a figure back.
    pub fn escapee(&self, owner: Player, space: Spanned<Space>, name: &Text) -> Result<NodeId, Diagnostic> {
        let table = self.table;
        let named = |tile: usize| {
            let spot = script::spot_named(&self.script.turns[tile].tile, name, &table.kit.book)?;
            Ok(table.node_at(tile, spot))
        };
        // Of two half tiles in the space, the one with a figure of the player's that can leave is meant.
        let likelihood = |found: &Result<NodeId, Diagnostic>| {
            let node = *found.as_ref().ok()?;
            Some((table.meeple_at(node).is_some_and(|meeple| meeple.owner == owner), table.has_way_out(node)))
        };
        table.tiles_at(space.value).map(named).max_by_key(likelihood).unwrap_or_else(|| {
            Err(illegal(space.span, format!("there is no tile at {}", space.value))
                .help("give the space of the tile that the figure stands on"))
        })
    }

    fn no_figure(&self, node: NodeId, owner: Player, span: Span) -> Diagnostic {
        let (feature, player) = (&self.table.rules_for(node).feature, &self.script.players[owner.0]);
        let help = match self.table.figures_on(node).find(|(_, meeple)| meeple.owner == owner) {
            Some((other, _)) => {
                format!("one stands on this {feature}: write escape = {}", departure(self.table, other))
            }
            None => {
                "an escape comes after the turn's scoring, which sends home the figures of what it completes".into()
            }
        };
        illegal(span, format!("{player} has no figure there")).help(help)
    }

    fn no_way_out(&self, node: NodeId, span: Span) -> Diagnostic {
        let rules = self.table.rules_for(node);
        let (feature, one) = (&rules.feature, a(rules.feature.name()));
        if let Some((rule, part)) = self.table.exits(node).next() {
            let refuges = words::or(&rule.through);
            return illegal(span, format!("there is no way out of this {feature}: no {refuges} is near enough"))
                .label(self.turn_of(part).span, "one must lie in a space around this tile")
                .help("lay it there in this turn or an earlier one; across a corner will do");
        }
        match rules.escape.first() {
            Some(rule) => illegal(span, format!("a figure may not leave this {feature}"))
                .help(format!("only {one} marked {} has a way out", words::and(&rule.subject.with))),
            None => illegal(span, format!("no rule of these packs lets a figure leave {one}"))
                .help("add a pack with such a rule to `packs`, or write one under [[rules.escape]]"),
        }
    }
}
