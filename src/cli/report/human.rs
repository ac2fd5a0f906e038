//! Diagnostics with their source, through miette.

use std::sync::Arc;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, NamedSource};

use crate::diag::{Diagnostic, Report, Span};
use crate::text::printable;

/// Past this many, nobody reads the source, and finding it takes longer than the check. The rest get a line each.
const MOST_IN_FULL: usize = 50;
const LONGEST_LINE_SHOWN: usize = 400;
const MOST_LINES_MARKED: usize = 8;

pub(in crate::cli) fn human(report: &Report, in_color: bool) -> String {
    let theme = if in_color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    // Advice holds TOML to copy, which wrapping would break.
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_links(false);
    let mut text = String::new();
    for (index, diagnostic) in report.diagnostics.iter().enumerate() {
        // Writing to a string cannot fail.
        if index < MOST_IN_FULL {
            let _ = handler.render_report(&mut text, with_source(report, diagnostic).as_ref());
        } else {
            text += &report.finding(diagnostic).to_string();
        }
        text.push('\n');
    }
    text
}

fn with_source(report: &Report, diagnostic: &Diagnostic) -> miette::Report {
    let file = report.sources.file(diagnostic.span.file);
    let place = |span: Span| {
        let file = report.sources.file(span.file);
        let (line, column) = file.position(span.start);
        format!("{}:{line}:{column}", printable(&file.name))
    };
    let marked = |span: Span| {
        let written = &file.text[span.range()];
        let is_long = written.lines().nth(MOST_LINES_MARKED).is_some();
        (span.range().start, if is_long { written.lines().next().map_or(0, str::len) } else { written.len() })
    };
    let is_shown = |span: Span| {
        span.file == diagnostic.span.file && !file.text.is_empty() && {
            let (start, length) = marked(span);
            let before = file.text[..start + length].rsplit('\n').take(MOST_LINES_MARKED + 2);
            let line_start = file.text[..start + length].rfind('\n').map_or(0, |at| at + 1);
            before.chain(file.text[line_start..].split('\n').take(2)).all(|line| line.len() <= LONGEST_LINE_SHOWN)
        }
    };

    let (mut labels, mut help) = (Vec::new(), Vec::new());
    if is_shown(diagnostic.span) {
        let own = diagnostic.labels.iter().find(|label| label.span == diagnostic.span).map(|label| printable(label));
        labels.push(LabeledSpan::new_primary_with_span(own, marked(diagnostic.span)));
    } else {
        help.push(format!("at {}", place(diagnostic.span)));
    }
    for label in diagnostic.labels.iter().filter(|label| label.span != diagnostic.span) {
        if is_shown(diagnostic.span) && is_shown(label.span) {
            labels.push(LabeledSpan::new_with_span(Some(printable(label)), marked(label.span)));
        } else {
            help.push(format!("{}: {}", place(label.span), printable(label)));
        }
    }
    help.extend(diagnostic.help.iter().flat_map(|help| help.lines()).map(printable));

    let tile = diagnostic.tile.as_ref().map(|id| format!(" in tile {id}")).unwrap_or_default();
    let severity = if diagnostic.is_error() { miette::Severity::Error } else { miette::Severity::Warning };
    let mut shown = MietteDiagnostic::new(printable(&diagnostic.message))
        .with_code(printable(&format!("{}[{}]{tile}", diagnostic.severity, diagnostic.code.name())))
        .with_severity(severity)
        .with_labels(labels);
    shown.help = Some(help.join("\n")).filter(|help| !help.is_empty());
    miette::Report::new(shown).with_source_code(NamedSource::new(printable(&file.name), harmless(&file.text)))
}

/// Escape codes in a file must not reach the terminal. Each becomes a space of as many bytes, to keep the offsets.
fn harmless(text: &Arc<str>) -> Arc<str> {
    let is_unsafe = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    if !text.contains(is_unsafe) {
        return Arc::clone(text);
    }
    text.replace(|letter: char| is_unsafe(letter) && letter.is_ascii(), " ").replace(is_unsafe, "\u{a0}").into()
}
