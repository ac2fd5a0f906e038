//! Bytes into text.

use encoding_rs::UTF_8;

use super::foreign::{Foreign, is_unmarked_utf16};
use crate::diag::{Code, Diagnostic, FileId, Sources, Span};
use crate::world::MAX_FILE_BYTES;

const SAVE_AGAIN: &str = "save it as UTF-8: in Notepad, choose File > Save As, and set Encoding to UTF-8";

/// Decodes a file into `sources`. It is UTF-8, unless a byte-order mark says UTF-16.
pub(crate) fn add_text(sources: &mut Sources, name: String, bytes: &[u8]) -> Result<FileId, Diagnostic> {
    // What cannot be read is kept as an empty text, so that none of its bytes is shown.
    if let Some(foreign) = Foreign::of(&name, bytes) {
        return Err(foreign.diagnostic(sources.add(name, "".into())));
    }
    if is_unmarked_utf16(bytes) {
        let message = "this file is not UTF-8; it is UTF-16 without a byte-order mark";
        return Err(Diagnostic::new(Code::Syntax, Span::top_of(sources.add(name, "".into())), message).help(SAVE_AGAIN));
    }
    if bytes.len() > MAX_FILE_BYTES {
        let file = sources.add(name, "".into());
        return Err(Diagnostic::new(Code::TooComplex, Span::top_of(file), "this file is larger than 64 MB")
            .help("split it into several files, and list them under `include`"));
    }
    let (text, _, malformed) = UTF_8.decode(bytes);
    // Line ends are evened out here, so that multi-line strings read the same from either kind of file.
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text };
    let file = sources.add(name, text.into());
    let text = &sources.file(file).text;
    if malformed && let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let span = Span::new(file, at..at + char::REPLACEMENT_CHARACTER.len_utf8());
        let message = "this file is not UTF-8; it was probably saved in the Windows-1252 (ANSI) encoding";
        return Err(Diagnostic::new(Code::Syntax, span, message).label(span, "cannot be read").help(SAVE_AGAIN));
    }
    Ok(file)
}
