//! Checking everything in some places.

use std::collections::HashSet;

use super::rehearse::rehearse;
use super::{Loader, Progress, search};
use crate::diag::{Error, Report};
use crate::lint;
use crate::world::Location;

/// What a check found, and in how much.
pub(crate) struct Checked {
    pub report: Report,
    pub packs: usize,
    pub boards: usize,
    pub xml_files: usize,
    pub tiles: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// What every command needs of a pack.
    Quick,
    /// Also what printing and exporting need.
    WithPictures,
}

/// Checks each pack, board and XML file once, however often it is found.
pub(crate) fn check(
    loader: &mut Loader,
    given: &[Location],
    depth: Depth,
    progress: &dyn Progress,
) -> Result<Checked, Error> {
    let mut files = given.iter().map(search::files_to_check).collect::<Result<Vec<_>, _>>()?.concat();
    let mut seen = HashSet::new();
    files.sort_by_cached_key(Location::name);
    files.retain(|file| seen.insert(file.identity()));
    let xml: Vec<Location> = files.extract_if(.., |file| file.has_extension("xml")).collect();
    let loose_boards: Vec<Location> = files.extract_if(.., |file| search::is_board(file)).collect();

    let catalogue = loader.read_xml(&xml)?;
    loader.note(catalogue.diagnostics);
    let (mut tiles, mut played) = (catalogue.tile_count as u64, HashSet::new());
    let mut broken = HashSet::new();
    for file in &files {
        let pack = loader.load(file)?;
        tiles += pack.total();
        if depth == Depth::WithPictures {
            // Two packs may require a third.
            loader.note(lint::decode_pictures(&pack).into_iter().filter(|found| broken.insert(found.span)));
        }
        if depth == Depth::WithPictures && pack.is_sound {
            rehearse(loader, &pack, progress)?;
        }
        for board in search::boards_of(file).into_iter().filter(|board| played.insert(board.identity())) {
            loader.board_of(file, &board)?;
        }
    }
    for board in loose_boards.into_iter().filter(|board| played.insert(board.identity())) {
        loader.board(&board)?;
    }
    Ok(Checked { report: loader.report(), packs: files.len(), boards: played.len(), xml_files: xml.len(), tiles })
}
