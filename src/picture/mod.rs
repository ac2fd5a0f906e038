//! A designer's own pictures, from files to what an output embeds.
//!
//! The [`Album`] reads only headers. Every output then asks `fit` for a picture at the size that it needs, and gets
//! it upright, in sRGB and shrunk: a PNG, or an SVG that holds nothing but its drawing.

mod album;
mod cmyk;
mod cut;
mod fault;
mod fit;
mod memory;
mod options;
mod profile;
mod raster;
mod shrink;
mod svg;

pub(crate) use album::Album;
pub(crate) use fit::{data_url, image, pixels, png, try_decoding};
pub(crate) use shrink::Need;
