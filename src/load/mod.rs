//! Drives the stages from files to checked packs, following `requires` and `include`.

mod board;
mod search;
mod survey;
mod tiles;
mod watched;
mod xml;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use crate::Error;
use crate::diag::words;
use crate::diag::{Code, Diagnostic, FileId, Report, Sources, Span, Spanned};
use crate::lint::{self, CheckedPack, Symbol};
use crate::model::{Kinds, Levels};
use crate::paint::{Theme, ThemeFile};
use crate::print::PrintSettings;
use crate::resolve::{self, Pictures};
use crate::source::{self, Document, Location, PackFile, PathFault, Text, WrittenPack};
pub(crate) use board::boards_of;
pub(crate) use search::xml_files;
use tiles::Tiles;

/// `requires` recurses, so its depth needs a bound.
const MAX_REQUIRES_DEPTH: usize = 32;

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
    let name = given.to_string_lossy();
    let found = if given.exists() { Location::Disk(given.to_owned()).pack_file() } else { None };
    found.or_else(|| Location::bundled(&name)).ok_or_else(|| match given.is_dir() {
        true => Error::new(format!("the folder `{name}` has no pack.toml")).help("name the pack's own file"),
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
        let id = source::add_text(&mut self.sources, file.name(), bytes)?;
        Ok((id, Arc::clone(&self.sources.file(id).text)))
    }

    fn check(&mut self, file: &Location, bytes: &[u8]) -> Loaded {
        let mut diagnostics = Vec::new();
        let mut pack = CheckedPack {
            about: Default::default(),
            id_span: Span::default(),
            designs: Vec::new(),
            rules: Default::default(),
            kinds: Kinds::built_in().clone(),
            required: Vec::new(),
            back: None,
            symbol: None,
            print: PrintSettings::default(),
            jcloisterzone: Default::default(),
            is_sound: false,
        };
        match self.add_text(file, bytes) {
            Ok((id, text)) => self.fill(&mut pack, file, id, &text, &mut diagnostics),
            Err(error) => diagnostics.push(error),
        }
        Loaded { identity: file.identity(), pack: Arc::new(pack), diagnostics, is_asked_for: false }
    }

    fn fill(
        &mut self,
        pack: &mut CheckedPack,
        file: &Location,
        id: FileId,
        text: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let folder = file.folder();
        let pictures = Pictures::new(folder.clone());
        let main = Document::parse(id, text, "tile");
        let head = read_head(&main, diagnostics);
        let written = head.as_ref().and_then(|head| head.pack.as_ref());
        if head.is_some() && written.is_none() {
            diagnostics.push(
                Diagnostic::new(Code::BadValue, Span::top_of(id), "this file has no [pack] table")
                    .help("begin it with the lines `format = 1`, `[pack]` and `id = \"my-pack\"`")
                    .help("if another file includes it, check that file instead"),
            );
        }
        let (mut levels, mut included) = (Levels::default(), Vec::new());
        if let Some(written) = written {
            pack.about = resolve::about(written, diagnostics);
            pack.id_span = written.id.span;
            levels = resolve::levels(&written.allow, &written.deny, diagnostics);
            self.require(pack, written, &folder, diagnostics);
            included = self.include(written, file, diagnostics);
        }
        let mut documents = vec![(main, text)];
        documents.extend(included.iter().map(|(id, text)| (Document::parse(*id, text, "tile"), &**text)));
        head.iter().for_each(|head| resolve::declare(&mut pack.kinds, head, &pictures, diagnostics));
        let mut included_rules = Vec::new();
        pack.jcloisterzone.extend(head.as_ref().and_then(|head| head.jcloisterzone.as_ref()));
        for (document, _) in &documents[1..] {
            let Some(head) = read_head(document, diagnostics) else { continue };
            resolve::declare(&mut pack.kinds, &head, &pictures, diagnostics);
            pack.jcloisterzone.extend(head.jcloisterzone.as_ref());
            included_rules.extend(head.rules);
            diagnostics.extend(head.pack.map(|table| table.span).or(head.print.map(|table| table.span)).map(|span| {
                Diagnostic::new(Code::BadValue, span, "an included file cannot have a [pack] or [print] table")
                    .help("move it to the pack's main file; another pack goes in `requires`, not `include`")
            }));
        }
        let knows_all_kinds =
            written.is_some() && diagnostics.is_empty() && pack.required.iter().all(|required| required.is_sound);
        diagnostics.extend(documents.iter_mut().flat_map(|(document, _)| std::mem::take(&mut document.errors)));

        let run_levels = self.levels.clone();
        let scopes = [&levels, &run_levels];
        let tiles = Tiles { documents: &documents, kinds: &pack.kinds, pictures: &pictures, scopes, knows_all_kinds };
        pack.designs = tiles.check(diagnostics);
        let mut own = Vec::new();
        if knows_all_kinds {
            let tables = head.iter().flat_map(|head| &head.rules).chain(&included_rules);
            let inherited: Vec<_> = pack.required.iter().map(|required| &required.rules).collect();
            pack.rules = resolve::rules(tables, &pack.about.id, &pack.kinds, &inherited, &mut own);
        }
        if let Some(written) = written {
            let back = pictures.get(&written.back, &mut own);
            own.extend(back.as_ref().and_then(lint::check_back));
            pack.back = back.map(|back| back.value);
            pack.symbol = symbol(&written.symbol, &pictures, &mut own);
        }
        if let Some(print) = head.as_ref().and_then(|head| head.print.as_ref()) {
            pack.print = self.print_settings(print, &folder, &mut own);
        }
        self.files.extend(pictures.files());
        diagnostics.extend(own.into_iter().filter_map(|diagnostic| settle(&scopes, diagnostic)));
        if knows_all_kinds && !diagnostics.iter().any(Diagnostic::is_error) {
            for (diagnostic, tile) in lint::check_pack(pack, written.and_then(|written| written.total)) {
                let scopes: Vec<&Levels> = tile.map(|tile| &tile.levels).into_iter().chain(scopes).collect();
                diagnostics.extend(settle(&scopes, diagnostic.on_tile(tile.map(|tile| tile.id.as_str()))));
            }
            pack.is_sound = !diagnostics.iter().any(Diagnostic::is_error);
        }
    }

    /// Finds and checks the theme that a `[print]` table names.
    fn print_settings(
        &mut self,
        written: &Spanned<PrintSettings>,
        folder: &Location,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> PrintSettings {
        let mut settings = written.value.clone();
        let Some(name) = settings.theme.take_if(|name| Theme::bundled(name).is_none()) else { return settings };
        let name = Spanned::new(name, written.span);
        match folder.file_inside(&name) {
            Ok(file) if self.theme(&file).is_ok() => settings.theme = Some(file.name()),
            Ok(_) | Err(PathFault::Missing) => diagnostics.push(
                Diagnostic::new(Code::UnknownName, name.span, format!("there is no theme `{}`", name.value)).help(
                    format!("write {}, or the path of a theme file in the pack's folder", words::choices(Theme::NAMES)),
                ),
            ),
            Err(fault) => diagnostics.push(resolve::path_error(folder, &name, fault, Code::UnknownName)),
        }
        settings
    }

    fn require(
        &mut self,
        pack: &mut CheckedPack,
        written: &WrittenPack,
        folder: &Location,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        for name in &written.requires {
            let Ok(required) = self.required(name, folder).map_err(|error| diagnostics.push(error)) else { continue };
            resolve::inherit(&mut pack.kinds, &required.kinds, name.span, diagnostics);
            for other in required.required.iter().chain([&required]) {
                if !pack.required.iter().any(|known| Arc::ptr_eq(known, other)) {
                    pack.required.push(Arc::clone(other));
                }
            }
        }
    }

    fn required(&mut self, name: &Text, folder: &Location) -> Result<Arc<CheckedPack>, Diagnostic> {
        let unknown = |message: String| Diagnostic::new(Code::UnknownName, name.span, message);
        // A bundled name always means the bundled pack, whatever lies beside this one; `./base` is a path.
        let file = match Location::bundled(name.trim()).map_or_else(|| folder.follow(name), Ok) {
            Err(PathFault::Escape) => {
                return Err(resolve::path_error(folder, name, PathFault::Escape, Code::UnknownName));
            }
            found => found.ok().filter(|_| !name.trim().is_empty()).and_then(Location::pack_file),
        };
        let file = file.ok_or_else(|| {
            let bundled = Location::bundled_names();
            unknown(format!("there is no pack `{}`", name.trim())).suggest(name, &bundled, || {
                format!(
                    "write {}, or the path to a pack from this one's folder, such as \"../other\"",
                    words::choices(&bundled)
                )
            })
        })?;
        if self.open.contains(&file.identity()) {
            return Err(Diagnostic::new(
                Code::RequiresCycle,
                name.span,
                format!("requiring `{}` leads back to this pack", name.trim()),
            )
            .help("remove one link of the circle; what both packs need can go into a third that both require"));
        }
        if self.open.len() >= MAX_REQUIRES_DEPTH {
            let message = format!("packs require each other more than {MAX_REQUIRES_DEPTH} deep");
            return Err(Diagnostic::new(Code::TooComplex, name.span, message).help("merge some of them"));
        }
        let index = self
            .read(&file)
            .map_err(|error| unknown(format!("this pack cannot be read: {error}")).help("check its permissions"))?;
        Ok(Arc::clone(&self.loaded[index].pack))
    }

    fn include(
        &mut self,
        written: &WrittenPack,
        main: &Location,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<(FileId, Arc<str>)> {
        let folder = main.folder();
        let mut seen = HashSet::from([main.identity()]);
        let mut texts = Vec::new();
        for pattern in &written.include {
            let files = folder.files_matching(pattern);
            let files = files
                .map_err(|fault| diagnostics.push(resolve::path_error(&folder, pattern, fault, Code::MissingInclude)));
            for file in files.unwrap_or_default().into_iter().filter(|file| seen.insert(file.identity())) {
                let bytes = file.read().map_err(|error| {
                    let message = format!("`{}` cannot be read: {error}", file.name());
                    Diagnostic::new(Code::MissingInclude, pattern.span, message).help("check its permissions")
                });
                texts.extend(
                    bytes.and_then(|bytes| self.add_text(&file, &bytes)).map_err(|error| diagnostics.push(error)),
                );
            }
        }
        texts
    }
}

fn read_head(document: &Document<'_>, diagnostics: &mut Vec<Diagnostic>) -> Option<PackFile> {
    let head: PackFile = document.head(diagnostics)?;
    diagnostics.extend(check_format(head.format));
    Some(head)
}

fn check_format(format: Option<Spanned<u32>>) -> Option<Diagnostic> {
    format.filter(|format| format.value != source::FORMAT).map(|format| {
        Diagnostic::new(Code::BadValue, format.span, format!("there is no format {}", format.value))
            .help(format!("write format = {}", source::FORMAT))
    })
}

fn symbol(written: &Option<Text>, pictures: &Pictures, diagnostics: &mut Vec<Diagnostic>) -> Option<Symbol> {
    let text = written.as_ref()?.trim();
    if (1..=3).contains(&text.chars().count()) {
        return Some(Symbol::Letters(text.to_owned()));
    }
    let mut found = Vec::new();
    let picture = pictures.get(written, &mut found);
    diagnostics
        .extend(found.into_iter().map(|diagnostic| diagnostic.help("a symbol is a picture, or up to three letters")));
    picture.map(|picture| Symbol::Picture(picture.value))
}

/// Applies `allow` and `deny` to a warning. Errors pass as they are.
fn settle(scopes: &[&Levels], diagnostic: Diagnostic) -> Option<Diagnostic> {
    if diagnostic.is_error() { Some(diagnostic) } else { Levels::apply(scopes, diagnostic) }
}
