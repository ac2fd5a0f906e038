//! The tiles of one pack. They are checked in parallel, but a borrowed one waits for its source.

use std::borrow::Cow;
use std::collections::HashMap;

use rayon::prelude::*;

use super::borrowing::{Lender, Shelf};
use super::settle;
use crate::design::{CheckedPack, Design};
use crate::diag::{Code, Diagnostic, Sink, Span, Spanned, Stage};
use crate::model::{Levels, MAX_TILES};
use crate::picture::Album;
use crate::resolve::Source;
use crate::syntax::{Document, WrittenTile, source_id};
use crate::text::fold;
use crate::{lint, resolve};

/// Each suggestion compares a name with every id, so only the first few unknown sources get one.
const MOST_SUGGESTIONS: usize = 20;

pub(super) struct Tiles<'a> {
    pub documents: &'a [(Document<'a>, &'a str)],
    /// With its kinds and what it requires, and no designs yet.
    pub pack: &'a CheckedPack,
    pub pictures: &'a Album,
    pub scopes: [&'a Levels; 2],
    /// False if a mistake elsewhere may hide a declaration, so that unknown names are not the tile's fault.
    pub knows_all_kinds: bool,
}

/// One `[[tile]]`.
struct Entry<'a> {
    document: &'a Document<'a>,
    text: &'a str,
    index: usize,
    id: Option<Spanned<&'a str>>,
    from: Option<Spanned<&'a str>>,
    /// Where an earlier tile has the same id.
    same_id: Option<Span>,
    lender: Option<Result<Lender<'a>, Diagnostic>>,
}

type Checked = (Option<Design>, Vec<Diagnostic>);

impl<'a> Tiles<'a> {
    pub fn check(&self, diagnostics: &mut Sink) -> Vec<Design> {
        let Some(entries) = diagnostics.keep(self.entries()) else { return Vec::new() };
        let (mut ready, mut waiting) = (Vec::new(), HashMap::<usize, Vec<usize>>::new());
        for (place, entry) in entries.iter().enumerate() {
            match entry.lender {
                Some(Ok(Lender::Own(source))) => waiting.entry(source).or_default().push(place),
                _ => ready.push(place),
            }
        }
        let mut checked: Vec<Option<Checked>> = vec![None; entries.len()];
        while !ready.is_empty() {
            let round: Vec<Checked> =
                ready.par_iter().map(|&place| self.check_one(&entries[place], &checked)).collect();
            for (&place, outcome) in ready.iter().zip(round) {
                checked[place] = Some(outcome);
            }
            ready = ready.iter().filter_map(|place| waiting.remove(place)).flatten().collect();
        }
        let mut designs = Vec::with_capacity(checked.len());
        for (entry, outcome) in entries.iter().zip(checked) {
            let (design, found) = outcome.unwrap_or_else(|| (None, vec![entry.in_a_circle()]));
            designs.extend(design);
            diagnostics.extend(found);
        }
        designs
    }

    fn entries(&self) -> Result<Vec<Entry<'a>>, Diagnostic> {
        let mut first_with_id: HashMap<Cow<'_, str>, (usize, Span)> = HashMap::new();
        let mut entries = Vec::new();
        for (document, text) in self.documents {
            for index in 0..document.entry_count() {
                if entries.len() >= MAX_TILES {
                    let message = format!("this pack has more than {MAX_TILES} tiles");
                    let too_many = Diagnostic::new(Code::TooComplex, document.entry_span(index), message);
                    return Err(too_many.help("split it into several packs"));
                }
                let (id, from) = (document.entry_id(index), document.entry_text(index, "from"));
                let first = id.map(|id| *first_with_id.entry(fold(id.value)).or_insert((entries.len(), id.span)));
                let same_id = first.filter(|&(place, _)| place != entries.len()).map(|(_, span)| span);
                entries.push(Entry { document, text, index, id, from, same_id, lender: None });
            }
        }
        if entries.iter().any(|entry| entry.from.is_some()) {
            let (shelf, mut unknown) = (Shelf::new(self.pack), 0);
            let ids: Vec<&str> = entries.iter().filter_map(|entry| Some(entry.id?.value)).collect();
            for (place, entry) in entries.iter_mut().enumerate() {
                let Some(from) = entry.from else { continue };
                let own = first_with_id.get(&fold(source_id(&from))).map(|&(own, _)| own).filter(|&own| own != place);
                let lender = shelf.lender(from, own, if unknown < MOST_SUGGESTIONS { &ids } else { &[] });
                unknown += usize::from(lender.is_err());
                entry.lender = Some(lender);
            }
        }
        Ok(entries)
    }

    fn check_one(&self, entry: &Entry<'_>, checked: &[Option<Checked>]) -> Checked {
        let &Entry { document, text, index, id, .. } = entry;
        let mut found = Sink::default();
        if let (Some(id), Some(earlier)) = (id, entry.same_id) {
            let message = format!("two tiles have the id `{}`", id.value);
            let help = "give one of them another id (letter case does not count); for more copies, raise `count`";
            found.push(
                Diagnostic::new(Code::DuplicateId, id.span, message).label(earlier, "first used here").help(help),
            );
        }
        let (kinds, written) = (&self.pack.kinds, document.entry::<WrittenTile>(index, "this tile", &mut found));
        let tile = written.and_then(|written| {
            let Some(lender) = entry.lender.clone() else {
                return resolve::tile(&written, kinds, self.pictures, &mut found);
            };
            let (owner, design) = match found.keep(lender)? {
                // A source that has no design has its own error.
                Lender::Own(place) => (self.pack, checked[place].as_ref()?.0.as_ref()?),
                Lender::Required(owner, design) => (owner, design),
            };
            let farms = design.topology.farms.len();
            let source = Source { tile: &design.tile, farms, pack_id: &owner.about.id, levels: &owner.levels };
            resolve::borrowed_tile(written, source, kinds, self.pictures, &mut found)
        });
        let design = tile.and_then(|tile| lint::check_tile(tile, text, &mut found));
        found.keep_first_stage();
        let none = Levels::default();
        let scopes = [design.as_ref().map_or(&none, |design| &design.tile.levels), self.scopes[0], self.scopes[1]];
        let found = found
            .into_iter()
            .filter(|diagnostic| self.knows_all_kinds || diagnostic.code.stage() != Stage::Names)
            .filter_map(|diagnostic| settle(&scopes, entry.own(diagnostic)))
            .collect();
        (design, found)
    }
}

impl Entry<'_> {
    /// Says that a finding is this tile's. What is borrowed is not written here, so no edit can mend that.
    fn own(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        if let (Some(from), Some(Ok(_))) = (self.from, &self.lender) {
            let is_inherited = diagnostic.span == from.span && diagnostic.code != Code::DuplicateId;
            if is_inherited || diagnostic.code.stage() > Stage::Names {
                diagnostic.fix.clear();
            }
            if is_inherited {
                diagnostic = diagnostic
                    .help(format!("this comes from `{}`; a key written here replaces the source's", from.value));
            }
        }
        diagnostic.in_tile(self.id.map(|id| id.value), self.document.entry_span(self.index))
    }

    fn in_a_circle(&self) -> Diagnostic {
        let table = self.document.entry_span(self.index);
        Diagnostic::new(
            Code::BadValue,
            self.from.map_or(table, |from| from.span),
            "`from` leads into a circle of borrowed tiles",
        )
        .help("write one of them out in full, or name another pack's tile as `pack/tile`")
        .in_tile(self.id.map(|id| id.value), table)
    }
}
