//! A checked pack into an engine's files, and other people's files into a pack.

pub(crate) mod bundle;
pub(crate) mod imported;
pub(crate) mod jcloisterzone;
pub(crate) mod json;
pub(crate) mod loss;
pub(crate) mod pictures;
mod spots;
pub(crate) mod tiled;
pub(crate) mod tts;
mod values;
mod xml;
