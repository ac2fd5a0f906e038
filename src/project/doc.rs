//! A rulebook into the files that it is published as.

use std::collections::BTreeMap;

use super::{Edition, Failure, Progress, draw_all};
use crate::design::{CheckedPack, TileRef};
use crate::interop::bundle::File;
use crate::language::Language;
use crate::model::Fonts;
use crate::paint::Theme;
use crate::publish::{self, BoardArt, Drawings, Image, Medium, Studio};
use crate::reading::Surveys;
use crate::text::file_stem;

#[derive(Clone, Copy)]
pub(crate) enum DocFormat<'a> {
    Html,
    /// With the name of the folder beside the page that will hold its pictures.
    Markdown(&'a str),
    Mediawiki,
}

/// Gives the page's text, and the pictures that are not in it.
pub(crate) fn doc(
    pack: &CheckedPack,
    edition: &Edition,
    format: DocFormat<'_>,
    theme: &Theme,
    progress: &dyn Progress,
) -> Result<(String, Vec<File>), Failure> {
    let Edition { article, language, .. } = edition;
    let drawings = draw_images(article.images(), Medium::Screen, (theme, &pack.fonts, language), progress)?;
    // A wiki keeps all its pictures in one place, so each name says whose it is.
    let mut prefix = format!("{}-", file_stem(&pack.about.id));
    if language.code != pack.wording.language {
        prefix += &format!("{}-", language.code);
    }
    let text = match format {
        DocFormat::Html => return Ok((publish::html::write(article, &drawings), Vec::new())),
        DocFormat::Markdown(folder) => publish::markdown::write(article, &format!("{folder}/{prefix}")),
        DocFormat::Mediawiki => publish::mediawiki::write(article, &drawings, &prefix),
    };
    let pictures = drawings
        .0
        .into_iter()
        .map(|(name, drawing)| File { name: format!("{prefix}{name}.png"), bytes: drawing.bytes });
    Ok((text, pictures.collect()))
}

/// Gives one booklet for each paper.
#[cfg(feature = "booklet")]
pub(crate) fn booklets(
    pack: &CheckedPack,
    edition: &Edition,
    papers: &[crate::syntax::Paper],
    theme: &Theme,
    progress: &dyn Progress,
) -> Result<Vec<publish::booklet::Booklet>, Failure> {
    let Edition { article, cover, language, .. } = edition;
    let images = article.images().into_iter().chain(cover).collect();
    let drawings = draw_images(images, Medium::Paper, (theme, &pack.fonts, language), progress)?;
    let booklet =
        |paper: &crate::syntax::Paper| publish::booklet::write(article, cover, &drawings, paper.0, &pack.fonts);
    Ok(papers.iter().map(booklet).collect::<Result<_, _>>()?)
}

/// Draws each picture once, however often it is shown.
pub(crate) fn draw_images(
    images: Vec<&Image>,
    medium: Medium,
    (theme, fonts, language): (&Theme, &Fonts, &Language),
    progress: &dyn Progress,
) -> Result<Drawings, Failure> {
    let (names, images): (Vec<String>, Vec<&Image>) =
        BTreeMap::from_iter(images.into_iter().map(|image| (image.name(), image))).into_iter().unzip();
    let distinct = |tiles: fn(&Image) -> Vec<TileRef>| {
        let mut seen = foldhash::HashSet::default();
        Vec::from_iter(images.iter().flat_map(|image| tiles(image)).filter(|tile| seen.insert(tile.clone())))
    };
    let surveys = &Surveys::of(&distinct(Image::traced_tiles));
    let board_arts =
        &draw_all(&distinct(Image::board_tiles), progress, |tile| BoardArt::new(tile, surveys, theme, false))?;
    let studio = Studio { theme, fonts, language, surveys, board_arts, medium };
    let drawings =
        draw_all(&images, progress, |image| studio.draw(image))?.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(Drawings(names.into_iter().zip(drawings).collect()))
}
