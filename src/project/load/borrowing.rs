//! Finding the tiles of other packs that `from` and `[deck]` name.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use crate::design::{CheckedPack, DeckEntry, Design};
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::model::{Entries, MAX_COPIES};
use crate::syntax::source_id;
use crate::text::{fold, words};

/// Where a borrowed tile comes from.
#[derive(Clone, Copy)]
pub(super) enum Lender<'a> {
    /// By its place among the pack's own entries.
    Own(usize),
    Required(&'a CheckedPack, &'a Design),
}

/// The designs of the packs that one pack requires, by their folded ids.
pub(super) struct Shelf<'a> {
    pack: &'a CheckedPack,
    designs: HashMap<Cow<'a, str>, Vec<(&'a CheckedPack, &'a Design)>>,
}

impl<'a> Shelf<'a> {
    pub fn new(pack: &'a CheckedPack) -> Self {
        let mut designs: HashMap<_, Vec<_>> = HashMap::new();
        for owner in pack.required.iter().map(Arc::as_ref) {
            for design in &owner.designs {
                designs.entry(fold(&design.tile.id)).or_default().push((owner, design));
            }
        }
        Self { pack, designs }
    }

    /// `own` is the pack's entry with the id in `from`, if that is not the borrower. `own_ids` are for a suggestion.
    pub fn lender(&self, from: Spanned<&str>, own: Option<usize>, own_ids: &[&str]) -> Result<Lender<'a>, Diagnostic> {
        let pack_id = from.split_once('/').map(|(pack, _)| pack.trim());
        let is_own = pack_id.is_none_or(|id| fold(id) == fold(&self.pack.about.id));
        if let Some(own) = own.filter(|_| is_own) {
            return Ok(Lender::Own(own));
        }
        if let Some(id) = pack_id.filter(|_| !is_own) {
            self.required(Spanned::new(id, from.span))?;
        }
        self.design(from, if is_own { own_ids } else { &[] }).map(|(owner, design)| Lender::Required(owner, design))
    }

    fn required(&self, id: Spanned<&str>) -> Result<&'a CheckedPack, Diagnostic> {
        let found = self.pack.required.iter().find(|required| fold(&required.about.id) == fold(&id));
        found.map(Arc::as_ref).ok_or_else(|| {
            let unknown = Diagnostic::new(Code::UnknownName, id.span, format!("this pack requires no `{}`", id.value));
            let unknown = unknown.help("name a pack by its id, and add it to `requires` under [pack]");
            match words::and(self.pack.required.iter().map(|required| format!("`{}`", required.about.id))) {
                none if none.is_empty() => unknown,
                ids => unknown.help(format!("it requires {ids}")),
            }
        })
    }

    fn design(&self, name: Spanned<&str>, own_ids: &[&str]) -> Result<(&'a CheckedPack, &'a Design), Diagnostic> {
        let pack_id = name.split_once('/').map(|(pack, _)| fold(pack));
        let is_meant = |owner: &CheckedPack| pack_id.as_ref().is_none_or(|id| *id == fold(&owner.about.id));
        let full_name = |owner: &CheckedPack, id: &str| format!("{}/{id}", owner.about.id);
        let namesakes = self.designs.get(&fold(source_id(&name))).into_iter().flatten();
        match &Vec::from_iter(namesakes.copied().filter(|(owner, _)| is_meant(owner)))[..] {
            &[only] => Ok(only),
            [] => {
                let spelt_alike =
                    |owner, id: &str| if pack_id.is_some() { full_name(owner, id) } else { id.to_owned() };
                let others = self.designs.values().flatten().filter(|(owner, _)| is_meant(owner));
                let mut known: Vec<String> =
                    others.map(|(owner, design)| spelt_alike(owner, &design.tile.id)).collect();
                known.extend(own_ids.iter().map(|id| spelt_alike(self.pack, id)).filter(|id| fold(id) != fold(&name)));
                known.sort();
                let unknown =
                    Diagnostic::new(Code::UnknownName, name.span, format!("there is no tile `{}`", name.value));
                Err(unknown.suggest(&name, &known, || {
                    "write it as `pack/tile`; `tilewright show base` lists a pack's tiles".into()
                }))
            }
            several => {
                let names = words::choices(several.iter().map(|(owner, design)| full_name(owner, &design.tile.id)));
                let message = format!("several packs have a tile `{}`", name.value);
                Err(Diagnostic::new(Code::UnknownName, name.span, message).help(format!("write {names}")))
            }
        }
    }

    /// The lines of every `[deck]` in the pack's files.
    pub fn deck<'t>(
        &self,
        tables: impl Iterator<Item = &'t Entries<Spanned<u32>>>,
        diagnostics: &mut Sink,
    ) -> Vec<DeckEntry> {
        let (mut entries, mut seen) = (Vec::new(), HashMap::new());
        for (key, count) in tables.flat_map(|table| &table.0) {
            let Some(entry) = diagnostics.keep(self.deck_entry(key.borrowed(), *count)) else { continue };
            if let Some(earlier) = seen.insert((entry.pack.clone(), entry.tile.clone()), key.span) {
                let twice = Diagnostic::new(Code::BadValue, key.span, format!("[deck] names `{}` twice", key.value));
                diagnostics.push(twice.label(earlier, "first named here").help("remove one of the two"));
            }
            entries.push(entry);
        }
        entries
    }

    fn deck_entry(&self, key: Spanned<&str>, count: Spanned<u32>) -> Result<DeckEntry, Diagnostic> {
        let pack_id = key.split_once('/').map_or(key.value, |(pack, _)| pack);
        if fold(pack_id) == fold(&self.pack.about.id) {
            let own = Diagnostic::new(Code::BadValue, key.span, "[deck] is for the tiles of other packs");
            return Err(own.help("give the pack's own tiles a `count`"));
        }
        let owner = self.required(Spanned::new(pack_id, key.span)).map_err(|unknown| match self.design(key, &[]) {
            Ok((owner, design)) => {
                unknown.help(format!("for that tile, write \"{}/{}\"", owner.about.id, design.tile.id.value))
            }
            Err(_) => unknown,
        })?;
        let design = key.contains('/').then(|| self.design(key, &[])).transpose()?;
        let in_a_set = if design.is_some() { None } else { owner.designs.iter().map(|design| design.tile.count).max() };
        if count.saturating_mul(in_a_set.unwrap_or(1)) > MAX_COPIES {
            let message = format!("this gives a design more than {MAX_COPIES} copies");
            return Err(Diagnostic::new(Code::TooComplex, count.span, message).help("write a smaller number"));
        }
        let tile = design.map(|(_, design)| design.tile.id.value.clone());
        Ok(DeckEntry { pack: owner.about.id.clone(), tile, count: count.value })
    }
}
