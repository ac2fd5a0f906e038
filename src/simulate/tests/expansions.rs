//! Whole games with general rules, against those rules written out.

use std::collections::BTreeSet;

use super::naive_expansions::{Expanded, is_helper};
use super::{place, standing};
use crate::game::{Deck, Effect, Event, Game, Laying, Phase, Placement, Rotation, Rulebook, Space};
use crate::simulate::outlook::Stakes;
use crate::simulate::playout::Playout;
use crate::simulate::{Settings, Strategy};
use crate::testing::expansions;

#[derive(Default)]
struct Auditor {
    naive: Expanded,
    /// How many of the game's events it has followed.
    followed: usize,
    /// Whose turn must be next, and whether it is a further one.
    next: (usize, bool),
    /// The packs of the tiles that were laid.
    packs: Vec<String>,
    seen: BTreeSet<String>,
}

impl Auditor {
    fn catch_up(&mut self, game: &Game) {
        let new = &game.history()[self.followed..];
        self.followed += new.len();
        for events in new.chunk_by(|_, next| !matches!(next, Event::Laid(_) | Event::Ended)) {
            let mut expected = vec![0; game.players()];
            match events[0] {
                Event::Laid(laying) => self.follow_turn(game, laying, events, &mut expected),
                Event::Ended => self.naive.score_end(&mut expected),
                _ => {}
            }
            let (mut points, book) = (vec![0; expected.len()], &game.table().kit.book);
            for event in events {
                self.seen.extend(match *event {
                    Event::Scored(ref award) => {
                        points[award.player.0] += award.points;
                        Some(award.source.name(book))
                    }
                    Event::Picked { rule, .. } | Event::Ruled { rule, .. } => Some(book.events[rule].name.clone()),
                    Event::Deployed(_, figure) => Some(format!("set {}", book.figure(figure).name)),
                    _ => None,
                });
            }
            assert_eq!(points, expected, "{events:?}");
        }
        assert_eq!(standing(game), self.naive.table.figures);
    }

    fn follow_turn(&mut self, game: &Game, laying: Laying, events: &[Event], expected: &mut [i64]) {
        let tile = game.table().kit[laying.piece].source.clone();
        assert!(laying.player.is_none() || self.naive.is_legal(&tile, laying.placement), "{tile}");
        self.packs.push(tile.pack.about.id.clone());
        self.naive.table.lay(tile, laying.placement);
        let Some(player) = laying.player.map(|player| player.0) else { return drop(self.naive.take_completed()) };
        assert_eq!(player, self.next.0);
        let extended: Vec<_> =
            self.naive.newest().into_iter().flat_map(|place| self.naive.table.flood(place)).collect();
        let has_builder =
            self.naive.figures_on(&extended).iter().any(|(_, owner, name)| *owner == player && name == "builder");
        let again = has_builder && !self.next.1;
        assert_eq!(events.iter().any(|event| matches!(event, Event::Ruled { effect: Effect::Again, .. })), again);
        self.next = (if again { player } else { (player + 1) % game.players() }, again);
        for event in events {
            match *event {
                Event::Deployed(node, figure) => {
                    self.deploy(place(game, node), player, &game.table().kit.book.figure(figure).name)
                }
                Event::Picked { node, .. } => expected[player] += self.recall(place(game, node), player),
                _ => {}
            }
        }
        self.naive.score_turn(player, expected);
    }

    fn deploy(&mut self, place: super::Place, player: usize, figure: &str) {
        let (kind, others) = (self.naive.table.kind(place), self.naive.figures_on(&self.naive.table.flood(place)));
        let suits = match figure {
            "abbot" => ["monastery", "garden"].contains(&&*kind),
            "mayor" => kind == "city",
            "builder" => ["road", "city"].contains(&&*kind),
            "pig" => kind == "farm",
            _ => kind != "garden",
        };
        let has_room = if is_helper(figure) { others.iter().any(|other| other.1 == player) } else { others.is_empty() };
        assert!(suits && has_room, "{figure} on {kind}");
        self.naive.table.figures.push((place, player, figure.into()));
    }

