//! `simulate`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use rayon::prelude::*;

use super::flags::choice;
use super::paths::{self, relative_path, resolved};
use super::{Session, Stop, output};
use crate::boards::SAVED_BOARD_HEADING;
use crate::design::{CheckedPack, TileRef};
use crate::diag::Error;
use crate::game::{Deck, Rulebook};
use crate::model::Fonts;
use crate::paint::{self, Theme};
use crate::project::{self, Progress};
use crate::publish::{self, Medium};
use crate::simulate::{self, Findings, Settings, Simulation, Strategy};
use crate::text::words::counted;
use crate::world::Location;

/// Play many games, and report how the deck behaves
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright simulate fishermen\n  \
    tilewright simulate my-pack wetlands --players 3 -o playtest.html\n  \
    tilewright simulate my-pack --against old/my-pack\n  \
    tilewright simulate my-pack --games 1 --seed 7 --save-board game.toml")]
pub(super) struct Simulate {
    /// The packs to play with. What they require is added
    #[arg(value_name = "PACK", default_value = ".")]
    packs: Vec<PathBuf>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many players [default: 2, or one for each strategy]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=simulate::MAX_PLAYERS as i64))]
    players: Option<u8>,
    /// How they play: one for all, or a list that repeats around the table [default: greedy, or random for json]
    #[arg(long, value_parser = choice::<Strategy>(), value_delimiter = ',',  ignore_case = true)]
    strategy: Vec<Strategy>,
    /// The kind of report [default: human, or what the output's name ends in]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Where to write the report [default: the standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Also write the first game as a board file
    #[arg(long, value_name = "PATH")]
    save_board: Option<PathBuf>,
    /// Do not play the required packs alone for comparison
    #[arg(long)]
    no_baseline: bool,
    /// Compare with another version of a pack, on the same shuffles
    #[arg(long, value_name = "PACK", conflicts_with = "no_baseline")]
    against: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Tables
    #[value(alias = "txt")]
    Human,
    /// Every figure, for a script
    Json,
    /// One page with charts
    #[value(alias = "htm")]
    Html,
}

impl Simulate {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let format = self.format()?;
        let settings = self.settings(format)?;
        let packs = session.packs(&self.packs)?;
        let deck = Deck::new(session.rulebook(&packs)?)?;
        let book = &deck.kit.book;
        let saved = self.save_board.as_ref().map(|path| self.saved_board(path, &deck, &settings)).transpose()?;
        if !deck.has_followers() {
            session.say("These packs give the players no followers. For the usual rules, add `base`.");
        }
        for pair in book.copies() {
            let [copy, original] = pair.map(|pack| &pack.about.id);
            session.say(&format!(
                "`{copy}` looks like a copy of `{original}`, and this game has the tiles of both. \
                 To play it in place of `{original}`, add stands-in-for = \"{original}\" under [pack]."
            ));
        }
        let simulation = match &self.against {
            Some(other) => {
                let other = session.pack(other)?;
                let other = Deck::new(session.rulebook(&with_version(packs, other))?)?;
                let finished = session.stage("Playing both versions", 2 * settings.games as usize);
                let compared = simulate::compare(&deck, &other, settings, finished);
                session.outcome(compared.map_err(project::Failure::from))?
            }
            None => {
                let findings = play(session, &deck, &settings, "Playing")?;
                let baseline = self.baseline(session, &book.packs, &settings)?;
                Simulation::new(settings, findings, baseline)
            }
        };
        let report = match format {
            Format::Human => publish::plain::write(&publish::playtest_article(&simulation, &[])),
            Format::Json => output::json(&simulation),
            Format::Html => {
                let article = publish::playtest_article(&simulation, &pictured(session, book, &simulation));
                let style = (&Theme::default(), Fonts::NONE, &book.packs[0].own_language());
                let drawings = project::draw_images(article.images(), Medium::Screen, style, session);
                publish::html::write(&article, &session.outcome(drawings)?)
            }
        };
        let batch = session.batch();
        if let Some((path, board)) = self.save_board.as_ref().zip(saved) {
            batch.add_source(path, board.as_bytes())?;
        }
        if let Some(path) = &self.output {
            batch.add(path, report.as_bytes())?;
        }
        batch.commit()?;
        for path in self.save_board.iter().chain(&self.output) {
            session.say(&format!("Wrote {}", paths::shown(path)));
        }
        if self.output.is_none() {
            output::print(&report)?;
        }
        Ok(())
    }

    fn settings(&self, format: Format) -> Result<Settings, Error> {
        // Scripts that read the JSON were promised random players.
        let usual = [if format == Format::Json { Strategy::Random } else { Strategy::Greedy }];
        let given = if self.strategy.is_empty() { &usual } else { &self.strategy[..] };
        let strategies = given.len();
        let players = self.players.map_or(strategies.clamp(2, simulate::MAX_PLAYERS), usize::from);
        if strategies > players {
            return Err(Error::new(format!("there are {strategies} strategies for {}", counted(players, "player")))
                .help("give at most one for each"));
        }
        let players = given.iter().copied().cycle().take(players).collect();
        Ok(Settings { games: self.games, seed: self.seed, players, paired: self.against.is_some() })
    }

    /// The report's format. Mixed-up files are refused before the games are played, which can take long.
    fn format(&self) -> Result<Format, Error> {
        let report = self.output.as_deref().unwrap_or(Path::new("-"));
        if self.save_board.as_ref().is_some_and(|board| resolved(board).ok() == resolved(report).ok()) {
            return Err(Error::new("the report and the saved game would be the same file").help("give two names"));
        }
        Ok(paths::format_of(report, self.format, ".txt, .json or .html")?.unwrap_or(Format::Human))
    }

    fn baseline(
        &self,
        session: &mut Session,
        packs: &[Arc<CheckedPack>],
        settings: &Settings,
    ) -> Result<Option<Findings>, Stop> {
        if self.no_baseline {
            return Ok(None);
        }
        let deck = session.outcome(simulate::baseline_deck(packs).map_err(project::Failure::from))?;
        deck.map(|deck| play(session, &deck, settings, "Playing the required packs alone")).transpose()
    }

    fn saved_board(&self, path: &Path, deck: &Deck, settings: &Settings) -> Result<String, Error> {
        let existing = if path.is_file() { Location::on_disk(path).read_or_fail()? } else { Default::default() };
        if !existing.is_empty() && !existing.starts_with(SAVED_BOARD_HEADING.as_bytes()) {
            return Err(Error::new(format!("`{}` exists, and is not a saved game", path.display()))
                .help("give another name, or delete that file"));
        }
        let name = |given: &PathBuf| {
            let is_bundled = !project::locate(&Location::on_disk(given))?.is_on_disk();
            if is_bundled {
                Ok(given.to_string_lossy().into_owned())
            } else {
                relative_path(paths::folder_of(path), given)
            }
        };
        Ok(simulate::saved_board(deck, settings, &self.packs.iter().map(name).collect::<Result<Vec<_>, _>>()?))
    }
}

