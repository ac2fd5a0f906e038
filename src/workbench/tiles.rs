//! A pack's tiles in the order of their files, the broken ones included.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::drawing::{Drawing, places_of};
use super::finding::FindingView;
use super::key::Key;
use crate::design::{CheckedPack, TileRef};
use crate::diag::{Code, Diagnostic, Report, Sources, Span};
use crate::layout::Widths;
use crate::model::Tile;
use crate::reading::Survey;

/// What a tile is called until it has an id. No id has a space.
const NO_ID: &str = "no id";

/// One tile's place on the page.
#[derive(Clone)]
pub(crate) struct Slot {
    name: SlotName,
    /// From the last time that the tile could be read.
    caption: Option<Caption>,
    /// None while the tile has errors.
    pub drawing: Option<Arc<Drawing>>,
    /// What to show while it cannot be drawn.
    last_good: Option<Arc<Drawing>>,
    places: Vec<Span>,
    findings: Vec<FindingView>,
    /// Whether it was ever part of a file that could be read whole. An id that was only half typed is not missed.
    pub is_established: bool,
}

/// A tile's id, and how many tiles before it have the same. It stays the same from save to save.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, JsonSchema)]
struct SlotName {
    id: String,
    repeat: usize,
}

#[derive(Clone, Serialize, JsonSchema)]
struct Caption {
    name: Option<String>,
    note: Option<String>,
    count: u32,
    shape: &'static str,
    columns: usize,
    rows: usize,
    edges: String,
    is_start: bool,
}

/// A slot as the page gets it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct SlotView<'a> {
    #[serde(flatten)]
    name: &'a SlotName,
    caption: Option<&'a Caption>,
    picture: Option<Key>,
    /// Whether the picture is from an earlier save.
    is_stale: bool,
    findings: Vec<FindingView>,
}

/// A tile as one reading finds it.
struct Sighting<'a> {
    id: &'a str,
    span: Span,
    tile: Option<TileRef>,
    diagnostics: Vec<&'a Diagnostic>,
}

/// The slots after a save. `report` holds the pack's own diagnostics, and `widths` are those of the `earlier` slots.
pub(super) fn slots(
    pack: &Arc<CheckedPack>,
    survey: &Arc<Survey>,
    report: &Report,
    earlier: &[Slot],
    widths: Widths,
) -> Vec<Slot> {
    // After these mistakes, a tile that is missing may only be out of sight.
    let hides_tiles = |found: &Diagnostic| found.is_error() && (found.tile.is_none() || found.code == Code::Syntax);
    let is_whole = !report.diagnostics.iter().any(hides_tiles) && pack.required.iter().all(|other| other.is_sound);
    let by_name: HashMap<&SlotName, &Slot> = earlier.iter().map(|slot| (&slot.name, slot)).collect();
    let mut repeats: HashMap<&str, usize> = HashMap::new();
    let mut slots = Vec::new();
    let mut entries = entries(pack, report);
    recognise(&mut entries, earlier);
    for entry in entries {
        let repeat = *repeats.entry(entry.id).and_modify(|repeat| *repeat += 1).or_default();
        let name = SlotName { id: entry.id.into(), repeat };
        let (old, tile) = (by_name.get(&name), entry.tile.as_ref());
        let drawing = tile.map(|tile| {
            // How a painting is read depends on the others, and shows in its warnings.
            let disputes = entry
                .diagnostics
                .iter()
                .filter(|found| matches!(found.code, Code::PaintingSides | Code::PaintingFarms));
            let key = Key::of((Key::of_tile(tile), Vec::from_iter(disputes.map(|found| &found.message))));
            let known = old.into_iter().flat_map(|old| old.drawings()).find(|drawing| drawing.key == key);
            known.cloned().unwrap_or_else(|| Arc::new(Drawing::new(key, tile, survey)))
        });
        slots.push(Slot {
            name,
            caption: tile.map(|tile| Caption::of(tile.tile())).or_else(|| old?.caption.clone()),
            drawing,
            last_good: old.and_then(|old| old.shown(widths)).cloned(),
            places: tile.map(|tile| places_of(tile.tile())).unwrap_or_default(),
            findings: entry.diagnostics.iter().map(|found| FindingView::new(found, &report.sources)).collect(),
            is_established: is_whole || old.is_some_and(|old| old.is_established),
        });
    }
    if is_whole { slots } else { with_missing(slots, earlier, widths) }
}

