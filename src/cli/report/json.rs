//! Diagnostics as JSON.

use serde::Serialize;

use super::Extent;
use crate::diag::{Finding, Report, Span};

#[derive(Serialize)]
struct Document<'a> {
    diagnostics: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    finding: Finding<'a>,
    end_line: usize,
    end_column: usize,
    labels: Vec<Placed<'a>>,
    fix: Vec<Placed<'a>>,
}

#[derive(Serialize)]
struct Placed<'a> {
    #[serde(flatten)]
    extent: Extent<'a>,
    text: &'a str,
}

pub(super) fn json<'a>(report: &'a Report) -> String {
    let placed = |span: Span, text: &'a str| Placed { extent: Extent::of(report, span), text };
    let entries = report.diagnostics.iter().map(|diagnostic| {
        let Extent { end_line, end_column, .. } = Extent::of(report, diagnostic.span);
        Entry {
            finding: report.finding(diagnostic),
            end_line,
            end_column,
            labels: diagnostic.labels.iter().map(|label| placed(label.span, label)).collect(),
            fix: diagnostic.fix.iter().map(|edit| placed(edit.span, &edit.text)).collect(),
        }
    });
    // Only maps with keys that are not text can fail to become JSON.
    serde_json::to_string_pretty(&Document { diagnostics: entries.collect() }).unwrap_or_default() + "\n"
}
