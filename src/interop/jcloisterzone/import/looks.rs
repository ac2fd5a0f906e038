//! The stock picture for each of the game's marks and sites.

use crate::model::{Color, Look};

/// By how the name that an import gives it begins.
const LOOKS: [(&str, Look); 32] = [
    ("acrobats", Look::Acrobats),
    ("bazaar", Look::Market),
    ("besieged", Look::SiegeCamp),
    ("church", Look::Chapel),
    ("circus", Look::BigTop),
    ("cloth", Look::Cloth),
    ("corn-circle", Look::CropCircle),
    ("darmstadtium", Look::Gem),
    ("dragon", Look::Dragon),
    ("ferry", Look::Boat),
    ("festival", Look::Fair),
    ("fish", Look::Fish),
    ("flying-machine", Look::Glider),
    ("goldmine", Look::Gold),
    ("grain", Look::Grain),
    ("hill", Look::Hill),
    ("labyrinth", Look::Labyrinth),
    ("mage", Look::WizardHat),
    ("portal", Look::Portal),
    ("princess", Look::Crown),
    ("razboynik", Look::Sword),
    ("shrine", Look::Shrine),
    ("special", Look::Star),
    ("tunnel", Look::Cave),
    ("vineyard", Look::Vineyard),
    ("vodyanoy", Look::Frog),
    ("volcano", Look::Volcano),
    ("watchtower", Look::Watchtower),
    ("well", Look::Well),
    ("wind-rose", Look::CompassRose),
    ("wine", Look::Barrel),
    ("yaga-hut", Look::Hut),
];

/// For kinds that share a picture. No two are alike in any theme.
const TINTS: [u32; 10] =
    [0xc8352b, 0x2b56a8, 0xf2c94c, 0x7b3fa0, 0xf4f1e8, 0x2a2a2a, 0x1fa39a, 0xee8a2a, 0xf09ac0, 0x7fc4f0];

fn look_of(name: &str) -> Option<Look> {
    LOOKS.iter().find(|(start, _)| name.starts_with(start)).map(|&(_, look)| look)
}

/// The look of one among all the kinds of a pack, and a tint if another has that look too.
pub(super) fn dress_of(name: &str, all: &[&String]) -> (Option<Look>, Option<Color>) {
    let Some(look) = look_of(name) else { return (None, None) };
    let sharing = Vec::from_iter(all.iter().filter(|other| look_of(other) == Some(look)));
    let rank = sharing.iter().position(|other| other.as_str() == name).filter(|_| sharing.len() > 1);
    (Some(look), rank.map(|rank| Color::hex(TINTS[rank % TINTS.len()])))
}
