//! An incremental update, which writes some of a finished PDF's objects again.
//!
//! It always writes the catalogue, to make "actual size" the default for printing: krilla cannot set that viewer
//! preference. Objects are found as a reader finds them: the file's last lines lead to the cross-reference table.

use crate::diag::Error;

/// Every entry of a cross-reference table has this length.
const ENTRY_BYTES: usize = 20;

/// Takes the next piece of a file.
pub(crate) type Write<'a> = &'a dyn Fn(Vec<u8>) -> Result<(), Error>;

pub(super) fn unreadable(part: &str) -> Error {
    Error::new(format!("cannot make the PDF: its {part} cannot be read")).help("try a PNG or SVG sheet")
}

/// A PDF that has one cross-reference table. Any other is refused.
pub(super) struct Structure<'a> {
    pdf: &'a [u8],
    table_start: usize,
    entries: &'a str,
    trailer: &'a str,
    /// Its object number and its dictionary.
    catalogue: (usize, &'a str),
}

impl<'a> Structure<'a> {
    pub fn read(pdf: &'a [u8]) -> Result<Self, Error> {
        let table_start = table_start(pdf).ok_or_else(|| unreadable("end"))?;
        let (entries, trailer) = table(pdf, table_start).ok_or_else(|| unreadable("cross-reference table"))?;
        let catalogue = catalogue(pdf, entries, trailer).ok_or_else(|| unreadable("catalogue"))?;
        Ok(Self { pdf, table_start, entries, trailer, catalogue })
    }

    /// Each object that begins with a dictionary, by its number.
    pub fn dictionaries(&self) -> Vec<(usize, &'a str)> {
        let numbers = 1..self.entries.len() / ENTRY_BYTES;
        let mut starts: Vec<(usize, usize)> =
            numbers.filter_map(|number| Some((start_of(self.entries, number)?, number))).collect();
        starts.sort_unstable();
        let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([self.table_start]);
        let read = |(&(start, number), end)| Some((number, dictionary(self.pdf.get(..end)?, start, number)?));
        starts.iter().zip(ends).filter_map(read).collect()
    }
}

pub(super) struct Update<'a> {
    structure: &'a Structure<'a>,
    write: Write<'a>,
    /// How much has been written.
    length: u64,
    /// The number and the start of each new object.
    objects: Vec<(usize, u64)>,
}

impl<'a> Update<'a> {
    /// Writes the PDF as it is, and its new catalogue.
    pub fn begin(structure: &'a Structure<'a>, write: Write<'a>) -> Result<Self, Error> {
        write([structure.pdf, b"\n"].concat())?;
        let mut update = Self { structure, write, length: structure.pdf.len() as u64 + 1, objects: Vec::new() };
        let (root, catalogue) = structure.catalogue;
        update.replace(
            root,
            format!("{}/ViewerPreferences<</PrintScaling/None>>>>", catalogue.trim_start()).as_bytes(),
        )?;
        Ok(update)
    }

    pub fn replace(&mut self, number: usize, content: &[u8]) -> Result<(), Error> {
        let object = [format!("{number} 0 obj\n").as_bytes(), content, b"\nendobj\n"].concat();
        self.objects.push((number, self.length));
        self.length += object.len() as u64;
        (self.write)(object)
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.objects.sort_unstable();
        let entry = |(number, start): &(usize, u64)| format!("{number} 1\n{start:010} 00000 n\r\n");
        let entries: String = self.objects.iter().map(entry).collect();
        let Structure { trailer, table_start, .. } = self.structure;
        let end = format!("xref\n{entries}trailer{trailer}/Prev {table_start}>>\nstartxref\n{}\n%%EOF\n", self.length);
        (self.write)(end.into_bytes())
    }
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
    let dictionary = dictionary(pdf, start_of(entries, root)?, root)?;
    if !dictionary.contains("/Catalog") || dictionary.contains("/ViewerPreferences") {
        return None;
    }
    Some((root, dictionary))
}

fn start_of(entries: &str, number: usize) -> Option<usize> {
    first_number(entries.get(number * ENTRY_BYTES..)?)
}

/// The open dictionary of the object with this number.
fn dictionary(pdf: &[u8], start: usize, number: usize) -> Option<&str> {
    open_dictionary(text_at(pdf, start)?.strip_prefix(&format!("{number} 0 obj"))?)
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
        let written = std::cell::RefCell::new(Vec::new());
        let write = |piece| {
            written.borrow_mut().extend(piece);
            Ok(())
        };
        let structure = Structure::read(before.as_bytes()).unwrap();
        assert_eq!(structure.dictionaries(), [(2, &*format!("\n<<{keys}"))]);
        Update::begin(&structure, &write).unwrap().finish().unwrap();
        let after = String::from_utf8(written.into_inner()).unwrap();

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
            let error = Structure::read(pdf.as_bytes()).err().unwrap().to_string();
            assert!(error.contains(part), "{error}\n{pdf}");
        }
    }
}
