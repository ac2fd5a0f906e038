//! `preview`.

use std::path::PathBuf;

use clap::Args;

use super::serving::Serving;
use super::{Session, Stop, quit};
use crate::workbench::Viewed;
use crate::world::Location;
use crate::{project, serve};

/// Show a pack in the browser, and follow it as you save
#[derive(Args)]
#[command(after_help = "Examples:
  tilewright preview my-pack
  tilewright preview my-pack --theme winter.toml
  tilewright preview fishermen --port 0 --no-open")]
pub(super) struct Preview {
    /// A pack's file or folder, or a bundled name
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// The theme to begin with: classic, flat, ink, winter, mask, or a theme's file [default: the one in [print], or classic]
    #[arg(long, value_name = "NAME")]
    theme: Option<PathBuf>,
    #[command(flatten)]
    serving: Serving,
}

impl Preview {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let pack = project::locate(&Location::on_disk(self.pack))?;
        // Mistakes inside a theme's file are shown on the page, but an unknown name can never be mended by a save.
        session.theme(self.theme.as_deref().filter(|theme| !theme.is_file()))?;
        let viewed = Viewed { pack, theme: self.theme.map(Location::on_disk) };
        let (listener, port) = serve::listen(self.serving.port)?;
        if self.serving.port.is_none() && port != serve::USUAL_PORT {
            session.say(&format!("Port {} is taken, so this preview uses {port}", serve::USUAL_PORT));
        }
        let live = serve::start(listener, &viewed, quit)?;

        let address = format!("http://127.0.0.1:{port}/");
        session.say(&format!("Previewing {} at this address. Press Ctrl+C to stop.", viewed.pack.name()));
        self.serving.announce(&address, session)?;
        serve::follow(&viewed, &live)
    }
}
