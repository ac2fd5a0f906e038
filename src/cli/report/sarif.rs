//! Diagnostics as SARIF 2.1.0.

use serde_json::{Value, json};

use super::{Extent, full_message};
use crate::diag::{Code, Diagnostic, Report, Span};
use crate::text::in_url;

/// A path as a URI reference.
fn uri(path: &str) -> String {
    match path.split_once(":/") {
        Some((drive, rest)) if drive.len() == 1 => format!("file:///{drive}:/{}", in_url(rest)),
        _ if path.starts_with('/') => format!("file://{}", in_url(path)),
        _ => in_url(path),
    }
}

/// Brackets would make a link of a designer's text, and braces a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\](") })
}

fn artifact_and_region(report: &Report, span: Span) -> (Value, Value) {
    let Extent { file, line, column, end_line, end_column } = Extent::of(report, span);
    (
        json!({ "uri": uri(file) }),
        json!({ "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column }),
    )
}

fn result(report: &Report, diagnostic: &Diagnostic) -> Value {
    let location = |span: Span| {
        let (artifact, region) = artifact_and_region(report, span);
        json!({ "artifactLocation": artifact, "region": region })
    };
    let related = (diagnostic.labels.iter().enumerate())
        .map(|(id, label)| json!({ "id": id, "physicalLocation": location(label.span), "message": message(label) }));
    let changes: Vec<Value> = (diagnostic.fix.iter())
        .map(|edit| {
            let (artifact, region) = artifact_and_region(report, edit.span);
            json!({ "artifactLocation": artifact, "replacements": [{ "deletedRegion": region, "insertedContent": { "text": edit.text } }] })
        })
        .collect();
    json!({
        "ruleId": diagnostic.code.name(),
        "ruleIndex": diagnostic.code as usize,
        "level": diagnostic.severity.to_string(),
        "message": message(&full_message(diagnostic)),
        "locations": [{ "physicalLocation": location(diagnostic.span) }],
        "relatedLocations": related.collect::<Vec<_>>(),
        "fixes": Vec::from_iter((!changes.is_empty()).then(|| json!({ "artifactChanges": changes }))),
    })
}

pub(super) fn sarif(report: &Report) -> String {
    let rules = Code::all().map(|code| {
        json!({
            "id": code.name(),
            "shortDescription": message(code.summary()),
            "fullDescription": message(code.summary()),
            "help": { "text": code.page(), "markdown": code.page() },
            "defaultConfiguration": { "level": code.severity().to_string() },
        })
    });
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "tilewright", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Vec<_>>() } },
            "columnKind": "unicodeCodePoints",
            "results": report.diagnostics.iter().map(|diagnostic| result(report, diagnostic)).collect::<Vec<_>>(),
        }],
    });
    format!("{log:#}\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn paths_become_uris() {
        assert_eq!(super::uri("my packs/é#1.toml"), "my%20packs/%C3%A9%231.toml");
        assert_eq!(super::uri("C:/a b/pack.toml"), "file:///C:/a%20b/pack.toml");
    }
}
