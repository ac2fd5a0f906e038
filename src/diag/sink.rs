//! Where a stage puts what it finds, so that it can carry on and find the rest.

use super::{Diagnostic, Stage};

#[derive(Debug, Default)]
pub(crate) struct Sink(Vec<Diagnostic>);

impl Sink {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// Gives the value, or notes the mistake.
    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(mistake) => {
                self.push(mistake);
                None
            }
        }
    }

    pub fn extend(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        self.0.extend(diagnostics);
    }

    pub fn has_errors(&self) -> bool {
        self.iter().any(Diagnostic::is_error)
    }

    /// Whether nothing was found in a stage, or in any before it.
    pub fn has_passed(&self, stage: Stage) -> bool {
        self.iter().all(|found| found.code.stage() > stage)
    }

    /// Keeps only the diagnostics of the earliest stage: later ones usually follow from those.
    pub fn keep_first_stage(&mut self) {
        if let Some(first) = self.iter().map(|found| found.code.stage()).min() {
            self.0.retain(|found| found.code.stage() == first);
        }
    }

    /// Moves everything out.
    pub fn take(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.0)
    }
}

impl std::ops::Deref for Sink {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl IntoIterator for Sink {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
