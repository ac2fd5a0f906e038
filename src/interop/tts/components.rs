//! Pieces: cards as decks, and counters and overlays as models.

use serde_json::{Map, Value, json};

use super::assets::{Assets, Panel};
use super::cards::{self, CARD_SCALE, IDS_TO_A_SHEET};
use super::models::{self, UPRIGHT};
use super::objects::{self, Posture};
use crate::design::CheckedPack;
use crate::diag::Error;
use crate::language::{Language, Phrase};
use crate::model::{Component, ComponentKind, ComponentShape};
use crate::paint::ComponentStyle;

/// One deck for the cards of each size, and one bag for each other piece.
pub(super) fn piles(pack: &CheckedPack, language: &Language, assets: &mut Assets<'_>) -> Result<Vec<Value>, Error> {
    let style = ComponentStyle { theme: assets.pictures.theme, fonts: &pack.fonts, language, bleed: 0.0 };
    let is_card = |it: &&Component| it.kind == ComponentKind::Card && it.shape == ComponentShape::Rectangle;
    let (mut cards, others): (Vec<_>, Vec<_>) = pack.components.iter().filter(|it| it.count > 0).partition(is_card);
    let mut piles = Vec::new();
    while let Some(size) = cards.first().map(|card| card.size) {
        let alike = Vec::from_iter(cards.extract_if(.., |card| card.size == size));
        piles.push(deck(&pack.about.name, &alike, style, assets)?);
    }
    for component in others {
        let (front, back) = (style.front(component), style.back(component));
        let mut model = object("Custom_Model", component, UPRIGHT, language);
        model["CustomMesh"] =
            models::mesh("piece", component.blank(), [Panel::Face(&front), Panel::Reverse(&back)], assets)?;
        let title = language.say(&component.noun(Phrase::SEVERAL).capitalised());
        piles.push(if component.count == 1 {
            model
        } else {
            models::bagged(&title, vec![model; component.count as usize])
        });
    }
    Ok(piles)
}

fn deck(title: &str, alike: &[&Component], style: ComponentStyle<'_>, assets: &mut Assets<'_>) -> Result<Value, Error> {
    // The game keeps a card's height, and takes its width from its picture.
    let blank = alike[0].blank();
    let posture = Posture { is_face_down: true, scale: CARD_SCALE * blank.size().height };
    let (mut sheets, mut cards) = (Map::new(), Vec::new());
    for component in alike {
        let face_url = assets.add_grid("card", blank, [1, 1], &[Panel::Face(&style.front(component))])?;
        let back_url = assets.add_grid("card", blank, [1, 1], &[Panel::Reverse(&style.back(component))])?;
        let (number, sheet) = (assets.next_sheet_number(), cards::sheet(&face_url, &back_url, [1, 1]));
        let mut card = object("CardCustom", component, posture, style.language);
        (card["Hands"], card["HideWhenFaceDown"]) = (true.into(), true.into());
        card["CardID"] = (number * IDS_TO_A_SHEET).into();
        card["CustomDeck"] = json!({ number.to_string(): sheet });
        sheets.insert(number.to_string(), sheet);
        cards.extend(std::iter::repeat_n(card, component.count as usize));
    }
    Ok(cards::stacked(title, cards, sheets, posture))
}

fn object(kind: &str, component: &Component, posture: Posture, language: &Language) -> Value {
    let mut object = objects::object(kind, &language.say(&component.noun(1).capitalised()), posture);
    object["Description"] = language.piece_description(&component.id).unwrap_or_default().into();
    object["GMNotes"] = component.id.as_str().into();
    object["Grid"] = (component.kind == ComponentKind::Overlay).into();
    object
}
