//! `preview`.

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;

use super::{Session, Stop, output, quit};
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
    /// The theme to begin with: classic, flat, ink, winter, mask, or a theme's file [default: the pack's own file, or classic]
    #[arg(long, value_name = "NAME")]
    theme: Option<PathBuf>,
    /// The port to listen on, or 0 for any [default: 4545, or another if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Open the page in the browser [default: only when run in a terminal]
    #[arg(long, overrides_with = "no_open")]
    open: bool,
    /// Only print the page's address
    #[arg(long)]
    no_open: bool,
}

impl Preview {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let pack = project::locate(&Location::on_disk(self.pack))?;
        // Mistakes inside a theme's file are shown on the page, but an unknown name can never be mended by a save.
        session.theme(self.theme.as_deref().filter(|theme| !theme.is_file()))?;
        let viewed = Viewed { pack, theme: self.theme.map(Location::on_disk) };
        let (listener, port) = serve::listen(self.port)?;
        if self.port.is_none() && port != serve::USUAL_PORT {
            session.say(&format!("Port {} is taken, so this preview uses {port}", serve::USUAL_PORT));
        }
        let live = serve::start(listener, &viewed, quit)?;

        let address = format!("http://127.0.0.1:{port}/");
        session.say(&format!("Previewing {} at this address. Press Ctrl+C to stop.", viewed.pack.name()));
        output::print(&format!("{address}\n"))?;
        let wants_browser = self.open || (!self.no_open && std::io::stdout().is_terminal());
        if wants_browser && let Err(error) = open_browser(&address) {
            session.say(&format!("No browser could be opened ({error}), so copy the address into one"));
        }
        serve::follow(&viewed, &live)
    }
}

fn open_browser(address: &str) -> std::io::Result<()> {
    match std::env::var("BROWSER") {
        Ok(browser) if !browser.is_empty() => open::with_detached(address, browser),
        _ => open::that_detached(address),
    }
}
