//! One command, and what it must do.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde::Deserialize;
use serde_json::Value;

use crate::answer::Form;

/// What a file of each kind holds, whatever its picture or wording.
const SIGNATURES: [(&str, &str); 5] =
    [(".png", "PNG"), (".pdf", "%PDF"), (".svg", "<svg"), (".html", "<html"), (".jca", "jcz-addon.json")];

/// The answer, which is null if the case asks for none, or else the first thing that went wrong.
pub type Outcome = Result<Value, String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    /// The arguments, with spaces between them.
    pub run: String,
    /// The folder of the inputs to run in.
    within: String,
    /// The exit status.
    status: i32,
    /// Files that it must make.
    writes: Vec<String>,
    /// Files that it must not make.
    omits: Vec<String>,
    /// Texts that the standard output must hold.
    prints: Vec<String>,
    /// Texts that the standard error must hold.
    complains: Vec<String>,
    /// The name of the recorded answer. It is read from the first file of `writes`, or else the standard output.
    pub answer: Option<String>,
    form: Form,
    /// Further keys of the answer of which only the type is recorded.
    pub loose: Vec<String>,
}

impl Case {
    pub fn run_in(&self, inputs: &Path) -> Outcome {
        let folder = inputs.join(&self.within);
        if let Some(name) = self.writes.iter().find(|name| folder.join(name).exists()) {
            return Err(format!("{name} is there already, so finding it would prove nothing"));
        }

        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
        let output = command.args(self.run.split_whitespace()).current_dir(&folder).output().unwrap();
        if output.status.code() != Some(self.status) {
            let errors = String::from_utf8_lossy(&output.stderr);
            return Err(format!("{}, and not {}\n{errors}", output.status, self.status));
        }
        require_texts("the standard output", &output.stdout, &self.prints)?;
        require_texts("the standard error", &output.stderr, &self.complains)?;
        if let Some(name) = self.omits.iter().find(|name| folder.join(name).exists()) {
            return Err(format!("{name} was written"));
        }

        let mut files = Vec::new();
        for name in &self.writes {
            files.push(read_written(&folder, name)?);
        }
        if self.answer.is_none() {
            return Ok(Value::Null);
        }
        let bytes = files.first().unwrap_or(&output.stdout);
        self.form.read(bytes).map_err(|error| format!("the answer cannot be read: {error}"))
    }
}

fn read_written(folder: &Path, name: &str) -> Result<Vec<u8>, String> {
    let bytes = fs::read(folder.join(name)).unwrap_or_default();
    if bytes.is_empty() {
        return Err(format!("{name} was not written"));
    }
    if let Some((_, signature)) = SIGNATURES.iter().find(|(extension, _)| name.ends_with(extension)) {
        require_texts(name, &bytes, &[signature.to_string()])?;
    }
    Ok(bytes)
}

fn require_texts(place: &str, bytes: &[u8], texts: &[String]) -> Result<(), String> {
    let whole = String::from_utf8_lossy(bytes);
    match texts.iter().find(|text| !whole.contains(*text)) {
        Some(text) => Err(format!("{place} lacks `{text}`")),
        None => Ok(()),
    }
}
