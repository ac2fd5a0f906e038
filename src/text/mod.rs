//! Words and escaping.

mod checksum;
mod escape;
mod names;
mod toml;
pub(crate) mod words;

pub(crate) use checksum::{bulk_checksum, checksum};
pub(crate) use escape::{in_markup, in_url, printable};
pub(crate) use names::{closest, file_stem, fold, hyphenated};
pub(crate) use toml::{inline_table, quoted, quoted_list, toml_key};
