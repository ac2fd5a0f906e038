//! One pack, from its main file to its checks.

use std::sync::Arc;

use super::borrowing::Shelf;
use super::fonts::{check_components, check_lettering, check_tile_ids};
use super::tiles::Tiles;
use super::{Loaded, Loader, check_format, settle};
use crate::design::{CheckedPack, Symbol};
use crate::diag::{Code, Diagnostic, FileId, Sink, Span, Spanned};
use crate::game::{self, Rulebook};
use crate::interop::jcloisterzone;
use crate::model::{Entries, Fonts, Levels, Rules, Text};
use crate::paint::Theme;
use crate::picture::Album;
use crate::print::Setup;
use crate::resolve::KnownPack;
use crate::syntax::{Document, PackFile, PrintSettings, WrittenPack};
use crate::text::words;
use crate::world::{Location, PathFault, path_error};
use crate::{lint, resolve};

/// A pack in the course of being checked.
struct Draft {
    pack: CheckedPack,
    diagnostics: Sink,
    pictures: Album,
    /// What the pack allows and denies, and then what the command line does.
    levels: [Levels; 2],
}

impl Loader {
    pub(super) fn check(&mut self, file: &Location, bytes: &[u8]) -> Loaded {
        let (pictures, levels) = (Album::new(file.folder()), [Levels::default(), self.levels.clone()]);
        let mut draft = Draft { pack: CheckedPack::default(), diagnostics: Sink::default(), pictures, levels };
        match self.add_text(file, bytes) {
            Ok((id, text)) => self.fill(&mut draft, file, id, &text),
            Err(error) => draft.diagnostics.push(error),
        }
        self.files.extend(draft.pictures.files());
        draft.pack.is_bundled = Location::bundled(&draft.pack.about.id) == Some(file.identity());
        Loaded {
            identity: file.identity(),
            pack: Arc::new(draft.pack),
            diagnostics: draft.diagnostics.take(),
            is_asked_for: false,
        }
    }

    fn fill(&mut self, draft: &mut Draft, file: &Location, id: FileId, text: &str) {
        let main = Document::parse(id, text, "tile");
        let head = draft.read_head(&main);
        let written = head.as_ref().and_then(|head| head.pack.as_ref());
        if head.is_some() && written.is_none() && main.is_head_whole {
            draft.diagnostics.push(no_pack_table(id));
        }
        let included = written.map(|written| self.introduce(draft, written, file)).unwrap_or_default();
        let mut documents = vec![(main, text)];
        documents.extend(included.iter().map(|(id, text)| (Document::parse(*id, text, "tile"), &**text)));
        let other_heads: Vec<PackFile> =
            documents[1..].iter().filter_map(|(document, _)| draft.read_included_head(document)).collect();
        let heads: Vec<&PackFile> = head.iter().chain(&other_heads).collect();
        let are_heads_whole = documents.iter().all(|(document, _)| document.is_head_whole);
        for head in &heads {
            draft.declare(head, are_heads_whole);
        }
        if are_heads_whole && draft.diagnostics.is_empty() {
            for head in &heads {
                resolve::check_meets(&draft.pack.kinds, head, &mut draft.diagnostics);
            }
        }
        let knows_all_kinds = written.is_some()
            && are_heads_whole
            && draft.diagnostics.is_empty()
            && draft.pack.required.iter().all(|required| required.is_sound);

        draft.diagnostics.extend(documents.iter_mut().flat_map(|(document, _)| document.errors.take()));
        let (pack, pictures, scopes) = (&draft.pack, &draft.pictures, draft.levels.each_ref());
        draft.pack.designs =
            Tiles { documents: &documents, pack, pictures, scopes, knows_all_kinds }.check(&mut draft.diagnostics);
        if let Some(written) = written {
            draft.add_back_and_symbol(written);
            self.add_fonts(draft, written, &file.folder());
        }
        if let Some(print) = head.as_ref().and_then(|head| head.print.as_ref()) {
            self.add_print_settings(draft, print, &file.folder());
        }
        let translations = Entries(heads.iter().flat_map(|head| head.translations.0.clone()).collect());
        draft.pack.wording.translations = resolve::translation_files(&translations, &mut draft.diagnostics);
        if knows_all_kinds {
            let entries = draft.add_rules(&heads);
            draft.add_components(&heads, &entries);
            draft.add_deck(&heads);
            draft.check_as_a_whole(written.and_then(|written| written.total), &entries);
        }
    }