fn entries<'a>(pack: &'a Arc<CheckedPack>, report: &'a Report) -> Vec<Sighting<'a>> {
    let mut by_id: HashMap<&str, Vec<Sighting<'a>>> = HashMap::new();
    for (design, tile) in pack.designs.iter().zip(TileRef::all_of(pack)) {
        let id = &design.tile.id;
        by_id.entry(id).or_default().push(Sighting { id, span: id.span, tile: Some(tile), diagnostics: Vec::new() });
    }
    for diagnostic in &report.diagnostics {
        if let Some(span) = diagnostic.nameless_tile {
            let nameless = by_id.entry(NO_ID).or_default();
            match nameless.last_mut().filter(|entry| entry.span == span) {
                Some(entry) => entry.diagnostics.push(diagnostic),
                None => nameless.push(Sighting { id: NO_ID, span, tile: None, diagnostics: vec![diagnostic] }),
            }
        }
        let Some(id) = diagnostic.tile.as_deref() else { continue };
        let (namesakes, span) = (by_id.entry(id).or_default(), diagnostic.span);
        // A tile that was just pasted has the id of its original, and still gets a place of its own.
        let is_copy = diagnostic.code == Code::DuplicateId && namesakes.iter().all(|entry| entry.span != span);
        if namesakes.is_empty() || is_copy {
            namesakes.push(Sighting { id, span, tile: None, diagnostics: Vec::new() });
        }
        let nearest_above = namesakes.iter().rposition(|entry| entry.span <= span).unwrap_or(0);
        namesakes[nearest_above].diagnostics.push(diagnostic);
        // Only decoding shows this, after the tile has passed its checks.
        namesakes[nearest_above].tile.take_if(|_| diagnostic.code == Code::BrokenPicture);
    }
    let mut entries: Vec<Sighting<'a>> = by_id.into_values().flatten().collect();
    entries.sort_by_key(|entry| (entry.span, entry.id));
    entries
}

/// Gives a tile whose id cannot be read the id of the tile that stood in its place, if that one is gone.
fn recognise<'a>(entries: &mut [Sighting<'a>], earlier: &'a [Slot]) {
    let present: HashSet<&str> = entries.iter().map(|entry| entry.id).filter(|&id| id != NO_ID).collect();
    let positions: HashMap<&str, usize> = earlier.iter().map(|slot| slot.name.id.as_str()).zip(0..).collect();
    let mut next = 0;
    for entry in entries {
        if entry.id == NO_ID
            && let Some(old) = earlier.get(next).filter(|old| !present.contains(old.name.id.as_str()))
        {
            entry.id = &old.name.id;
        }
        next = positions.get(entry.id).map_or(next, |position| position + 1);
    }
}

/// Puts back the `earlier` tiles that are missing, each after the tile that it used to follow.
pub(super) fn with_missing(slots: Vec<Slot>, earlier: &[Slot], widths: Widths) -> Vec<Slot> {
    let positions: HashMap<&SlotName, usize> = slots.iter().map(|slot| &slot.name).zip(1..).collect();
    let mut after = 0;
    let mut missing = Vec::new();
    for old in earlier {
        match positions.get(&old.name) {
            Some(&position) => after = position,
            None if old.is_established || slots.is_empty() => {
                let last_good = old.shown(widths).cloned();
                missing.push((after, Slot { drawing: None, last_good, findings: Vec::new(), ..old.clone() }));
            }
            None => {}
        }
    }
    let mut all: Vec<(usize, Slot)> = (1..).zip(slots).chain(missing).collect();
    all.sort_by_key(|(position, _)| *position);
    all.into_iter().map(|(_, slot)| slot).collect()
}

impl Caption {
    fn of(tile: &Tile) -> Self {
        Self {
            name: tile.name.clone(),
            note: tile.note.clone(),
            count: tile.count,
            shape: tile.shape.name(),
            columns: tile.shape.columns(),
            rows: tile.shape.rows(),
            edges: tile.edge_letters(),
            is_start: tile.start.is_some(),
        }
    }
}

impl Slot {
    pub fn drawings(&self) -> impl Iterator<Item = &Arc<Drawing>> {
        self.drawing.iter().chain(&self.last_good)
    }

    fn failure(&self, widths: Widths) -> Option<Diagnostic> {
        self.drawing.as_ref()?.failure(widths, &self.places)
    }

    fn shown(&self, widths: Widths) -> Option<&Arc<Drawing>> {
        self.drawing.as_ref().filter(|_| self.failure(widths).is_none()).or(self.last_good.as_ref())
    }

    pub fn view(&self, widths: Widths, sources: &Sources) -> SlotView<'_> {
        let failure = self.failure(widths).map(|failure| FindingView::new(&failure, sources));
        SlotView {
            name: &self.name,
            caption: self.caption.as_ref(),
            picture: self.shown(widths).map(|drawing| drawing.key),
            is_stale: self.drawing.is_none() || failure.is_some(),
            findings: failure.into_iter().chain(self.findings.iter().cloned()).collect(),
        }
    }
}
