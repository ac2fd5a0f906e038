//! Typed edits to a pack's files. Nothing here reads or writes one.
//!
//! A gesture on a tile's picture changes its `sketch`. Each way of carrying it out is put on `trial`, and the first
//! that gives a sound tile is `patch`ed into the text, which is then `saved` as its file was.

mod command;
mod declaring;
mod doubts;
mod drafting;
mod excerpt;
mod files;
mod gestures;
mod invention;
mod joining;
mod mentions;
mod paintings;
mod patch;
mod placing;
mod plainest;
mod saved;
mod sketch;
mod tables;
mod trial;

pub(crate) use command::{Command, Crossing, Refusal, Thing};
pub(crate) use doubts::Doubt;
pub(crate) use excerpt::Excerpt;
pub(crate) use files::{Draft, TileFiles};
pub(crate) use invention::Invention;
pub(crate) use mentions::{Renaming, without_board};
pub(crate) use paintings::Imported;
pub(crate) use saved::Saved;
