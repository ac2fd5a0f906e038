//! A pack as written into a pack with every name and default settled.

mod edges;
mod identity;
mod kinds;
mod levels;
mod mistakes;
mod names;
mod references;
mod rules;
mod segment;
mod terms;
mod tile;

pub(crate) use identity::{about, free_text, id};
pub(crate) use kinds::{declare, inherit};
pub(crate) use levels::{levels, warnings};
pub(crate) use rules::rules;
pub(crate) use terms::uncountable_marks;
pub(crate) use tile::tile;
