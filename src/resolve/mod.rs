//! A pack as written into a pack with every name and default settled.

mod borrow;
mod components;
mod counts;
mod edges;
mod events;
mod figures;
mod identity;
mod image;
mod kinds;
mod levels;
mod mistakes;
mod names;
mod references;
mod rules;
mod segment;
mod spaces;
mod steiner;
mod terms;
mod tile;
mod translations;
mod vocabulary;

pub(crate) use borrow::{Source, borrowed_tile};
pub(crate) use components::{Collected, components};
pub(crate) use identity::{about, free_text, id};
pub(crate) use kinds::{check_meets, declare, inherit};
pub(crate) use levels::{levels, warnings};
pub(crate) use rules::{degrees, rules};
pub(crate) use terms::uncountable_marks;
pub(crate) use tile::tile;
pub(crate) use translations::{declare_words, translation, translation_files};
pub(crate) use vocabulary::KnownPack;
