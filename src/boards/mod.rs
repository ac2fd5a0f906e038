//! Example games: a board file is looked up (`script`) and played (`replay`), or written from a game (`saved`).

mod illegal;
mod played;
mod replay;
mod saved;
mod script;
mod telling;

pub(crate) use played::{Item, PlayedBoard, PlayedTurn, Step};
pub(crate) use replay::replay;
pub(crate) use saved::{PLAYER_NAMES, SAVED_BOARD_HEADING, example_board, saved_board};
pub(crate) use script::Script;
pub(crate) use telling::{happening, why};
