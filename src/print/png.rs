//! Pages as PNG.
//!
//! Each face is drawn once and copied to wherever it appears. A page is made and compressed in bands, so that
//! its pixels are never all in memory.

use std::collections::HashMap;
use std::io::Write;

use kurbo::{Affine, BezPath, Point, Vec2};
use rayon::prelude::*;
use resvg::tiny_skia::{self, Pixmap, Transform};

use super::imprint::{Imprint, moved};
use super::page::{LINE_MM, Page, SIGNATURE};
use crate::diag::Error;
use crate::geometry::convex;
use crate::model::MM_PER_INCH;
use crate::paint::canvas::closed_line;
use crate::paint::{Art, raster};

const BAND_ROWS: u32 = 64;
/// Pages are made in groups whose faces together take about this much memory.
const SPRITE_BYTES: f64 = 64e6;
const MOST_PAGE_PIXELS: f64 = 600e6;
const MOST_TILE_PIXELS: f64 = 6000.0;
/// How far, in pixels, the straight pieces of a letter may stray from its curves.
const FLATNESS: f64 = 0.05;

/// A face, in one of the ways that it is turned or mirrored.
type SpriteKey = (usize, [i64; 4]);

fn sprite_key(imprint: &Imprint) -> SpriteKey {
    let [a, b, c, d, ..] = imprint.transform.as_coeffs();
    (imprint.face, [a, b, c, d].map(|number| (number * 1000.0).round() as i64))
}

/// A face's pixels, and where its top-left pixel lies from the tile's origin.
struct Sprite {
    pixels: Pixmap,
    offset: Vec2,
}

/// The faces that a group of pages needs.
pub(crate) struct Sprites {
    by_key: HashMap<SpriteKey, Sprite>,
    dpi: f64,
}

/// Refuses a job whose pictures would not fit in memory or open in any program.
pub(crate) fn check_size(pages: &[Page], tile: f64, dpi: f64) -> Result<(), Error> {
    let scale = dpi / MM_PER_INCH;
    if pages.iter().any(|page| (page.size * scale).area() > MOST_PAGE_PIXELS) || tile * scale > MOST_TILE_PIXELS {
        return Err(
            Error::new(format!("at {dpi} dpi these pages have too many pixels")).help("lower --dpi, or write a PDF")
        );
    }
    Ok(())
}

/// How many of the first pages to make together. At least one.
pub(crate) fn group_length(pages: &[Page], dpi: f64) -> usize {
    let scale = dpi / MM_PER_INCH;
    let mut bytes: HashMap<SpriteKey, f64> = HashMap::new();
    for (index, page) in pages.iter().enumerate() {
        for imprint in &page.imprints {
            bytes.insert(sprite_key(imprint), 4.0 * convex::bounds(&imprint.clip).area() * scale * scale);
        }
        if bytes.values().sum::<f64>() > SPRITE_BYTES {
            return index.max(1);
        }
    }
    pages.len().max(1)
}

impl Sprites {
    pub fn draw(pages: &[Page], arts: &[Art], dpi: f64) -> Result<Self, Error> {
        let wanted: HashMap<SpriteKey, &Imprint> =
            pages.iter().flat_map(|page| &page.imprints).map(|imprint| (sprite_key(imprint), imprint)).collect();
        let draw = |(key, imprint): (SpriteKey, &Imprint)| {
            let art = &arts[imprint.face];
            let turn = Affine::scale(dpi / MM_PER_INCH) * imprint.transform.with_translation(Vec2::ZERO);
            let bounds = turn.transform_rect_bbox(art.frame()).inflate(1.0, 1.0).expand();
            let mut pixels = raster::blank(bounds.width() as u32, bounds.height() as u32)?;
            pixels.fill(tiny_skia::Color::WHITE);
            raster::draw(art, turn.then_translate(-bounds.origin().to_vec2()), &mut pixels)?;
            Ok((key, Sprite { pixels, offset: bounds.origin().to_vec2() }))
        };
        Ok(Self { by_key: wanted.into_par_iter().map(draw).collect::<Result<_, Error>>()?, dpi })
    }

