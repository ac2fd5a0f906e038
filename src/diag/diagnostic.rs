//! One mistake, as every stage describes it.

use super::{Code, Severity, Span, Spanned};
use crate::text::{closest, quoted, toml_key};

/// One mistake: where it is, what causes it and how to mend it.
///
/// Boxed, because it travels in the `Err` of functions whose `Ok` is small.
#[derive(Debug, Clone)]
pub(crate) struct Diagnostic(Box<Details>);

#[derive(Debug, Clone)]
pub(crate) struct Details {
    pub code: Code,
    pub severity: Severity,
    /// Lowercase, without a full stop. Advice goes in `help`.
    pub message: String,
    /// The exact value at fault.
    pub span: Span,
    /// Remarks on `span` and on the other places involved.
    pub labels: Vec<Spanned<String>>,
    pub help: Vec<String>,
    /// Replacements that, made together, clear the diagnostic.
    pub fix: Vec<Edit>,
    /// The id of the tile that it concerns.
    pub tile: Option<String>,
    /// Where that tile is, if it has no id that can be read.
    pub nameless_tile: Option<Span>,
}

/// Text to put in place of a span.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Edit {
    pub span: Span,
    pub text: String,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            code,
            severity: code.severity(),
            message: message.into(),
            span,
            labels: Vec::new(),
            help: Vec::new(),
            fix: Vec::new(),
            tile: None,
            nameless_tile: None,
        }))
    }

    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Spanned::new(text.into(), span));
        self
    }

    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help.push(text.into());
        self
    }

    pub fn edits(mut self, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.fix.extend(edits);
        self
    }

    /// Offers `text` in place of the value at fault.
    pub fn replace_with(self, text: impl Into<String>) -> Self {
        let span = self.span;
        self.edits([Edit { span, text: text.into() }])
    }

    /// Adds "did you mean" for a quoted value, or else the help that `otherwise` gives.
    pub fn suggest<S: AsRef<str>>(self, written: &str, known: &[S], otherwise: impl FnOnce() -> String) -> Self {
        match closest(written, known) {
            Some(meant) => self.help(format!("did you mean `{meant}`?")).replace_with(quoted(meant)),
            None => self.help(otherwise()),
        }
    }

    /// The same for a key, which is written without the quotes of a value where it can be.
    pub fn with_bare_replacement(mut self) -> Self {
        for edit in &mut self.fix {
            edit.text = toml_key(edit.text.trim_matches('"'));
        }
        self
    }

    pub fn on_tile(mut self, id: Option<&str>) -> Self {
        self.tile = id.map(str::to_owned);
        self
    }

    /// The same for a mistake that lies in the tile at `place`, and may have cost it its id.
    pub fn in_tile(mut self, id: Option<&str>, place: Span) -> Self {
        self.nameless_tile = id.is_none().then_some(place);
        self.on_tile(id)
    }

    pub fn is_of_a_tile(&self) -> bool {
        self.tile.is_some() || self.nameless_tile.is_some()
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}
