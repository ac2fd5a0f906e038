//! Pages as one vector PDF, with each face stored once.

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Rect};
use krilla::graphic::Graphic;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, Stroke};
use krilla::surface::Surface;
use krilla::text::Font;
use kurbo::Affine;
use rayon::prelude::*;

use super::page::{LINE_MM, Page};
use super::paintings::Paintings;
use super::pdf_art::{UNIT, store, transform};
use super::pdf_text::draw_label;
use super::update::{Structure, Update, Write};
use crate::diag::Error;
use crate::model::MM_PER_INCH;
use crate::paint::{Art, Detail, each_picture};
use crate::text::printable;

const POINTS_PER_MM: f64 = 72.0 / MM_PER_INCH;

fn failed() -> Error {
    Error::new("cannot make the PDF").help("try a PNG or SVG sheet")
}

fn path(runs: impl IntoIterator<Item = Vec<kurbo::Point>>) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for run in runs {
        builder.move_to(run[0].x as f32, run[0].y as f32);
        for point in &run[1..] {
            builder.line_to(point.x as f32, point.y as f32);
        }
    }
    builder.finish()
}

fn page_box(rect: kurbo::Rect) -> Option<Rect> {
    let rect = rect.scale_from_origin(POINTS_PER_MM);
    Rect::from_ltrb(rect.x0 as f32, rect.y0 as f32, rect.x1 as f32, rect.y1 as f32)
}

/// A PDF that is still to be written.
pub(crate) struct Pdf<'a> {
    /// With stand-ins for its paintings.
    bytes: Vec<u8>,
    paintings: Paintings<'a>,
}

impl Pdf<'_> {
    pub fn painting_count(&self) -> usize {
        self.paintings.count()
    }

    /// Gives `write` the file piece by piece. `on_painting` is called as each is finished.
    pub fn write(self, write: Write<'_>, on_painting: &(dyn Fn() + Sync)) -> Result<(), Error> {
        let structure = Structure::read(&self.bytes)?;
        let stand_ins = self.paintings.find(&structure.dictionaries())?;
        let mut update = Update::begin(&structure, write)?;
        self.paintings.write(&stand_ins, &mut update, on_painting)?;
        update.finish()
    }
}

/// `side_pixels` is the detail that pictures get. `on_page` is called as each page is finished.
pub(crate) fn document<'a>(
    pages: &[Page],
    arts: &'a [Art],
    title: &str,
    side_pixels: f64,
    on_page: impl Fn(),
) -> Result<Pdf<'a>, Error> {
    let paintings = Paintings::of(arts, Detail::Vectors(side_pixels));
    let images = |&face: &usize| each_picture(&arts[face].pictures, |name, placed| paintings.image(name, placed));
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(printable(title)).creator("tilewright".into()));
    let font = Font::new(dejavu::sans::regular().into(), 0).ok_or_else(failed)?;
    let mut graphics: Vec<Option<Graphic>> = vec![None; arts.len()];
    for page in pages {
        let size = page.size * POINTS_PER_MM;
        let mut settings = PageSettings::from_wh(size.width as f32, size.height as f32).ok_or_else(failed)?;
        if let Some(trim) = page.trim_box {
            settings = settings.with_trim_box(page_box(trim)).with_bleed_box(page_box(page.size.to_rect()));
        }
        let mut sheet = document.start_page_with(settings);
        let mut surface = sheet.surface();
        let mut new_faces: Vec<usize> =
            page.imprints.iter().map(|imprint| imprint.face).filter(|&face| graphics[face].is_none()).collect();
        new_faces.sort_unstable();
        new_faces.dedup();
        let images = new_faces.par_iter().map(images).collect::<Result<Vec<_>, _>>()?;
        for (face, images) in new_faces.into_iter().zip(images) {
            graphics[face] = Some(store(&mut surface, &arts[face], &images, side_pixels).ok_or_else(failed)?);
        }
        draw_page(&mut surface, page, &graphics, &font);
        surface.finish();
        sheet.finish();
        on_page();
    }
    let bytes = document.finish().map_err(|error| Error::new(format!("cannot make the PDF: {error:?}")))?;
    Ok(Pdf { bytes, paintings })
}

fn draw_page(surface: &mut Surface<'_>, page: &Page, graphics: &[Option<Graphic>], font: &Font) {
    surface.push_transform(&transform(Affine::scale(POINTS_PER_MM)));
    for imprint in &page.imprints {
        let (Some(clip), Some(graphic)) = (path([imprint.clip.clone()]), &graphics[imprint.face]) else { continue };
        surface.push_clip_path(&clip, &FillRule::NonZero);
        surface.push_transform(&transform(imprint.transform * Affine::scale(1.0 / UNIT)));
        surface.draw_graphic(graphic.clone());
        surface.pop();
        surface.pop();
    }
    if let Some(lines) = path(page.lines.iter().map(|line| vec![line.p0, line.p1])) {
        surface.set_fill(None);
        surface.set_stroke(Some(Stroke {
            paint: rgb::Color::black().into(),
            width: LINE_MM as f32,
            ..Stroke::default()
        }));
        surface.draw_path(&lines);
    }
    surface.set_stroke(None);
    surface.set_fill(Some(Fill::default()));
    for label in &page.labels {
        surface.push_transform(&transform(label.transform));
        draw_label(surface, label, font);
        surface.pop();
    }
    surface.pop();
}
