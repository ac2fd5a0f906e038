//! The program as a designer runs it. These are one binary, since each binary takes long to link.

#![allow(clippy::disallowed_methods, reason = "only the program must give the same result on every system")]

mod art;
mod blocks;
mod boards;
mod borrowing;
mod cases;
mod conventions;
mod counts;
mod decks;
mod doc;
mod events;
#[path = "../support/exercise.rs"]
mod exercise;
mod files;
mod fixes;
mod fonts;
mod foreign;
mod formats;
#[path = "../support/generate/mod.rs"]
mod generate;
mod harness;
mod init;
mod jcloisterzone;
mod keeping;
mod languages;
mod levels;
mod library;
mod limits;
mod lineup;
mod losses;
mod mutations;
mod outputs;
mod packs;
mod paintings;
mod pictures;
mod pieces;
mod playtest;
mod preview;
mod recovery;
#[path = "../support/references.rs"]
mod references;
mod rehearsal;
mod release;
mod rulebooks;
mod rules;
mod schemas;
mod sheets;
mod show;
mod sides;
mod simulate;
mod tiled;
mod tts;
