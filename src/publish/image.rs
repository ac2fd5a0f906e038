//! A picture that a page shows, before it is drawn.

use std::sync::Arc;

use super::BoardLabels;
use crate::boards::PlayedBoard;
use crate::design::TileRef;
use crate::model::{Component, Emblem, Part, Picture};

#[derive(Clone)]
pub(crate) struct Image {
    /// The same for the same subject alone, and safe in a file name.
    pub(super) stem: String,
    /// What it shows, for a reader who cannot see it.
    pub description: String,
    pub(super) subject: Subject,
    pub(super) prominence: Prominence,
}

#[derive(Clone)]
pub(super) enum Subject {
    Tile(TileRef),
    /// With its farms numbered, and a letter on each of these parts.
    Explained(TileRef, Vec<Part>),
    /// That of the mark or site with this id.
    Emblem(String, Emblem),
    Component(Arc<Component>),
    Board(Arc<PlayedBoard>, BoardLabels),
    File(Arc<Picture>),
}

/// How large a picture is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prominence {
    Full,
    /// In a table.
    Cell,
    /// Among words.
    Letter,
}

impl Image {
    pub(super) fn new(stem: String, description: String, subject: Subject) -> Self {
        Self { stem, description, subject, prominence: Prominence::Full }
    }

    pub(super) fn shown_as(self, prominence: Prominence) -> Self {
        Self { prominence, ..self }
    }

    /// The same for pictures that are drawn alike.
    pub fn name(&self) -> String {
        let size = match self.prominence {
            Prominence::Full => "",
            Prominence::Cell => "small-",
            Prominence::Letter => "tiny-",
        };
        format!("{size}{}", self.stem)
    }

    /// The designer's own picture, if it is one.
    pub fn file(&self) -> Option<&Picture> {
        if let Subject::File(picture) = &self.subject { Some(picture) } else { None }
    }

    pub(super) fn file_name(&self, prefix: &str) -> String {
        format!("{prefix}{}.png", self.name())
    }
}
