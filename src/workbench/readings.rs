//! What a pack's paintings show, kept from save to save. Reading them all takes far longer than an edit may.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::key::Key;
use crate::design::{CheckedPack, TileRef};
use crate::reading::{Survey, Verdict};

#[derive(Default)]
pub(super) struct Readings {
    pub survey: Arc<Survey>,
    /// Of all that the survey has learnt from.
    lessons: Key,
    /// Whether the pack has other lessons by now.
    pub is_behind: bool,
    /// For each design, if it is painted: its key, and the survey's verdict.
    verdicts: Vec<Option<(Key, Verdict)>>,
}

impl Readings {
    /// In a hurry, nothing new is learnt, so that only the tiles that have changed are judged.
    pub fn next(&self, pack: &Arc<CheckedPack>, is_hurried: bool) -> Self {
        let wanted = Key::of_lessons(&pack.designs);
        let learns = wanted != self.lessons && !is_hurried;
        let (survey, lessons) = if learns {
            (Arc::new(Survey::of(&pack.designs)), wanted)
        } else {
            (Arc::clone(&self.survey), self.lessons)
        };
        let known: HashMap<Key, &Verdict> =
            self.verdicts.iter().flatten().filter(|_| !learns).map(|(key, verdict)| (*key, verdict)).collect();
        let judge = |tile: TileRef| {
            let key = tile.tile().image.is_some().then(|| Key::of_tile(&tile))?;
            Some((key, known.get(&key).copied().cloned().or_else(|| survey.verdict(tile.design()))?))
        };
        let verdicts = Vec::from_iter(TileRef::all_of(pack)).into_par_iter().map(judge).collect();
        Self { survey, lessons, is_behind: lessons != wanted, verdicts }
    }

    /// One for each design.
    pub fn verdicts(&self) -> Vec<Option<Verdict>> {
        self.verdicts.iter().map(|known| Some(known.as_ref()?.1.clone())).collect()
    }
}