    /// Takes in the `[pack]` table, and gives the texts of the files that it includes.
    fn introduce(&mut self, draft: &mut Draft, written: &WrittenPack, file: &Location) -> Vec<(FileId, Arc<str>)> {
        let Draft { pack, diagnostics, levels, .. } = draft;
        pack.about = resolve::about(written, diagnostics);
        pack.id_span = written.id.span;
        pack.wording.language = written.language.as_ref().map(|language| language.value.clone()).unwrap_or_default();
        (pack.wording.folder, pack.wording.rulebook) = (Some(file.folder()), written.rulebook.clone());
        let original = written.stands_in_for.as_ref().map(|id| resolve::id(id, "a pack's id"));
        pack.stands_in_for = original.and_then(|id| diagnostics.keep(id)).map(|id| id.value);
        levels[0] = resolve::levels(&written.allow, &written.deny, diagnostics);
        pack.levels = levels[0].clone();
        self.require(pack, written, &file.folder(), diagnostics);
        self.include(written, file, diagnostics)
    }

    /// Takes in the pack's font, and checks that what is drawn has its letters.
    fn add_fonts(&mut self, draft: &mut Draft, written: &WrittenPack, folder: &Location) {
        let own = written.font.as_ref().map(|path| self.font(path, folder)).transpose();
        let Some(own) = draft.diagnostics.keep(own) else { return };
        let inherited = draft.pack.required.iter().rev().map(|required| &required.fonts);
        draft.pack.fonts = Fonts::joined(own.iter().chain(inherited));
        let mut found = Sink::default();
        check_lettering(&draft.pack, written, &mut found);
        found.extend(check_tile_ids(&draft.pack));
        draft.note(found);
    }

    /// Takes in the `[print]` table, and checks the theme that it names.
    fn add_print_settings(&mut self, draft: &mut Draft, written: &Spanned<PrintSettings>, folder: &Location) {
        let Draft { pack, diagnostics, .. } = draft;
        pack.print = written.value.clone();
        pack.print_span = Some(written.span);
        if let Err(clash) = Setup::new(written) {
            let advice = clash.advice().unwrap_or_default();
            diagnostics.push(Diagnostic::new(Code::BadValue, written.span, clash.to_string()).help(advice));
        }
        let Some(name) = pack.print.theme.take_if(|name| Theme::bundled(name).is_none()) else { return };
        let name = Spanned::new(name, written.span);
        match folder.file_inside(&name) {
            Ok(file) if self.theme_file(&file).is_ok() => pack.theme_file = Some(file),
            Ok(_) | Err(PathFault::Missing) => {
                let unknown =
                    Diagnostic::new(Code::UnknownName, name.span, format!("there is no theme `{}`", name.value));
                let bundled = words::choices(Theme::NAMES);
                diagnostics
                    .push(unknown.help(format!("write {bundled}, or the path of a theme file in the pack's folder")));
            }
            Err(fault) => diagnostics.push(path_error(folder, &name, fault, Code::UnknownName)),
        }
    }
}

impl Draft {
    fn read_head(&mut self, document: &Document<'_>) -> Option<PackFile> {
        let head: PackFile = document.head(&mut self.diagnostics)?;
        check_format(head.format, &mut self.diagnostics);
        Some(head)
    }

    fn read_included_head(&mut self, document: &Document<'_>) -> Option<PackFile> {
        let head = self.read_head(document)?;
        let misplaced = head.pack.as_ref().map(|table| table.span).or(head.print.as_ref().map(|table| table.span));
        if let Some(span) = misplaced {
            let message = "an included file cannot have a [pack] or [print] table";
            let help = "move it to the pack's main file; another pack goes in `requires`, not `include`";
            self.diagnostics.push(Diagnostic::new(Code::BadValue, span, message).help(help));
        }
        Some(head)
    }

    /// Unless `are_heads_whole`, a name that is unknown may be declared in a table with a syntax error.
    fn declare(&mut self, head: &PackFile, are_heads_whole: bool) {
        let mut found = Sink::default();
        resolve::declare(&mut self.pack.kinds, head, &self.pictures, &mut found);
        self.diagnostics.extend(found.into_iter().filter(|found| are_heads_whole || found.code != Code::UnknownName));
        self.pack.jcloisterzone.extend(head.jcloisterzone.as_ref());
        resolve::declare_words(&mut self.pack.wording.own, head);
    }

    /// Adds findings, with the warnings allowed or denied.
    fn note(&mut self, found: Sink) {
        self.diagnostics.extend(found.into_iter().filter_map(|found| settle(&self.levels.each_ref(), found)));
    }

