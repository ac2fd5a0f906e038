//! A designer's SVG, parsed down to its drawing. That leaves scripts and links behind.

mod alterations;
mod css;
mod mend;
mod parse;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use kurbo::Size;
use resvg::usvg::{self, ImageKind};

use super::fault::PictureFault;
use super::memory::lock;
use super::options::svg_options;
use super::raster::Raster;
use super::shrink::{self, Need};
use crate::model::Alteration;
use crate::text::bulk_checksum;
use parse::{Follow, Parser};

/// All of a PNG that comes before its width and height.
const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR";

pub(super) struct Survey {
    pub size: Size,
    pub alterations: Vec<Alteration>,
}

/// Parses an SVG, but only the headers of the pictures in it.
pub(super) fn survey(bytes: &[u8], follow: Follow<'_>) -> Result<Survey, PictureFault> {
    let parser = Parser::new(follow, &stand_in);
    let size = size_of(parser.parse(bytes)?.size());
    Ok(Survey { size, alterations: parser.into_alterations() })
}

/// Writes the drawing out again, with the pictures in it converted, shrunk and embedded.
pub(super) fn rewrite(bytes: &[u8], follow: Follow<'_>, need: Need) -> Result<String, PictureFault> {
    let parser = Parser::new(follow, &stand_in);
    let mut tree = parser.parse(bytes)?;
    if parser.has_met_pixels() {
        // How large each picture is shown is known only now.
        let mut scales = HashMap::new();
        measure(tree.root(), need.pixels.width / f64::from(tree.size().width()), &mut scales);
        let done = Mutex::new(HashMap::<u64, ImageKind>::new());
        let embed = |raster: Raster<'_>, bytes: &[u8]| {
            let key = bulk_checksum(bytes);
            if let Some(image) = lock(&done).get(&key) {
                return Ok(image.clone());
            }
            let need = Need { pixels: raster.size() * *scales.get(&key).unwrap_or(&0.0), is_on_paper: false, ..need };
            let image = shrunk(raster, need)?;
            lock(&done).insert(key, image.clone());
            Ok(image)
        };
        tree = Parser::new(follow, &embed).parse(bytes)?;
    }
    Ok(tree.to_string(&usvg::WriteOptions { indent: usvg::Indent::None, ..Default::default() }))
}

fn size_of(size: usvg::Size) -> Size {
    Size::new(size.width().into(), size.height().into())
}

/// As much of a PNG as the parser reads, and then the checksum of the picture that it stands for.
fn stand_in(raster: Raster<'_>, bytes: &[u8]) -> Result<ImageKind, PictureFault> {
    let [width, height] = [raster.size().width, raster.size().height].map(|length| (length as u32).to_be_bytes());
    Ok(ImageKind::PNG(Arc::new([PNG_START, &width, &height, &bulk_checksum(bytes).to_be_bytes()].concat())))
}

/// Notes for each stand-in how many of the output's pixels one of its own covers, at most.
fn measure(group: &usvg::Group, scale: f64, scales: &mut HashMap<u64, f64>) {
    let usvg::Transform { sx, kx, ky, sy, .. } = group.transform();
    let scale = scale * f64::from((sx * sx + ky * ky).max(kx * kx + sy * sy)).sqrt();
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => measure(inner, scale, scales),
            usvg::Node::Image(image) => {
                if let ImageKind::SVG(tree) = image.kind() {
                    measure(tree.root(), scale, scales);
                } else if let ImageKind::PNG(stand_in) = image.kind()
                    && let Some(&key) = stand_in.last_chunk()
                {
                    let most = scales.entry(u64::from_be_bytes(key)).or_default();
                    *most = most.max(scale);
                }
                continue;
            }
            _ => {}
        }
        // Patterns, masks and filters have scales of their own, so their pictures keep every pixel.
        node.subroots(|root| measure(root, f64::MAX, scales));
    }
}

/// A picture with fewer pixels that still has its old size, since an `<image>` may take its own from that.
fn shrunk(raster: Raster<'_>, need: Need) -> Result<ImageKind, PictureFault> {
    let own = raster.size();
    let size = need.size_for(own);
    let png = shrink::to_png(raster.decode()?, size, need.is_on_paper)?;
    if size.map(f64::from) == [own.width, own.height] {
        return Ok(ImageKind::PNG(Arc::new(png)));
    }
    let (lengths, data) = (format!("width='{}' height='{}'", own.width, own.height), STANDARD.encode(png));
    let frame = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' {lengths}>\
         <image {lengths} preserveAspectRatio='none' href='data:image/png;base64,{data}'/></svg>"
    );
    usvg::Tree::from_str(&frame, &svg_options()).map(ImageKind::SVG).map_err(PictureFault::broken)
}
