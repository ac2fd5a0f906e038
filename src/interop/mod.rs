//! A checked pack into an engine's files.

pub(crate) mod bundle;
pub(crate) mod jcloisterzone;
pub(crate) mod json;
pub(crate) mod loss;
mod spots;
pub(crate) mod tiled;
pub(crate) mod tts;
mod xml;
