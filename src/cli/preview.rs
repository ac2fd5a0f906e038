//! `preview`.
//!
//! The main thread waits for a save (`watch`), reads the pack again (`snapshot`) and publishes the result (`live`).
//! The page (`page/`) holds a request open for the next result, and asks for pictures by their `key`, so it fetches
//! only those that changed. Requests (`server`, `routes`) are answered from memory, and never touch the disk.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Args;
use rayon::prelude::*;

use super::{Session, Stop, output};
use crate::project;
use crate::serve::live::Live;
use crate::serve::server;
use crate::serve::watch::Watch;
use crate::workbench::{Snapshot, Subject};

/// How often the page hears of a pack that is still being laid out.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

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
    /// The theme to begin with: classic, ink, mask, or a theme's file [default: the pack's own file, or classic]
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
        let subject = Subject { pack: project::locate(&self.pack)?, theme: self.theme };
        // Mistakes inside a theme's file are shown on the page, but an unknown name can never be mended by a save.
        session.theme(subject.theme.as_deref().filter(|theme| !theme.is_file()))?;
        let (listener, port) = server::listen(self.port)?;
        if self.port.is_none() && port != server::USUAL_PORT {
            session.say(&format!("Port {} is taken, so this preview uses {port}", server::USUAL_PORT));
        }
        let live = Arc::new(Live::new(Snapshot::read(&subject, &Snapshot::default())));
        server::start(listener, Arc::clone(&live))?;

        let address = format!("http://127.0.0.1:{port}/");
        session.say(&format!("Previewing {} at this address. Press Ctrl+C to stop.", subject.pack.name()));
        output::print(&format!("{address}\n"))?;
        let wants_browser = self.open || (!self.no_open && std::io::stdout().is_terminal());
        if wants_browser && let Err(error) = open_browser(&address) {
            session.say(&format!("No browser could be opened ({error}), so copy the address into one"));
        }
        follow(&subject, &live)
    }
}

/// Keeps `live` up to date until the program is stopped.
fn follow(subject: &Subject, live: &Live) -> ! {
    let mut watch = Watch::new();
    let mut snapshot = live.latest().snapshot.clone();
    loop {
        watch.cover(&snapshot.files);
        lay_out_and_publish(&snapshot, live, &mut watch);
        watch.wait(snapshot.lacks_a_file);
        snapshot = Arc::new(Snapshot::read(subject, &snapshot));
    }
}

/// Lays out the new tiles a few at a time, so that neither the page nor the next save waits for all of a large pack.
fn lay_out_and_publish(snapshot: &Arc<Snapshot>, live: &Live, watch: &mut Watch) {
    let mut published: Option<Instant> = None;
    for batch in snapshot.not_laid_out().chunks(2 * rayon::current_num_threads()) {
        batch.par_iter().for_each(|drawing| drawing.lay_out(snapshot.themes.widths()));
        if watch.has_news() {
            break;
        }
        if published.is_none_or(|time| time.elapsed() > PROGRESS_INTERVAL) {
            live.publish(Arc::clone(snapshot));
            published = Some(Instant::now());
        }
    }
    live.publish(Arc::clone(snapshot));
}

fn open_browser(address: &str) -> std::io::Result<()> {
    let chosen = std::env::var_os("BROWSER").filter(|browser| !browser.is_empty());
    let usual = match std::env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    let mut command = Command::new(chosen.unwrap_or(usual.into()));
    let mut child = command.arg(address).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
