//! The tiles of one pack, which are checked independently and so in parallel.

use std::collections::HashMap;

use rayon::prelude::*;

use super::settle;
use crate::design::Design;
use crate::diag::{Code, Diagnostic, Sink, Span, Stage};
use crate::model::{Kinds, Levels, MAX_TILES};
use crate::picture::Album;
use crate::syntax::{Document, WrittenTile};
use crate::text::fold;
use crate::{lint, resolve};

pub(super) struct Tiles<'a> {
    pub documents: &'a [(Document<'a>, &'a str)],
    pub kinds: &'a Kinds,
    pub pictures: &'a Album,
    pub scopes: [&'a Levels; 2],
    /// False if a mistake elsewhere may hide a declaration, so that unknown names are not the tile's fault.
    pub knows_all_kinds: bool,
}

impl Tiles<'_> {
    pub fn check(&self, diagnostics: &mut Sink) -> Vec<Design> {
        let mut first_with_id: HashMap<std::borrow::Cow<'_, str>, Span> = HashMap::new();
        let mut entries = Vec::new();
        for (document, text) in self.documents {
            for index in 0..document.entry_count() {
                let id = document.entry_id(index);
                if entries.len() >= MAX_TILES {
                    let span = document.entry_span(index);
                    let message = format!("this pack has more than {MAX_TILES} tiles");
                    diagnostics
                        .push(Diagnostic::new(Code::TooComplex, span, message).help("split it into several packs"));
                    return Vec::new();
                }
                let first = id.map(|id| *first_with_id.entry(fold(id.value)).or_insert(id.span));
                let earlier = first.filter(|_| first != id.map(|id| id.span));
                entries.push((document, *text, index, earlier));
            }
        }
        let checked: Vec<(Option<Design>, Vec<Diagnostic>)> = entries
            .into_par_iter()
            .map(|(document, text, index, earlier)| self.check_one(document, text, index, earlier))
            .collect();
        let mut designs = Vec::with_capacity(checked.len());
        for (design, found) in checked {
            designs.extend(design);
            diagnostics.extend(found);
        }
        designs
    }

    fn check_one(
        &self,
        document: &Document<'_>,
        text: &str,
        index: usize,
        same_id: Option<Span>,
    ) -> (Option<Design>, Vec<Diagnostic>) {
        let id = document.entry_id(index);
        let mut found = Sink::default();
        if let (Some(id), Some(earlier)) = (id, same_id) {
            let message = format!("two tiles have the id `{}`", id.value);
            let help = "give one of them another id (letter case does not count); for more copies, raise `count`";
            found.push(
                Diagnostic::new(Code::DuplicateId, id.span, message).label(earlier, "first used here").help(help),
            );
        }
        let design = (document.entry::<WrittenTile>(index, "this tile", &mut found))
            .and_then(|written| resolve::tile(&written, self.kinds, self.pictures, &mut found))
            .and_then(|tile| lint::check_tile(tile, text, &mut found));
        found.keep_first_stage();
        let none = Levels::default();
        let scopes = [design.as_ref().map_or(&none, |design| &design.tile.levels), self.scopes[0], self.scopes[1]];
        let found = found
            .into_iter()
            .filter(|diagnostic| self.knows_all_kinds || diagnostic.code.stage() != Stage::Names)
            .filter_map(|diagnostic| {
                settle(&scopes, diagnostic.in_tile(id.map(|id| id.value), document.entry_span(index)))
            })
            .collect();
        (design, found)
    }
}
