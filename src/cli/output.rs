//! Writing to the terminal.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crate::diag::Error;

/// Prints a result. A reader that has stopped reading is no failure.
pub(super) fn print(text: &str) -> Result<(), Error> {
    write(text.as_bytes())
}

/// Prints a file that was given the name `-`.
pub(super) fn print_file(bytes: &[u8]) -> Result<(), Error> {
    if io::stdout().is_terminal() && str::from_utf8(bytes).is_err() {
        return Err(Error::new("this result is not text, so the terminal cannot show it")
            .help("give -o the name of a file, or send the output on to another program"));
    }
    write(bytes)
}

fn write(bytes: &[u8]) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io("write to", Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}

/// Only maps with keys that are not text can fail to become JSON, and we have none.
pub(super) fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}

/// Prints to the standard error. If that fails, there is nowhere left to say so.
pub(super) fn tell(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

pub(super) fn wants_color(stream: &impl IsTerminal) -> bool {
    let is_forbidden = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    stream.is_terminal() && !is_forbidden && terminal_can_color()
}

/// Also switches on escape codes in an old Windows console.
fn terminal_can_color() -> bool {
    anstyle_query::windows::enable_ansi_colors().unwrap_or_else(anstyle_query::term_supports_color)
}
