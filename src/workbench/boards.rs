//! A pack's boards, each with its points and what it takes to draw it.

use std::sync::Arc;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::drawing::SIDE_PIXELS;
use super::finding::FindingView;
use super::key::Key;
use crate::boards::PlayedBoard;
use crate::diag::Diagnostic;
use crate::paint::Theme;
use crate::project::{self, Loader};
use crate::publish::{self, BoardArt, BoardLabels, Drawings};
use crate::reading::Surveys;
use crate::world::Location;

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Board {
    file: String,
    /// From the last time that it could be played.
    pub game: Option<Example>,
    is_stale: bool,
    findings: Vec<FindingView>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Example {
    title: String,
    pub picture: Key,
    /// The score sheet, as escaped HTML.
    points: String,
    #[serde(skip)]
    played: Arc<PlayedBoard>,
}

/// Plays the boards of the pack in the file `home`.
pub(super) fn play(loader: &mut Loader, home: &Location, earlier: &[Board]) -> Vec<Board> {
    let play = |file: Location| {
        let played = loader.board_of(home, &file);
        let (played, findings) = FindingView::of_reading(played, loader);
        let game = played.map(Example::new);
        let (file, is_stale) = (file.name(), game.is_none());
        let game = game.or_else(|| earlier.iter().find(|old| old.file == file)?.game.clone());
        Board { file, game, is_stale, findings }
    };
    project::boards_of(home).into_iter().map(play).collect()
}

impl Board {
    /// As it is shown while its pack cannot be read.
    pub fn gone_stale(&self) -> Self {
        Self { is_stale: true, findings: Vec::new(), ..self.clone() }
    }
}

impl Example {
    fn new(played: PlayedBoard) -> Self {
        let page = publish::score_article(&played);
        let points = publish::html::blocks(&page.blocks, &Drawings::default());
        Self { title: page.title, picture: Key::of_board(&played), points, played: Arc::new(played) }
    }

    pub fn svg(&self, theme: &Theme, overlay: bool) -> Result<String, Diagnostic> {
        let designs = self.played.designs();
        let surveys = Surveys::of(&designs);
        let arts = designs
            .par_iter()
            .map(|tile| BoardArt::new(tile, &surveys, theme, overlay))
            .collect::<Result<Vec<_>, _>>()?;
        let (canvas, frame) = publish::paint_board(&self.played, &arts, &BoardLabels::plain(&self.played));
        canvas.into_document(frame, frame.size() * SIDE_PIXELS / 4.0, "").text()
    }
}
