//! Diagnostics as GitHub Actions workflow commands.

use super::{Extent, full_message};
use crate::diag::Report;
use crate::text::printable;

/// A line break would begin a command of the pack author's choosing, so it is escaped like the percent sign.
fn data(text: &str) -> String {
    let text = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    printable(&text)
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

pub(super) fn github(report: &Report) -> String {
    let command = |diagnostic: &crate::diag::Diagnostic| {
        let Extent { file, line, column, end_line, end_column } = Extent::of(report, diagnostic.span);
        let end = if end_line == line { format!("endColumn={end_column}") } else { format!("endLine={end_line}") };
        let (severity, code, message) = (diagnostic.severity, diagnostic.code.name(), data(&full_message(diagnostic)));
        format!("::{severity} file={},line={line},col={column},{end},title={code}::{message}\n", property(file))
    };
    report.diagnostics.iter().map(command).collect()
}
