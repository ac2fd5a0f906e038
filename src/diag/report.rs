//! The diagnostics of one run, with the texts that they point into.

use super::{Diagnostic, Severity, Sources};
use crate::text::printable;

/// Everything that a check found, in the order of the files and of the lines in them.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub(crate) sources: Sources,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// One mistake in a [`Report`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding<'a> {
    /// The rule, as `tilewright explain` names it.
    pub code: &'static str,
    /// Whether it stops the pack from being used.
    pub severity: Severity,
    /// What is wrong.
    pub message: &'a str,
    /// The file that holds the mistake.
    pub file: &'a str,
    /// Counted from 1.
    pub line: usize,
    /// Counted in characters, from 1.
    pub column: usize,
    /// The id of the tile that it concerns, if any.
    pub tile: Option<&'a str>,
    /// How to mend it.
    pub help: &'a [String],
}

impl Report {
    pub(crate) fn new(sources: Sources, mut diagnostics: Vec<Diagnostic>) -> Self {
        let place = |diagnostic: &Diagnostic| (sources.file(diagnostic.span.file).name.as_str(), diagnostic.span.start);
        diagnostics.sort_by(|a, b| place(a).cmp(&place(b)));
        Self { sources, diagnostics }
    }

    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The errors and warnings.
    pub fn findings(&self) -> impl ExactSizeIterator<Item = Finding<'_>> {
        self.diagnostics.iter().map(|diagnostic| self.finding(diagnostic))
    }

    pub(crate) fn finding<'a>(&'a self, diagnostic: &'a Diagnostic) -> Finding<'a> {
        let file = self.sources.file(diagnostic.span.file);
        let (line, column) = file.position(diagnostic.span.start);
        Finding {
            code: diagnostic.code.name(),
            severity: diagnostic.severity,
            message: &diagnostic.message,
            file: &file.name,
            line,
            column,
            tile: diagnostic.tile.as_deref(),
            help: &diagnostic.help,
        }
    }
}

/// One line: `pack.toml:19:9: error[farm-count]: ...`.
impl std::fmt::Display for Finding<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { file, line, column, severity, code, message, .. } = self;
        let tile = self.tile.map(|id| format!(" (tile {id})")).unwrap_or_default();
        let text = format!("{file}:{line}:{column}: {severity}[{code}]: {message}{tile}");
        formatter.write_str(&printable(&text))
    }
}

/// One line for each finding.
impl std::fmt::Display for Report {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.findings().try_for_each(|finding| writeln!(formatter, "{finding}"))
    }
}
