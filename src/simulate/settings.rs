//! What is asked of a simulation.

use crate::text::words;

/// How a simulated player plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Strategy {
    /// Any legal move, each as likely as another
    Random,
    /// The move that does most for its lead, looking no further than this turn
    Greedy,
}

impl Strategy {
    pub fn name(self) -> &'static str {
        if self == Self::Random { "random" } else { "greedy" }
    }
}

/// How the games are played.
#[derive(Debug, Clone, serde::Serialize, schemars::JsonSchema)]
pub(crate) struct Settings {
    /// The number of games.
    pub games: u32,
    /// The same seed gives the same games.
    pub seed: u64,
    /// How each player plays, in the order of play.
    pub players: Vec<Strategy>,
    /// Whether the baseline is another version of a pack, played on the same shuffles.
    pub paired: bool,
}

impl Settings {
    /// "2 random players", or "3 players (greedy, random and greedy)".
    pub fn describe_players(&self) -> String {
        match self.players[..] {
            [first, ..] if self.players.iter().all(|&other| other == first) => {
                words::counted(self.players.len(), &format!("{} player", first.name()))
            }
            _ => {
                let strategies = words::and(self.players.iter().map(|strategy| strategy.name()));
                format!("{} ({strategies})", words::counted(self.players.len(), "player"))
            }
        }
    }

    /// Each game has its own random numbers, whichever thread plays it.
    pub(super) fn rng_for(&self, game: u32) -> fastrand::Rng {
        let stream = fastrand::Rng::with_seed(self.seed).u64(..);
        fastrand::Rng::with_seed(fastrand::Rng::with_seed(stream ^ u64::from(game)).u64(..))
    }
}
