//! A pack's files in memory, and the changes to them that the page has not heard of.

use std::cell::RefCell;
use std::path::{Component, Path};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::diag::Error;
use crate::workbench::{Change, Files, Store};
use crate::world::{Location, MAX_UNPACKED_BYTES, Memory, PACK_FILE};

#[derive(Default)]
pub(super) struct Folder {
    pub memory: Arc<Memory>,
    pub untold: RefCell<Files>,
}

pub(super) fn decoded(base64: &str) -> Result<Vec<u8>, Error> {
    STANDARD.decode(base64).map_err(|_| Error::new("a file did not arrive whole"))
}

impl Folder {
    pub fn pack(&self) -> Location {
        let top = Arc::clone(&self.memory).folder();
        top.child(PACK_FILE).unwrap_or_else(|| top.join(PACK_FILE))
    }

    /// Takes in what the page has kept.
    pub fn receive(&self, files: Files) -> Result<(), Error> {
        for (path, bytes) in files {
            self.memory.replace(path.into(), bytes.as_deref().map(decoded).transpose()?.map(Into::into));
        }
        Ok(())
    }

    pub fn add(&self, files: impl Iterator<Item = (String, Vec<u8>)>) -> Result<(), Error> {
        self.apply(&Vec::from_iter(files.map(|(path, bytes)| Change { path, before: None, after: Some(bytes.into()) })))
    }
}

impl Store for Folder {
    fn apply(&self, changes: &[Change]) -> Result<(), Error> {
        for change in changes {
            let path = Path::new(&change.path);
            if !path.components().all(|step| matches!(step, Component::Normal(_))) {
                return Err(Error::new(format!("`{}` lies outside the pack's folder", change.path)));
            }
            change.follows(self.memory.files().get(path).map(AsRef::as_ref))?;
        }
        let size = |bytes: &Option<Arc<[u8]>>| bytes.as_ref().map_or(0, |bytes| bytes.len());
        let growth: usize = changes.iter().map(|it| size(&it.after).saturating_sub(size(&it.before))).sum();
        // The zip of a larger one could not be opened again.
        if growth + self.memory.files().values().map(|bytes| bytes.len()).sum::<usize>() > MAX_UNPACKED_BYTES {
            return Err(Error::new("a pack in the browser may have up to 256 MB").help("use the installed program"));
        }
        for Change { path, after, .. } in changes {
            self.memory.replace(path.into(), after.as_ref().map(|bytes| bytes.to_vec().into()));
            self.untold.borrow_mut().push((path.clone(), after.as_ref().map(|bytes| STANDARD.encode(bytes))));
        }
        Ok(())
    }
}
