//! The failure of a whole job, as opposed to a finding in its input.

use std::path::Path;

use super::{Diagnostic, Report};
use crate::text::{closest, words};

/// A job could not be done: a file is missing, a setting makes no sense, or a pack has errors.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    help: Option<String>,
    report: Option<Box<Report>>,
    /// The cause, if it is a mistake in a pack that only drawing showed. Whoever has the pack's texts locates it.
    pub(crate) mistake: Option<Diagnostic>,
}

impl From<Diagnostic> for Error {
    fn from(mistake: Diagnostic) -> Self {
        let error = Self::new(&mistake.message).help(mistake.help.join("; "));
        Self { mistake: Some(mistake), ..error }
    }
}

impl Error {
    /// What to do about it, where the message does not say.
    pub fn advice(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The mistakes in a pack, if those are the cause.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_deref()
    }

    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, report: None, mistake: None }
    }

    pub(crate) fn of_report(report: Report) -> Self {
        let message = format!("the pack has errors:\n{report}").trim_end().to_owned();
        Self { report: Some(Box::new(report)), ..Self::new(message) }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// A name that is not among the `known` ones. `remark` follows the list of those.
    pub(crate) fn unknown(noun: &str, name: &str, known: &[impl AsRef<str>], remark: &str) -> Self {
        Self::new(format!("there is no {noun} `{name}`")).help(match closest(name, known) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("give {}, {remark}", words::choices(known.iter().map(AsRef::as_ref))),
        })
    }

    /// `action` completes "cannot ...", as in "read".
    pub(crate) fn io(action: &str, path: &Path, error: &std::io::Error) -> Self {
        use std::io::ErrorKind;
        let help = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                "free some space, or write to another drive"
            }
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem | ErrorKind::ResourceBusy => {
                "close any program that has the file open, or choose a folder of your own"
            }
            _ => "check the path",
        };
        Self::new(format!("cannot {action} `{}`: {error}", path.display())).help(help)
    }
}
