//! Whether a designer's pictures fit the tile, keep their looks and can be decoded.

use std::sync::Arc;

use rayon::prelude::*;

use crate::design::{CheckedPack, Symbol};
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::model::{Alteration, MM_PER_INCH, Picture, PictureFormat, Shape, TILE_MM, Tile};
use crate::picture;

/// 200 dpi on a 45 mm side. Below that, a print looks blurred.
const LEAST_PIXELS: f64 = 354.0;
/// 300 dpi.
const GOOD_PIXELS: f64 = 532.0;
/// A pixel or two of rounding, which nobody sees.
const RATIO_TOLERANCE: f64 = 0.01;
/// More warnings about one picture would bury the rest of a report.
const MOST_ALTERATIONS: usize = 8;

pub(super) fn check(tile: &Tile, diagnostics: &mut Sink) {
    for picture in [&tile.image, &tile.back].into_iter().flatten() {
        diagnostics.extend(fit(picture, tile.shape));
        diagnostics.extend(alterations(picture));
    }
}

/// What will differ in a pack's back, its symbol and the icons that it declares.
pub(super) fn check_shared(pack: &CheckedPack) -> Vec<Diagnostic> {
    shared_pictures(pack).flat_map(alterations).collect()
}

/// Decodes each picture that a pack or one that it requires names, and says which are broken.
///
/// A file is decoded once however often it is named, and only a few are in memory at a time.
pub(crate) fn decode_pictures(pack: &CheckedPack) -> Vec<Diagnostic> {
    let mut pictures: Vec<&Picture> = Vec::new();
    for pack in pack.required.iter().map(Arc::as_ref).chain([pack]) {
        let of_tiles = pack.designs.iter().flat_map(|design| [&design.tile.image, &design.tile.back]).flatten();
        pictures.extend(of_tiles.map(|picture| &*picture.value).chain(shared_pictures(pack)));
    }
    pictures.sort_by_key(|picture| picture.fingerprint);
    let decode = |uses: &[&Picture]| {
        let failures = uses.iter().map_while(|picture| picture::try_decoding(picture).err());
        failures.collect::<Vec<_>>()
    };
    pictures.par_chunk_by(|a, b| a == b).flat_map_iter(decode).collect()
}

/// Those that no one tile names, without the icons that come from a required pack.
fn shared_pictures(pack: &CheckedPack) -> impl Iterator<Item = &Picture> {
    let is_inherited = |icon: &Picture| {
        pack.required.iter().flat_map(|pack| icons(pack)).any(|other| other.path.span == icon.path.span)
    };
    let symbol = if let Some(Symbol::Picture(picture)) = &pack.symbol { Some(picture) } else { None };
    pack.back.iter().chain(symbol).map(Arc::as_ref).chain(icons(pack).filter(move |icon| !is_inherited(icon)))
}

fn icons(pack: &CheckedPack) -> impl Iterator<Item = &Picture> {
    let of_marks = pack.kinds.marks.values().map(|mark| &mark.traits.icon);
    of_marks.chain(pack.kinds.sites.values().map(|site| &site.traits.icon)).filter_map(Option::as_deref)
}

fn alterations(picture: &Picture) -> impl Iterator<Item = Diagnostic> {
    picture.alterations.iter().take(MOST_ALTERATIONS).map(|Alteration { what, help }| {
        let message = format!("in `{}`, {what}", picture.path.value);
        Diagnostic::new(Code::AlteredPicture, picture.path.span, message).help(*help)
    })
}

/// A pack's back is square. A larger tile has it on each space, and a half tile has half of it.
pub(crate) fn check_back(picture: &Spanned<Arc<Picture>>) -> Option<Diagnostic> {
    fit(picture, Shape::SQUARE)
}

fn fit(picture: &Spanned<Arc<Picture>>, shape: Shape) -> Option<Diagnostic> {
    let (size, sides) = (picture.size, shape.size());
    let (width, height) = (size.width.round(), size.height.round());
    let good_size = format!("{} × {} pixels", sides.width * GOOD_PIXELS, sides.height * GOOD_PIXELS);
    let to_a_side = size.height / sides.height;
    if (size.width / sides.width / to_a_side - 1.0).abs() > RATIO_TOLERANCE {
        let ratio = format!("{} : {}", sides.width, sides.height);
        let message = format!("this picture is {width} × {height}, but a {} tile needs {ratio}", shape.name());
        let help = format!("crop it to the tile, without bleed; {good_size} or more prints well");
        return Some(Diagnostic::new(Code::WrongAspectRatio, picture.span, message).help(help));
    }
    if picture.format == PictureFormat::Svg || to_a_side >= LEAST_PIXELS {
        return None;
    }
    let dpi = (to_a_side * MM_PER_INCH / TILE_MM).round();
    let message = format!("this picture is {width} × {height} pixels, which prints at only {dpi} dpi");
    let help = format!("export it at {good_size} or more, which is 300 dpi");
    Some(Diagnostic::new(Code::LowResolution, picture.span, message).help(help))
}
