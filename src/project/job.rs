//! What the jobs share.

use rayon::prelude::*;

use crate::diag::{Diagnostic, Error, Sink};

/// Why a job gave no result.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Mistakes in the packs that show only now, such as a tile without a layout. There is at least one.
    Mistakes(Vec<Diagnostic>),
    Error(Error),
}

impl From<Error> for Failure {
    fn from(mut error: Error) -> Self {
        match error.mistake.take() {
            Some(mistake) => mistake.into(),
            None => Self::Error(error),
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(mistake: Diagnostic) -> Self {
        Self::Mistakes(vec![mistake])
    }
}

/// Hears how far a job has come.
pub(crate) trait Progress {
    /// Begins a stage. The function that it gives is called after each step, and dropped at the end.
    fn stage(&self, doing: &'static str, steps: usize) -> Box<dyn Fn() + Sync>;
}

pub(crate) struct Unwatched;

impl Progress for Unwatched {
    fn stage(&self, _: &'static str, _: usize) -> Box<dyn Fn() + Sync> {
        Box::new(|| ())
    }
}

/// Does something that needs a layout for each item, in parallel. It fails with every tile that has none.
pub(crate) fn draw_all<T: Sync, R: Send>(
    items: &[T],
    progress: &dyn Progress,
    draw: impl Fn(&T) -> Result<R, Diagnostic> + Sync,
) -> Result<Vec<R>, Failure> {
    let step = progress.stage("Drawing tiles", items.len());
    let results: Vec<_> = items.par_iter().map(&draw).inspect(|_| step()).collect();
    let mut mistakes = Sink::default();
    let drawn = results.into_iter().filter_map(|result| mistakes.keep(result)).collect();
    if mistakes.is_empty() { Ok(drawn) } else { Err(Failure::Mistakes(mistakes.take())) }
}
