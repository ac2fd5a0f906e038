//! Text into a pack as written, with spans.

mod board;
mod component;
mod count;
mod de;
mod document;
pub(crate) mod edit;
mod event;
mod explain;
mod foreign;
pub(crate) mod kind;
mod pack;
mod print;
mod reader;
mod recovery;
mod rules;
mod sections;
mod text;
mod tile;
mod translation;
mod values;

pub(crate) use board::*;
pub(crate) use component::*;
pub(crate) use count::*;
pub(crate) use document::{Document, FORMAT, source_id};
pub(crate) use event::*;
pub(crate) use explain::merge_conflict;
pub(crate) use foreign::Foreign;
pub(crate) use pack::*;
pub(crate) use print::*;
pub(crate) use reader::missing_key;
pub(crate) use rules::*;
pub(crate) use text::add_text;
pub(crate) use tile::*;
pub(crate) use translation::TranslationFile;
pub(crate) use values::{NameList, ShortOrLong};
