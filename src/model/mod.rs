//! The resolved pack: the types that every later stage shares.
//!
//! Nothing here is shorthand or missing. Every name has become an index or a kind, and every default is filled in.

mod color;
mod describe;
mod farm;
mod kinds;
mod pack;
mod picture;
mod rules;
mod shape;
mod tile;
mod unordered;

pub(crate) use color::Color;
pub(crate) use farm::{Farm, Set};
pub(crate) use kinds::*;
pub(crate) use pack::{About, Levels};
pub(crate) use picture::{Picture, PictureFormat};
pub(crate) use rules::*;
pub(crate) use shape::{Corner, Half, HalfSide, Shape, Side};
pub(crate) use tile::*;
pub(crate) use unordered::Unordered;
