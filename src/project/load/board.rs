//! Drives the stages from a board's file to its points.

use std::sync::Arc;

use super::fonts::missing_glyphs;
use super::{Loader, check_format, settle};
use crate::boards::{self, PlayedBoard, Script};
use crate::design::CheckedPack;
use crate::diag::{Code, Diagnostic, Error, FileId, Sink, Span, Spanned};
use crate::game::Rulebook;
use crate::project::search;
use crate::publish::ExampleBoard;
use crate::syntax::{BoardFile, Document, WrittenBoard, WrittenTurn, kind};
use crate::text::fold;
use crate::world::Location;

impl Loader {
    /// Plays one of the boards in a pack's folder. Like the pack's other files, it must not be a link that leads out.
    pub fn board_of(&mut self, pack_file: &Location, file: &Location) -> Result<Option<PlayedBoard>, Error> {
        if !file.is_inside(&pack_file.folder()) {
            return Err(Error::new(format!("`{}` leads outside the pack's folder", file.name()))
                .help("replace the link with a copy"));
        }
        self.board(file)
    }

    /// Plays all the boards in a pack's folder. None if any has errors.
    pub fn examples(&mut self, pack_file: &Location) -> Result<Option<Vec<ExampleBoard>>, Error> {
        let mut examples = Vec::new();
        for file in search::boards_of(pack_file) {
            let played = self.board_of(pack_file, &file)?;
            examples.push(
                played.map(|played| ExampleBoard {
                    name: search::board_name(pack_file, &file),
                    played: Arc::new(played),
                }),
            );
        }
        Ok(examples.into_iter().collect())
    }

    /// Plays a board, unless it or one of its packs has errors.
    pub fn board(&mut self, file: &Location) -> Result<Option<PlayedBoard>, Error> {
        let mut errors = Sink::default();
        let played = self.play(file, &file.read_or_fail()?, &mut errors);
        self.other.extend(errors);
        Ok(played)
    }

    fn play(&mut self, file: &Location, bytes: &[u8], errors: &mut Sink) -> Option<PlayedBoard> {
        let (id, text) = errors.keep(self.add_text(file, bytes))?;
        let Some((written, turns)) = read(id, &text, errors) else {
            if kind::is_pack(bytes) && !kind::has_table(bytes, &["board"]) {
                errors.take();
                errors.push(not_a_board(id));
            }
            return None;
        };
        let packs = self.packs_of(&written, file, errors)?;
        let book = errors.keep(Rulebook::new(&packs))?;
        let name = file.path().file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
        let played = boards::replay(Script::resolve(&written, &turns, &name, &book, errors)?, book, errors)?;
        let scopes: Vec<_> = packs.iter().map(|pack| &pack.levels).chain([&self.levels]).collect();
        for player in &written.players {
            let missing = missing_glyphs(player, player.span, "the board's diagram", &played.fonts);
            errors.extend(missing.and_then(|missing| settle(&scopes, missing)));
        }
        (!errors.has_errors()).then_some(played)
    }

    /// Fails with no errors of its own if a pack has some.
    fn packs_of(
        &mut self,
        board: &Spanned<WrittenBoard>,
        file: &Location,
        errors: &mut Sink,
    ) -> Option<Vec<Arc<CheckedPack>>> {
        // A board that names only other packs does not depend on its own, so that is read only if it may be meant.
        let may_mean_home = board.packs.is_empty() || board.packs.iter().any(|name| !name.contains(['/', '\\']));
        let home = search::home_of(file).filter(|_| may_mean_home).and_then(|home| self.read(&home).ok());
        let home = home.map(|index| Arc::clone(&self.loaded[index].pack));
        let mut packs = Vec::new();
        if board.packs.is_empty() {
            packs.push(errors.keep(home.clone().ok_or_else(|| no_packs(board.span)))?);
        }
        for name in &board.packs {
            // A pack whose id could not be read may well be the one that is named.
            let own = home.clone().filter(|home| home.about.id.is_empty() || fold(&home.about.id) == fold(name));
            packs.extend(own.or_else(|| errors.keep(self.required(name, &file.folder()))));
        }
        (errors.is_empty() && packs.iter().all(|pack| pack.is_sound)).then_some(packs)
    }
}

fn read(file: FileId, text: &str, errors: &mut Sink) -> Option<(Spanned<WrittenBoard>, Vec<Spanned<WrittenTurn>>)> {
    let mut document = Document::parse(file, text, "turn");
    errors.extend(document.errors.take());
    let head = document.head::<BoardFile>(errors);
    check_format(head.as_ref().and_then(|head| head.format), errors);
    let turns = (0..document.entry_count()).filter_map(|index| document.entry(index, "this turn", errors)).collect();
    if !errors.is_empty() {
        return None;
    }
    Some((errors.keep(head?.board.ok_or_else(|| no_board_table(file)))?, turns))
}

fn no_board_table(file: FileId) -> Diagnostic {
    Diagnostic::new(Code::BadValue, Span::top_of(file), "this file has no [board] table")
        .help("begin it with the lines `[board]`, `packs = [\"base\"]` and `players = [\"red\", \"blue\"]`")
}

fn not_a_board(file: FileId) -> Diagnostic {
    Diagnostic::new(Code::BadValue, Span::top_of(file), "this file is a pack, not a board")
        .help("a board has a [board] table and [[turn]] entries, in a file of its own in the pack's `boards` folder")
        .help("everything in that folder is played as a board, so keep packs outside it")
}

fn no_packs(board: Span) -> Diagnostic {
    Diagnostic::new(Code::BadValue, board, "this board does not say which packs it is played with")
        .help("add a line such as packs = [\"base\"], or move the file to a pack's `boards` folder")
}
