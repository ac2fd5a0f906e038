//! Waiting for a save.
//!
//! Folders are watched rather than files, since many editors save by renaming a new file over the old one.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer};

use crate::world::{Location, PathKind};

/// A save is several events, and they are over once there has been none for this long.
const QUIET: Duration = Duration::from_millis(30);
/// An editor may empty or remove a file before it writes it, and an empty file may well be valid. So that waits.
const GRACE: Duration = Duration::from_millis(500);
/// How often to look for what the system cannot report.
const RETRY: Duration = Duration::from_secs(1);
/// A pack may lie in a home folder, and all of that is too much to watch.
const MOST_SUBFOLDERS: usize = 200;
/// A new file matters only if it could become part of the pack. This leaves out editors' scratch files.
const EXTENSIONS: [&str; 9] = ["toml", "png", "jpg", "jpeg", "webp", "tif", "tiff", "bmp", "svg"];

pub(super) struct Watch {
    /// None if the system has no watcher to give.
    debouncer: Option<Debouncer<RecommendedWatcher>>,
    events: Receiver<DebounceEventResult>,
    files: HashSet<PathBuf>,
    folders: HashSet<PathBuf>,
    /// Whether some file lies in a folder that could not be watched.
    is_blind: bool,
    /// When to read the files again.
    due: Option<Instant>,
}

impl Watch {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        let debouncer = new_debouncer(QUIET, sender).ok();
        Self { debouncer, events, files: HashSet::new(), folders: HashSet::new(), is_blind: false, due: None }
    }

    /// Watches these files and what lies around them, and nothing else.
    pub fn cover(&mut self, files: HashSet<PathBuf>) {
        self.files = files;
        let homes: HashSet<PathBuf> = self.files.iter().filter_map(|file| file.parent()).map(PathBuf::from).collect();
        let wanted = with_subfolders(&homes);
        for folder in &self.folders - &wanted {
            self.forget(&folder);
        }
        for folder in &wanted - &self.folders {
            let watcher = self.debouncer.as_mut().map(Debouncer::watcher);
            if watcher.is_some_and(|watcher| watcher.watch(&folder, RecursiveMode::NonRecursive).is_ok()) {
                self.folders.insert(folder);
                // Its files were read before it was watched, and may have been saved in between.
                self.read_within(Duration::ZERO);
            }
        }
        self.is_blind = !homes.is_subset(&self.folders);
    }

    fn forget(&mut self, folder: &Path) {
        if self.folders.remove(folder)
            && let Some(debouncer) = &mut self.debouncer
        {
            // This fails for a folder that is gone, and then so is its watch.
            let _ = debouncer.watcher().unwatch(folder);
        }
    }

    fn read_within(&mut self, delay: Duration) {
        self.due = self.due.into_iter().chain([Instant::now() + delay]).min();
    }

    /// Whether [`Self::wait`] would return at once.
    pub fn has_news(&mut self) -> bool {
        while let Ok(events) = self.events.try_recv() {
            self.note(events);
        }
        self.due.is_some_and(|due| due <= Instant::now())
    }

    /// The same, and the news is then forgotten.
    pub fn take_news(&mut self) -> bool {
        self.has_news() && self.due.take().is_some()
    }

    /// Returns when the files are worth reading again.
    pub fn wait(&mut self, lacks_a_file: bool) {
        if lacks_a_file || self.is_blind {
            self.read_within(RETRY);
        }
        while !self.has_news() {
            let patience = self.due.map_or(RETRY, |due| due.saturating_duration_since(Instant::now()));
            match self.events.recv_timeout(patience) {
                Ok(events) => self.note(events),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    self.read_within(patience);
                    std::thread::sleep(patience);
                }
            }
        }
        self.due = None;
    }

    fn note(&mut self, events: DebounceEventResult) {
        let Ok(DebouncedEventBatch::Events(events)) = events else {
            // Some events were lost.
            return self.read_within(Duration::ZERO);
        };
        // A file that is still being written has another event to come.
        for event in events.into_iter().filter(|event| event.kind != DebouncedEventKind::AnyContinuous) {
            let Some(delay) = self.delay_for(&event.path) else { continue };
            self.read_within(delay);
            // A folder that was replaced by another of the same name must be watched anew, with all below it.
            let replaced =
                Vec::from_iter(self.folders.iter().filter(|folder| folder.starts_with(&event.path)).cloned());
            for folder in replaced {
                self.forget(&folder);
            }
        }
    }

    /// How soon a change to this path calls for reading the pack, if it does.
    fn delay_for(&self, path: &Path) -> Option<Duration> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let may_join = !is_hidden(path) && (EXTENSIONS.contains(&&*extension) || path.is_dir());
        let is_written = path.metadata().is_ok_and(|found| found.is_dir() || found.len() > 0);
        let matters = may_join || self.files.contains(path) || self.folders.contains(path);
        matters.then_some(if is_written { Duration::ZERO } else { GRACE })
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}

/// Some folders and those below them, where a new board or included file may appear. The nearest are taken first.
fn with_subfolders(homes: &HashSet<PathBuf>) -> HashSet<PathBuf> {
    let mut all = homes.clone();
    // Sorted, so that the same folders are chosen every time.
    let mut unopened = VecDeque::from_iter(homes.iter().cloned());
    unopened.make_contiguous().sort();
    while let Some(folder) = unopened.pop_front().filter(|_| all.len() < homes.len() + MOST_SUBFOLDERS) {
        let contents = Location::on_disk(folder).contents().unwrap_or_default().into_iter();
        let subfolders = contents.filter(|(_, kind)| *kind == PathKind::Folder).take(MOST_SUBFOLDERS);
        let subfolders = subfolders.map(|(subfolder, _)| subfolder.path().to_owned());
        unopened.extend(subfolders.filter(|subfolder| all.insert(subfolder.clone())));
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scratch_files_are_ignored_and_an_emptied_file_is_given_time() {
        let folder = tempfile::tempdir().unwrap();
        let mut watch = Watch::new();
        watch.cover([folder.path().join("tiles.txt")].into());
        let cases = [
            ("tiles.txt", Some("# Tiles"), Some(Duration::ZERO)),
            ("NEW.TOML", Some("# Tiles"), Some(Duration::ZERO)),
            ("tiles.txt", Some(""), Some(GRACE)),
            ("gone.toml", None, Some(GRACE)),
            ("pack.toml~", Some("# Tiles"), None),
            (".#pack.toml", Some("# Tiles"), None),
            ("pack.pdf", Some("%PDF"), None),
        ];
        for (name, contents, delay) in cases {
            let path = folder.path().join(name);
            if let Some(contents) = contents {
                std::fs::write(&path, contents).unwrap();
            }
            assert_eq!(watch.delay_for(&path), delay, "{name}");
        }
    }
}
