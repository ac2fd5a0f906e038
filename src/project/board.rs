//! Drives the stages from a board's file to its points.

use std::path::Path;
use std::sync::Arc;

use super::{Loader, check_format};
use crate::boards::{self, PlayedBoard, Script};
use crate::design::CheckedPack;
use crate::diag::{Code, Diagnostic, Error, FileId, Span, Spanned};
use crate::game::Rulebook;
use crate::syntax::{BoardFile, Document, WrittenBoard, WrittenTurn};
use crate::text::fold;
use crate::world::Location;

const BOARDS_FOLDER: &str = "boards";

/// The files in the `boards` folder beside a pack's file, in the order of their names.
pub(crate) fn boards_of(pack_file: &Location) -> Vec<Location> {
    let boards = pack_file.folder().child(BOARDS_FOLDER);
    boards.map(|folder| folder.toml_files(usize::MAX)).unwrap_or_default()
}

/// The file of the pack in whose `boards` folder a board lies: the `pack.toml` beside that, or the only pack there.
fn home_of(board: &Location) -> Option<Location> {
    let board = board.identity();
    let (Location::Disk(path) | Location::Bundled(path)) = &board else { return None };
    let is_boards =
        |folder: &Path| folder.file_name().is_some_and(|name| fold(&name.to_string_lossy()) == BOARDS_FOLDER);
    let depth = path.ancestors().position(is_boards)?;
    let folder = (0..=depth).fold(board.clone(), |place, _| place.folder());
    let mut packs = folder.toml_files(1).into_iter().filter(|file| file.has_table("pack").unwrap_or(false));
    folder.pack_file().or_else(|| packs.next().filter(|_| packs.next().is_none()))
}

impl Loader {
    /// Plays one of the [`boards_of`] a pack. Like the pack's other files, it must lie inside its folder.
    pub fn board_of(&mut self, pack_file: &Location, file: &Location) -> Result<Option<PlayedBoard>, Error> {
        if !file.is_inside(&pack_file.folder()) {
            return Err(Error::new(format!("`{}` leads outside the pack's folder", file.name()))
                .help("replace the link with a copy"));
        }
        self.board(file)
    }

    /// Plays a board, unless it or one of its packs has errors.
    pub fn board(&mut self, file: &Location) -> Result<Option<PlayedBoard>, Error> {
        let bytes = file.read().map_err(|error| Error::io("read", Path::new(&file.name()), &error))?;
        let played = self.add_text(file, &bytes).map_err(|error| vec![error]).and_then(|(id, text)| {
            if file.has_table("pack").unwrap_or(false) && !file.has_table("board").unwrap_or(false) {
                return Err(vec![not_a_board(id)]);
            }
            let (written, turns) = read(id, &text)?;
            let packs = self.packs_of(&written, file)?;
            let book = Rulebook::new(&packs).map_err(|error| vec![error])?;
            let stem = Path::new(&file.name()).file_stem().map(|stem| stem.to_string_lossy().replace(['-', '_'], " "));
            boards::replay(Script::resolve(&written, &turns, &stem.unwrap_or_default(), &book)?, &book)
        });
        Ok(played.map_err(|errors| self.other.extend(errors)).ok())
    }

    /// Fails with no errors of its own if a pack has some.
    fn packs_of(
        &mut self,
        board: &Spanned<WrittenBoard>,
        file: &Location,
    ) -> Result<Vec<Arc<CheckedPack>>, Vec<Diagnostic>> {
        // A board that names only other packs does not depend on its own, so that is read only if it may be meant.
        let may_mean_home = board.packs.is_empty() || board.packs.iter().any(|name| !name.contains(['/', '\\']));
        let home = home_of(file).filter(|_| may_mean_home).and_then(|home| self.read(&home).ok());
        let home = home.map(|index| Arc::clone(&self.loaded[index].pack));
        let mut packs = Vec::from_iter(home.clone().filter(|_| board.packs.is_empty()));
        let mut errors = Vec::new();
        for name in &board.packs {
            // A pack whose id could not be read may well be the one that is named.
            let own = home.clone().filter(|home| home.about.id.is_empty() || fold(&home.about.id) == fold(name));
            let pack = own.map_or_else(|| self.required(name, &file.folder()), Ok);
            packs.extend(pack.map_err(|error| errors.push(error)));
        }
        if packs.is_empty() && errors.is_empty() {
            errors.push(
                Diagnostic::new(Code::BadValue, board.span, "this board does not say which packs it is played with")
                    .help("add a line such as packs = [\"base\"], or move the file to a pack's `boards` folder"),
            );
        }
        if errors.is_empty() && packs.iter().all(|pack| pack.is_sound) { Ok(packs) } else { Err(errors) }
    }
}

fn not_a_board(file: FileId) -> Diagnostic {
    Diagnostic::new(Code::BadValue, Span::top_of(file), "this file is a pack, not a board")
        .help("a board has a [board] table and [[turn]] entries, in a file of its own in the pack's `boards` folder")
        .help("everything in that folder is played as a board, so keep packs outside it")
}

type Turns = Vec<Spanned<WrittenTurn>>;

fn read(file: FileId, text: &str) -> Result<(Spanned<WrittenBoard>, Turns), Vec<Diagnostic>> {
    let mut document = Document::parse(file, text, "turn");
    let mut errors = std::mem::take(&mut document.errors);
    let head = document.head::<BoardFile>(&mut errors);
    errors.extend(head.as_ref().and_then(|head| check_format(head.format)));
    let turns =
        (0..document.entry_count()).filter_map(|index| document.entry(index, "this turn", &mut errors)).collect();
    match head.and_then(|head| head.board) {
        _ if !errors.is_empty() => Err(errors.take()),
        Some(board) => Ok((board, turns)),
        None => Err(vec![
            Diagnostic::new(Code::BadValue, Span::top_of(file), "this file has no [board] table")
                .help("begin it with the lines `[board]`, `packs = [\"base\"]` and `players = [\"red\", \"blue\"]`"),
        ]),
    }
}
