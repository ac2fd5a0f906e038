//! Everything that one reading of a pack's files gives, with the gaps filled from the reading before.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::boards::{self, Board, Example};
use super::drawing::Drawing;
use super::finding::FindingView;
use super::key::Key;
use super::readings::Readings;
use super::themes::Themes;
use super::tiles::{self, Slot, SlotView};
use crate::design::CheckedPack;
use crate::diag::{Code, Diagnostic, Sources};
use crate::lint;
use crate::model::About;
use crate::project::Loader;
use crate::world::Location;

/// What is to be shown.
pub(crate) struct Viewed {
    pub pack: Location,
    /// A theme's file, or where there is none a bundled name.
    pub theme: Option<Location>,
}

#[derive(Default)]
pub(crate) struct Snapshot {
    about: About,
    /// Those that belong to no tile and no board.
    findings: Vec<FindingView>,
    slots: Vec<Slot>,
    boards: Vec<Board>,
    sources: Sources,
    readings: Readings,
    /// Whether the next reading follows an edit that somebody waits for.
    is_edited: bool,
    pub themes: Themes,
    /// The pack as far as it could be checked.
    pub pack: Option<Arc<CheckedPack>>,
    /// The same, unless it has errors.
    pub printable: Option<Arc<CheckedPack>>,
    /// The files to watch.
    pub files: Vec<Location>,
    /// Whether a file that is named is not there. It may appear in a folder that nobody watches yet.
    pub lacks_a_file: bool,
}

/// What the page is told. `web/types.js` describes the same.
#[derive(Serialize, JsonSchema)]
pub(crate) struct SnapshotView<'a> {
    pack: &'a About,
    findings: &'a [FindingView],
    tiles: Vec<SlotView<'a>>,
    boards: &'a [Board],
    themes: &'a Themes,
    can_print: bool,
    /// Whether some tiles may yet turn out to have no picture.
    is_drawing: bool,
}

impl Snapshot {
    pub fn read(viewed: &Viewed, earlier: &Self) -> Self {
        let mut loader = Loader::default();
        let pack = loader.load(&viewed.pack);
        let mut next = match &pack {
            Ok(pack) => Self::of_pack(&mut loader, pack, &viewed.pack, earlier),
            Err(error) => Self {
                about: earlier.about.clone(),
                findings: vec![FindingView::unreadable(error)],
                slots: tiles::with_missing(Vec::new(), &earlier.slots, earlier.themes.widths()),
                boards: earlier.boards.iter().map(Board::gone_stale).collect(),
                lacks_a_file: true,
                ..Self::default()
            },
        };
        let (themes, findings) = earlier.themes.read(&mut loader, viewed.theme.as_ref(), pack.as_deref().ok());
        next.lacks_a_file |= !findings.is_empty();
        next.findings.extend(findings);
        // A pack whose file is gone for the moment will be back in the same place.
        let files = if pack.is_ok() { loader.files().cloned().collect() } else { earlier.files.clone() };
        Self { themes, files, ..next }
    }

    fn of_pack(loader: &mut Loader, pack: &Arc<CheckedPack>, file: &Location, earlier: &Self) -> Self {
        let (mut own, others) = (loader.report_on(pack), loader.report());
        let readings = earlier.readings.next(pack, earlier.is_edited);
        let disputes = loader
            .compare_paintings(pack, &readings.verdicts(), lint::Origin::Pack)
            .into_iter()
            .flat_map(|comparison| comparison.warnings);
        let found = Vec::from_iter(disputes.chain(lint::decode_pictures(pack)));
        let is_sound = pack.is_sound && !found.iter().any(Diagnostic::is_error);
        own.diagnostics.extend(found);
        let general = own.diagnostics.iter().filter(|found| !found.is_of_a_tile()).chain(&others.diagnostics);
        let findings: Vec<FindingView> = general.map(|found| FindingView::new(found, &own.sources)).collect();
        let mut codes = own.diagnostics.iter().chain(&others.diagnostics).map(|found| found.code);
        Self {
            about: if pack.about.id.is_empty() { &earlier.about } else { &pack.about }.clone(),
            slots: tiles::slots(pack, &readings.survey, &own, &earlier.slots, earlier.themes.widths()),
            boards: boards::play(loader, file, &earlier.boards),
            printable: (is_sound && !findings.iter().any(FindingView::is_error)).then(|| Arc::clone(pack)),
            lacks_a_file: codes
                .any(|code| matches!(code, Code::UnknownName | Code::MissingInclude | Code::MissingPicture)),
            pack: Some(Arc::clone(pack)),
            findings,
            readings,
            sources: own.sources.clone(),
            ..Self::default()
        }
    }

    /// Makes the next reading quick. Tiles that it lacks have been removed on purpose, even if the pack has errors.
    pub fn expect_an_edit(&mut self) {
        self.is_edited = true;
        for slot in &mut self.slots {
            slot.is_established = false;
        }
    }

    /// Whether a quick reading has left something for the next.
    pub fn is_behind(&self) -> bool {
        self.readings.is_behind
    }

    pub fn not_laid_out(&self) -> Vec<&Drawing> {
        let drawings = self.slots.iter().filter_map(|slot| slot.drawing.as_deref());
        drawings.filter(|drawing| !drawing.is_laid_out(self.themes.widths())).collect()
    }

    pub fn drawing(&self, key: Key) -> Option<&Drawing> {
        self.slots.iter().flat_map(Slot::drawings).map(Arc::as_ref).find(|drawing| drawing.key == key)
    }

    pub fn example(&self, key: Key) -> Option<&Example> {
        self.boards.iter().filter_map(|board| board.game.as_ref()).find(|game| game.picture == key)
    }

    pub fn view(&self) -> SnapshotView<'_> {
        // Asked first: a layout may end on another thread at any time, and its failure must not go untold.
        let is_drawing = !self.not_laid_out().is_empty();
        SnapshotView {
            pack: &self.about,
            findings: &self.findings,
            tiles: self.slots.iter().map(|slot| slot.view(self.themes.widths(), &self.sources)).collect(),
            boards: &self.boards,
            themes: &self.themes,
            can_print: self.printable.is_some(),
            is_drawing,
        }
    }
}
