//! What can be done in a game, and what comes of it.

use super::award::Award;
use super::figures::Refusal;
use super::grid::Placement;
use super::network::{Meeple, NodeId, Player};
use super::piece::PieceId;
use super::table::Misfit;
use crate::model::Figure;

/// What a game is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Between the turns of a game without a deck. Anybody may lay any tile, or end the game.
    Open,
    /// The player draws, or lays a tile from their hand.
    Choose(Player),
    /// The player lays the tile that they drew.
    Place(Player, PieceId),
    /// The player may put a figure on that tile. Then the turn is scored.
    Deploy(Player),
    /// The player may take back a figure that has a way out.
    Escape(Player),
    Over,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    /// Turn tiles over until one fits somewhere.
    Draw,
    Lay(Laying),
    Deploy(NodeId, Figure),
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
    /// The player has no figure there to take back.
    NoFigure(NodeId, Player),
    NoWayOut(NodeId),
}

#[derive(Debug, Clone)]
pub(crate) enum Event {
    /// A tile was drawn, and fits nowhere.
    Discarded(PieceId),
    Laid(Laying),
    Deployed(NodeId, Figure),
    Scored(Award),
    Escaped(NodeId, Figure),
    /// What follows is final scoring.
    Ended,
}

impl Event {
    pub fn award(&self) -> Option<&Award> {
        if let Self::Scored(award) = self { Some(award) } else { None }
    }
}
