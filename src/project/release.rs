//! All that players need of a pack, in one archive.

use std::sync::Arc;

use super::doc::booklets;
use super::{Edition, ExportJob, Failure, Progress, SheetSettings, draw_all, sheet_in_memory};
use crate::design::CheckedPack;
use crate::interop::bundle::{Engine, File, PictureStyle, archive};
use crate::interop::jcloisterzone::JCloisterZone;
use crate::interop::tiled::Tiled;
use crate::interop::tts::TabletopSimulator;
use crate::language::Language;
use crate::model::About;
use crate::paint::{self, ComponentStyle, Theme};
use crate::syntax::{Paper, PrintSettings};
use crate::text::file_stem;

const PAPERS: [(&str, Paper); 2] = [("a4", Paper::A4), ("letter", Paper::LETTER)];
/// A little over 300 dpi at true size.
const PICTURE_SIZE: u32 = 600;

pub(crate) struct Release {
    pub zip: Vec<u8>,
    /// The names of its top files and folders.
    pub holds: Vec<String>,
    /// What it lacks and why, and what its exports lack.
    pub remarks: Vec<String>,
    /// The letters of the rulebooks that no font has.
    pub missing: Vec<char>,
}

struct Packer<'a> {
    pack: &'a Arc<CheckedPack>,
    theme: &'a Theme,
    progress: &'a dyn Progress,
    stem: String,
    files: Vec<File>,
    remarks: Vec<String>,
}

/// The name of a pack's release, without `.zip`.
pub(crate) fn release_stem(about: &About) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || letter == '.';
    let parts = about.version.iter().flat_map(|it| it.split(|letter| !is_safe(letter))).filter(|it| !it.is_empty());
    let version: String = parts.flat_map(|part| ['-'].into_iter().chain(part.chars())).take(32).collect();
    file_stem(&about.id) + &version
}

/// The first edition is in the pack's own language.
pub(crate) fn release(
    pack: &Arc<CheckedPack>,
    editions: &[Edition],
    theme: &Theme,
    tts: &TabletopSimulator,
    progress: &dyn Progress,
) -> Result<Release, Failure> {
    let stem = file_stem(&pack.about.id);
    let mut packer = Packer { pack, theme, progress, stem, files: Vec::new(), remarks: Vec::new() };
    let mut missing = Vec::new();
    for edition in editions {
        let made = booklets(pack, edition, &PAPERS.map(|(_, paper)| paper), theme, progress)?;
        for ((paper, _), booklet) in PAPERS.iter().zip(made) {
            packer.add(format!("{}-rules-{}-{paper}.pdf", packer.stem, edition.language.code), booklet.bytes);
            missing.extend(booklet.missing);
        }
    }
    missing.sort_unstable();
    missing.dedup();
    packer.add_sheets(editions)?;
    packer.add_pictures(&editions[0].language)?;
    packer.add_export("json", None)?;
    for (folder, engine) in [("jcloisterzone", &JCloisterZone as &dyn Engine), ("tts", tts), ("tiled", &Tiled)] {
        packer.add_export(folder, Some(engine))?;
    }
    let Packer { files, remarks, .. } = packer;
    let mut holds =
        Vec::from_iter(files.iter().filter_map(|file| file.name.split_inclusive('/').next()).map(String::from));
    holds.dedup();
    Ok(Release { zip: archive(&files)?, holds, remarks, missing })
}

impl Packer<'_> {
    fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.files.push(File { name, bytes });
    }

    /// A mistake in the pack stops the release. What merely cannot be made of it is left out.
    fn unless_refused<T>(&mut self, what: &str, outcome: Result<T, Failure>) -> Result<Option<T>, Failure> {
        match outcome {
            Err(Failure::Error(refusal)) => {
                self.remarks.push(format!("{what} is left out: {refusal}"));
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    fn add_sheets(&mut self, editions: &[Edition]) -> Result<(), Failure> {
        // The rest of a `[print]` table is about its designer's own printer and paper.
        let PrintSettings { tile_size, bleed, corner_radius, duplex, .. } = self.pack.print;
        let print = PrintSettings { tile_size, bleed, corner_radius, duplex, ..PrintSettings::default() };
        let packs = [Arc::new(CheckedPack { print, ..CheckedPack::clone(self.pack) })];
        let has_words =
            self.pack.components.iter().flat_map(|component| component.faces()).any(|face| face.text.is_some());
        for Edition { language, .. } in &editions[..if has_words { editions.len() } else { 1 }] {
            for (name, paper) in PAPERS {
                let mut settings = SheetSettings::pdf(self.theme.clone());
                settings.print.paper = Some(paper);
                let printed = sheet_in_memory(&packs, &settings, language, self.progress);
                let code = if has_words { format!("-{}", language.code) } else { String::new() };
                let name = format!("{}-tiles{code}-{name}.pdf", self.stem);
                if let Some(pdf) = self.unless_refused(&name, printed)? {
                    self.add(name, pdf);
                }
            }
        }
        Ok(())
    }

    fn add_pictures(&mut self, language: &Language) -> Result<(), Failure> {
        let (pack, theme) = (&**self.pack, self.theme);
        let style = PictureStyle { theme, size: PICTURE_SIZE };
        let designs = Vec::from_iter(pack.designs.iter().filter(|design| design.tile.count > 0));
        let options = paint::Options::plain(theme, pack);
        let pictures = draw_all(&designs, self.progress, |design| Ok(style.png(&paint::paint(design, options)?)))?;
        for (design, picture) in designs.iter().zip(pictures) {
            self.add(format!("pictures/{}.png", file_stem(&design.tile.id)), picture?);
        }
        for component in pack.components.iter().filter(|component| component.count > 0) {
            let art = ComponentStyle { theme, fonts: &pack.fonts, language, bleed: 0.0 }.front(component);
            self.add(format!("pictures/pieces/{}.png", file_stem(&component.id)), style.png(&art)?);
        }
        Ok(())
    }

    fn add_export(&mut self, folder: &str, engine: Option<&dyn Engine>) -> Result<(), Failure> {
        let (job, what) =
            (ExportJob::new(self.pack, engine), format!("the export to {}", engine.map_or("JSON", Engine::name)));
        let (refusals, warnings) = job.notices(false);
        if let Some(refusal) = refusals.first() {
            self.remarks.push(format!("{what} is left out, since it cannot hold the pack: {}", refusal.message()));
            return Ok(());
        }
        let Some(exported) = self.unless_refused(&what, job.run(self.theme, None, self.progress))? else {
            return Ok(());
        };
        self.remarks.extend(warnings.iter().map(|warning| format!("in {what}, {}", warning.message())));
        for file in exported.files {
            self.add(format!("{folder}/{}", file.name), file.bytes);
        }
        Ok(())
    }
}