    pub fn page(&self, page: &Page) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let to_pixels = Affine::scale(self.dpi / MM_PER_INCH);
        let size = (page.size * (self.dpi / MM_PER_INCH)).round();
        let (width, height) = (size.width as u32, size.height as u32);
        let mut encoder = raster::encoder(&mut bytes, [width, height], png::ColorType::Rgb, self.dpi);
        // Harder compression would take longer than all the rest of the job.
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        encoder.add_text_chunk("Software".into(), SIGNATURE.into())?;
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;

        let ink = ink(page, to_pixels);
        let mut black = tiny_skia::Paint::default();
        black.set_color(tiny_skia::Color::BLACK);
        let mut band = Pixmap::new(width, BAND_ROWS).ok_or(std::io::ErrorKind::OutOfMemory)?;
        let mut rgb = vec![0; 3 * (width * BAND_ROWS) as usize];
        for top in (0..height).step_by(BAND_ROWS as usize) {
            band.fill(tiny_skia::Color::WHITE);
            for imprint in &page.imprints {
                self.copy(imprint, to_pixels, &mut band, top);
            }
            let to_band = Transform::from_translate(0.0, -(top as f32));
            for path in &ink {
                if path.bounds().bottom() >= top as f32 && path.bounds().top() <= (top + BAND_ROWS) as f32 {
                    band.fill_path(path, &black, tiny_skia::FillRule::Winding, to_band, None);
                }
            }
            for (to, from) in rgb.as_chunks_mut::<3>().0.iter_mut().zip(band.data().as_chunks::<4>().0) {
                *to = [from[0], from[1], from[2]];
            }
            stream.write_all(&rgb[..3 * (width * BAND_ROWS.min(height - top)) as usize])?;
        }
        stream.finish()?;
        writer.finish()?;
        Ok(bytes)
    }

    /// Copies the pixels whose centres lie in an imprint's outline, so that each position is rounded, and no width is.
    fn copy(&self, imprint: &Imprint, to_pixels: Affine, band: &mut Pixmap, top: u32) {
        let bounds = to_pixels.transform_rect_bbox(convex::bounds(&imprint.clip)).round();
        let rows = (bounds.y0.max(top.into()) as i64)..(bounds.y1.min((top + BAND_ROWS).into()) as i64);
        if rows.is_empty() {
            return;
        }
        let Some(sprite) = self.by_key.get(&sprite_key(imprint)) else { return };
        let clip = moved(&imprint.clip, to_pixels);
        let corner = (to_pixels * imprint.transform * Point::ZERO).round() + sprite.offset;
        let (left, width, sprite_width) = (corner.x as i64, i64::from(band.width()), i64::from(sprite.pixels.width()));
        for row in rows {
            let sprite_row = (row - corner.y as i64).clamp(0, i64::from(sprite.pixels.height()) - 1);
            let Some(span) = convex::passage(&clip, Point::new(0.0, row as f64 + 0.5), Vec2::new(1.0, 0.0), -1e-6)
            else {
                continue;
            };
            let [from, to] = span.map(|x| (x.round() as i64).clamp(left, left + sprite_width).clamp(0, width));
            let source = 4 * (sprite_row * sprite_width + from - left) as usize;
            let target = 4 * ((row - i64::from(top)) * width + from) as usize;
            let length = 4 * (to - from) as usize;
            band.data_mut()[target..target + length].copy_from_slice(&sprite.pixels.data()[source..source + length]);
        }
    }
}

/// The lines and the lettering, as shapes to fill. Each is small, so that most bands can skip it.
fn ink(page: &Page, to_pixels: Affine) -> Vec<tiny_skia::Path> {
    let lines = page.lines.iter().map(|line| {
        let aside = (line.p1 - line.p0).normalize().turn_90() * (LINE_MM / 2.0);
        closed_line(&[line.p0 - aside, line.p1 - aside, line.p1 + aside, line.p0 + aside])
    });
    let labels =
        page.labels.iter().map(|label| label.transform * Affine::scale(label.size) * label.lettering().outline);
    lines.chain(labels).filter_map(|path| flattened(&(to_pixels * path))).collect()
}

fn flattened(path: &BezPath) -> Option<tiny_skia::Path> {
    let mut straight = BezPath::new();
    kurbo::flatten(path, FLATNESS, |element| straight.push(element));
    raster::to_skia_path(&straight)
}
