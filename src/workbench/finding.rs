//! A diagnostic as the page shows it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::key::Key;
use crate::diag::{Diagnostic, Error, Severity, Sources, Span};
use crate::project::Loader;
use crate::text::printable;

/// How many characters are shown of the value at fault, and of what lies on either side of it.
const MOST_SHOWN: usize = 120;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(crate) struct FindingView {
    #[serde(serialize_with = "as_text")]
    #[schemars(with = "String")]
    severity: Severity,
    /// A file that cannot be read has no code.
    code: Option<&'static str>,
    message: String,
    /// The place at fault comes first.
    excerpts: Vec<Excerpt>,
    help: Vec<String>,
    fix: Option<Fix>,
}

/// A suggested change to one file.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Fix {
    pub file: String,
    /// Of the text that it is for.
    pub version: Key,
    /// Each is a range of bytes, and what takes its place.
    pub edits: Vec<(usize, usize, String)>,
}

impl Fix {
    fn of(diagnostic: &Diagnostic, sources: &Sources) -> Option<Self> {
        let file = diagnostic.fix.first()?.span.file;
        let edits =
            diagnostic.fix.iter().map(|edit| (edit.span.range().start, edit.span.range().end, edit.text.clone()));
        let source = sources.file(file);
        let fix = Self { file: source.name.clone(), version: Key::of(&*source.text), edits: edits.collect() };
        diagnostic.fix.iter().all(|edit| edit.span.file == file).then_some(fix)
    }

    /// None if its ranges are not those of this text.
    pub fn apply(&self, text: &str) -> Option<String> {
        let (mut edits, mut mended, mut done) = (self.edits.clone(), String::new(), 0);
        edits.sort_by_key(|&(start, end, _)| (start, end));
        for (start, end, new) in edits {
            text.get(start..end)?;
            mended += text.get(done..start)?;
            mended += &new;
            done = end;
        }
        Some(mended + &text[done..])
    }
}

/// One line of a file, with a part of it marked.
#[derive(Debug, Clone, Serialize, JsonSchema)]
struct Excerpt {
    file: String,
    line: usize,
    column: usize,
    before: String,
    marked: String,
    after: String,
    label: Option<String>,
}

impl FindingView {
    pub fn new(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        let (own, others): (Vec<_>, Vec<_>) = diagnostic.labels.iter().partition(|label| label.span == diagnostic.span);
        let places = [(diagnostic.span, own.first().map(|label| &label.value))].into_iter();
        let places = places.chain(others.iter().map(|label| (label.span, Some(&label.value))));
        Self {
            severity: diagnostic.severity,
            code: Some(diagnostic.code.name()),
            message: printable(&diagnostic.message),
            excerpts: places.map(|(span, label)| Excerpt::new(sources, span, label.cloned())).collect(),
            help: diagnostic.help.clone(),
            fix: Fix::of(diagnostic, sources),
        }
    }

    /// Takes what a loader found while it read one more file.
    pub fn of_reading<T>(read: Result<Option<T>, Error>, loader: &mut Loader) -> (Option<T>, Vec<Self>) {
        let report = loader.report();
        let mut findings: Vec<Self> =
            report.diagnostics.iter().map(|found| Self::new(found, &report.sources)).collect();
        if let Err(error) = &read {
            findings.push(Self::unreadable(error));
        }
        (read.ok().flatten(), findings)
    }

    pub fn unreadable(error: &Error) -> Self {
        let help = vec!["put the file back, or close the program that holds it; the page goes on from there".into()];
        Self {
            severity: Severity::Error,
            code: None,
            message: error.to_string(),
            excerpts: Vec::new(),
            help,
            fix: None,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Excerpt {
    fn new(sources: &Sources, span: Span, label: Option<String>) -> Self {
        let file = sources.file(span.file);
        let (line, column) = file.position(span.start);
        let in_line = |letter: &char| !matches!(letter, '\n' | '\r');
        let start_of = |text: &str| text.chars().take_while(in_line).take(MOST_SHOWN).collect::<String>();
        let (range, text) = (span.range(), &file.text);
        let before: Vec<char> = text[..range.start].chars().rev().take_while(in_line).take(MOST_SHOWN).collect();
        let marked = start_of(&text[range.clone()]);
        Self {
            file: file.name.clone(),
            line,
            column,
            before: String::from_iter(before.iter().rev()).trim_start().into(),
            after: if marked.len() == range.len() { start_of(&text[range.end..]) } else { " …".into() },
            marked,
            label,
        }
    }
}

fn as_text<S: serde::Serializer>(severity: &Severity, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(severity)
}
