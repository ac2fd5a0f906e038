//! A pack's rulebook: its designer's, or else one that is generated.

use super::contents::{Contents, Section};
use super::{Article, Block, Inline, Manuscript, line, manuscript};
use crate::diag::Sink;
use crate::language::{Phrase, phrase};

/// The mistakes of a manuscript go to `diagnostics`.
pub(crate) fn rulebook(contents: Contents<'_>, manuscript: Option<&Manuscript>, diagnostics: &mut Sink) -> Article {
    let language = contents.language;
    let (title, mut blocks) = match manuscript {
        Some(manuscript) => manuscript::read(manuscript, contents, diagnostics),
        None => (None, generated(contents)),
    };
    let note = language.say(&phrase!("translation-note"));
    if !note.is_empty() {
        blocks.push(Block::Paragraph(vec![Inline::Emphasis(line(note))]));
    }
    let title = title.unwrap_or_else(|| language.text(&contents.pack.about.name));
    Article { title, language: language.code.clone(), blocks }
}

fn generated(contents: Contents<'_>) -> Vec<Block> {
    let Contents { pack, language, .. } = contents;
    let mut blocks =
        pack.about.description.as_ref().map_or_else(Vec::new, |text| Block::paragraphs(&language.text(text)));
    if !pack.required.is_empty() {
        let packs = Phrase::and(pack.required.iter().map(|required| Phrase::text(&required.about.name)));
        blocks.push(Block::paragraph(language.sentence(phrase!("played-with", packs = packs))));
    }
    for (_, section) in Section::ALL {
        let parts = contents.section(section);
        if !parts.is_empty() {
            blocks.push(Block::heading(language.say(&section.heading())));
            blocks.extend(parts);
        }
    }
    blocks
}
