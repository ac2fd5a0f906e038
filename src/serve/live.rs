//! The latest snapshot, handed from the thread that reads to those that answer requests.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::workbench::{Key, Snapshot};

/// How long a request waits for news. After that it is answered anyway, which frees the thread of a closed page.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

pub(crate) struct Live {
    latest: Mutex<Arc<Edition>>,
    changed: Condvar,
}

/// A snapshot, with what the page is told of it.
pub(crate) struct Edition {
    pub snapshot: Arc<Snapshot>,
    pub json: String,
    /// Made from the content, so that a save that changes nothing wakes no page.
    version: Key,
}

impl Edition {
    fn new(snapshot: Arc<Snapshot>) -> Arc<Self> {
        let state = serde_json::to_string(&snapshot.view()).unwrap_or_default();
        let version = Key::of(&state);
        let json = format!("{{\"version\":{},\"state\":{state}}}", serde_json::json!(version));
        Arc::new(Self { snapshot, json, version })
    }
}

impl Live {
    pub fn new(snapshot: Snapshot) -> Self {
        Self { latest: Mutex::new(Edition::new(Arc::new(snapshot))), changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, Arc<Edition>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn publish(&self, snapshot: Arc<Snapshot>) {
        let edition = Edition::new(snapshot);
        *self.lock() = edition;
        self.changed.notify_all();
    }

    pub fn latest(&self) -> Arc<Edition> {
        Arc::clone(&self.lock())
    }

    /// Waits for an edition other than the one that a page has `seen`.
    pub fn after(&self, seen: Key) -> Arc<Edition> {
        let waited = self.changed.wait_timeout_while(self.lock(), LONGEST_WAIT, |latest| latest.version == seen);
        Arc::clone(&waited.unwrap_or_else(PoisonError::into_inner).0)
    }
}
