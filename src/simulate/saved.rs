//! One simulated game as a board file.

use super::playout::{Move, Observer, Playout};
use super::{Deck, Settings};
use crate::game::scoring::Award;
use crate::model::Figure;
use crate::text::{inline_table, quoted, quoted_list};

/// How a saved game begins, by which it is told from a board that a designer wrote.
pub(crate) const SAVED_BOARD_HEADING: &str =
    "# Saved by `tilewright simulate`, which may replace it. Delete this line to keep it.";

const PLAYERS: [&str; super::MAX_PLAYERS] = ["red", "blue", "yellow", "green", "black", "pink", "orange", "purple"];

/// The first game of a simulation. `packs` are the names by which the file finds them.
pub(crate) fn saved_board(deck: &Deck<'_>, settings: &Settings, packs: &[String]) -> String {
    let players = &PLAYERS[..settings.players.len()];
    let mut scribe = Scribe { turns: Vec::new(), totals: vec![0; players.len()] };
    let mut game = Playout::new(deck, settings, 0);
    game.play(&mut scribe);
    scribe.score(&game.table.final_awards());
    let head = [
        format!("{SAVED_BOARD_HEADING}\n\nformat = {}\n\n[board]", crate::syntax::FORMAT),
        format!("description = \"A game with seed {}, played by {}.\"", settings.seed, settings.describe_players()),
        format!("packs = {}", quoted_list(packs)),
        format!("players = {}", quoted_list(players)),
        format!("expect = {}", inline_table(players.iter().zip(&scribe.totals))),
    ];
    head.into_iter().chain(scribe.turns).map(|line| line + "\n").collect()
}

struct Scribe {
    /// Lines of TOML.
    turns: Vec<String>,
    totals: Vec<u64>,
}

impl Scribe {
    /// Adds to the totals, and gives what each player gained.
    fn score(&mut self, awards: &[Award<'_>]) -> Vec<u64> {
        let mut gained = vec![0; self.totals.len()];
        for award in awards {
            gained[award.player.0] += u64::from(award.points);
            self.totals[award.player.0] += u64::from(award.points);
        }
        gained
    }
}

impl Observer for Scribe {
    fn moved(&mut self, game: &Playout<'_>, made: Move, awards: &[Award<'_>]) {
        let table = &game.table;
        let gained = self.score(awards);
        let scorers: Vec<_> = PLAYERS.iter().zip(gained).filter(|&(_, points)| points > 0).collect();
        let figure = made.figure.map(|(_, meeple)| meeple.figure).filter(|&figure| figure != Figure::default());
        let keys = [
            ("player", made.player.map(|player| quoted(PLAYERS[player.0]))),
            ("tile", Some(quoted(&game.deck.cards[made.card].piece.source.to_string()))),
            ("at", Some(made.placement.at.to_string())),
            (
                "rotation",
                Some(made.placement.rotation.degrees()).filter(|&turn| turn != 0).map(|turn| turn.to_string()),
            ),
            ("meeple", made.figure.map(|(node, _)| quoted(&table.spot_name(node)))),
            ("figure", figure.map(|figure| quoted(figure.name()))),
            ("escape", made.escape.map(|node| table.departure(node))),
            ("expect", (!scorers.is_empty()).then(|| inline_table(scorers))),
        ];
        self.turns.push("\n[[turn]]".into());
        self.turns.extend(keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?))));
    }
}
