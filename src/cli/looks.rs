//! `looks`.

use std::path::PathBuf;

use clap::Args;

use super::render::{OVERVIEW_SIZE, Target};
use super::{Session, Stop, output, paths};
use crate::model::{Fonts, Look};
use crate::paint;
use crate::text::words::counted;

/// List the stock pictures for marks and sites, and draw them all on one page
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright looks\n  tilewright looks --theme ink -o looks.svg")]
pub(super) struct Looks {
    /// A .png or .svg file, or a folder for it [default: looks.png]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// classic, flat, ink, winter, or a theme's file [default: classic]
    #[arg(long, value_name = "NAME")]
    theme: Option<PathBuf>,
}

impl Looks {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let theme = session.theme(self.theme.as_deref())?;
        if !self.output.as_deref().is_some_and(paths::is_standard_output) {
            output::print(&String::from_iter(Look::ALL.iter().map(|look| format!("{}\n", look.name()))))?;
        }
        let samples =
            Vec::from_iter(Look::ALL.iter().map(|&look| (look.name().to_owned(), paint::sample(look, &theme))));
        let (canvas, frame) = paint::contact_sheet("look = \"...\"", Fonts::NONE, &samples);
        let target = Target { output: self.output.as_deref(), format: None, size: OVERVIEW_SIZE / 2 };
        target.write(session, "looks", canvas, frame, &counted(samples.len(), "look"))
    }
}
