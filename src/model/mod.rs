//! The resolved pack: the types that every later stage shares.
//!
//! Nothing here is shorthand or missing. Every name has become an index or a kind, and every default is filled in.

mod blank;
mod color;
mod component;
mod count;
mod count_wording;
mod describe;
mod edge;
mod entries;
mod event;
mod event_wording;
mod farm;
mod feature;
mod figure;
mod font;
mod framing;
pub(crate) mod jcloisterzone;
mod kinds;
mod limits;
mod look;
mod pack;
mod parts;
mod passage;
mod picture;
mod rim;
mod rules;
mod shape;
mod tile;
mod unordered;

pub(crate) use blank::Blank;
pub(crate) use color::Color;
pub(crate) use component::*;
pub(crate) use count::*;
pub(crate) use count_wording::{any_of, kinds_of_feature, marked};
pub(crate) use describe::space_list;
pub(crate) use edge::Edge;
pub(crate) use entries::{Entries, Text};
pub(crate) use event::*;
pub(crate) use farm::{Farm, Set};
pub(crate) use feature::*;
pub(crate) use figure::{Figure, FigureForm, Strength};
pub(crate) use font::Fonts;
pub(crate) use framing::{Framing, MOST_BLEED_MM, MOST_FITTED, RATIO_TOLERANCE};
pub(crate) use kinds::*;
pub(crate) use limits::*;
pub(crate) use look::{Emblem, Look};
pub(crate) use pack::{About, Levels};
pub(crate) use parts::*;
pub(crate) use picture::{Alteration, Picture, PictureFile, PictureFormat};
pub(crate) use rules::*;
pub(crate) use shape::{Corner, HalfSide, MM_PER_INCH, MOST_ACROSS, Shape, Side, TILE_MM, TileSpace};
pub(crate) use tile::*;
pub(crate) use unordered::Unordered;
