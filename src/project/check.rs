//! Checking everything in some places.

use std::collections::HashSet;
use std::sync::Arc;

use super::rehearse::rehearse;
use super::{Edition, Loader, Progress, search};
use crate::design::CheckedPack;
use crate::diag::{Error, Report};
use crate::lint::{self, Comparison, Origin};
use crate::picture;
use crate::publish::{ExampleBoard, Image};
use crate::reading::Survey;
use crate::world::Location;

/// What a check found, and in how much.
pub(crate) struct Checked {
    pub report: Report,
    pub packs: usize,
    pub boards: usize,
    pub xml_files: usize,
    pub add_ons: usize,
    pub tiles: u64,
    /// How many paintings were looked at.
    pub paintings: usize,
    /// The ids of the tiles whose paintings were too unclear to agree or to differ.
    pub unjudged: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// What every command needs of a pack.
    Quick,
    /// Also what printing and exporting need.
    WithPictures,
}

/// Checks each pack, board, XML file and add-on once, however often it is found.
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
    let add_ons: Vec<Location> = files.extract_if(.., |file| search::is_add_on(file)).collect();
    let xml: Vec<Location> = files.extract_if(.., |file| file.has_extension("xml")).collect();
    let loose_boards: Vec<Location> = files.extract_if(.., |file| search::is_board(file)).collect();

    let catalogue = loader.read_xml(&xml)?;
    loader.note(catalogue.diagnostics);
    let (mut tiles, mut played) = (catalogue.tile_count as u64, HashSet::new());
    let (mut broken, mut paintings) = (HashSet::new(), Paintings::default());
    for file in &add_ons {
        let add_on = loader.read_add_on(file)?;
        tiles += add_on.catalogue.tile_count as u64;
        let pack = CheckedPack { designs: add_on.designs(), ..CheckedPack::default() };
        loader.note(add_on.catalogue.diagnostics.into_iter().chain(add_on.unplayable));
        if depth == Depth::WithPictures {
            paintings.compare(loader, &pack, Origin::AddOn);
            loader.note(lint::decode_pictures(&pack));
        }
    }
    for file in &files {
        let pack = loader.load(file)?;
        tiles += pack.total();
        if depth == Depth::WithPictures {
            paintings.compare(loader, &pack, Origin::Pack);
            // Two packs may require a third.
            loader.note(lint::decode_pictures(&pack).into_iter().filter(|found| broken.insert(found.span)));
        }
        if depth == Depth::WithPictures && pack.is_sound {
            rehearse(loader, &pack, progress)?;
        }
        let boards = search::boards_of(file);
        let is_first = boards.iter().all(|board| !played.contains(&board.identity()));
        played.extend(boards.iter().map(Location::identity));
        // Two packs in one folder have the same boards, and those are reported once.
        let examples = if is_first { loader.examples(file)? } else { Loader::default().examples(file)? };
        if let Some(examples) = examples.filter(|_| pack.is_sound) {
            check_wording(loader, &pack, &examples, depth)?;
        }
    }
    for board in loose_boards.into_iter().filter(|board| played.insert(board.identity())) {
        loader.board(&board)?;
    }
    Ok(Checked {
        report: loader.report(),
        packs: files.len(),
        boards: played.len(),
        xml_files: xml.len(),
        add_ons: add_ons.len(),
        tiles,
        paintings: paintings.count,
        unjudged: paintings.unjudged,
    })
}

/// Puts each rulebook together, and reads each translation.
fn check_wording(
    loader: &mut Loader,
    pack: &Arc<CheckedPack>,
    boards: &[ExampleBoard],
    depth: Depth,
) -> Result<(), Error> {
    loader.check_translations(pack, boards);
    for code in pack.languages() {
        if !loader.rulebook_path(pack, &code).is_some_and(|(_, is_in_that_language)| is_in_that_language) {
            continue;
        }
        if let Some(edition) = Edition::new(loader, pack, boards, Some(&code))?.filter(|_| depth == Depth::WithPictures)
        {
            let files = edition.article.images().into_iter().filter_map(Image::file);
            loader.note(files.filter_map(|file| picture::try_decoding(file).err()));
        }
    }
    Ok(())
}

#[derive(Default)]
struct Paintings {
    count: usize,
    unjudged: Vec<String>,
}

impl Paintings {
    fn compare(&mut self, loader: &mut Loader, pack: &CheckedPack, origin: Origin) {
        for Comparison { tile, warnings, is_judged } in
            loader.compare_paintings(pack, &Survey::judge(&pack.designs), origin)
        {
            self.count += 1;
            if !is_judged {
                self.unjudged.push(tile.id.value.clone());
            }
            loader.note(warnings);
        }
    }
}
