//! Whether a designer's pictures fit the tile, keep their looks and can be decoded.

use std::sync::Arc;

use rayon::prelude::*;

use crate::design::{CheckedPack, Symbol};
use crate::diag::{Code, Diagnostic, Edit, Sink, Spanned};
use crate::model::{
    Alteration, Framing, MM_PER_INCH, MOST_FITTED, Picture, PictureFormat, RATIO_TOLERANCE, Shape, TILE_MM, Tile,
};
use crate::picture;

/// 200 dpi on a 45 mm side. Below that, a print looks blurred.
const LEAST_PIXELS: f64 = 354.0;
/// 300 dpi.
const GOOD_PIXELS: f64 = 532.0;
/// More warnings about one picture would bury the rest of a report.
const MOST_ALTERATIONS: usize = 8;

pub(super) fn check(tile: &Tile, text: &str, diagnostics: &mut Sink) {
    if let Some(image) = &tile.image {
        diagnostics.extend(
            proportions(image, tile.shape)
                .map(|misfit| with_remedy(misfit, image, tile.shape, text))
                .or_else(|| resolution(image, tile.shape)),
        );
    }
    diagnostics.extend(tile.back.as_ref().and_then(|back| fit(back, tile.shape)));
    for picture in [&tile.image, &tile.back].into_iter().flatten() {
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
    let faces = pack.components.iter().flat_map(|component| component.faces());
    let mut of_pieces = Vec::from_iter(faces.flat_map(|face| face.image.iter().chain(&face.icon)));
    // A piece may show one picture on both sides, and that may be a mark's.
    of_pieces.retain(|picture| icons(pack).all(|icon| icon.path.span != picture.path.span));
    of_pieces.sort_by_key(|picture| picture.path.span);
    of_pieces.dedup_by_key(|picture| picture.path.span);
    let own = pack.back.iter().chain(symbol).chain(of_pieces).map(Arc::as_ref);
    own.chain(icons(pack).filter(move |icon| !is_inherited(icon)))
}

fn icons(pack: &CheckedPack) -> impl Iterator<Item = &Picture> {
    let of_marks = pack.kinds.marks.values().map(|mark| &mark.traits.emblem.icon);
    of_marks.chain(pack.kinds.sites.values().map(|site| &site.traits.emblem.icon)).filter_map(Option::as_deref)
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
    proportions(picture, shape).or_else(|| resolution(picture, shape))
}

fn good_size(picture: &Picture, shape: Shape) -> String {
    let size = (picture.frame(shape).size() * GOOD_PIXELS).round();
    format!("{} × {} pixels", size.width, size.height)
}

fn proportions(picture: &Spanned<Arc<Picture>>, shape: Shape) -> Option<Diagnostic> {
    if picture.misfit(shape) <= if picture.framing.is_fitted { MOST_FITTED } else { RATIO_TOLERANCE } {
        return None;
    }
    let (size, sides) = (picture.size.round(), shape.size());
    let ratio = format!("{} : {}", sides.width, sides.height);
    let message =
        format!("this picture is {} × {}, but a {} tile needs {ratio}", size.width, size.height, shape.name());
    let help = format!("crop it to the tile; {} or more prints well", good_size(picture, shape));
    Some(Diagnostic::new(Code::WrongAspectRatio, picture.span, message).help(help))
}

/// Adds what the table form of `image` can do about wrong proportions.
fn with_remedy(misfit: Diagnostic, image: &Spanned<Arc<Picture>>, shape: Shape, text: &str) -> Diagnostic {
    let turned = image.framed(image.framing.turned(90.0, false));
    let (advice, framing) = if image.misfit(shape) <= MOST_FITTED {
        (format!("or stretch it by {:.1}%", 100.0 * image.misfit(shape)), Framing { is_fitted: true, ..image.framing })
    } else if turned.misfit(shape) <= MOST_FITTED {
        ("or turn it".into(), Framing { is_fitted: turned.misfit(shape) > RATIO_TOLERANCE, ..turned.framing })
    } else if image.framing.is_fitted {
        return misfit.help(format!("`fit` stretches a picture by {}% at most", 100.0 * MOST_FITTED));
    } else {
        let side = image.size.min_side().round();
        let example = Framing { crop: Some(kurbo::Rect::new(0.0, 0.0, side, side)), ..Framing::default() };
        let help = format!("to use a part of it, write image = {}", example.written(&image.path));
        return misfit.help(help).help("`tilewright import` finds the tiles on a sheet");
    };
    misfit.help(format!("{advice}: image = {}", framing.written(&image.path))).edits(reframing(image, framing, text))
}

/// Gives an `image` another framing, if it is written as one value in its own tile.
pub(super) fn reframing(image: &Spanned<Arc<Picture>>, framing: Framing, text: &str) -> Option<Edit> {
    let (value, path) = (image.span, image.path.span);
    let is_own = value.file == path.file && value.start <= path.start && path.end <= value.end;
    let written = text.get(value.range()).filter(|_| is_own)?;
    (value == path || written.starts_with('{')).then(|| Edit { span: value, text: framing.written(&image.path) })
}

fn resolution(picture: &Spanned<Arc<Picture>>, shape: Shape) -> Option<Diagnostic> {
    let to_a_side = picture.size.height / picture.frame(shape).height();
    if picture.format == PictureFormat::Svg || to_a_side >= LEAST_PIXELS {
        return None;
    }
    let (size, dpi) = (picture.size.round(), (to_a_side * MM_PER_INCH / TILE_MM).round());
    let message = format!("this picture is {} × {} pixels, which prints at only {dpi} dpi", size.width, size.height);
    let help = format!("export it at {} or more, which is 300 dpi", good_size(picture, shape));
    Some(Diagnostic::new(Code::LowResolution, picture.span, message).help(help))
}
