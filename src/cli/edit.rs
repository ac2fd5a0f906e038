//! `edit`.

use std::path::{Path, PathBuf};

use clap::Args;
use etcetera::BaseStrategy;

use super::init::write_pack;
use super::serving::Serving;
use super::{Session, Stop, output, quit};
use crate::diag::Error;
use crate::project::{Model, NewPack};
use crate::serve::{self, Editing, Shelf};
use crate::workbench::StartPage;
use crate::world::{Location, PACK_FILE};
use crate::{project, text};

const MOST_RECENT: usize = 12;

/// Design tiles by pointing, play them and publish them, in your browser
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright edit\n  tilewright edit my-pack")]
pub(super) struct Edit {
    /// A pack's file or folder [default: the pack in the current folder, or else the start page]
    pack: Option<PathBuf>,
    #[command(flatten)]
    serving: Serving,
}

impl Edit {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let pack = match &self.pack {
            Some(given) => Some(project::locate(&Location::on_disk(given))?),
            None => Location::on_disk(".").pack_file(),
        };
        if let Some((given, _)) = self.pack.as_ref().zip(pack.as_ref().filter(|pack| !pack.is_on_disk())) {
            let help = format!("make a copy with `tilewright init my-pack --from {}`", given.display());
            return Err(Error::new("a bundled pack cannot be changed").help(help).into());
        }
        self.serve(session, pack.as_ref().map(Location::path), Path::new("."))
    }

    /// For a program that was started without a terminal, where the current folder means nothing.
    pub fn start_page(session: &mut Session) -> Result<(), Stop> {
        let home =
            etcetera::home_dir().map_err(|error| Error::new(format!("cannot find your home folder: {error}")))?;
        Self { pack: None, serving: Serving::opening() }.serve(
            session,
            None,
            &home.join("Documents").join("Tilewright"),
        )
    }

    /// New packs go in `folder`.
    fn serve(&self, session: &Session, pack: Option<&Path>, folder: &Path) -> Result<(), Stop> {
        let folder = std::path::absolute(folder).map_err(|error| Error::io("find", folder, &error))?;
        let list =
            etcetera::choose_base_strategy().ok().map(|places| places.cache_dir().join("tilewright").join("recent"));
        let (editing, (listener, port)) =
            (Editing::new(Box::new(Packs { folder, list }))?, serve::listen(self.serving.port)?);
        if let Some(pack) = pack {
            editing.open(pack);
        }
        serve::start_editing(listener, &editing, quit)?;

        // What follows the `#` is never sent in a request, so no log holds it.
        let address = format!("http://127.0.0.1:{port}/#{}", editing.token);
        session.say("The editor is at this address. It saves as you go. Close this window or press Ctrl+C to stop it.");
        self.serving.announce(&address, session)?;
        editing.follow()
    }
}

struct Packs {
    folder: PathBuf,
    /// The file that lists the recent ones, the latest first.
    list: Option<PathBuf>,
}

impl Shelf for Packs {
    fn start_page(&self) -> StartPage {
        let listed = self.list.as_ref().and_then(|list| std::fs::read_to_string(list).ok()).unwrap_or_default();
        let recent = listed.lines().filter(|path| Path::new(path).is_file()).map(String::from).collect();
        StartPage { bundled: Location::bundled_names(), recent, folder: self.folder.display().to_string() }
    }

    fn create(&self, name: &str, from: &Model) -> Result<PathBuf, Error> {
        let pack = NewPack::typed(name)?;
        let folder = self.folder.join(text::file_stem(&pack.id));
        write_pack(&folder, &pack.files(from)?, &Session::new(true))?;
        Ok(folder.join(PACK_FILE))
    }

    fn remember(&self, file: &Path) {
        let (Some(list), Ok(file)) = (&self.list, std::path::absolute(file)) else { return };
        let (file, earlier) = (file.display().to_string(), self.start_page().recent);
        let recent = Vec::from_iter(
            [&file].into_iter().chain(earlier.iter().filter(|other| **other != file)).take(MOST_RECENT).cloned(),
        );
        let written = list
            .parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| std::fs::write(list, recent.join("\n")));
        if let Err(error) = written {
            output::tell(&format!("warning: {}\n", Error::io("remember the pack in", list, &error)));
        }
    }
}
