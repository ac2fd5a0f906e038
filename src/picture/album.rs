//! The pictures that a pack names, each read once as far as its header.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::fault::PictureFault;
use super::memory::lock;
use super::raster::{self, Raster};
use super::svg;
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::model::{Framing, Picture, PictureFile, PictureFormat, Text};
use crate::text::{bulk_checksum, checksum};
use crate::world::{Location, MAX_FILE_BYTES, path_error};

/// A pack keeps this much of its pictures' files. The rest are read again when they are drawn.
const KEPT_BYTES: usize = 32 << 20;

type Outcome = Arc<OnceLock<Result<Picture, PictureFault>>>;

pub(crate) struct Album {
    folder: Location,
    read: Mutex<HashMap<Location, Outcome>>,
    /// The pictures that SVG files link to.
    linked: Mutex<Vec<Location>>,
    kept_bytes: Mutex<usize>,
}

impl Album {
    pub fn new(folder: Location) -> Self {
        Self { folder, read: Mutex::default(), linked: Mutex::default(), kept_bytes: Mutex::default() }
    }

    /// The picture that an optional key names, unless its header is wrong.
    pub fn get(&self, path: &Option<Text>, diagnostics: &mut Sink) -> Option<Spanned<Arc<Picture>>> {
        self.for_tile(None, path, diagnostics)
    }

    /// The same for a key of a tile, which later mistakes then name.
    pub fn for_tile(
        &self,
        tile: Option<&str>,
        path: &Option<Text>,
        diagnostics: &mut Sink,
    ) -> Option<Spanned<Arc<Picture>>> {
        let path = path.as_ref()?;
        let picture =
            Picture { path: path.clone(), tile: tile.map(String::from), ..diagnostics.keep(self.load(path))? };
        Some(Spanned::new(Arc::new(picture), path.span))
    }

    /// The identities of the files that have been read.
    pub fn files(&self) -> Vec<Location> {
        lock(&self.read).keys().chain(&*lock(&self.linked)).map(Location::identity).collect()
    }

    pub fn load(&self, path: &Text) -> Result<Picture, Diagnostic> {
        let file = self.folder.file_inside(path);
        let file = file.map_err(|fault| path_error(&self.folder, path, fault, Code::MissingPicture))?;
        let outcome = Arc::clone(lock(&self.read).entry(file.clone()).or_default());
        outcome.get_or_init(|| self.read_header(path, file)).clone().map_err(|fault| fault.located(path))
    }

    fn read_header(&self, path: &Text, location: Location) -> Result<Picture, PictureFault> {
        let (file, bytes) = self.read_file(location)?;
        let linked = Mutex::new(Vec::new());
        let (format, size, alterations) = if raster::is_raster(&bytes) {
            let raster = Raster::open(&bytes)?;
            (PictureFormat::Raster, raster.size(), Vec::from_iter(raster.alteration))
        } else {
            let follow = |link: &str| {
                let (file, bytes) = self.follow(path, link)?;
                lock(&linked).push((link.to_owned(), file));
                Ok(bytes)
            };
            let survey = svg::survey(&bytes, &follow)?;
            (PictureFormat::Svg, survey.size, survey.alterations)
        };
        let linked = std::mem::take(&mut *lock(&linked));
        let files = linked.iter().map(|(_, file)| file).chain([&file]);
        let fingerprint = checksum(&files.flat_map(|file| file.checksum.to_le_bytes()).collect::<Vec<_>>());
        let framing = Framing::default();
        Ok(Picture {
            path: path.clone(),
            tile: None,
            format,
            whole: size,
            framing,
            size,
            file,
            linked,
            fingerprint,
            alterations,
        })
    }

    /// Reads what the SVG at `path` links to.
    fn follow(&self, path: &str, link: &str) -> Result<(PictureFile, Arc<[u8]>), PictureFault> {
        let beside = path.rfind(['/', '\\']).map_or("", |slash| &path[..=slash]);
        let find = |link: &str| {
            self.folder.file_inside(&format!("{beside}{link}")).ok().filter(|_| !link.starts_with(['/', '\\']))
        };
        // Drawing programs write a link to `my picture.png` as `my%20picture.png`.
        let decoded = percent_encoding::percent_decode_str(link).decode_utf8_lossy().into_owned();
        let Some(location) = find(link).or_else(|| find(&decoded)) else { return Err(PictureFault::Refers(decoded)) };
        lock(&self.linked).push(location.clone());
        let (file, bytes) = self.read_file(location)?;
        if raster::is_raster(&bytes) { Ok((file, bytes)) } else { Err(PictureFault::Refers(decoded)) }
    }

    fn read_file(&self, location: Location) -> Result<(PictureFile, Arc<[u8]>), PictureFault> {
        let bytes: Arc<[u8]> = location.read().map_err(PictureFault::broken)?.into();
        if bytes.len() > MAX_FILE_BYTES {
            return Err(PictureFault::broken("it is larger than 64 MB"));
        }
        let mut file = PictureFile { location, checksum: bulk_checksum(&bytes), bytes: None };
        let mut kept = lock(&self.kept_bytes);
        if *kept + bytes.len() <= KEPT_BYTES {
            *kept += bytes.len();
            file.bytes = Some(Arc::clone(&bytes));
        }
        Ok((file, bytes))
    }
}
