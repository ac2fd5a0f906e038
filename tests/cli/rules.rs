//! The `[rules]` of a pack.
