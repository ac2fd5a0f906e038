//! What a picture's address in a rulebook stands for: something of the pack's, or a file.

use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::Block;
use super::contents::{Contents, Section};
use super::image::{Image, Subject};
use crate::design::TileRef;
use crate::diag::{Code, Diagnostic, FileId, Span};
use crate::model::Text;
use crate::picture::Album;
use crate::text::{closest, fold, words};

const SCHEMES: [&str; 5] = ["tile", "mark", "piece", "board", "pack"];

/// A designer's rulebook, in Markdown.
pub(crate) struct Manuscript {
    pub file: FileId,
    pub text: Arc<str>,
    /// What goes before the path of one of its pictures, to give that from the pack's folder.
    pub beside: String,
    pub pictures: Album,
}

pub(super) enum Placed {
    Picture(Image),
    /// It cannot stand among words.
    Blocks(Vec<Block>),
}

/// `label` is what stands in the square brackets.
pub(super) fn follow(
    address: &Text,
    label: &str,
    manuscript: &Manuscript,
    contents: Contents<'_>,
) -> Result<Placed, Diagnostic> {
    let decoded = percent_decode_str(address).decode_utf8_lossy();
    // One letter before a colon is a drive.
    let Some((scheme, name)) = decoded.split_once(':').filter(|(scheme, _)| scheme.len() > 1) else {
        return file(address, &decoded, manuscript).map(Placed::Picture);
    };
    let (pack, name) = (contents.pack, Text::new(name.trim().to_owned(), address.span));
    match &*fold(scheme) {
        "tile" => Ok(Placed::Picture(contents.tile_image(&tile(&name, contents)?))),
        "mark" => {
            let marks = pack.kinds.marks.values().map(|mark| (&*mark.name, ("mark", &mark.name, &mark.traits.emblem)));
            let sites = pack.kinds.sites.values().filter(|site| site.declared.is_some());
            let sites = sites.map(|site| (&*site.name, ("site", &site.name, &site.traits.emblem)));
            let (what, id, emblem) = find(&name, "mark", marks.chain(sites))?;
            Ok(Placed::Picture(contents.emblem_image(what, id, emblem)))
        }
        "piece" => {
            let components = pack.lineup().into_iter().rev().flat_map(|pack| &pack.components);
            let component = find(&name, "piece", components.map(|component| (&*component.id, component)))?;
            Ok(Placed::Picture(contents.component_image(component)))
        }
        "board" => {
            let path = Text::new(name.replace('\\', "/").trim_end_matches(".toml").to_owned(), name.span);
            let index = find(&path, "board", contents.boards.iter().map(|board| &*board.name).zip(0..))?;
            let title = Some(label.trim().to_owned()).filter(|title| !title.is_empty());
            Ok(Placed::Blocks(vec![contents.example(index, title)]))
        }
        "pack" => Ok(Placed::Blocks(contents.section(find(&name, "section", Section::ALL.into_iter())?))),
        "http" | "https" | "data" | "file" => {
            Err(Diagnostic::new(Code::MissingPicture, address.span, "this picture is not in the pack's folder")
                .help("save it there as a file, and give its path, as in ![A mill](art/mill.png)"))
        }
        _ => Err(unknown(scheme, address.span, "kind of reference", &SCHEMES)),
    }
}

fn file(address: &Text, decoded: &str, manuscript: &Manuscript) -> Result<Image, Diagnostic> {
    let is_absolute = address.starts_with(['/', '\\']) || address.contains(':');
    let beside = if is_absolute { "" } else { &manuscript.beside };
    let load = |path: &str| manuscript.pictures.load(&Text::new(format!("{beside}{path}"), address.span));
    // Editors write a link to `my picture.png` as `my%20picture.png`.
    let picture = load(decoded).or_else(|fault| load(address).map_err(|_| fault))?;
    Ok(Image::new(format!("picture-{:016x}", picture.fingerprint), String::new(), Subject::File(Arc::new(picture))))
}

/// The pack's own by its id alone, and any other as `pack/tile`.
fn tile(name: &Text, contents: Contents<'_>) -> Result<TileRef, Diagnostic> {
    let own = TileRef::all_of(contents.pack).map(|tile| (tile.tile().id.value.clone(), tile));
    let all = contents.pack.required.iter().chain([contents.pack]).flat_map(TileRef::all_of);
    let named = Vec::from_iter(own.chain(all.map(|tile| (tile.to_string(), tile))));
    let found = find(name, "tile", named.iter().map(|(name, tile)| (&**name, tile))).cloned();
    found.map_err(|unknown| match named.iter().find(|(_, tile)| fold(&tile.tile().id) == fold(name)) {
        Some((whole, _)) => Diagnostic::new(Code::UnknownName, name.span, &unknown.message)
            .help(format!("another pack's tile goes with that pack's id: write tile:{whole}")),
        None => unknown,
    })
}

fn find<'a, T>(name: &Text, noun: &str, known: impl Iterator<Item = (&'a str, T)>) -> Result<T, Diagnostic> {
    let (wanted, mut names) = (fold(name), Vec::new());
    for (id, thing) in known {
        if fold(id) == wanted {
            return Ok(thing);
        }
        names.push(id);
    }
    Err(unknown(name, name.span, noun, &names))
}

pub(super) fn unknown(name: &str, span: Span, noun: &str, known: &[&str]) -> Diagnostic {
    let help = match closest(name, known) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => format!("the pack has no {noun} yet: add one, or remove this"),
        None => format!("write {}", words::choices(known)),
    };
    Diagnostic::new(Code::UnknownName, span, format!("there is no {noun} `{name}`")).help(help)
}
