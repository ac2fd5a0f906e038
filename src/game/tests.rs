//! The moves that a game lists, against those that it accepts.

use std::collections::BTreeSet;

use super::*;
use crate::testing::{expansions, load};

/// Moves of every kind, of which most are illegal.
fn candidates(game: &Game, rng: &mut fastrand::Rng) -> Vec<Move> {
    let table = game.table();
    let mut moves = vec![Move::Draw, Move::Pass, Move::End];
    for node in table.newest_nodes().chain(table.standing().map(|(node, _)| node)) {
        moves.extend([Move::Recall(node), Move::Escape(node)]);
        moves.extend((0..table.kit.book.figures.len()).map(|figure| Move::Deploy(node, FigureId(figure))));
    }
    let mut pieces = [game.hand(Player(0)), game.hand(Player(1))].concat();
    pieces.extend(game.pile().last());
    if let Phase::Place(_, drawn) = game.phase() {
        pieces.push(drawn);
    }
    let openings: Vec<Space> = game.openings().map(|opening| opening.space).collect();
    let at = openings[rng.u32(..openings.len() as u32) as usize];
    for (piece, rotation) in pieces.into_iter().flat_map(|piece| Rotation::ALL.map(|rotation| (piece, rotation))) {
        let laying = |player| Move::Lay(Laying { player, piece, placement: Placement { at, rotation } });
        moves.extend([None, Some(Player(0)), Some(Player(1))].map(laying));
    }
    moves
}

fn kind(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").split(['(', ' ']).next().unwrap().to_owned()
}

/// Plays some games, and asserts that all these kinds of event and refusal came up in them.
fn audit(pack: std::sync::Arc<crate::design::CheckedPack>, games: u64, expected: &str) {
    let deck = Deck::new(Rulebook::new(&[pack]).unwrap()).unwrap();
    let mut seen = BTreeSet::new();
    for seed in 0..games {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut game = Game::dealt(&deck, 2, |pieces| pieces.sort_by_cached_key(|_| rng.u32(..)));
        while game.phase() != Phase::Over {
            let (legal, before) = (game.legal_moves(), (game.phase(), game.history().len()));
            for made in candidates(&game, &mut rng) {
                if legal.contains(&made) {
                    assert!(game.clone().apply(made).is_ok(), "{made:?} is refused in {before:?}");
                } else {
                    seen.insert(kind(game.apply(made).expect_err("a move that is not listed")));
                    assert_eq!((game.phase(), game.history().len()), before);
                }
            }
            seen.extend(game.apply(legal[rng.u32(..legal.len() as u32) as usize]).unwrap().iter().map(kind));
        }
        assert!(game.legal_moves().is_empty() && game.pile().is_empty());
    }

    let missing: Vec<_> = expected.split(' ').filter(|&kind| !seen.contains(kind)).collect();
    assert!(missing.is_empty(), "no game had {missing:?}");
}

#[test]
fn a_game_accepts_the_moves_that_it_lists_and_no_other() {
    let pack = load("[pack]\nid = 'mixed'\nrequires = ['cathars', 'half-abbeys']\n[rules.figures]\npig = 1\nbig = 1");
    audit(pack, 6, "Deployed Ended Picked Laid Misfit NoFigure NoWayOut Refused Scored Unavailable");
}

#[test]
fn so_does_one_with_general_rules() {
    audit(expansions("river"), 1, "Picked Ruled Misfit NoWayOut Refused");
}
