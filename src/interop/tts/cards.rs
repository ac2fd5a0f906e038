//! Square tiles as a deck of cards.

use serde_json::{Map, Value, json};

use super::assets::{Assets, Panel};
use super::objects::{self, Posture};
use super::{Copies, LARGEST_PICTURE};
use crate::diag::Error;
use crate::interop::bundle::Drawn;
use crate::model::Shape;

/// The most columns and rows that a sheet has.
const LARGEST_GRID: [u32; 2] = [10, 7];
/// A card's id is this many times its sheet's number, plus its slot on the sheet.
pub(super) const IDS_TO_A_SHEET: u32 = 100;
/// That of the mod's own tiles.
pub(super) const CARD_SCALE: f64 = 0.5;
/// The `Type` of a card whose corners are not rounded.
const SQUARE_CORNERS: u8 = 1;
const FACE_DOWN: Posture = Posture { is_face_down: true, scale: CARD_SCALE };

/// A face-down deck with the first copies on top, or a lone card. `script` gives the Lua of a design.
pub(super) fn deck(
    title: &str,
    contents: &[Copies<'_>],
    script: impl Fn(&Drawn<'_>) -> String,
    assets: &mut Assets<'_>,
) -> Result<Value, Error> {
    let limits = LARGEST_GRID.map(|most| most.min(LARGEST_PICTURE / assets.pictures.size));
    let (mut sheets, mut cards) = (Map::new(), Vec::new());
    for sharing in by_back(contents) {
        let back_url =
            assets.add_grid("back", Shape::SQUARE.into(), [1, 1], &[Panel::Back(&sharing[0].back, Shape::SQUARE)])?;
        for on_sheet in sharing.chunks((limits[0] * limits[1]) as usize) {
            let faces: Vec<Panel<'_>> = on_sheet.iter().map(|copies| Panel::Face(&copies.drawn.art)).collect();
            let grid = grid_for(faces.len() as u32, limits);
            let sheet = sheet(&assets.add_grid("faces", Shape::SQUARE.into(), grid, &faces)?, &back_url, grid);
            let number = assets.next_sheet_number();
            for (id, copies) in (number * IDS_TO_A_SHEET..).zip(on_sheet) {
                let mut card = objects::tile("Card", &copies.drawn.design.tile, FACE_DOWN);
                card["LuaScript"] = script(copies.drawn).into();
                card["CardID"] = id.into();
                card["CustomDeck"] = json!({ number.to_string(): sheet });
                cards.extend(std::iter::repeat_n(card, copies.count));
            }
            sheets.insert(number.to_string(), sheet);
        }
    }
    // Exporters call a lone card `CardCustom`, but the mod takes only a `Card` for a tile.
    Ok(stacked(title, cards, sheets, FACE_DOWN))
}

pub(super) fn sheet(face_url: &str, back_url: &str, [columns, rows]: [u32; 2]) -> Value {
    json!({
        "FaceURL": face_url,
        "BackURL": back_url,
        "NumWidth": columns,
        "NumHeight": rows,
        // Otherwise the last cell would be shown in place of every hidden card.
        "BackIsHidden": true,
        "UniqueBack": false,
        "Type": SQUARE_CORNERS,
    })
}

/// The game has no deck of one.
pub(super) fn stacked(title: &str, mut cards: Vec<Value>, sheets: Map<String, Value>, posture: Posture) -> Value {
    if let [only] = &mut cards[..] {
        return only.take();
    }
    let mut deck = objects::object("DeckCustom", title, posture);
    deck["DeckIDs"] = cards.iter().map(|card| card["CardID"].clone()).collect();
    deck["CustomDeck"] = sheets.into();
    deck["ContainedObjects"] = cards.into();
    deck
}

/// The copies that can share sheets, since a sheet has one back.
fn by_back<'a>(contents: &'a [Copies<'a>]) -> Vec<Vec<&'a Copies<'a>>> {
    let mut groups: Vec<Vec<&Copies<'_>>> = Vec::new();
    for copies in contents {
        match groups.iter_mut().find(|group| group[0].back == copies.back) {
            Some(group) => group.push(copies),
            None => groups.push(vec![copies]),
        }
    }
    groups
}

/// A nearly square grid with room for `count` cells, which must fit within `limits`.
fn grid_for(count: u32, [most_columns, most_rows]: [u32; 2]) -> [u32; 2] {
    let rows = (f64::from(count).sqrt().ceil() as u32).min(most_rows);
    [count.div_ceil(rows).max(rows).min(most_columns), rows]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_grid_holds_its_cells_within_the_limits() {
        for fitting in 2..=12 {
            let limits = LARGEST_GRID.map(|most| most.min(fitting));
            for count in 1..=limits[0] * limits[1] {
                let [columns, rows] = grid_for(count, limits);
                assert!(columns * rows >= count && columns <= limits[0] && rows <= limits[1], "{count} in {limits:?}");
            }
        }
    }
}
