//! Square tiles as a deck of cards.

use std::collections::BTreeMap;

use super::assets::{Assets, Cell};
use super::objects::{Body, Object, Sheet, Transform};
use super::{Batch, LARGEST_PICTURE, SIDE};
use crate::diag::Error;
use crate::interop::bundle::Drawn;
use crate::model::Shape;

/// The most columns and rows that a sheet has.
const LARGEST_GRID: [u32; 2] = [10, 7];
/// A card's id is this many times its sheet's number, plus its slot on the sheet.
const IDS_TO_A_SHEET: u32 = 100;
/// The height of a card at scale 1, in the game's units. The game's makers do not state it, so it is an estimate.
const CARD_HEIGHT: f64 = 3.06;
/// The `Type` of a card whose corners are not rounded.
const SQUARE_CORNERS: u8 = 1;

/// A face-down deck with the first batch on top, or a lone card. `script` gives the Lua of a design.
pub(super) fn deck(
    title: String,
    batches: &[Batch<'_>],
    script: impl Fn(&Drawn<'_>) -> String,
    assets: &mut Assets<'_>,
) -> Result<Object, Error> {
    let transform = Transform::face_down(SIDE / CARD_HEIGHT);
    let limits = LARGEST_GRID.map(|most| most.min(LARGEST_PICTURE / assets.pictures.size));
    let (mut sheets, mut ids, mut cards) = (BTreeMap::new(), Vec::new(), Vec::new());
    for sharing in by_back(batches) {
        let back_url = assets.add_grid("back", Shape::Square, [1, 1], &[Cell::Back(&sharing[0].back)])?;
        for on_sheet in sharing.chunks((limits[0] * limits[1]) as usize) {
            let faces: Vec<Cell<'_>> = on_sheet.iter().map(|batch| Cell::Face(&batch.drawn.art)).collect();
            let grid @ [columns, rows] = grid_for(faces.len() as u32, limits);
            let sheet = Sheet {
                face_url: assets.add_grid("faces", Shape::Square, grid, &faces)?,
                back_url: back_url.clone(),
                num_width: columns,
                num_height: rows,
                // Otherwise the last cell would be shown in place of every hidden card.
                back_is_hidden: true,
                unique_back: false,
                r#type: SQUARE_CORNERS,
            };
            let number = assets.next_sheet_number();
            for (id, batch) in (number * IDS_TO_A_SHEET..).zip(on_sheet) {
                let body = Body::Card { id, sheets: [(number, sheet.clone())].into() };
                let card = Object::tile(body, &batch.drawn.design.tile, transform, script(batch.drawn));
                ids.extend(std::iter::repeat_n(id, batch.count));
                cards.extend(std::iter::repeat_n(card, batch.count));
            }
            sheets.insert(number, sheet);
        }
    }
    Ok(match &cards[..] {
        // The game has no deck of one.
        [only] => Object { body: Body::CardCustom { id: ids[0], sheets }, ..only.clone() },
        _ => Object::pile(Body::DeckCustom { ids, sheets, cards }, title, transform),
    })
}

/// The batches that can share sheets, since a sheet has one back.
fn by_back<'a>(batches: &'a [Batch<'a>]) -> Vec<Vec<&'a Batch<'a>>> {
    let mut groups: Vec<Vec<&Batch<'_>>> = Vec::new();
    for batch in batches {
        match groups.iter_mut().find(|group| group[0].back == batch.back) {
            Some(group) => group.push(batch),
            None => groups.push(vec![batch]),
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
