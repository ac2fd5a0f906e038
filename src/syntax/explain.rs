//! Syntax errors that name their cause.
//!
//! The parser says what it expected. A designer needs to hear what went wrong, which the line usually shows.

use crate::diag::{Code, Diagnostic, FileId, Span};
use crate::text::quoted;

/// `text` is the whole file, and the error is from parsing the piece of it that begins at `offset`.
pub(super) fn syntax_error(file: FileId, text: &str, offset: usize, error: &toml::de::Error) -> Diagnostic {
    let range = error.span().map_or(offset..offset, |span| offset + span.start..offset + span.end);
    let range = text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end);
    let line_start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let (before, after) = line.split_at((range.start - line_start).min(line.len()));
    let at_letter = |(at, letter): (usize, &str)| Span::new(file, line_start + at..line_start + at + letter.len());
    let found = |letters: &[char]| outside_strings(line, letters).map(at_letter);
    let span = Span::new(file, range.clone());
    let expected = error.message();
    let syntax = |span, message: &str| Diagnostic::new(Code::Syntax, span, message);

    if let Some(conflict) = merge_conflict(span, line) {
        return conflict;
    }
    if line.trim_start().starts_with("```") {
        return syntax(at_letter((0, line)), "this line fences off an example in a web page or chat, and is not TOML")
            .help("delete it")
            .replace_with("");
    }
    if let Some(quote) = found(&['“', '”', '„', '‘', '’', '«', '»']) {
        return syntax(quote, "curly quotes cannot begin or end a text")
            .help("use straight quotes (\"); word processors curl them, so write packs in a plain text editor");
    }
    if let Some(space) = found(&['\u{a0}', '\u{202f}', '\u{2009}', '\u{200b}', '\u{3000}', '\u{feff}']) {
        return syntax(space, "this is a no-break or invisible space, as web pages and word processors insert")
            .help("delete it, and type an ordinary space");
    }
    if before.ends_with('\\') || expected.contains("escape") || expected.contains("unicode") {
        return syntax(span, "a backslash between double quotes begins an escape")
            .help("in a path, write forward slashes, as in \"art/mill.png\"; they work on Windows too");
    }
    if let Some((at, color)) = bare_color(line) {
        let quoted = quoted(color);
        return syntax(at_letter((at, color)), "a colour must be in quotes, since `#` begins a comment")
            .help(format!("write {quoted}"))
            .replace_with(quoted);
    }
    if let Some(at) = decimal_comma(line) {
        return syntax(at_letter((at, ",")), "this number has a decimal comma")
            .help("write a decimal point, as in 1.5")
            .replace_with(".");
    }
    if let Some(colon) = found(&[':']).filter(|_| expected.contains("`=`")) {
        return syntax(colon, "a key and its value have `=` between them, not a colon")
            .help("write `=`, as in count = 2");
    }
    if expected.contains("unquoted key")
        && let Some((at, key)) = foreign_key(line, before.len())
    {
        let quoted = quoted(key);
        return syntax(at_letter((at, key)), "a name with letters beyond A to Z must be in quotes here")
            .help(format!("write {quoted}"))
            .replace_with(quoted);
    }
    if let Some(bracket) = found(&['(']) {
        return syntax(bracket, "round brackets mean nothing here").help("a list has square ones, as in at = [0, -1]");
    }
    if expected.contains("recurs") {
        return syntax(span, "brackets are nested too deeply").help("no list or table of a pack is nested this far");
    }
    if expected.contains("duplicate key") && before.trim_start().starts_with('[') {
        let heading = line.split('#').next().unwrap_or(line).trim();
        return syntax(span, &format!("the heading `{heading}` is given twice"))
            .help("a heading that can repeat, such as `[[rules.score]]`, has double brackets every time")
            .help("any other stands once: move these lines under the first, or give this one another name");
    }
    if expected.contains("duplicate key") {
        return syntax(span, &format!("`{}` is given twice", &text[range]))
            .help("remove one of the two; if a new tile begins here, put `[[tile]]` on the line before it");
    }
    let word = after.split([',', ']', '}', '#']).next().unwrap_or_default().trim_end();
    if before.trim_end().ends_with(['=', '[', ','])
        && word.starts_with(char::is_alphabetic)
        && !word.contains(['=', '"'])
    {
        let span = at_letter((before.len(), word));
        let (message, mended) = match word.to_lowercase().as_str() {
            "true" | "yes" => ("a switch is `true` or `false`, in small letters", "true".into()),
            "false" | "no" => ("a switch is `true` or `false`, in small letters", "false".into()),
            _ => ("text must be in quotes", quoted(word)),
        };
        return syntax(span, message).help(format!("write `{mended}`")).replace_with(mended);
    }
    syntax(span, &expected.replace('\n', "; "))
        .help("look here and just before for a missing comma, quote or closing bracket")
}

/// For a line with which Git marks two versions that it could not merge.
pub(crate) fn merge_conflict(span: Span, line: &str) -> Option<Diagnostic> {
    let is_marker = ["<<<<<<< ", "||||||| ", ">>>>>>> "].iter().any(|it| line.starts_with(it)) || line == "=======";
    let conflict = Diagnostic::new(Code::Syntax, span, "this line marks a merge conflict that is not resolved");
    is_marker
        .then(|| conflict.help("keep one version of what stands between <<<<<<< and >>>>>>>, and delete the marks"))
}

/// The first of `letters` that is neither in a comment nor in a properly closed string.
fn outside_strings<'a>(line: &'a str, letters: &[char]) -> Option<(usize, &'a str)> {
    let mut skip_to = 0;
    for (at, letter) in line.char_indices() {
        match letter {
            _ if at < skip_to => {}
            '#' => break,
            '"' | '\'' => skip_to = line[at + 1..].find(letter).map_or(0, |length| at + length + 2),
            _ if letters.contains(&letter) => return Some((at, &line[at..at + letter.len_utf8()])),
            _ => {}
        }
    }
    None
}

/// The word at an offset, and where it begins, if it has a letter that a bare key cannot.
fn foreign_key(line: &str, offset: usize) -> Option<(usize, &str)> {
    let is_in_word = |letter: char| !letter.is_ascii() || letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let start = line[..offset].trim_end_matches(is_in_word).len();
    let end = line.len() - line[offset..].trim_start_matches(is_in_word).len();
    Some((start, &line[start..end])).filter(|(_, word)| !word.is_ascii())
}

/// The value of `= #3f7d3f`, and where it begins.
fn bare_color(line: &str) -> Option<(usize, &str)> {
    let at = line.find('#').filter(|&at| line[..at].trim_end().ends_with('='))?;
    let color = line[at..].split([' ', '\t', ',', '}']).next()?;
    (matches!(color.len(), 4 | 7) && color[1..].bytes().all(|digit| digit.is_ascii_hexdigit())).then_some((at, color))
}

/// The comma of `= 1,5`.
fn decimal_comma(line: &str) -> Option<usize> {
    line.match_indices(',').map(|(at, _)| at).find(|&at| {
        let before_digits = line[..at].trim_end_matches(|letter: char| letter.is_ascii_digit());
        before_digits.len() < at
            && before_digits.trim_end_matches([' ', '-']).ends_with('=')
            && line[at + 1..].starts_with(|letter: char| letter.is_ascii_digit())
    })
}

pub(super) fn single_brackets(span: Span, key: &str) -> Diagnostic {
    Diagnostic::new(Code::Syntax, span, format!("each {key} begins with `[[{key}]]`, in double brackets"))
        .help(format!("write `[[{key}]]`: single brackets, as in `[{key}]`, are for a table that occurs once"))
}
