//! Whole games against a naive scorer.

mod expansions;
mod naive;
mod naive_expansions;

use std::collections::BTreeSet;

use super::outlook::Stakes;
use super::playout::Playout;
use super::{Settings, Strategy};
use crate::game::{Deck, Event, Game, Laying, NodeId, Placement, Player, Rotation, Rulebook, Space};
use crate::model::Shape;
use crate::testing::load;
use naive::{Naive, Place};

/// Follows a game on the naive table, and notes which kinds of thing happened.
#[derive(Default)]
struct Auditor {
    naive: Naive,
    /// How many of the game's events it has followed.
    followed: usize,
    seen: BTreeSet<String>,
}

fn place(game: &Game, node: NodeId) -> Place {
    (game.table().network.node(node).tile as usize, game.table().part(node).spot)
}

fn standing(game: &Game) -> Vec<(Place, usize, String)> {
    let name = |figure| game.table().kit.book.figure(figure).name.clone();
    game.table().standing().map(|(node, meeple)| (place(game, node), meeple.owner.0, name(meeple.figure))).collect()
}

impl Auditor {
    fn catch_up(&mut self, game: &Game) {
        let new = &game.history()[self.followed..];
        self.followed += new.len();
        for events in new.chunk_by(|_, next| !matches!(next, Event::Laid(_) | Event::Ended)) {
            match events[0] {
                Event::Laid(laying) => self.follow_turn(game, laying, events),
                Event::Ended => {
                    self.compare_figures(game);
                    let mut expected = vec![0; game.players()];
                    self.naive.score(true, &mut expected);
                    return self.compare_points(game, events, &expected);
                }
                _ => {}
            }
        }
        self.compare_figures(game);
    }

    fn follow_turn(&mut self, game: &Game, laying: Laying, events: &[Event]) {
        let tile = game.table().kit[laying.piece].source.clone();
        assert!(laying.player.is_none() || self.naive.is_legal(&tile, laying.placement));
        self.seen.insert(tile.to_string());
        self.naive.lay(tile, laying.placement);
        let Some(player) = laying.player.map(|player| player.0) else { return };
        if let Some(&Event::Deployed(node, figure)) = events.get(1) {
            let feature = self.naive.flood(place(game, node));
            let mut others = self.naive.figures.iter().filter(|(place, ..)| feature.contains(place));
            let figure = &game.table().kit.book.figure(figure).name;
            match figure.as_str() {
                "pig" => assert!(others.any(|&(_, owner, _)| owner == player)),
                _ => assert_eq!(others.count(), 0),
            }
            self.naive.figures.push((place(game, node), player, figure.clone()));
            let out = self.naive.figures.iter().filter(|(_, owner, other)| (*owner, other) == (player, figure));
            assert!(out.count() <= if figure == "follower" { 9 } else { 2 });
        }
        let mut expected = vec![0; game.players()];
        self.naive.score(false, &mut expected);
        expected[player] += self.naive.bonus();
        self.compare_points(game, events, &expected);
        for event in events {
            let Event::Picked { node, .. } = *event else { continue };
            assert!(self.naive.may_escape(place(game, node)));
            self.naive.figures.retain(|&(from, owner, _)| (from, owner) != (place(game, node), player));
            self.seen.insert("escape".into());
        }
    }

    fn compare_points(&mut self, game: &Game, events: &[Event], expected: &[u64]) {
        let (mut points, mut reasons) = (vec![0; expected.len()], Vec::new());
        for award in events.iter().filter_map(Event::award) {
            points[award.player.0] += u64::try_from(award.points).unwrap();
            reasons.push(award.reason(&game.table().kit.book).to_string());
        }
        assert_eq!(points, expected, "{:?}: {reasons:?}", events[0]);
        self.seen.extend(reasons.iter().flat_map(|reason| reason.split(", ")).map(String::from));
    }

    fn compare_figures(&self, game: &Game) {
        assert_eq!(standing(game), self.naive.figures);
    }

    /// For the next tile of the pile, and one that is not square.
    fn compare_placements(&self, game: &Game) {
        let table = game.table();
        let near = |space: Space| space.around().into_iter().flat_map(Space::around).flat_map(Space::beside);
        let spaces: BTreeSet<Space> = table.tiles.iter().flat_map(|laid| laid.spaces()).flat_map(near).collect();
        let odd: Vec<_> = table.kit.ids().filter(|&piece| table.kit[piece].shape != Shape::SQUARE).collect();
        for piece in [odd[table.tiles.len() % odd.len()], *game.pile().last().unwrap()] {
            let tile = &table.kit[piece].source;
            let all = spaces.iter().flat_map(|&at| Rotation::ALL.map(|rotation| Placement { at, rotation }));
            let legal: Vec<Placement> = all.filter(|&placement| self.naive.is_legal(tile, placement)).collect();
            let mut found: Vec<Placement> = game.placements(Player(0), piece).collect();
            assert_eq!(game.has_room_for(Player(0), piece), !found.is_empty());
            found.sort_by_key(|placement| (placement.at, placement.rotation.degrees()));
            assert_eq!(found, legal, "{tile} after {} tiles", table.tiles.len());
        }
    }
}

/// Gives the kinds of thing that happened in the games.
fn audit(games: u32, players: &[Strategy], checks_placements: bool) -> BTreeSet<String> {
    let pack = load(include_str!("tests/oddities.toml"));
    assert!(pack.is_sound);
    let deck = Deck::new(Rulebook::new(&[pack]).unwrap()).unwrap();
    let settings = Settings { games, seed: 7, players: players.to_vec(), paired: false };
    let audit_one = |number| {
        let mut auditor = Auditor::default();
        let game = Playout::new(&deck, &Stakes::new(&deck), &settings, number).play(|game| {
            auditor.catch_up(game);
            if checks_placements {
                auditor.compare_placements(game);
            }
        });
        auditor.catch_up(&game);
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
        "pig herd",
        "1 besieged counted twice",
        "wetland",
        "beside a wetland",
        "escape",
        "oddities/half-road",
        "oddities/commons",
        "oddities/street",
        "oddities/road-beside-forest",
        "forest",
        "crag",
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
