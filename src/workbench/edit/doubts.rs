//! The questions that an import leaves in comments above a tile.

use schemars::JsonSchema;
use serde::Serialize;

use super::tables::{comments_of, headed_tiles, id_of};

const MARKER: &str = "# CONFIRM:";

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Doubt {
    tile: String,
    question: String,
}

impl Doubt {
    pub fn all_in(text: &str) -> Vec<Self> {
        let mut document = Some(text).filter(|text| text.contains(MARKER)).and_then(|text| text.parse().ok());
        let mut doubts = Vec::new();
        for table in document.as_mut().and_then(headed_tiles).iter().flat_map(|tables| tables.iter()) {
            let (tile, above) = (id_of(table).unwrap_or_default(), comments_of(table));
            let questions = above.lines().filter_map(|line| line.strip_prefix(MARKER));
            doubts.extend(questions.map(|question| Self { tile: tile.into(), question: question.trim().into() }));
        }
        doubts
    }
}

pub(super) fn without_doubts(comments: &str) -> String {
    comments.split_inclusive('\n').filter(|line| !line.starts_with(MARKER)).collect()
}
