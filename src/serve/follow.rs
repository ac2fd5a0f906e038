//! Keeping what is served up to date with the pack's files.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::live::Live;
use super::watch::Watch;
use crate::workbench::{Snapshot, Viewed};

/// How often the page hears of a pack that is still being laid out.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

/// Keeps `live` up to date until the program is stopped.
pub(crate) fn follow(viewed: &Viewed, live: &Live) -> ! {
    let mut watch = Watch::new();
    let mut snapshot = live.latest().snapshot.clone();
    loop {
        let on_disk = snapshot.files.iter().filter(|file| file.is_on_disk());
        watch.cover(on_disk.map(|file| PathBuf::from(file.path())).collect());
        lay_out_and_publish(&snapshot, live, &mut watch);
        watch.wait(snapshot.lacks_a_file);
        snapshot = Arc::new(Snapshot::read(viewed, &snapshot));
    }
}

/// Lays out the new tiles a few at a time, so that neither the page nor the next save waits for all of a large pack.
fn lay_out_and_publish(snapshot: &Arc<Snapshot>, live: &Live, watch: &mut Watch) {
    let mut published: Option<Instant> = None;
    for batch in snapshot.not_laid_out().chunks(2 * rayon::current_num_threads()) {
        batch.par_iter().for_each(|drawing| drawing.lay_out(snapshot.themes.widths()));
        if watch.has_news() {
            break;
        }
        if published.is_none_or(|time| time.elapsed() > PROGRESS_INTERVAL) {
            live.publish(Arc::clone(snapshot));
            published = Some(Instant::now());
        }
    }
    live.publish(Arc::clone(snapshot));
}
