//! A saved object for Tabletop Simulator.
//!
//! Square tiles are cards (`cards`), since the Carcassonne mod takes nothing else for a tile, and each carries the
//! mod's data (`script`). Other shapes are models (`models`), which alone have any outline, a back and an exact size.

mod address;
mod assets;
mod cards;
mod components;
mod models;
mod objects;
mod script;
mod vocabulary;

pub(crate) use address::Address;

use super::bundle::{Drawn, Engine, File, PictureStyle};
use super::loss::{self, Loss, LossKind};
use crate::design::{CheckedPack, Design};
use crate::diag::Error;
use crate::language::{Phrase, phrase};
use crate::model::{Shape, Tile, TileChoice};
use crate::paint::Back;
use crate::text::file_stem;
use assets::Assets;

/// The longest side that the game's makers advise for a picture, in pixels.
const LARGEST_PICTURE: u32 = 4096;
/// The most pixels to a tile's side, so that a picture has room for two sides each way.
pub(crate) const LARGEST_SIZE: u32 = LARGEST_PICTURE / 2;
/// Each copy is an object of its own, with its script, in a file that the game reads whole.
const MOST_COPIES: u64 = 10_000;
const THUMBNAIL_SIZE: u32 = 256;
/// A tile's side in the game's units: the pitch of the mod's grid.
const SIDE: f64 = 1.59;

pub(crate) struct TabletopSimulator {
    /// Where the game will find the pictures and models.
    pub address: Address,
}

/// The copies of one design that have the same back.
struct Copies<'a> {
    drawn: &'a Drawn<'a>,
    back: Back,
    count: usize,
}

/// The tiles that lie together on the table.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pile {
    /// Cards that the mod can play.
    Scripted,
    /// Cards that must stay out of the mod's stack.
    Unscripted,
    Shaped(Shape),
}

impl Pile {
    fn all() -> impl Iterator<Item = Self> {
        [Self::Scripted, Self::Unscripted]
            .into_iter()
            .chain(Shape::all().filter(|&shape| shape != Shape::SQUARE).map(Self::Shaped))
    }

    fn of(tile: &Tile) -> Self {
        match tile.shape {
            Shape::SQUARE if vocabulary::unknown_sides(tile).next().is_none() => Self::Scripted,
            Shape::SQUARE => Self::Unscripted,
            shape => Self::Shaped(shape),
        }
    }

    fn title(self, pack: &CheckedPack) -> Phrase {
        let name = pack.about.name.as_str();
        match self {
            Self::Scripted => name.into(),
            Self::Unscripted => phrase!("pile-by-hand", pack = name),
            Self::Shaped(shape) => {
                let tiles = TileChoice { shape: Some(shape), ..TileChoice::default() }.noun(Phrase::SEVERAL);
                phrase!("titled", title = name, text = tiles)
            }
        }
    }
}

impl TabletopSimulator {
    /// What the designer does with the files.
    pub fn next_step(&self, pack: &CheckedPack) -> String {
        let stem = file_stem(&pack.about.id);
        let install = format!("Copy {stem}.json and {stem}.png to the game's folder Saves/Saved Objects");
        match &self.address {
            Address::Hosted(url) => format!("{install}, and upload the other files to {url}"),
            Address::Local(_) => format!("{install}. Only this computer will show the pictures: see --base-url"),
        }
    }
}

impl Engine for TabletopSimulator {
    fn name(&self) -> &'static str {
        "Tabletop Simulator"
    }

    fn losses(&self, pack: &CheckedPack) -> Vec<Loss> {
        let mut losses = Vec::new();
        for design @ Design { tile, .. } in &pack.designs {
            if tile.count == 0 {
                losses.push(Loss::of_tile(tile, LossKind::NoCopies));
                continue;
            }
            let no_data = |what| format!("data for the Carcassonne mod, which has no {what}");
            let missing = match Pile::of(tile) {
                Pile::Scripted => vocabulary::missing_rules(design),
                Pile::Unscripted => vocabulary::unknown_sides(tile).map(no_data).collect(),
                Pile::Shaped(shape) => vec![no_data(format!("{} tiles", shape.name()))],
            };
            losses.extend(missing.into_iter().map(|what| Loss::without(tile, what)));
        }
        losses.extend(loss::of_required_tiles(pack));
        losses.extend(loss::of_rules(pack, "the Carcassonne mod scores by its own"));
        losses
    }

    fn files(&self, pack: &CheckedPack, tiles: &[Drawn<'_>], pictures: PictureStyle<'_>) -> Result<Vec<File>, Error> {
        let total = pack.total() + pack.components.iter().map(|component| u64::from(component.count)).sum::<u64>();
        if total > MOST_COPIES {
            let message = format!("the pack has {total} tiles and pieces; a saved object takes at most {MOST_COPIES}");
            return Err(Error::new(message).help("lower the counts, or split the pack"));
        }
        if pictures.size > LARGEST_SIZE {
            let message = format!("the game's pictures have no room for tiles of {} pixels", pictures.size);
            return Err(Error::new(message).help(format!("give a size of at most {LARGEST_SIZE}")));
        }
        let mut assets = Assets::new(&pack.about.id, &self.address, pictures);
        let (mut piles, language) = (Vec::new(), pack.own_language());
        for pile in Pile::all() {
            let contents = contents(pack, tiles.iter().filter(|drawn| Pile::of(&drawn.design.tile) == pile));
            if contents.is_empty() {
                continue;
            }
            let title = &language.say(&pile.title(pack));
            piles.push(match pile {
                Pile::Scripted => cards::deck(title, &contents, script::tile_data, &mut assets)?,
                Pile::Unscripted => cards::deck(title, &contents, |_| String::new(), &mut assets)?,
                Pile::Shaped(shape) => models::bag(title, shape, &contents, &mut assets)?,
            });
        }
        piles.extend(components::piles(pack, &language, &mut assets)?);
        let stem = file_stem(&pack.about.id);
        let mut files = assets.into_files();
        files.push(File { name: format!("{stem}.json"), bytes: objects::save(&pack.about, piles, &language) });
        if let Some(first) = tiles.first() {
            let bytes = PictureStyle { size: THUMBNAIL_SIZE, ..pictures }.png(&first.art)?;
            files.push(File { name: format!("{stem}.png"), bytes });
        }
        Ok(files)
    }
}

/// The start tile comes first, which is the top of a face-down deck.
fn contents<'a>(pack: &CheckedPack, tiles: impl Iterator<Item = &'a Drawn<'a>>) -> Vec<Copies<'a>> {
    let (mut starts, mut others) = (Vec::new(), Vec::new());
    for drawn in tiles {
        let tile = &drawn.design.tile;
        let start_count = usize::from(tile.start.is_some());
        let other_count = (tile.count as usize).saturating_sub(start_count);
        starts.push(Copies { drawn, back: Back::of(pack, tile, true), count: start_count });
        others.push(Copies { drawn, back: Back::of(pack, tile, false), count: other_count });
    }
    starts.into_iter().chain(others).filter(|copies| copies.count > 0).collect()
}
