//! Makes "actual size" a PDF's default for printing.
//!
//! krilla cannot set that viewer preference, so an incremental update writes the catalogue again. It is found as a
//! reader finds it: the file's last lines lead to the cross-reference table, whose trailer names it.

use crate::diag::Error;

/// Every entry of a cross-reference table has this length.
const ENTRY_BYTES: usize = 20;

/// What to append to a PDF that has one cross-reference table. Any other is refused.
pub(super) fn update(pdf: &[u8]) -> Result<String, Error> {
    let unreadable =
        |part| Error::new(format!("cannot make the PDF: its {part} cannot be read")).help("try a PNG or SVG sheet");
    let table_start = table_start(pdf).ok_or_else(|| unreadable("end"))?;
    let (entries, trailer) = table(pdf, table_start).ok_or_else(|| unreadable("cross-reference table"))?;
    let (root, catalogue) = catalogue(pdf, entries, trailer).ok_or_else(|| unreadable("catalogue"))?;

    let object = format!("\n{root} 0 obj{catalogue}/ViewerPreferences<</PrintScaling/None>>>>\nendobj\n");
    let (object_start, new_table_start) = (pdf.len() + 1, pdf.len() + object.len());
    Ok(format!(
        "{object}xref\n{root} 1\n{object_start:010} 00000 n\r\n\
         trailer{trailer}/Prev {table_start}>>\nstartxref\n{new_table_start}\n%%EOF\n"
    ))
}

fn table_start(pdf: &[u8]) -> Option<usize> {
    let last_lines: Vec<&[u8]> = pdf.trim_ascii_end().rsplit(|&byte| byte == b'\n').take(3).collect();
    let [b"%%EOF", offset, b"startxref"] = last_lines[..] else { return None };
    first_number(text_at(offset, 0)?)
}

/// The table's entries, and its trailer's dictionary.
fn table(pdf: &[u8], start: usize) -> Option<(&str, &str)> {
    let (count, rest) = text_at(pdf, start)?.strip_prefix("xref\n0 ")?.split_once('\n')?;
    let (entries, rest) = rest.split_at_checked(first_number(count)? * ENTRY_BYTES)?;
    Some((entries, open_dictionary(rest.strip_prefix("trailer")?)?))
}

/// The catalogue's object number and its dictionary, unless that has viewer preferences already.
fn catalogue<'a>(pdf: &'a [u8], entries: &str, trailer: &str) -> Option<(usize, &'a str)> {
    let root = first_number(trailer.split_once("/Root ")?.1)?;
    let start = first_number(entries.get(root * ENTRY_BYTES..)?)?;
    let dictionary = open_dictionary(text_at(pdf, start)?.strip_prefix(&format!("{root} 0 obj"))?)?;
    if !dictionary.contains("/Catalog") || dictionary.contains("/ViewerPreferences") {
        return None;
    }
    Some((root, dictionary))
}

/// From an offset up to the first binary data.
fn text_at(pdf: &[u8], start: usize) -> Option<&str> {
    Some(pdf.get(start..)?.utf8_chunks().next()?.valid())
}

fn first_number(text: &str) -> Option<usize> {
    text.split_whitespace().next()?.parse().ok()
}

/// The dictionary that a text begins with, without its closing `>>`, so that keys can be added.
fn open_dictionary(text: &str) -> Option<&str> {
    if !text.trim_start().starts_with("<<") {
        return None;
    }
    // Angle brackets do not count inside a string, which stands in round ones.
    let (mut angles, mut rounds) = (0, 0);
    let mut letters = text.char_indices();
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            '(' => rounds += 1,
            ')' => rounds -= 1,
            '<' if rounds == 0 => angles += 1,
            '>' if rounds == 0 && angles == 1 => return text[..=at].strip_suffix(">>"),
            '>' if rounds == 0 => angles -= 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A PDF whose first object is a decoy, and whose second is the root.
    fn pdf(root: &str) -> String {
        let head = "%PDF-1.7\n1 0 obj\n(startxref trailer /Root 1 0 R endobj >>)\nendobj\n";
        let body = format!("{head}2 0 obj\n{root}\nendobj\n");
        let entries = format!("0000000000 65535 f\r\n0000000009 00000 n\r\n{:010} 00000 n\r\n", head.len());
        format!("{body}xref\n0 3\n{entries}trailer\n<</Size 3/Root 2 0 R>>\nstartxref\n{}\n%%EOF", body.len())
    }

    #[test]
    fn the_update_leads_to_the_catalogue_with_the_preference() {
        let keys = r"/Type/Catalog/Names<</A<0f>>>/Lang(endobj \) >>)";
        let before = pdf(&format!("<<{keys}>>"));
        let after = before.clone() + &update(before.as_bytes()).unwrap();

        let table = after[table_start(after.as_bytes()).unwrap()..].strip_prefix("xref\n2 1\n").unwrap();
        let object = format!("2 0 obj\n<<{keys}/ViewerPreferences<</PrintScaling/None>>>>\nendobj\n");
        assert!(after[first_number(table).unwrap()..].starts_with(&object), "{after}");
        let trailer = format!("trailer\n<</Size 3/Root 2 0 R/Prev {}>>\n", before.find("xref\n0 3").unwrap());
        assert!(table[ENTRY_BYTES..].starts_with(&trailer), "{after}");
    }

    #[test]
    fn another_structure_is_refused() {
        let good = pdf("<</Type/Catalog>>");
        let cases = [
            (good.replace("%%EOF", ""), "its end"),
            (good.replace("xref\n0 3", "3 0 obj\n"), "its cross-reference table"),
            (good.replace("xref\n0 3", "xref\n0 2"), "its cross-reference table"),
            (good.replace("/Root 2", "/Root 1"), "its catalogue"),
            (pdf("<</Type/Pages>>"), "its catalogue"),
            (pdf("<</Type/Catalog/ViewerPreferences<<>>>>"), "its catalogue"),
        ];
        for (pdf, part) in cases {
            let error = update(pdf.as_bytes()).unwrap_err().to_string();
            assert!(error.contains(part), "{error}\n{pdf}");
        }
    }
}
