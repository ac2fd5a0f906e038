//! A pack into the page that it is published with.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Failure, Progress, draw_all};
use crate::boards::PlayedBoard;
use crate::design::CheckedPack;
use crate::game::Rulebook;
use crate::interop::bundle::File;
use crate::paint::{self, Theme};
use crate::publish::{self, BoardArt, Image};
use crate::reading::Surveys;
use crate::text::file_stem;

/// Pixels to a side, as shown.
const TILE_SIZE: u32 = 120;

#[derive(Clone, Copy)]
pub(crate) enum DocFormat<'a> {
    Html,
    /// With the name of the folder beside the page that will hold its pictures.
    Markdown(&'a str),
    Mediawiki,
}

/// Gives the page's text, and the pictures that are not in it.
pub(crate) fn doc(
    pack: &Arc<CheckedPack>,
    boards: &[PlayedBoard],
    format: DocFormat<'_>,
    theme: &Theme,
    progress: &dyn Progress,
) -> Result<(String, Vec<File>), Failure> {
    let book = Rulebook::new(std::slice::from_ref(pack)).map_err(|conflict| Failure::Mistakes(vec![conflict]))?;
    let arts = draw_all(&pack.designs, progress, |design| paint::paint(design, paint::Options::plain(theme, pack)))?;
    let tiles = arts.par_iter().zip(&pack.designs).map(|(art, design)| Image::of_tile(art, &design.tile, TILE_SIZE));
    let tiles = tiles.collect::<Result<Vec<_>, _>>()?;
    let page = publish::pack_article(pack, &book, tiles, boards.iter().zip(diagrams(boards, theme, progress)?));

    // A wiki keeps all its pictures in one place, so each name says whose it is.
    let prefix = format!("{}-", file_stem(&pack.about.id));
    let text = match format {
        DocFormat::Html => return Ok((publish::html::write(&page), Vec::new())),
        DocFormat::Markdown(folder) => publish::markdown::write(&page, &format!("{folder}/{prefix}")),
        DocFormat::Mediawiki => publish::mediawiki::write(&page, &prefix),
    };
    let pictures =
        page.images().into_iter().map(|image| File { name: image.file_name(&prefix), bytes: image.png.clone() });
    Ok((text, pictures.collect()))
}

fn diagrams(boards: &[PlayedBoard], theme: &Theme, progress: &dyn Progress) -> Result<Vec<Image>, Failure> {
    let mut seen = foldhash::HashSet::default();
    let designs: Vec<_> =
        boards.iter().flat_map(PlayedBoard::designs).filter(|tile| seen.insert(tile.clone())).collect();
    let surveys = Surveys::of(&designs);
    let arts = draw_all(&designs, progress, |tile| BoardArt::new(tile, &surveys, theme, false))?;
    let diagram = |(index, board)| Image::of_board(board, &arts, index + 1, TILE_SIZE);
    Ok(boards.par_iter().enumerate().map(diagram).collect::<Result<_, _>>()?)
}
