//! A pack into an engine's files.

use super::{Failure, Progress, draw_all};
use crate::design::CheckedPack;
use crate::interop::bundle::{Drawn, Engine, File, PictureStyle, Plan};
use crate::interop::json;
use crate::interop::loss::Notice;
use crate::layout;
use crate::paint::Theme;
use crate::text::file_stem;
use std::borrow::Cow;

/// An export of which the losses are known, and nothing is drawn yet.
pub(crate) struct ExportJob<'a> {
    pack: Cow<'a, CheckedPack>,
    /// None for JSON, which holds everything.
    engine: Option<(&'a dyn Engine, Plan)>,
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
        Self { engine: engine.map(|engine| (engine, Plan::new(engine, &pack))), pack }
    }

    /// What the engine will not get: the notices that should stop the export, and the others.
    pub fn notices(&self, skip_unsupported: bool) -> (Vec<Notice<'_>>, Vec<Notice<'_>>) {
        let losses = self.engine.as_ref().map_or(&[][..], |(_, plan)| &plan.losses);
        Notice::gather(losses).into_iter().partition(|notice| notice.leaves_tiles_out() && !skip_unsupported)
    }

    /// `size` is the pixels to a side, if not the engine's usual number.
    pub fn run(&self, theme: &Theme, size: Option<u32>, progress: &dyn Progress) -> Result<Exported, Failure> {
        let pack = &*self.pack;
        let Some((engine, plan)) = &self.engine else {
            let layouts = draw_all(&pack.designs, progress, |design| layout::lay_out(design, theme.widths()))?;
            let name = format!("{}.json", file_stem(&pack.about.id));
            return Ok(Exported {
                files: vec![File { name, bytes: json::text(pack, &layouts).into() }],
                designs: layouts.len(),
            });
        };
        let tiles = draw_all(&plan.kept(*engine, pack)?, progress, |design| Drawn::new(pack, design, theme))?;
        let style = PictureStyle { theme, size: size.unwrap_or(engine.usual_size()) };
        Ok(Exported { files: engine.files(pack, &tiles, style)?, designs: tiles.len() })
    }
}
