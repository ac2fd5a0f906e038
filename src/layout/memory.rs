//! Remembers the latest layouts by what they were made from, so that a run lays out each design once.
//!
//! No id and no place in a file goes into a key, so a layout also outlasts a save in the preview.

use std::collections::{HashMap, VecDeque};
use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Widths;
use crate::diag::Spanned;
use crate::model::{Mark, Segment, Separator, Site, Terrain, Tile, TileMark};

/// Several times the designs of every published expansion together, and a few tens of megabytes.
pub(super) const MOST_LAYOUTS: usize = 2048;

/// Filled by whichever thread needs it first, while the others wait.
type Entry<T> = Arc<OnceLock<T>>;

pub(super) struct Memory<T> {
    most: usize,
    kept: Mutex<Kept<T>>,
}

struct Kept<T> {
    entries: HashMap<Arc<str>, Entry<T>>,
    /// The oldest comes first.
    keys: VecDeque<Arc<str>>,
}

impl<T: Clone> Memory<T> {
    pub fn new(most: usize) -> Self {
        Self { most, kept: Mutex::new(Kept { entries: HashMap::new(), keys: VecDeque::new() }) }
    }

    /// What `make` gave for a tile that is drawn alike, or else what it gives now.
    pub fn recall(&self, tile: &Tile, widths: Widths, make: impl FnOnce() -> T) -> T {
        self.entry(key(tile, widths).into()).get_or_init(make).clone()
    }

    fn entry(&self, key: Arc<str>) -> Entry<T> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(entry) = kept.entries.get(&key) {
            return Arc::clone(entry);
        }
        if kept.keys.len() >= self.most
            && let Some(oldest) = kept.keys.pop_front()
        {
            kept.entries.remove(&oldest);
        }
        kept.keys.push_back(Arc::clone(&key));
        Arc::clone(kept.entries.entry(key).or_default())
    }
}

/// Everything that a layout depends on. Each type is taken apart in full, so that whoever adds a field must say
/// whether it does.
fn key(tile: &Tile, widths: Widths) -> String {
    #[rustfmt::skip]
    let Tile {
        shape, edges, segments, sites, separators, marks, pins,
        id: _, name: _, note: _, count: _, stated: _, start: _, image: _, back: _, levels: _, jcloisterzone: _, places: _, is_image_mirrored: _, origin: _, variation: _,
    } = tile;
    let mut key = String::new();
    // Lengths have no `Hash`, but they do print exactly. Writing to a string cannot fail.
    let mut add = |value: &dyn Debug| _ = write!(key, "{value:?}");
    add(&(widths, shape, Vec::from_iter(edges.iter().map(|edge| edge.parts().map(|part| part.map(Terrain::form))))));
    for Segment {
        terrain,
        ends,
        marks,
        level,
        bridges,
        place,
        halves,
        through,
        occupancy,
        via,
        id: _,
        claimable: _,
        span: _,
    } in segments
    {
        add(&(
            terrain.form(),
            values(&ends.value),
            looks(marks),
            level,
            values(bridges),
            values(place),
            halves,
            values(through),
            occupancy.spaces,
            values(via),
        ));
    }
    for Site { kind, marks, place, space, size, at, label: _, span: _ } in sites {
        add(&(kind.traits.form, looks(marks), values(place), space, values(size), values(at)));
    }
    for Separator { kind, joins, place, via, span: _ } in separators {
        add(&(kind, values(joins), values(place), values(via)));
    }
    for TileMark { mark, farm } in marks {
        add(&(looks([mark]), values(farm)));
    }
    add(&Vec::from_iter(pins.iter().map(|pin| (pin.holder, pin.rank, pin.at.value))));
    key
}

fn values<'a, T: 'a>(written: impl IntoIterator<Item = &'a Spanned<T>>) -> Vec<&'a T> {
    written.into_iter().map(|spanned| &spanned.value).collect()
}

fn looks<'a>(marks: impl IntoIterator<Item = &'a Spanned<Mark>>) -> impl Debug {
    Vec::from_iter(marks.into_iter().map(|mark| mark.traits.emblem.shown_look()))
}
