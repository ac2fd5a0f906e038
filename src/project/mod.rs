//! Finds and reads files, and drives the stages that check them.

mod board;
mod links;
mod pack;
mod search;
mod survey;
mod tiles;
mod watched;
mod xml;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

pub(crate) use board::boards_of;
pub(crate) use search::xml_files;

use crate::design::CheckedPack;
use crate::diag::{Code, Diagnostic, Error, FileId, Report, Sources, Spanned};
use crate::model::Levels;
use crate::paint::{Theme, ThemeFile};
use crate::syntax::{self, Document};
use crate::world::Location;

/// Reads each pack of a run once.
#[derive(Default)]
pub(crate) struct Loader {
    sources: Sources,
    /// What the command line allows and denies.
    levels: Levels,
    loaded: Vec<Loaded>,
    /// The packs whose requirements are being read.
    open: Vec<Location>,
    /// Every file that has been read, pictures included.
    files: HashSet<Location>,
    /// What was found outside the checks of a pack.
    other: Vec<Diagnostic>,
}

struct Loaded {
    identity: Location,
    pack: Arc<CheckedPack>,
    diagnostics: Vec<Diagnostic>,
    /// Warnings are shown only for the packs that were asked for.
    is_asked_for: bool,
}

/// The file of a pack given by path or by bundled name. An existing path wins.
pub(crate) fn locate(given: &Path) -> Result<Location, Error> {
    let file = locate_any(given)?;
    if file.is_board() {
        return Err(Error::new(format!("`{}` is a board, not a pack", file.name()))
            .help("give the pack's folder; a board goes to `score`, `render` or `check`"));
    }
    if search::is_xml(&file) {
        return Err(Error::new(format!("`{}` is an XML file, not a pack", file.name()))
            .help("`tilewright import` turns JCloisterZone's XML into a pack"));
    }
    Ok(file)
}

/// The same, but a file may be of any kind.
fn locate_any(given: &Path) -> Result<Location, Error> {
    let name = given.to_string_lossy();
    let found = if given.exists() { Location::Disk(given.to_owned()).pack_file() } else { None };
    found.or_else(|| Location::bundled(&name)).ok_or_else(|| match given.is_dir() {
        true => Error::new(format!("the folder `{name}` has no pack.toml"))
            .help("name a pack's file or folder, or a bundled pack such as `base`"),
        false if name.contains(['.', '/', '\\']) => Error::new(format!("there is no file or folder `{name}`"))
            .help("check the spelling, and which folder your terminal is in"),
        false => Error::unknown("pack", &name, &Location::bundled_names(), "or the path of a pack's file or folder"),
    })
}

impl Loader {
    pub fn new(levels: Levels) -> Self {
        Self { levels, ..Self::default() }
    }

    /// Checks a pack. It may have errors: see [`CheckedPack::is_sound`] and [`Self::report`].
    pub fn load(&mut self, file: &Location) -> Result<Arc<CheckedPack>, Error> {
        let index = self.read(file).map_err(|error| Error::io("read", Path::new(&file.name()), &error))?;
        self.loaded[index].is_asked_for = true;
        Ok(Arc::clone(&self.loaded[index].pack))
    }

    /// Checks a pack that is in no file.
    pub fn load_bytes(&mut self, bytes: &[u8]) -> Arc<CheckedPack> {
        let mut loaded = self.check(&Location::Nowhere, bytes);
        loaded.is_asked_for = true;
        let pack = Arc::clone(&loaded.pack);
        self.loaded.push(loaded);
        pack
    }

    /// Reads a theme file, unless it has errors.
    pub fn theme(&mut self, file: &Location) -> Result<Option<Theme>, Error> {
        let bytes = file.read().map_err(|error| Error::io("read", Path::new(&file.name()), &error))?;
        let Ok((id, text)) = self.add_text(file, &bytes).map_err(|error| self.other.push(error)) else {
            return Ok(None);
        };
        let mut document = Document::parse(id, &text, "");
        let mut diagnostics = std::mem::take(&mut document.errors);
        let theme = document.head::<ThemeFile>(&mut diagnostics).map(|file| {
            diagnostics.extend(check_format(file.format));
            Theme::from_file(&file, &mut diagnostics)
        });
        let theme = theme.filter(|_| diagnostics.is_empty());
        self.other.extend(diagnostics);
        Ok(theme)
    }

    /// Adds what a later stage found in the files that were read.
    pub fn note(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        self.other.extend(diagnostics);
    }

    /// Whether a file has been read, as a pack or as part of one.
    pub fn has_read(&self, file: &Location) -> bool {
        self.files.contains(&file.identity())
    }

    /// Takes what has been found since the last report.
    pub fn report(&mut self) -> Report {
        let of_packs = self.loaded.iter_mut().flat_map(|Loaded { diagnostics, is_asked_for, .. }| {
            diagnostics.drain(..).filter(move |diagnostic| *is_asked_for || diagnostic.is_error())
        });
        Report::new(self.sources.clone(), of_packs.chain(self.other.drain(..)).collect())
    }

    fn read(&mut self, file: &Location) -> std::io::Result<usize> {
        let identity = file.identity();
        if let Some(index) = self.loaded.iter().position(|loaded| loaded.identity == identity) {
            return Ok(index);
        }
        let bytes = file.read()?;
        self.open.push(identity);
        let loaded = self.check(file, &bytes);
        self.open.pop();
        self.loaded.push(loaded);
        Ok(self.loaded.len() - 1)
    }

    fn add_text(&mut self, file: &Location, bytes: &[u8]) -> Result<(FileId, Arc<str>), Diagnostic> {
        self.files.insert(file.identity());
        let id = syntax::add_text(&mut self.sources, file.name(), bytes)?;
        Ok((id, Arc::clone(&self.sources.file(id).text)))
    }
}

fn check_format(format: Option<Spanned<u32>>) -> Option<Diagnostic> {
    format.filter(|format| format.value != syntax::FORMAT).map(|format| {
        Diagnostic::new(Code::BadValue, format.span, format!("there is no format {}", format.value))
            .help(format!("write format = {}", syntax::FORMAT))
    })
}

/// Applies `allow` and `deny` to a warning. Errors pass as they are.
fn settle(scopes: &[&Levels], diagnostic: Diagnostic) -> Option<Diagnostic> {
    if diagnostic.is_error() { Some(diagnostic) } else { Levels::apply(scopes, diagnostic) }
}
