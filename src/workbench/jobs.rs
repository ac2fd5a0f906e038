//! What the editor's buttons make: each is one file.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::themes::{THEME_IS_GONE, Themes};
use crate::design::{CheckedPack, TileRef};
use crate::diag::{Diagnostic, Error};
use crate::game::{Deck, Rulebook};
use crate::interop::bundle::{Engine, File, archive};
use crate::interop::jcloisterzone::JCloisterZone;
use crate::interop::tiled::Tiled;
use crate::interop::tts::{Address, TabletopSimulator};
use crate::language::{Language, LanguageCode};
use crate::paint::Theme;
use crate::project::{self, DocFormat, Edition, ExportJob, Failure, Loader, SheetSettings, Unwatched};
use crate::publish::{self, Medium};
use crate::simulate::{self, Settings, Simulation, Strategy};
use crate::syntax::{Duplex, Paper};
use crate::text::file_stem;
use crate::world::Location;

/// Enough to show what matters, and few enough to wait for.
const GAMES: u32 = 500;
const NO_WEB_FOLDER: &str = "Tabletop Simulator will show no pictures yet. It fetches them from the web: give the web \
    folder that you will upload the zip's pictures to, and make this again.";

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Job {
    make: Product,
    /// By its name.
    theme: String,
    paper: Paper,
    /// Whether the sheets have backs.
    backs: bool,
    language: LanguageCode,
    /// For Tabletop Simulator: the web folder that will hold the pictures.
    base_url: Option<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Product {
    Sheets,
    Rulebook,
    Page,
    Playtest,
    Json,
    Jcloisterzone,
    Tts,
    Tiled,
    Release,
}

/// The ending of a file's name, its bytes, and what its maker should know of it.
type Made = (&'static str, Vec<u8>, Vec<String>);

struct Workshop<'a> {
    job: &'a Job,
    file: &'a Location,
    loader: Loader,
    pack: Arc<CheckedPack>,
    theme: &'a Theme,
}

impl Job {
    /// Gives a file, and remarks on it. The pack is read afresh, so that an editor need not wait.
    pub fn run(&self, pack: &Location) -> Result<(File, Vec<String>), String> {
        self.run_in(pack, |workshop| workshop.make())
    }

    /// The same for a host that leaves out the typesetter, which is most of the program's size.
    pub fn run_without_typesetter(&self, pack: &Location) -> Result<(File, Vec<String>), String> {
        self.run_in(pack, |workshop| workshop.make_without_typesetter())
    }

    fn run_in(
        &self,
        file: &Location,
        make: fn(&mut Workshop<'_>) -> Result<Made, Failure>,
    ) -> Result<(File, Vec<String>), String> {
        let mut loader = Loader::default();
        let pack = loader.load(file).map_err(|error| with_advice(&error))?;
        let (themes, _) = Themes::default().read(&mut Loader::default(), None, Some(&pack));
        let is_sound = pack.is_sound;
        let stem = match self.make {
            Product::Release => project::release_stem(&pack.about),
            _ => file_stem(&pack.about.id),
        };
        let theme = themes.named(&self.theme).ok_or(THEME_IS_GONE)?;
        let mut workshop = Workshop { job: self, file, loader, pack, theme };
        match workshop.loaded(is_sound.then_some(())).and_then(|()| make(&mut workshop)) {
            Ok((ending, bytes, remarks)) => Ok((File { name: stem + ending, bytes }, remarks)),
            Err(Failure::Error(error)) => Err(with_advice(&error)),
            Err(Failure::Mistakes(mistakes)) => Err(mistakes.first().map(in_words).unwrap_or_default()),
        }
    }
}

pub(crate) fn with_advice(error: &Error) -> String {
    error.advice().map_or_else(|| error.to_string(), |advice| format!("{error}: {advice}"))
}

fn in_words(mistake: &Diagnostic) -> String {
    let tile = mistake.tile.as_ref().map(|id| format!("in the tile `{id}`, ")).unwrap_or_default();
    [format!("{tile}{}", mistake.message)]
        .into_iter()
        .chain(mistake.help.first().cloned())
        .collect::<Vec<_>>()
        .join(": ")
}

impl Workshop<'_> {
    fn make(&mut self) -> Result<Made, Failure> {
        match self.job.make {
            Product::Rulebook => self.booklet(),
            Product::Release => self.release(),
            _ => self.make_without_typesetter(),
        }
    }

    fn make_without_typesetter(&mut self) -> Result<Made, Failure> {
        match self.job.make {
            Product::Sheets => Ok((".pdf", self.sheets()?, Vec::new())),
            Product::Playtest => Ok(("-playtest.html", self.playtest()?.into(), Vec::new())),
            Product::Page => {
                let edition = self.edition(&self.job.language)?;
                let (page, _) = project::doc(&self.pack, &edition, DocFormat::Html, self.theme, &Unwatched)?;
                Ok((".html", page.into(), untranslated(&edition.language)))
            }
            Product::Json => self.export(".json", None),
            Product::Jcloisterzone => self.export(".jca", Some(&JCloisterZone)),
            Product::Tts => {
                let (ending, bytes, mut remarks) = self.export("-tts.zip", Some(&self.tabletop()?))?;
                remarks.extend(self.job.base_url.is_none().then(|| NO_WEB_FOLDER.into()));
                Ok((ending, bytes, remarks))
            }
            Product::Tiled => self.export("-tiled.zip", Some(&Tiled)),
            Product::Rulebook | Product::Release => Err(Error::new("that needs the typesetter").into()),
        }
    }

    fn tabletop(&self) -> Result<TabletopSimulator, Error> {
        Ok(TabletopSimulator { address: Address::published(self.job.base_url.as_deref())? })
    }

    /// Gives what the loader has just read, or the errors in it.
    fn loaded<T>(&mut self, value: Option<T>) -> Result<T, Failure> {
        let mistakes = self.loader.report().diagnostics.into_iter().filter(Diagnostic::is_error);
        value.ok_or_else(|| Failure::Mistakes(mistakes.collect()))
    }

    fn edition(&mut self, code: &LanguageCode) -> Result<Edition, Failure> {
        let boards = self.loader.examples(self.file)?;
        let boards = self.loaded(boards)?;
        let edition = Edition::new(&mut self.loader, &self.pack, &boards, Some(code))?;
        self.loaded(edition)
    }

    fn sheets(&mut self) -> Result<Vec<u8>, Failure> {
        let packs = [Arc::clone(&self.pack)];
        let language = self.loader.language(&packs, Some(&self.job.language))?;
        let (language, mut settings) = (self.loaded(language)?, SheetSettings::pdf(self.theme.clone()));
        settings.print.paper = Some(self.job.paper);
        settings.print.duplex = Some(if self.job.backs {
            self.pack.print.duplex.filter(|&edge| edge != Duplex::Off).unwrap_or(Duplex::Long)
        } else {
            Duplex::Off
        });
        project::sheet_in_memory(&packs, &settings, &language, &Unwatched)
    }

    fn booklet(&mut self) -> Result<Made, Failure> {
        let edition = self.edition(&self.job.language)?;
        let booklet =
            project::booklets(&self.pack, &edition, &[self.job.paper], self.theme, &Unwatched)?.swap_remove(0);
        let mut remarks = untranslated(&edition.language);
        remarks.extend(booklet.missing.first().map(|letter| format!("no font has `{letter}`, so the PDF shows a box")));
        Ok(("-rules.pdf", booklet.bytes, remarks))
    }

    fn release(&mut self) -> Result<Made, Failure> {
        let editions = self.pack.languages().iter().map(|code| self.edition(code)).collect::<Result<Vec<_>, _>>()?;
        let release = project::release(&self.pack, &editions, self.theme, &self.tabletop()?, &Unwatched)?;
        Ok((".zip", release.zip, release.remarks))
    }

    fn export(&self, ending: &'static str, engine: Option<&dyn Engine>) -> Result<Made, Failure> {
        let job = ExportJob::new(&self.pack, engine);
        let (remarks, mut files) = (
            job.notices(true).1.iter().map(ToString::to_string).collect(),
            job.run(self.theme, None, &Unwatched)?.files,
        );
        Ok((ending, if ending.ends_with(".zip") { archive(&files)? } else { files.swap_remove(0).bytes }, remarks))
    }

    fn playtest(&self) -> Result<String, Failure> {
        let settings = Settings { games: GAMES, seed: 1, players: vec![Strategy::Greedy; 2], paired: false };
        let play = |deck: &Deck| simulate::simulate(deck, &settings, || ());
        let deck = Deck::new(Rulebook::new(std::slice::from_ref(&self.pack))?)?;
        let baseline = simulate::baseline_deck(&deck.kit.book.packs)?.as_ref().map(play).transpose()?;
        let simulation = Simulation::new(settings.clone(), play(&deck)?, baseline);
        let article = publish::playtest_article(
            &simulation,
            &Vec::from_iter(deck.kit.book.packs.iter().flat_map(TileRef::all_of)),
        );
        let style = (self.theme, &self.pack.fonts, &self.pack.own_language());
        Ok(publish::html::write(&article, &project::draw_images(article.images(), Medium::Screen, style, &Unwatched)?))
    }
}

fn untranslated(language: &Language) -> Vec<String> {
    let left = language.untranslated().len();
    Vec::from_iter((left > 0).then(|| format!("{left} texts have no translation into `{}`", language.code)))
}
