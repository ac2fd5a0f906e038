//! What the commands that serve a page have in common.

use std::io::IsTerminal;

use clap::Args;

use super::{Session, Stop, output};

#[derive(Args, Default)]
pub(super) struct Serving {
    /// The port to listen on, or 0 for any [default: 4545, or another if that is taken]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Open the page in the browser [default: only when run in a terminal]
    #[arg(long, overrides_with = "no_open")]
    open: bool,
    /// Only print the page's address
    #[arg(long)]
    no_open: bool,
}

impl Serving {
    pub fn opening() -> Self {
        Self { open: true, ..Self::default() }
    }

    /// Prints the page's address, and perhaps opens it.
    pub fn announce(&self, address: &str, session: &Session) -> Result<(), Stop> {
        output::print(&format!("{address}\n"))?;
        let wants_browser = self.open || (!self.no_open && std::io::stdout().is_terminal());
        if wants_browser && let Err(error) = open_browser(address) {
            session.say(&format!("No browser could be opened ({error}), so copy the address into one"));
        }
        Ok(())
    }
}

fn open_browser(address: &str) -> std::io::Result<()> {
    match std::env::var("BROWSER") {
        Ok(browser) if !browser.is_empty() => open::with_detached(address, browser),
        _ => open::that_detached(address),
    }
}