/// The named packs with `other` in place of the one that it is a version of, or else of the first.
fn with_version(mut packs: Vec<Arc<CheckedPack>>, other: Arc<CheckedPack>) -> Vec<Arc<CheckedPack>> {
    let is_alike =
        |pack: &Arc<CheckedPack>| other.is_namesake_of(pack) || other.is_version_of(pack) || pack.is_version_of(&other);
    match packs.iter().position(is_alike) {
        Some(index) => packs[index] = other,
        // A pack that is named stands in for a required one by itself.
        None if packs
            .iter()
            .flat_map(|pack| &pack.required)
            .any(|required| is_alike(required) && !Arc::ptr_eq(required, &other)) =>
        {
            packs.push(other)
        }
        None => packs[0] = other,
    }
    packs
}

fn play(session: &mut Session, deck: &Deck, settings: &Settings, doing: &'static str) -> Result<Findings, Stop> {
    let findings = simulate::simulate(deck, settings, session.stage(doing, settings.games as usize));
    session.outcome(findings.map_err(project::Failure::from))
}

/// The tiles that were discarded and can be drawn. The report is worth having without a picture of one that cannot.
fn pictured(session: &Session, book: &Rulebook, simulation: &Simulation) -> Vec<TileRef> {
    let discarded = |tile: &TileRef| {
        simulation.findings.tiles.iter().any(|found| found.discarded.mean > 0.0 && found.tile == tile.to_string())
    };
    let tiles: Vec<TileRef> = book.packs.iter().flat_map(TileRef::all_of).filter(discarded).collect();
    let attempt = |tile: &TileRef| {
        let art = paint::paint(tile.design(), paint::Options::plain(&Theme::default(), &tile.pack))?;
        paint::raster::rasterize(&art.to_svg(1.0, "")).map(drop)
    };
    let attempts: Vec<Result<(), Error>> = tiles.par_iter().map(attempt).collect();
    let mut pictured = Vec::new();
    for (tile, attempt) in tiles.into_iter().zip(attempts) {
        match attempt {
            Ok(()) => pictured.push(tile),
            Err(error) => session.say(&format!("warning: the report has no picture of `{tile}`: {error}")),
        }
    }
    pictured
}
