//! The boards of an open pack, and the rulebooks that show them.

use super::{Editor, News, file_name, refusal};
use crate::project;
use crate::workbench::edit::{Refusal, Renaming, without_board};
use crate::workbench::history::{Change, Store};
use crate::workbench::protocol::TextFile;
use crate::workbench::table::Play;

impl Editor {
    pub(super) fn save_board(&mut self, play: &Play, name: &str, store: &dyn Store) -> Result<News, Refusal> {
        let text = self.sitting(play)?.board(name.trim());
        let board = self.creating(&format!("boards/{}", file_name(name, "example")), ".toml", text.as_bytes());
        let notice = format!("Saved as {}", board.path);
        self.make(vec![board], None, store)?;
        Ok((None, Some(notice)))
    }

    pub(super) fn delete_board(&mut self, file: &str, store: &dyn Store) -> Result<News, Refusal> {
        let board = project::boards_of(self.pack()).into_iter().find(|board| board.name() == file);
        let board = board.ok_or("there is no such example any more")?;
        let (name, before) = (project::board_name(self.pack(), &board), board.read_or_fail().map_err(refusal)?);
        let mut changes =
            vec![Change { path: board.path_from(&self.folder()), before: Some(before.into()), after: None }];
        for rulebook in self.rulebooks() {
            changes.push(self.rewriting(&rulebook.path, &without_board(&rulebook.text, &name))?);
        }
        self.make(changes, None, store)
    }

    /// What keeps them true when a tile gets another id.
    pub(super) fn following_a_name(&self, old: &str, new: &str) -> Result<Vec<Change>, Refusal> {
        let renaming = Renaming { pack: self.id(), old, new };
        let names = Vec::from_iter(project::boards_of(self.pack()).iter().map(|board| board.name()));
        let boards = self.state.files.iter().filter(|file| names.contains(&file.name));
        let boards = boards.filter_map(|file| Some((file, renaming.in_board(&file.text)?)));
        let rulebooks = self.rulebooks().map(|file| (file, renaming.in_rulebook(&file.text)));
        boards.chain(rulebooks).map(|(file, text)| self.rewriting(&file.path, &text)).collect()
    }

    fn rulebooks(&self) -> impl Iterator<Item = &TextFile> {
        self.state.files.iter().filter(|file| file.path.to_lowercase().ends_with(".md"))
    }
}
