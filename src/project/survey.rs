//! Checking everything under some paths.

use std::collections::HashSet;
use std::path::Path;

use super::{Loader, boards_of, search};
use crate::diag::Error;
use crate::world::Location;

/// How much was checked.
pub(crate) struct Survey {
    pub packs: usize,
    pub boards: usize,
    pub xml_files: usize,
    pub tiles: u64,
}

impl Loader {
    /// Checks each pack, board and XML file once, however often it is found. The findings are in the next report.
    pub fn survey(&mut self, paths: &[impl AsRef<Path>]) -> Result<Survey, Error> {
        let found = paths.iter().map(|path| search::files_to_check(path.as_ref()));
        let (mut files, mut seen) = (found.collect::<Result<Vec<_>, _>>()?.concat(), HashSet::new());
        files.sort_by_cached_key(Location::name);
        files.retain(|file| seen.insert(file.identity()));
        let xml: Vec<Location> = files.extract_if(.., |file| search::is_xml(file)).collect();
        let loose_boards: Vec<Location> = files.extract_if(.., |file| file.is_board()).collect();

        let catalogue = self.read_xml(&xml)?;
        self.note(catalogue.diagnostics);
        let (mut tiles, mut played) = (catalogue.tile_count as u64, HashSet::new());
        for pack in &files {
            tiles += self.load(pack)?.total();
            for board in boards_of(pack).into_iter().filter(|board| played.insert(board.identity())) {
                self.board_of(pack, &board)?;
            }
        }
        for board in loose_boards.into_iter().filter(|board| played.insert(board.identity())) {
            self.board(&board)?;
        }
        Ok(Survey { packs: files.len(), boards: played.len(), xml_files: xml.len(), tiles })
    }
}
