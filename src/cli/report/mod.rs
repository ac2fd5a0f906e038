//! The five ways of printing diagnostics.

mod github;
mod human;
mod json;
mod sarif;

pub(super) use human::human;
pub(super) use json::JsonReport;

use crate::diag::Report;
use crate::text::words::counted;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// With the source, labels and advice
    Human,
    /// One line each
    Short,
    /// For scripts and editors
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code-scanning services
    Sarif,
}

impl Format {
    pub fn render(self, report: &Report, in_color: bool) -> String {
        match self {
            Self::Human => human(report, in_color),
            Self::Short => report.to_string(),
            Self::Json => json::json(report),
            Self::Github => github::github(report),
            Self::Sarif => sarif::sarif(report),
        }
    }
}

/// "2 errors and 1 warning".
pub(super) fn tally(report: &Report) -> String {
    let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let counts = [(errors, "error"), (report.diagnostics.len() - errors, "warning")];
    crate::text::words::and(
        counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)),
    )
}

/// Where a span is, for the formats that give both of its ends.
#[derive(serde::Serialize, schemars::JsonSchema)]
struct Extent<'a> {
    /// With forward slashes on every system.
    file: &'a str,
    /// Counted from 1.
    line: usize,
    /// Counted in characters, from 1.
    column: usize,
    end_line: usize,
    /// Just past the last character.
    end_column: usize,
}

impl<'a> Extent<'a> {
    fn of(report: &'a Report, span: crate::diag::Span) -> Self {
        let file = report.sources.file(span.file);
        let ((line, column), (end_line, end_column)) = (file.position(span.start), file.position(span.end));
        Self { file: &file.name, line, column, end_line, end_column }
    }
}

/// The message with its tile and its advice, for the formats that have one text.
fn full_message(diagnostic: &crate::diag::Diagnostic) -> String {
    let tile = diagnostic.tile.as_ref().map(|id| format!("tile {id}: ")).unwrap_or_default();
    let help: String = diagnostic.help.iter().map(|help| format!("\nhelp: {help}")).collect();
    format!("{tile}{}{help}", diagnostic.message)
}
