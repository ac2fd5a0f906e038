//! `allow` and `deny`.

use super::mistakes::{bad_value, unknown};
use crate::diag::{Code, Diagnostic, Severity, Sink};
use crate::model::{Levels, Text};
use crate::text::fold;

pub(crate) fn levels(allow: &[Text], deny: &[Text], diagnostics: &mut Sink) -> Levels {
    let mut codes = |written: &[Text]| -> Vec<Code> {
        written.iter().filter_map(|name| diagnostics.keep(warnings(name))).flatten().collect()
    };
    let mut levels = Levels { allow: codes(allow), deny: codes(deny) };
    // "Deny all warnings but this one" is the usual reason to write both lists.
    let names = |list: &[Text], code: Code| list.iter().any(|name| Code::named(name) == Some(code));
    // A pack that denied all warnings and had none must still open when a release adds one.
    levels.deny.retain(|&code| names(deny, code) || (!names(allow, code) && code.is_as_old_as_the_format()));
    levels
}

/// The warning that a name stands for, or all of them for `warnings`.
pub(crate) fn warnings(name: &Text) -> Result<Vec<Code>, Diagnostic> {
    let all = Code::all().filter(|code| code.severity() == Severity::Warning);
    match Code::named(name) {
        Some(code) if code.severity() == Severity::Warning => Ok(vec![code]),
        None if fold(name) == "warnings" => Ok(all.collect()),
        Some(code) => {
            let help = "only warnings can be allowed or denied: remove it from this list";
            Err(bad_value(name.span, format!("`{}` is an error", code.name()), help))
        }
        None => {
            let known: Vec<&str> = all.map(Code::name).chain(["warnings"]).collect();
            Err(unknown(name.borrowed(), format!("there is no warning `{}`", name.value), &known))
        }
    }
}
