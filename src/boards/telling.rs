//! What happens on a board, and why a move is refused, in words for players.

use crate::game::{Effect, Event, Illegal, Meeple, Misfit, Player, Refusal, Rulebook};
use crate::language::{Phrase, phrase};

/// What an event has done, other than give points.
pub(crate) fn happening(event: &Event, mover: Player, players: &[String], book: &Rulebook) -> Option<Phrase> {
    let name = |player: Player| Phrase::text(&players[player.0]);
    let figure = |meeple: Meeple| Phrase::word(&book.figure(meeple.figure).name, 1);
    let theirs = |meeple: Meeple| phrase!("figure-of", player = name(meeple.owner), figure = figure(meeple));
    Some(match *event {
        Event::Picked { meeple, .. } if meeple.owner == mover => {
            phrase!("player-takes-back", player = name(mover), figure = figure(meeple).one())
        }
        Event::Picked { meeple, .. } => phrase!("player-sends-home", player = name(mover), figure = theirs(meeple)),
        Event::Ruled { rule, player, effect } => match effect {
            Effect::Gained { counter, amount } => {
                let number = u32::try_from(amount.unsigned_abs()).unwrap_or(u32::MAX);
                let counters = Phrase::Counter(book.counters[counter].clone(), number).after(number);
                match amount {
                    ..0 => phrase!("player-loses", player = name(player), counters = counters),
                    0.. => phrase!("player-gains", player = name(player), counters = counters),
                }
            }
            Effect::Titled { counter, .. } => {
                let title = Phrase::Piece(book.counters[counter].clone(), 1);
                phrase!("player-takes-title", player = name(player), title = title)
            }
            Effect::Again => phrase!("player-earns-a-turn", player = name(player)),
            Effect::SentHome(_, meeple) => {
                phrase!("figure-goes-home", figure = theirs(meeple), rule = Phrase::text(&book.events[rule].name))
            }
        },
        _ => return None,
    })
}

/// Without `illegal`, the board named a figure where there is no tile.
pub(crate) fn why(illegal: Option<Illegal>, book: &Rulebook) -> Phrase {
    match illegal {
        Some(Illegal::Misfit(_, misfit)) => match misfit {
            Misfit::Overlap { .. } => phrase!("why-overlap"),
            Misfit::Mismatch { .. } => phrase!("why-mismatch"),
            Misfit::Detached => phrase!("why-detached"),
            Misfit::NoHole(_) => phrase!("why-no-hole"),
            Misfit::Banned(rule) => phrase!("why-rule", rule = Phrase::text(&book.events[rule].name)),
        },
        Some(Illegal::Refused(_, _, Refusal::Held)) => phrase!("why-held"),
        Some(Illegal::Refused(_, _, Refusal::LoneHelper)) => phrase!("why-no-follower"),
        Some(Illegal::Refused(..) | Illegal::Unavailable) => phrase!("why-wrong-figure"),
        Some(Illegal::NoFigure(..) | Illegal::NoWayOut(..)) | None => phrase!("why-no-way-out"),
    }
}
