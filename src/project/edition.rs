//! A pack's rulebook in one language, before its pictures are drawn.

use std::sync::Arc;

use super::Loader;
use crate::design::CheckedPack;
use crate::diag::{Error, Sink};
use crate::game::Rulebook;
use crate::language::{Language, LanguageCode};
use crate::publish::{self, Article, Contents, ExampleBoard, Image};

/// How many tiles adorn a booklet's title.
const COVER_TILES: usize = 3;

pub(crate) struct Edition {
    pub article: Article,
    pub cover: Vec<Image>,
    pub language: Language,
    /// False if the designer's rulebook stands in another language.
    pub is_translated: bool,
}

impl Edition {
    /// Without a code it is in the pack's own language. None if it has mistakes, which the loader then holds.
    pub fn new(
        loader: &mut Loader,
        pack: &Arc<CheckedPack>,
        boards: &[ExampleBoard],
        code: Option<&LanguageCode>,
    ) -> Result<Option<Self>, Error> {
        let packs = std::slice::from_ref(pack);
        let Some(language) = loader.language(packs, code)? else { return Ok(None) };
        let (manuscript, is_translated) = match loader.rulebook_path(pack, &language.code) {
            Some((path, is_translated)) => match loader.manuscript(pack, &path) {
                None => return Ok(None),
                read => (read, is_translated),
            },
            None => (None, true),
        };
        let mut mistakes = Sink::default();
        let edition = mistakes.keep(Rulebook::new(packs)).map(|book| {
            let contents = Contents { pack, book: &book, boards, language: &language };
            (publish::rulebook(contents, manuscript.as_ref(), &mut mistakes), cover(contents))
        });
        if let Some(manuscript) = &manuscript {
            loader.note_pictures_of(manuscript);
        }
        let edition = edition.filter(|_| mistakes.is_empty());
        loader.note(mistakes);
        Ok(edition.map(|(article, cover)| Self { article, cover, language, is_translated }))
    }
}

/// A few tiles, from all through the pack.
fn cover(contents: Contents<'_>) -> Vec<Image> {
    let tiles = Vec::from_iter(contents.tiles());
    let is_large = tiles.first().is_some_and(|tile| tile.tile().shape.space_count() > 1);
    let count = tiles.len().min(if is_large { 1 } else { COVER_TILES });
    let chosen = (0..count).map(|index| &tiles[index * (tiles.len() - 1) / (count - 1).max(1)]);
    chosen.map(|tile| contents.tile_image(tile)).collect()
}