    /// Gives the points for it.
    fn recall(&mut self, place: super::Place, player: usize) -> i64 {
        let (feature, (_, owner, figure)) = (self.naive.table.flood(place), self.naive.figures_on(&[place]).remove(0));
        let new: Vec<_> = self.naive.newest().into_iter().filter(|place| feature.contains(place)).collect();
        let is_own_abbot = figure == "abbot" && owner == player;
        assert!(is_own_abbot || (!is_helper(&figure) && self.naive.table.marks(&new, "ambush") > 0));
        let points = if is_own_abbot { self.naive.worth(&feature, player) } else { 0 };
        self.naive.take_home(place);
        points
    }

    /// For the next tile of the pile.
    fn compare_placements(&mut self, game: &Game) {
        let (Phase::Choose(player), Some(&piece)) = (game.phase(), game.pile().last()) else { return };
        let (table, tile) = (game.table(), &game.table().kit[piece].source);
        let spaces: BTreeSet<Space> =
            table.tiles.iter().flat_map(|laid| laid.spaces()).flat_map(Space::beside).collect();
        let all = spaces.iter().flat_map(|&at| Rotation::ALL.map(|rotation| Placement { at, rotation }));
        let fitting: Vec<Placement> = all.filter(|&placement| self.naive.table.is_legal(tile, placement)).collect();
        let legal: Vec<Placement> =
            fitting.iter().copied().filter(|&placement| self.naive.is_legal(tile, placement)).collect();
        let mut found: Vec<Placement> = game.placements(player, piece).collect();
        found.sort_by_key(|placement| (placement.at, placement.rotation.degrees()));
        assert_eq!((game.has_room_for(player, piece), &found), (!legal.is_empty(), &legal), "{tile}");
        if legal != fitting {
            self.seen.insert(format!("ban on {}", if tile.pack.about.id == "river" { "river" } else { "city" }));
        }
    }
}

/// Asserts that all of `expected` came up in the games, and gives the auditor of each.
fn audit(opening: &str, games: u32, players: &[Strategy], expected: &str) -> Vec<Auditor> {
    const TILES_COMPARED: usize = 36;
    let deck = Deck::new(Rulebook::new(&[expansions(opening)]).unwrap()).unwrap();
    let (settings, stakes) =
        (Settings { games, seed: 3, players: players.to_vec(), paired: false }, Stakes::new(&deck));
    let audit_one = |number| {
        let mut auditor = Auditor::default();
        auditor.naive.has_trade_routes = opening == "crossroads-town";
        let game = Playout::new(&deck, &stakes, &settings, number).play(|game| {
            auditor.catch_up(game);
            if game.table().tiles.len() < TILES_COMPARED && number < 2 {
                auditor.compare_placements(game);
            }
        });
        auditor.catch_up(&game);
        auditor
    };
    let auditors: Vec<Auditor> = (0..games).map(audit_one).collect();
    let missing: Vec<_> =
        expected.split(", ").filter(|&kind| auditors.iter().all(|auditor| !auditor.seen.contains(kind))).collect();
    assert!(missing.is_empty(), "no game had {missing:?}");
    auditors
}

#[test]
fn random_games_follow_the_rules_as_written_out() {
    let expected = "ban on river, ban on city, builder, trade, most wine, king, robber, ambush, abbot recalled, plague, \
                    watchtower, incomplete castle, incomplete minster, incomplete fish-hut, set mayor, set pig";
    for auditor in audit("river", 12, &[Strategy::Random; 3], expected) {
        let river = auditor.packs.iter().take_while(|pack| *pack == "river").count();
        assert!(river > 6 && !auditor.packs[river..].contains(&"river".to_owned()), "{:?}", auditor.packs);
    }
}

/// They also complete what random players seldom do.
#[test]
fn greedy_players_make_every_new_move() {
    let expected = "builder, trade, ambush, abbot recalled, watchtower, trade route, challenge, shrine, castle, minster, \
                    fish-hut, set mayor, set abbot, set builder, set pig";
    for auditor in audit("crossroads-town", 6, &[Strategy::Greedy; 3], expected) {
        assert_eq!(
            auditor.naive.table.tiles[..3].iter().map(|(tile, _)| tile.to_string()).collect::<Vec<_>>(),
            ["base/crossroads", "base/city-gate", "base/monastery-road"]
        );
    }
}