    fn add_back_and_symbol(&mut self, written: &WrittenPack) {
        let mut found = Sink::default();
        let back = self.pictures.get(&written.back, &mut found);
        found.extend(back.as_ref().and_then(lint::check_back));
        self.pack.back = back.map(|back| back.value);
        self.pack.symbol = symbol(&written.symbol, &self.pictures, &mut found);
        self.note(found);
    }

    /// Gives what has come of each entry.
    fn add_rules(&mut self, heads: &[&PackFile]) -> Vec<Spanned<Rules>> {
        let (pack, mut found) = (&mut self.pack, Sink::default());
        let mut known: Vec<_> = pack.lineup().into_iter().map(known_to_rules).collect();
        // A tile with a mistake is not among the designs, and a rule that names it has none of its own.
        if let Some(own) = known.last_mut() {
            own.has_all_tiles = !self.diagnostics.has_errors();
        }
        let tables: Vec<_> = heads.iter().flat_map(|head| &head.rules).collect();
        let resolved = resolve::rules(&tables, &pack.kinds, &known, &mut found);
        pack.rules = resolved.rules;
        for head in heads {
            resolve::uncountable_marks(head, &pack.kinds, &mut found);
        }
        self.note(found);
        resolved.entries
    }

    fn add_components(&mut self, heads: &[&PackFile], entries: &[Spanned<Rules>]) {
        let (pack, mut found) = (&self.pack, Sink::default());
        let collected = resolve::Collected {
            kinds: &pack.kinds,
            tiles: pack.designs.iter().map(|design| &design.tile).collect(),
            events: entries.iter().flat_map(|entry| entry.event.iter().map(|rule| (rule, entry.span))).collect(),
            inherited: pack
                .required
                .iter()
                .flat_map(|other| &other.components)
                .map(|known| known.id.as_str())
                .collect(),
        };
        let written = heads.iter().flat_map(|head| &head.pieces.0);
        self.pack.components = resolve::components(written, &collected, &self.pictures, &mut found);
        found.extend(check_components(&self.pack));
        self.note(found);
    }

    fn add_deck(&mut self, heads: &[&PackFile]) {
        if heads.iter().any(|head| !head.deck.0.is_empty()) {
            self.pack.deck = Shelf::new(&self.pack).deck(heads.iter().map(|head| &head.deck), &mut self.diagnostics);
        }
    }

    /// These checks need every tile, so they wait for a pack without errors.
    fn check_as_a_whole(&mut self, total: Option<Spanned<u32>>, entries: &[Spanned<Rules>]) {
        if self.diagnostics.has_errors() {
            return;
        }
        for (diagnostic, tile) in lint::check_pack(&self.pack, total, jcloisterzone::check_settings(&self.pack)) {
            let scopes: Vec<&Levels> = tile.map(|tile| &tile.levels).into_iter().chain(&self.levels).collect();
            self.diagnostics.extend(settle(&scopes, diagnostic.on_tile(tile.map(|tile| tile.id.as_str()))));
        }
        let mut found = Sink::default();
        found.extend(lint::idle_rules(&self.pack, entries));
        if !self.pack.rules.tableau.is_empty() {
            found.keep(Rulebook::new(&[Arc::new(self.pack.clone())]).and_then(game::check_tableau));
        }
        self.note(found);
        self.pack.is_sound = !self.diagnostics.has_errors();
    }
}

fn known_to_rules(pack: &CheckedPack) -> KnownPack<'_> {
    let tiles = pack.designs.iter().map(|design| design.tile.id.as_str()).collect();
    KnownPack { id: &pack.about.id, rules: &pack.rules, tiles, has_all_tiles: true }
}

fn no_pack_table(file: FileId) -> Diagnostic {
    Diagnostic::new(Code::BadValue, Span::top_of(file), "this file has no [pack] table")
        .help("begin it with the lines `format = 1`, `[pack]` and `id = \"my-pack\"`")
        .help("if another file includes it, check that file instead")
}

fn symbol(written: &Option<Text>, pictures: &Album, diagnostics: &mut Sink) -> Option<Symbol> {
    let text = written.as_ref()?.trim();
    if (1..=3).contains(&text.chars().count()) {
        return Some(Symbol::Letters(text.to_owned()));
    }
    let mut found = Sink::default();
    let picture = pictures.get(written, &mut found);
    diagnostics
        .extend(found.into_iter().map(|diagnostic| diagnostic.help("a symbol is a picture, or up to three letters")));
    picture.map(|picture| Symbol::Picture(picture.value))
}
