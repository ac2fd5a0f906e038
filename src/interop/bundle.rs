//! What every export to an engine shares. Nothing here reads or writes a file.
//!
//! An export takes three steps: a [`Plan`] says what the engine will not get, each design that it keeps is
//! [`Drawn`], and the [`Engine`] turns those into [`File`]s.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::loss::Loss;
use crate::design::{CheckedPack, Design};
use crate::diag::{Diagnostic, Error};
use crate::layout::Layout;
use crate::model::Tile;
use crate::paint::{self, Art, Theme, raster};
use crate::reading::Tracing;

/// A program that packs are exported for.
pub(crate) trait Engine {
    /// As its makers write it.
    fn name(&self) -> &'static str;

    /// Pixels to a side, unless the designer chooses.
    fn usual_size(&self) -> u32 {
        512
    }

    /// What it calls the outlines of features, if it has any.
    fn outlines(&self) -> Option<&'static str> {
        None
    }

    /// Everything else in the pack that the files will not hold.
    fn losses(&self, pack: &CheckedPack) -> Vec<Loss>;

    /// `tiles` are the designs that the plan keeps, of which there is at least one.
    fn files(&self, pack: &CheckedPack, tiles: &[Drawn<'_>], pictures: PictureStyle<'_>) -> Result<Vec<File>, Error>;
}

/// One file of an export.
pub(crate) struct File {
    /// Its path within the export, with `/` after each folder.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The files as a `.jca`, which is a zip. It holds no date and always names one system, so the same
/// files give the same bytes.
pub(crate) fn archive(files: &[File]) -> Result<Vec<u8>, Error> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        // The pictures too: some versions of JCloisterZone's unzipper stop short among small entries that are only stored.
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .system(System::Unix)
            .last_modified_time(DateTime::DEFAULT);
        for File { name, bytes } in files {
            zip.start_file(name, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().map_err(|error| Error::new(format!("cannot make the archive: {error}")))
}

/// What an export will hold and what it will not, known before anything is drawn.
pub(crate) struct Plan {
    /// The ids of the tiles of which it holds nothing.
    absent: foldhash::HashSet<String>,
    pub losses: Vec<Loss>,
}

impl Plan {
    /// `untraced` are the tiles whose outlines cannot follow their paintings.
    pub fn new<'a>(engine: &dyn Engine, pack: &CheckedPack, untraced: impl Iterator<Item = &'a Tile>) -> Self {
        let mut losses = engine.losses(pack);
        if let Some(outlines) = engine.outlines() {
            let what = format!(
                "{outlines} traced from `image`, which is unclear or differs from the tile; they follow the drawn picture"
            );
            losses.extend(untraced.map(|tile| Loss::without(tile, &what)));
        }
        let absent: foldhash::HashSet<String> = losses.iter().filter_map(Loss::absent_tile).map(String::from).collect();
        // Of a tile that is not there at all, nothing more need be said.
        losses.retain(|loss| loss.absent_tile().is_some() || loss.tile.as_ref().is_none_or(|id| !absent.contains(id)));
        Self { absent, losses }
    }

    /// The designs that the export holds, in the order of the source. An export of none is refused.
    pub fn kept<'a>(&self, engine: &dyn Engine, pack: &'a CheckedPack) -> Result<Vec<&'a Design>, Error> {
        let designs: Vec<_> =
            pack.designs.iter().filter(|design| !self.absent.contains(design.tile.id.as_str())).collect();
        if designs.is_empty() {
            let error = Error::new(format!("the pack has no tile to export to {}", engine.name()));
            return Err(error.help("add a tile that it can hold, with a `count` of 1 or more"));
        }
        Ok(designs)
    }
}

/// How the pictures of an export look.
#[derive(Clone, Copy)]
pub(crate) struct PictureStyle<'a> {
    pub theme: &'a Theme,
    /// Pixels to a side.
    pub size: u32,
}

impl PictureStyle<'_> {
    /// A tile cut to its rim, as a PNG.
    pub fn png(self, art: &Art) -> Result<Vec<u8>, Error> {
        raster::true_size_png(&art.to_svg(self.size.into(), ""), self.size)
    }
}

/// A design with its face, and the outlines that the face shows.
pub(crate) struct Drawn<'a> {
    pub design: &'a Design,
    pub layout: Layout,
    pub art: Art,
}

impl<'a> Drawn<'a> {
    pub fn new(pack: &CheckedPack, design: &'a Design, tracing: &Tracing, theme: &Theme) -> Result<Self, Diagnostic> {
        let layout = tracing.lay_out(design, theme.widths())?;
        let options = paint::Options::plain(theme, pack);
        Ok(Self { design, art: paint::paint_laid_out(design, Some(&layout), options), layout })
    }
}
