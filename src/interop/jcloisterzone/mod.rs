//! JCloisterZone and FanCloisterZone: their XML into diagnostics and packs, and packs into their add-ons.
//!
//! `read` checks the XML, makes a `definition` of each tile, and has `infer` find a drawing for it. `import` writes
//! those drawings as a pack. `export` goes the other way, guided by the pack's `[jcloisterzone]` table. All of them
//! take the game's words from `vocabulary`. `add_on` reads what a `.jca` holds besides XML.

mod add_on;
mod attributes;
mod definition;
mod export;
mod import;
mod infer;
mod location;
mod read;
mod vocabulary;
mod wagon;

pub(crate) use add_on::{AddOn, JsonFile, Manifest};
pub(crate) use export::{JCloisterZone, check_settings};
pub(crate) use import::{Selection, import};
pub(super) use infer::plainest_tile;
pub(crate) use read::{Catalogue, looks_like_tiles};
