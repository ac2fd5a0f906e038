//! A checked pack into an engine's files.

pub(crate) mod jcloisterzone;
pub(crate) mod json;
