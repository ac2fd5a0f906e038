//! A pack into an engine's files.

use std::borrow::Cow;
use std::collections::HashMap;

use rayon::prelude::*;

use super::{Failure, Progress, draw_all};
use crate::design::{CheckedPack, Design};
use crate::interop::bundle::{Drawn, Engine, File, PictureStyle, Plan};
use crate::interop::json;
use crate::interop::loss::Notice;
use crate::paint::Theme;
use crate::reading::{Survey, Tracing};
use crate::text::file_stem;

/// An export of which the losses are known, and nothing is drawn yet.
pub(crate) struct ExportJob<'a> {
    pack: Cow<'a, CheckedPack>,
    /// None for JSON, which holds everything.
    engine: Option<(&'a dyn Engine, Plan)>,
    /// By the ids of the painted tiles.
    tracings: HashMap<String, Tracing>,
}

/// The files of an export, and how many designs they hold.
pub(crate) struct Exported {
    pub files: Vec<File>,
    pub designs: usize,
}

impl<'a> ExportJob<'a> {
    /// Without an engine, the export is to JSON.
    pub fn new(pack: &'a CheckedPack, engine: Option<&'a dyn Engine>) -> Self {
        // JSON states the deck, and an engine gets the copies that the deck adds.
        let pack = engine.and_then(|_| pack.boxed(&[])).map_or(Cow::Borrowed(pack), Cow::Owned);
        let survey = Survey::of(&pack.designs);
        let painted = Vec::from_iter(pack.designs.iter().filter(|design| design.tile.image.is_some()));
        let tracings: HashMap<_, _> =
            painted.par_iter().map(|design| (design.tile.id.value.clone(), survey.trace(design))).collect();
        let untraced =
            painted.iter().map(|design| &design.tile).filter(|tile| !tracings[&tile.id.value].has_outlines());
        Self { engine: engine.map(|engine| (engine, Plan::new(engine, &pack, untraced))), pack, tracings }
    }

    /// What the engine will not get: the notices that should stop the export, and the others.
    pub fn notices(&self, skip_unsupported: bool) -> (Vec<Notice<'_>>, Vec<Notice<'_>>) {
        let losses = self.engine.as_ref().map_or(&[][..], |(_, plan)| &plan.losses);
        Notice::gather(losses).into_iter().partition(|notice| notice.leaves_tiles_out() && !skip_unsupported)
    }

    /// `size` is the pixels to a side, if not the engine's usual number.
    pub fn run(&self, theme: &Theme, size: Option<u32>, progress: &dyn Progress) -> Result<Exported, Failure> {
        let (pack, unpainted, tracings) = (&*self.pack, Tracing::default(), &self.tracings);
        let tracing = |design: &Design| tracings.get(&design.tile.id.value).unwrap_or(&unpainted);
        let Some((engine, plan)) = &self.engine else {
            let layouts = draw_all(&pack.designs, progress, |design| tracing(design).lay_out(design, theme.widths()))?;
            let name = format!("{}.json", file_stem(&pack.about.id));
            return Ok(Exported {
                files: vec![File { name, bytes: json::text(pack, &layouts).into() }],
                designs: layouts.len(),
            });
        };
        let tiles =
            draw_all(&plan.kept(*engine, pack)?, progress, |design| Drawn::new(pack, design, tracing(design), theme))?;
        let style = PictureStyle { theme, size: size.unwrap_or(engine.usual_size()) };
        Ok(Exported { files: engine.files(pack, &tiles, style)?, designs: tiles.len() })
    }
}
