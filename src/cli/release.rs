//! `release`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Session, Stop, paths};
use crate::diag::Error;
use crate::interop::tts::{Address, TabletopSimulator};
use crate::model::About;
use crate::project;

/// Write one zip file to publish: the rules in each language, sheets, pictures and exports
#[derive(Args)]
#[command(after_help = "Examples:
  tilewright release my-pack
  tilewright release my-pack --base-url https://example.org/my-pack -o out/my-pack.zip")]
pub(super) struct Release {
    /// A pack's file or folder, or a bundled name
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// The zip file, or a folder for it [default: a name made from the pack's id and version]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// classic, flat, ink, winter, mask, or a theme's file [default: the one in [print], or classic]
    #[arg(long, value_name = "NAME")]
    theme: Option<PathBuf>,
    /// For Tabletop Simulator: the web folder that you will upload its pictures to
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
}

impl Release {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let tts = TabletopSimulator { address: Address::published(self.base_url.as_deref())? };
        let pack = session.pack(&self.pack)?;
        let path = self.destination(&pack.about)?;
        let theme = session.print_theme(self.theme.as_deref(), std::slice::from_ref(&pack))?;
        let (boards, mut editions) = (session.examples(&self.pack)?, Vec::new());
        for code in pack.languages() {
            editions.push(session.edition(&pack, &boards, Some(&code))?);
        }
        let made = project::release(&pack, &editions, &theme, &tts, session);
        let release = session.outcome(made)?;
        let batch = session.batch();
        batch.add(&path, &release.zip)?;
        batch.commit()?;

        for remark in &release.remarks {
            session.say(&format!("warning: {remark}"));
        }
        for edition in &editions {
            session.tell_untranslated(&edition.language);
        }
        session.tell_missing(&release.missing);
        if self.base_url.is_none() && release.holds.iter().any(|name| name == "tts/") {
            session.say(
                "warning: Tabletop Simulator shows no pictures until you upload those in tts/ and give --base-url",
            );
        }
        session.say(&format!("Wrote {}:", paths::shown(&path)));
        for name in &release.holds {
            session.say(&format!("  {name}"));
        }
        Ok(())
    }

    fn destination(&self, about: &About) -> Result<PathBuf, Error> {
        let given = self.output.as_deref().unwrap_or(Path::new(""));
        if !paths::names_a_file(given) {
            return Ok(given.join(project::release_stem(about) + ".zip"));
        }
        if given.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("zip")) {
            return Err(
                Error::new(format!("`{}` is no name for a zip file", given.display())).help("end the name with .zip")
            );
        }
        Ok(given.to_owned())
    }
}
