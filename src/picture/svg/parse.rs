//! Bytes into a tree, with no failure passed over.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;
use resvg::usvg::{self, ImageKind};

use super::{alterations, mend};
use crate::model::Alteration;
use crate::picture::fault::PictureFault;
use crate::picture::memory::lock;
use crate::picture::options::svg_options;
use crate::picture::raster::{self, Raster};

/// Drawing an SVG recurses once for each level of nesting.
const MAX_DEPTH: usize = 100;
/// How often an SVG may be embedded in another in turn.
const MAX_EMBEDDINGS: usize = 8;

/// Reads the file that a link names.
pub(in crate::picture) type Follow<'a> = &'a (dyn Fn(&str) -> Result<Arc<[u8]>, PictureFault> + Sync);
/// Gives what the tree holds for a picture of pixels, given that and its file's bytes.
type Embed<'a> = &'a (dyn Fn(Raster<'_>, &[u8]) -> Result<ImageKind, PictureFault> + Sync);

pub(super) struct Parser<'a> {
    follow: Follow<'a>,
    embed: Embed<'a>,
    has_met_pixels: AtomicBool,
    alterations: Mutex<Vec<Alteration>>,
}

impl<'a> Parser<'a> {
    pub fn new(follow: Follow<'a>, embed: Embed<'a>) -> Self {
        Self { follow, embed, has_met_pixels: AtomicBool::new(false), alterations: Mutex::default() }
    }

    pub fn parse(&self, bytes: &[u8]) -> Result<usvg::Tree, PictureFault> {
        self.parse_embedded(bytes, 0)
    }

    pub fn has_met_pixels(&self) -> bool {
        self.has_met_pixels.load(Ordering::Relaxed)
    }

    /// Each once.
    pub fn into_alterations(self) -> Vec<Alteration> {
        let mut found = std::mem::take(&mut *lock(&self.alterations));
        let mut seen = foldhash::HashSet::default();
        found.retain(|alteration| seen.insert(alteration.what.clone()));
        found
    }

    /// `embeddings` counts the SVG files that this one lies in.
    fn parse_embedded(&self, bytes: &[u8], embeddings: usize) -> Result<usvg::Tree, PictureFault> {
        let text = decode(bytes);
        if !text.trim_start().starts_with('<') {
            return Err(PictureFault::broken("it is not a PNG, JPEG, WebP, TIFF, BMP or SVG file"));
        }
        if embeddings > MAX_EMBEDDINGS || nesting_depth(&text) > MAX_DEPTH {
            return Err(PictureFault::broken("its elements are nested too deeply"));
        }
        let written = xml(&text)?;
        let mended = mend::mended(&written);
        let document = if let Some(mended) = &mended { xml(mended)? } else { written };

        // usvg drops a picture that it cannot load, so the first such is noted here.
        let first_fault = Mutex::new(None);
        let keep = |image: Result<ImageKind, PictureFault>, link: Option<&str>| {
            if let Err(fault) = &image {
                lock(&first_fault).get_or_insert(fault.clone().inside(link));
            }
            image.ok()
        };
        let mut options: usvg::Options<'_> = svg_options();
        options.image_href_resolver.resolve_string =
            Box::new(|link, _| keep((self.follow)(link).and_then(|bytes| self.pixels(&bytes)), Some(link)));
        options.image_href_resolver.resolve_data = Box::new(|_, bytes, _| {
            if raster::is_raster(&bytes) {
                return keep(self.pixels(&bytes), None);
            }
            keep(self.parse_embedded(&bytes, embeddings + 1).map(ImageKind::SVG), None)
        });
        let tree = usvg::Tree::from_xmltree(&document, &options).map_err(PictureFault::broken)?;
        if let Some(fault) = lock(&first_fault).take() {
            return Err(fault);
        }
        lock(&self.alterations).extend(alterations::find(&document, &tree));
        Ok(tree)
    }

    fn pixels(&self, bytes: &[u8]) -> Result<ImageKind, PictureFault> {
        let mut raster = Raster::open(bytes)?;
        self.has_met_pixels.store(true, Ordering::Relaxed);
        lock(&self.alterations).extend(raster.alteration.take());
        (self.embed)(raster, bytes)
    }
}

/// In the encoding that its byte-order mark or its declaration gives.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let declared = match quick_xml::Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => {
            declaration.encoding().and_then(|name| Encoding::for_label(name.ok()?.as_bytes()))
        }
        _ => None,
    };
    // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
    declared.map_or(UTF_8, Encoding::output_encoding).decode(bytes).0
}

fn xml(text: &str) -> Result<roxmltree::Document<'_>, PictureFault> {
    // Illustrator declares entities.
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| PictureFault::Broken(format!("it is not well-formed XML: {error}")))
}

/// How deeply XML elements nest, judged from the brackets alone: the XML parser recurses, so this comes first.
fn nesting_depth(xml: &str) -> usize {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().check_end_names = false;
    let (mut depth, mut deepest) = (0_usize, 0);
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) | Err(_) => return deepest,
            Ok(_) => {}
        }
        deepest = deepest.max(depth);
    }
}
