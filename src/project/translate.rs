//! The file in which a pack is translated, with a blank for all that it says.

use toml_edit::{DocumentMut, InlineTable, Item, Table, TomlError, value};

use crate::design::CheckedPack;
use crate::language::{LanguageCode, Translation, Word, text_key};
use crate::publish::ExampleBoard;

const OPENING: &str = "\
# Write each translation between its quotes. What you leave empty stays as it is.
# Run `tilewright translate` again after a change to the pack: it adds what is new, and keeps what you wrote.

format = 1

# The path of the rulebook in this language, from the pack's folder.
rulebook = \"\"
";

/// Adds blanks to a file, or to a new one. Gives its text, and how many were added.
pub(crate) fn translation_file(
    pack: &CheckedPack,
    boards: &[ExampleBoard],
    code: &LanguageCode,
    existing: Option<&str>,
) -> Result<(String, usize), TomlError> {
    let mut form = Form { file: existing.unwrap_or(OPENING).parse()?, added: 0 };
    let (built_in, own) = (Translation::built_in(code), &pack.wording.own);
    let is_foreign = *code != pack.wording.language;
    if is_foreign {
        for (id, word) in &own.words {
            form.add_word("words", id, word);
        }
        for component in &pack.components {
            form.add_word("pieces", &component.id, &own.pieces.get(&component.id).cloned().unwrap_or_default());
        }
    }
    let required = pack.required.iter().map(|required| required.about.name.clone());
    let texts = pack.texts().into_iter().chain(boards.iter().flat_map(|board| board.played.texts().cloned()));
    for text in texts.filter(|_| is_foreign).chain(required) {
        if built_in.is_none_or(|built_in| !built_in.texts.contains_key(&text_key(&text))) {
            form.add("texts", &text.split_whitespace().collect::<Vec<_>>().join(" "), value(""), "");
        }
    }
    if built_in.is_none() {
        for (id, word) in &Translation::english().words {
            form.add_word("words", id, word);
        }
        for (id, pattern) in &Translation::english().phrases {
            form.add("phrases", id, value(""), pattern);
        }
    }
    Ok((form.file.to_string(), form.added))
}

struct Form {
    file: DocumentMut,
    added: usize,
}

impl Form {
    fn add_word(&mut self, table: &str, id: &str, original: &Word) {
        let mut blank = InlineTable::from_iter([("name", ""), ("plural", "")]);
        if original.description.is_some() {
            blank.insert("description", "".into());
        }
        let original =
            Vec::from_iter([&original.name, &original.description].into_iter().flatten().map(String::as_str));
        self.add(table, id, value(blank), &original.join(": "));
    }

    /// The `original` stands above it as a comment.
    fn add(&mut self, table: &str, key: &str, blank: Item, original: &str) {
        let entry = self.file.entry(table).or_insert_with(|| Table::new().into());
        // A comment cannot stand in an inline table.
        *entry = std::mem::take(entry).into_table().map_or_else(|other| other, Item::Table);
        let Some(table) = entry.as_table_mut() else { return };
        let wanted = text_key(key);
        if table.iter().any(|(known, _)| text_key(known) == wanted) {
            return;
        }
        let comment: String = original.lines().map(|line| format!("# {}\n", crate::text::printable(line))).collect();
        table.insert_formatted(&toml_edit::Key::new(key).with_leaf_decor(toml_edit::Decor::new(comment, " ")), blank);
        self.added += 1;
    }
}
