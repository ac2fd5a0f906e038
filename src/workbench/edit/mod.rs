//! Typed edits to a pack's files. Nothing here reads or writes one.
//!
//! A gesture on a tile's picture changes its `sketch`. Each way of carrying it out is put on `trial`, and the first
//! that gives a sound tile is `patch`ed into the text, which is then `saved` as its file was.

mod command;
mod drafting;
mod excerpt;
mod gestures;
mod joining;
mod patch;
mod placing;
mod plainest;
mod saved;
mod sketch;
mod tables;
mod trial;

pub(crate) use command::{Command, Crossing, Refusal, Thing};
pub(crate) use drafting::{Draft, TileFiles};
pub(crate) use excerpt::Excerpt;
pub(crate) use saved::Saved;
