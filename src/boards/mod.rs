//! Example games.

mod illegal;
mod replay;
mod script;

pub(crate) use replay::{Item, PlayedBoard, PlayedTurn, replay};
pub(crate) use script::Script;
