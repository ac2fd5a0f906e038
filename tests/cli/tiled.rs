//! `export --to tiled`.
