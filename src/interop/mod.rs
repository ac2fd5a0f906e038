//! A checked pack into an engine's files.

pub(crate) mod json;
