//! What keeps the memory for pictures bounded, however many pictures and threads there are.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use super::fault::PictureFault;

/// Decoding starts only while the pictures under way have fewer bytes of pixels than this, together.
const DECODING_BYTES: u64 = 128 << 20;
/// How much of the latest results is remembered.
pub(super) const RECENT_BYTES: usize = 16 << 20;
const MOST_RECENT: usize = 4096;

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

static DECODING: Mutex<u64> = Mutex::new(0);
static DECODED: Condvar = Condvar::new();

/// Leave to hold a picture's pixels. Its holder must not wait for other threads.
pub(super) struct Permit(u64);

impl Permit {
    /// A picture that is too large to share the room gets it alone.
    pub fn wait_for(bytes: u64) -> Self {
        let is_full = |held: &mut u64| *held > 0 && *held + bytes > DECODING_BYTES;
        *DECODED.wait_while(lock(&DECODING), is_full).unwrap_or_else(PoisonError::into_inner) += bytes;
        Self(bytes)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        *lock(&DECODING) -= self.0;
        DECODED.notify_all();
    }
}

pub(super) type Outcome = Result<Arc<Vec<u8>>, PictureFault>;

/// The latest results, so that an icon on a hundred tiles is decoded once. The newest comes last.
pub(super) struct Recent<K> {
    entries: Mutex<VecDeque<(K, Arc<OnceLock<Outcome>>)>>,
    most_bytes: usize,
}

impl<K: Copy + PartialEq> Recent<K> {
    pub const fn new(most_bytes: usize) -> Self {
        Self { entries: Mutex::new(VecDeque::new()), most_bytes }
    }

    /// Threads that ask for the same thing wait for the first of them. A failure is not remembered.
    pub fn get(&self, key: K, make: impl FnOnce() -> Result<Vec<u8>, PictureFault>) -> Outcome {
        let mut entries = lock(&self.entries);
        let known = entries.iter().rposition(|(known, _)| *known == key).and_then(|index| entries.remove(index));
        let entry = known.map(|(_, entry)| entry).unwrap_or_default();
        entries.push_back((key, Arc::clone(&entry)));
        drop(entries);
        if let Some(outcome) = entry.get() {
            return outcome.clone();
        }
        let outcome = entry.get_or_init(|| make().map(Arc::new)).clone();
        self.forget_the_oldest();
        outcome
    }

    fn forget_the_oldest(&self) {
        let length =
            |entry: &OnceLock<Outcome>| entry.get().into_iter().flatten().map(|bytes| bytes.len()).sum::<usize>();
        let mut entries = lock(&self.entries);
        entries.retain(|(_, entry)| !matches!(entry.get(), Some(Err(_))));
        let mut bytes: usize = entries.iter().map(|(_, entry)| length(entry)).sum();
        while bytes > self.most_bytes || entries.len() > MOST_RECENT {
            let Some((_, oldest)) = entries.pop_front() else { break };
            bytes = bytes.saturating_sub(length(&oldest));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn what_was_asked_for_lately_is_made_once_and_the_rest_is_forgotten() {
        let (recent, made) = (Recent::new(RECENT_BYTES), Cell::new(0));
        let ask = |key: u8| {
            let make = || {
                made.set(made.get() + 1);
                Ok(vec![0; RECENT_BYTES / 2])
            };
            recent.get(key, make).unwrap();
            made.get()
        };
        assert_eq!([1, 1, 2, 1, 3, 1, 2].map(ask), [1, 1, 2, 2, 3, 3, 4]);
    }

    #[test]
    fn a_failure_is_tried_again() {
        let recent = Recent::new(RECENT_BYTES);
        assert!(recent.get(1, || Err(PictureFault::Changed("a.png".into()))).is_err());
        assert!(recent.get(1, || Ok(Vec::new())).is_ok());
    }
}
