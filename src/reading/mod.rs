//! What a designer's painting shows.
//!
//! A [`Painting`] is a small grid of colours. A `palette` learns from a pack's paintings and definitions what each
//! terrain looks like at the rim. With it, `sides` reads the rim and `land` tells field from everything else, which
//! `farms` floods. A [`Survey`] compares all that with a definition, and where they agree traces `outlines`. Without a
//! definition, `guess` supplies the sides and `sketch` says what joins what. Lengths are in sides.
//!
//! Before all that, `sheet` finds the tiles in a picture, by the `paper` around them, their `ruling` or their `seams`.

mod farms;
mod grid;
mod guess;
mod land;
mod outlines;
mod painting;
mod palette;
mod paper;
mod parts;
mod piece;
mod profile;
mod repeats;
mod ruling;
mod seams;
mod sheet;
mod sides;
mod sketch;
mod survey;
mod tint;
mod tracing;
mod verdict;

pub(crate) use painting::{Painting, Turn};
pub(crate) use repeats::Likeness;
pub(crate) use sheet::{Cutting, find_tiles};
pub(crate) use sketch::{Doubt, Sketch, sketch_all};
pub(crate) use survey::{Survey, Surveys};
pub(crate) use tracing::Tracing;
pub(crate) use verdict::{Dispute, Verdict};
