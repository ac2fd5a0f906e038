//! Changes to a pack's files, which can be undone and done again.

use std::sync::Arc;

use crate::diag::Error;

/// Older steps are forgotten once all of them hold this many bytes.
const MOST_KEPT: usize = 256 << 20;

/// One file, before and after. None is no file.
#[derive(Clone)]
pub(crate) struct Change {
    /// From the pack's folder, with forward slashes.
    pub path: String,
    pub before: Option<Arc<[u8]>>,
    pub after: Option<Arc<[u8]>>,
}

impl Change {
    /// Fails unless the file is now as it was before.
    pub fn follows(&self, now: Option<&[u8]>) -> Result<(), Error> {
        if now != self.before.as_deref() {
            return Err(Error::new(format!("`{}` has been changed elsewhere, and that would be lost", self.path)));
        }
        Ok(())
    }
}

/// Where a pack's files are kept.
pub(crate) trait Store {
    /// Makes all the changes. It makes none if any file is not as it was `before`, or lies outside the pack's folder.
    fn apply(&self, changes: &[Change]) -> Result<(), Error>;
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
}

struct Step {
    changes: Vec<Change>,
    /// The tile that it was about.
    tile: Option<String>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn make(&mut self, mut changes: Vec<Change>, tile: Option<String>, store: &dyn Store) -> Result<(), Error> {
        changes.retain(|change| change.before != change.after);
        if changes.is_empty() {
            return Ok(());
        }
        store.apply(&changes)?;
        self.undone.clear();
        self.done.push(Step { changes, tile });
        let size = |step: &Step| -> usize {
            step.changes.iter().flat_map(|it| it.before.iter().chain(&it.after)).map(|it| it.len()).sum()
        };
        while self.done.len() > 1 && self.done.iter().map(size).sum::<usize>() > MOST_KEPT {
            self.done.remove(0);
        }
        Ok(())
    }

    /// Gives the tile that the step was about.
    pub fn undo(&mut self, store: &dyn Store) -> Result<Option<String>, Error> {
        turn_back(&mut self.done, &mut self.undone, store)
    }

    pub fn redo(&mut self, store: &dyn Store) -> Result<Option<String>, Error> {
        turn_back(&mut self.undone, &mut self.done, store)
    }
}

fn turn_back(from: &mut Vec<Step>, to: &mut Vec<Step>, store: &dyn Store) -> Result<Option<String>, Error> {
    let Some(Step { changes, tile }) = from.last() else { return Ok(None) };
    let reversed = |change: &Change| Change {
        path: change.path.clone(),
        before: change.after.clone(),
        after: change.before.clone(),
    };
    let (changes, tile) = (Vec::from_iter(changes.iter().rev().map(reversed)), tile.clone());
    store.apply(&changes)?;
    from.pop();
    to.push(Step { changes, tile: tile.clone() });
    Ok(tile)
}
