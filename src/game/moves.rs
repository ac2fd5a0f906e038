//! What can be done in a game, and what comes of it.

use super::award::Award;
use super::figures::Refusal;
use super::grid::Placement;
use super::network::{FigureId, Meeple, NodeId, Player};
use super::piece::PieceId;
use super::table::Misfit;
use crate::model::Moment;

/// What a game is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Between the turns of a game without a deck. Anybody may lay any tile, or end the game.
    Open,
    /// The player draws, or lays a tile from their hand.
    Choose(Player),
    /// The player lays the tile that they drew.
    Place(Player, PieceId),
    /// The player may put a figure on that tile, or recall one. Then the turn is scored.
    Deploy(Player),
    /// The player may send home a figure that has a way out.
    Escape(Player),
    Over,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    /// Turn tiles over until one fits somewhere.
    Draw,
    Lay(Laying),
    Deploy(NodeId, FigureId),
    Recall(NodeId),
    Escape(NodeId),
    /// Deploy no figure, or take none back.
    Pass,
    /// Go to final scoring. With a deck, that happens when the pile is empty.
    End,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Laying {
    /// None for scenery, such as the start tile, which need touch nothing and begins no turn.
    pub player: Option<Player>,
    pub piece: PieceId,
    pub placement: Placement,
}

/// Why a move is refused. The game is then as it was.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Illegal {
    /// It belongs to another phase or player, or needs a tile or figure that the player does not have.
    Unavailable,
    Misfit(Laying, Misfit),
    Refused(NodeId, Meeple, Refusal),
    /// No figure stands there for the player to send home.
    NoFigure(NodeId, Player, Moment),
    NoWayOut(NodeId, Player, Moment),
}

#[derive(Debug, Clone)]
pub(crate) enum Event {
    /// A tile was drawn, and fits nowhere.
    Discarded(PieceId),
    Laid(Laying),
    Deployed(NodeId, FigureId),
    Scored(Award),
    /// The player chose to send a figure home, by one of the rulebook's events.
    Picked {
        rule: usize,
        node: NodeId,
        meeple: Meeple,
    },
    /// One of those events did something for a player, other than give points.
    Ruled {
        rule: usize,
        player: Player,
        effect: Effect,
    },
    /// What follows is final scoring.
    Ended,
}

/// Counters and titles go by their index in the rulebook.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Effect {
    Gained { counter: usize, amount: i64 },
    Titled { counter: usize, record: Option<u32> },
    Again,
    SentHome(NodeId, Meeple),
}

impl Event {
    pub fn award(&self) -> Option<&Award> {
        if let Self::Scored(award) = self { Some(award) } else { None }
    }
}
