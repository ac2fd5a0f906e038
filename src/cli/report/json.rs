//! Diagnostics as JSON. The doc comments become the descriptions in the schema.

use schemars::JsonSchema;
use serde::Serialize;

use super::Extent;
use crate::cli::output;
use crate::diag::{Report, Span};

/// What a check found. Later releases may add keys.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "Tilewright check")]
pub(in crate::cli) struct JsonReport<'a> {
    /// In the order of the files, and of the lines in them.
    diagnostics: Vec<Entry<'a>>,
}

/// One mistake.
#[derive(Serialize, JsonSchema)]
struct Entry<'a> {
    /// The rule, as `tilewright explain` names it.
    code: &'static str,
    /// "error" or "warning".
    severity: String,
    /// What is wrong.
    message: &'a str,
    #[serde(flatten)]
    extent: Extent<'a>,
    /// The id of the tile that it concerns.
    tile: Option<&'a str>,
    /// How to mend it.
    help: &'a [String],
    /// The places involved, each with a remark.
    labels: Vec<Placed<'a>>,
    /// The edits of one suggested change: each range, with the text to put in its place.
    fix: Vec<Placed<'a>>,
}

/// A range in a file, with a text.
#[derive(Serialize, JsonSchema)]
struct Placed<'a> {
    #[serde(flatten)]
    extent: Extent<'a>,
    text: &'a str,
}

pub(super) fn json<'a>(report: &'a Report) -> String {
    let placed = |span: Span, text: &'a str| Placed { extent: Extent::of(report, span), text };
    let entries = report.diagnostics.iter().map(|diagnostic| Entry {
        code: diagnostic.code.name(),
        severity: diagnostic.severity.to_string(),
        message: &diagnostic.message,
        extent: Extent::of(report, diagnostic.span),
        tile: diagnostic.tile.as_deref(),
        help: &diagnostic.help,
        labels: diagnostic.labels.iter().map(|label| placed(label.span, label)).collect(),
        fix: diagnostic.fix.iter().map(|edit| placed(edit.span, &edit.text)).collect(),
    });
    output::json(&JsonReport { diagnostics: entries.collect() })
}
