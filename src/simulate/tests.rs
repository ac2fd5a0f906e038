//! Whole games against a naive scorer.

mod naive;

use std::collections::BTreeSet;

use super::playout::{Move, Observer, Playout};
use super::{Deck, Settings, Strategy};
use crate::design::TileRef;
use crate::game::Rulebook;
use crate::game::grid::{Placement, Rotation, Space};
use crate::game::network::NodeId;
use crate::game::scoring::Award;
use crate::model::{Figure, Shape};
use crate::project::Loader;
use naive::{Naive, Place};

/// Follows a game on the naive table, and notes which kinds of thing happened.
#[derive(Default)]
struct Auditor {
    naive: Naive,
    seen: BTreeSet<String>,
    checks_placements: bool,
}

fn place(game: &Playout<'_>, node: NodeId) -> Place {
    (game.table.network.node(node).tile as usize, game.table.part(node).spot)
}

impl Auditor {
    fn compare(&mut self, game: &Playout<'_>, awards: &[Award<'_>], expected: &[u64]) {
        let mut points = vec![0; expected.len()];
        awards.iter().for_each(|award| points[award.player.0] += u64::from(award.points));
        let reasons: Vec<String> = awards.iter().map(|award| award.reason(game.deck.book)).collect();
        assert_eq!(points, expected, "turn {}: {reasons:?}", game.turn);
        self.seen.extend(reasons.iter().flat_map(|reason| reason.split(", ")).map(String::from));
    }
}

impl Observer for Auditor {
    fn before_turn(&mut self, game: &Playout<'_>) {
        if !self.checks_placements {
            return;
        }
        let near = |space: Space| space.around().into_iter().flat_map(Space::around);
        let spaces: BTreeSet<Space> =
            game.table.tiles.iter().flat_map(|laid| near(laid.placement.at).flat_map(Space::beside)).collect();
        let odd = (0..game.deck.cards.len()).filter(|&card| game.deck.cards[card].piece.shape != Shape::Square);
        for card in odd.cycle().nth(game.turn).into_iter().chain(game.pile.last().copied()) {
            let tile: &TileRef = &game.deck.cards[card].piece.source;
            let all = spaces.iter().flat_map(|&at| Rotation::ALL.map(|rotation| Placement { at, rotation }));
            let legal: Vec<Placement> = all.filter(|&placement| self.naive.is_legal(tile, placement)).collect();
            let mut found: Vec<Placement> = game.placements(card).collect();
            found.sort_by_key(|placement| (placement.at, placement.rotation.degrees()));
            assert_eq!(found, legal, "{tile} in turn {}", game.turn);
        }
    }

    fn moved(&mut self, game: &Playout<'_>, made: Move, awards: &[Award<'_>]) {
        let tile = game.deck.cards[made.card].piece.source.clone();
        assert!(made.player.is_none() || self.naive.is_legal(&tile, made.placement));
        self.seen.insert(tile.to_string());
        self.naive.lay(tile, made.placement);
        let Some(player) = made.player else { return };
        if let Some((node, meeple)) = made.figure {
            let feature = self.naive.flood(place(game, node));
            let mut others = self.naive.figures.iter().filter(|(place, ..)| feature.contains(place));
            match meeple.figure {
                Figure::Pig => assert!(others.any(|&(_, owner, _)| owner == player.0)),
                _ => assert_eq!(others.count(), 0),
            }
            self.naive.figures.push((place(game, node), player.0, meeple.figure));
            let out =
                self.naive.figures.iter().filter(|&&(_, owner, figure)| (owner, figure) == (player.0, meeple.figure));
            assert!(out.count() <= if meeple.figure == Figure::Follower { 9 } else { 2 });
        }
        let mut expected = vec![0; game.settings.players.len()];
        self.naive.score(false, &mut expected);
        expected[player.0] += self.naive.bonus();
        self.compare(game, awards, &expected);
        if let Some(from) = made.escape.map(|node| place(game, node)) {
            assert!(self.naive.may_escape(from));
            self.naive.figures.retain(|&(place, owner, _)| (place, owner) != (from, player.0));
            self.seen.insert("escape".into());
        }
        let standing: Vec<_> =
            game.table.standing().map(|(node, meeple)| (place(game, node), meeple.owner.0, meeple.figure)).collect();
        assert_eq!(standing, self.naive.figures);
    }
}

/// Gives the kinds of thing that happened in the games.
fn audit(games: u32, players: &[Strategy], checks_placements: bool) -> BTreeSet<String> {
    let mut loader = Loader::default();
    let pack = loader.load_bytes(include_bytes!("tests/oddities.toml"));
    assert!(pack.is_sound, "{}", loader.report().findings().map(|finding| finding.to_string()).collect::<String>());
    let book = Rulebook::new(&[pack]).unwrap();
    let (deck, settings) = (Deck::new(&book).unwrap(), Settings { games, seed: 7, players: players.to_vec() });
    let audit_one = |number| {
        let mut auditor = Auditor { checks_placements, ..Auditor::default() };
        let mut game = Playout::new(&deck, &settings, number);
        game.play(&mut auditor);
        let mut expected = vec![0; players.len()];
        auditor.naive.score(true, &mut expected);
        auditor.compare(&game, &game.table.final_awards(), &expected);
        auditor.seen
    };
    (0..games).flat_map(audit_one).collect()
}

#[test]
fn random_games_score_as_a_flood_fill_does() {
    let seen = audit(40, &[Strategy::Random; 3], false);
    let expected = [
        "road",
        "river",
        "city",
        "monastery",
        "farm",
        "incomplete abbey",
        "inn",
        "cathedral",
        "besieged",
        "pig",
        "pig-herd",
        "1 besieged and counted twice",
        "wetland",
        "beside a wetland",
        "escape",
        "oddities/half-road",
    ];
    let missing: Vec<_> = expected.into_iter().filter(|&kind| !seen.contains(kind)).collect();
    assert!(missing.is_empty(), "no game had {missing:?}");
}

/// The greedy player tries every move and takes it back, so this also shows that nothing of those is left.
#[test]
fn greedy_games_score_as_a_flood_fill_does() {
    assert!(audit(1, &[Strategy::Greedy, Strategy::Random], false).contains("city"));
}

#[test]
fn the_openings_give_every_legal_placement_once() {
    assert!(audit(1, &[Strategy::Random; 2], true).contains("oddities/long-city"));
}
