//! JCloisterZone and FanCloisterZone: their XML into diagnostics and packs, and packs into their add-ons.
//!
//! `read` checks the XML, makes a `definition` of each tile, and has `infer` find a drawing for it. `import` writes
//! those drawings as a pack. `export` goes the other way, guided by the pack's `[jcloisterzone]` table. All of them
//! take the game's words from `vocabulary`.

mod attributes;
mod definition;
mod export;
mod import;
mod infer;
mod location;
mod read;
mod vocabulary;
mod wagon;

pub(crate) use export::{JCloisterZone, check_settings};
pub(crate) use import::{ImportedPack, Selection};
pub(crate) use read::{Catalogue, looks_like_tiles};
