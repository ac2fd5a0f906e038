//! A designer's own pictures, read and found whole.

mod album;
mod read;

pub(crate) use album::Album;
pub(crate) use read::svg_options;
