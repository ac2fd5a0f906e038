//! Why a move on a board is illegal, in words.

use super::saved::departure;
use super::script::{self, ScriptedTurn};
use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::game::{
    Illegal, LaidSide, Laying, Meeple, Misfit, NodeId, Placement, Player, Refusal, Rotation, Space, Table,
};
use crate::model::{EventRule, Moment, Shape, Side, Text, Whose};
use crate::text::words::{self, a};

/// Says why a game refuses a move of a script.
pub(super) struct Referee<'a> {
    pub players: &'a [String],
    /// The turn of each tile on the table, and of the one that is being laid.
    pub turns: &'a [&'a ScriptedTurn],
    pub table: &'a Table,
}

fn illegal(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(Code::IllegalMove, span, message)
}

impl Referee<'_> {
    fn turn_of(&self, node: NodeId) -> &ScriptedTurn {
        self.turns[self.table.network.node(node).tile as usize]
    }

    /// `span` is where the move is written.
    pub fn explain(&self, why: Illegal, span: Span) -> Diagnostic {
        match why {
            Illegal::Unavailable => illegal(span, "this move cannot be made now".into()).help("leave it out"),
            Illegal::Misfit(laying, misfit) => self.misfit(laying, misfit),
            Illegal::Refused(node, meeple, refusal) => self.refusal(node, meeple, refusal, span),
            Illegal::NoFigure(node, player, moment) => self.no_figure(node, player, moment, span),
            Illegal::NoWayOut(node, player, moment) => self.no_way_out(node, player, moment, span),
        }
    }

    fn misfit(&self, laying: Laying, misfit: Misfit) -> Diagnostic {
        let turn = self.turns[self.table.tiles.len()];
        let (diagnostic, advice) = match misfit {
            Misfit::Mismatch { side, other } => (
                self.mismatch(turn, laying, side, other),
                "no rotation fits here: lay it elsewhere, or lay another tile",
            ),
            Misfit::Overlap { space, tile } => {
                let other = self.turns[tile as usize];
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
            Misfit::Banned(rule) => {
                let rule = &self.table.kit.book.events[rule];
                let banned = illegal(turn.span, format!("the rule \"{}\" forbids `{}` here", rule.name, turn.tile));
                (
                    banned.help(rule.wording().to_string()),
                    "lay it elsewhere; to show that it is refused, add illegal = true",
                )
            }
        };
        let fits = |&rotation: &Rotation| {
            self.table.check(Laying { placement: Placement { rotation, ..laying.placement }, ..laying }).is_ok()
        };
        let fitting = words::or(Rotation::ALL.into_iter().filter(fits).map(Rotation::degrees));
        diagnostic.help(if fitting.is_empty() {
            advice.into()
        } else {
            format!("it fits here with rotation = {fitting}")
        })
    }

    fn mismatch(&self, turn: &ScriptedTurn, laying: Laying, side: Side, met: LaidSide) -> Diagnostic {
        let (other, other_side) = (self.turns[met.tile as usize], Side(met.side.into()));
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
        let (feature, figure) = (&self.table.rules_for(node).feature, self.table.kit.book.figure(meeple.figure).noun());
        match refusal {
            Refusal::Worthless => {
                illegal(span, format!("no rule of these packs lets a follower hold {}", a(feature.name())))
                    .help("add a pack that scores it to `packs`, or to your pack's `requires`: for roads, cities and farms, \"base\"")
                    .help(format!("or give it points in your own pack: [[rules.score]] with feature = \"{feature}\""))
            }
            Refusal::Unclaimable => illegal(span, format!("no figure may be placed on this {feature}"))
                .help("its segment says `claimable = false`: choose another"),
            Refusal::Held => {
                let holders = self.table.holders(node).iter().map(|player| &self.players[player]);
                let mut held = illegal(span, format!("this {feature} is already held by {}", words::and(holders)));
                let oldest = self.table.figures_on(node).map(|(node, _)| node).min();
                if let Some(written) = oldest.and_then(|node| self.turn_of(node).figure) {
                    held = held.label(written.span, format!("this is on the same {feature}"));
                }
                held.help("a follower may go only where nothing connected is held: start apart, and join the two later")
            }
            Refusal::WrongFigure => self.wrong_figure(node, meeple, span),
            Refusal::LoneHelper => {
                let owner = &self.players[meeple.owner.0];
                let message =
                    format!("a {figure} joins only what its owner holds, and {owner} has no follower on this {feature}");
                illegal(span, message).help("place a follower on it in an earlier turn")
            }
        }
    }

    fn wrong_figure(&self, node: NodeId, meeple: Meeple, span: Span) -> Diagnostic {
        let (book, rules) = (&self.table.kit.book, self.table.rules_for(node));
        let (figure, feature) = (book.figure(meeple.figure), a(rules.feature.name()));
        let allowed = book.features.iter().filter(|rules| rules.figures.contains(&meeple.figure));
        let allowed = words::or(allowed.map(|rules| a(rules.feature.name())));
        if figure.like.is_helper() {
            let help = match figure.declared {
                Some(_) => format!("it joins {allowed}"),
                None if allowed.is_empty() => format!("no pack here has {}: add `base` to `packs`", a(figure.noun())),
                None => format!("it joins {allowed}; [rules.helpers] can add to those"),
            };
            return illegal(span, format!("{} cannot join {feature}", a(figure.noun()))).help(help);
        }
        let others = rules.figures.iter().map(|&other| book.figure(other)).filter(|other| !other.like.is_helper());
        let help = format!("{feature} is for {}: name one in `figure`", words::or(others.map(|other| a(other.noun()))));
        illegal(span, format!("{} cannot go on {feature}", a(figure.noun()))).help(help)
    }

    /// Finds the part of a tile from which a player wants a figure sent home.
    pub fn picked(
        &self,
        moment: Moment,
        player: Player,
        space: Spanned<Space>,
        name: &Text,
    ) -> Result<NodeId, Diagnostic> {
        let table = self.table;
        let named = |tile: usize| {
            let spot = script::spot_named(&self.turns[tile].tile, name, &table.kit.book)?;
            Ok(table.node_at(tile, spot))
        };
        // Of two half tiles in the space, the one with a figure that can leave is meant.
        let likelihood = |found: &Result<NodeId, Diagnostic>| {
            let node = *found.as_ref().ok()?;
            Some((
                table.way_home(moment, player, node).is_some(),
                table.meeple_at(node).map(|meeple| meeple.owner == player),
            ))
        };
        table.tiles_at(space.value).map(named).max_by_key(likelihood).unwrap_or_else(|| {
            Err(illegal(space.span, format!("there is no tile at {}", space.value))
                .help("give the space of the tile that the figure stands on"))
        })
    }

    /// The rules of a moment that are for the kind of feature that a node belongs to.
    fn rules_at(&self, moment: Moment, node: NodeId) -> impl Iterator<Item = &EventRule> {
        let (book, feature) = (&self.table.kit.book, &self.table.rules_for(node).feature);
        let rules = book.at(moment).iter().map(|&rule| &book.events[rule]);
        rules.filter(|rule| rule.features.as_ref().is_none_or(|choice| feature.is_among(&choice.kinds)))
    }

    fn takes_only_own(&self, moment: Moment, node: NodeId) -> bool {
        self.rules_at(moment, node).all(|rule| rule.whose == Whose::Own)
    }

    fn no_figure(&self, node: NodeId, player: Player, moment: Moment, span: Span) -> Diagnostic {
        let (feature, only_own) = (&self.table.rules_for(node).feature, self.takes_only_own(moment, node));
        let help = match self.table.figures_on(node).find(|(_, meeple)| meeple.owner == player || !only_own) {
            Some((other, _)) => {
                format!("one stands on this {feature}: write {} = {}", moment.name(), departure(self.table, other))
            }
            None if moment == Moment::Recall => "name the tile that it stands on, and its place on that tile".into(),
            None => {
                "an escape comes after the turn's scoring, which sends home the figures of what it completes".into()
            }
        };
        let who = if only_own { format!("{} has no", self.players[player.0]) } else { "nobody has a".into() };
        illegal(span, format!("{who} figure there")).help(help)
    }

    fn no_way_out(&self, node: NodeId, player: Player, moment: Moment, span: Span) -> Diagnostic {
        let (table, feature) = (self.table, &self.table.rules_for(node).feature);
        if self.takes_only_own(moment, node) && table.meeple_at(node).is_some_and(|meeple| meeple.owner != player) {
            return self.no_figure(node, player, moment, span);
        }
        let escapes = table
            .kit
            .book
            .rules
            .escape
            .iter()
            .filter(|rule| moment == Moment::Escape && rule.subject.feature == *feature);
        for rule in escapes.clone() {
            let has_marks = |&part: &NodeId| rule.subject.with.iter().all(|mark| table.part(part).marks.contains(mark));
            if let Some(part) = table.network.members(node).find(has_marks) {
                return illegal(
                    span,
                    format!("there is no way out of this {feature}: no {} is near enough", words::or(&rule.through)),
                )
                .label(self.turn_of(part).span, "one must lie in a space around this tile")
                .help("lay it there in this turn or an earlier one; across a corner will do");
            }
        }
        let (one, stays) = (a(feature.name()), illegal(span, format!("a figure may not leave this {feature}")));
        match (escapes.clone().next(), self.rules_at(moment, node).next()) {
            (Some(rule), _) => {
                stays.help(format!("only {one} marked {} has a way out", words::and(&rule.subject.with)))
            }
            (None, Some(rule)) => stays.help(rule.wording().to_string()),
            (None, None) if moment == Moment::Recall => {
                illegal(span, format!("no rule of these packs lets a figure be recalled from {one}"))
                    .help("add a pack with such a rule to `packs`, or write a [[rules.event]] with when = \"recall\"")
            }
            (None, None) => illegal(span, format!("no rule of these packs lets a figure leave {one}"))
                .help("add a pack with such a rule to `packs`, or write one under [[rules.escape]]"),
        }
    }
}
