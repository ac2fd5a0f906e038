//! `translate`.

use std::path::PathBuf;

use clap::Args;

use super::{Session, Stop, paths};
use crate::diag::Error;
use crate::language::LanguageCode;
use crate::project;
use crate::syntax::Document;
use crate::text::words::counted;
use crate::text::{quoted, toml_key};
use crate::world::Location;

/// Write the file in which a pack is translated, or add to it what is new
#[derive(Args)]
#[command(after_help = "Example:\n  tilewright translate my-pack --language de")]
pub(super) struct Translate {
    /// A pack's file or folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// The language's code, such as de, cs, fr or pt-BR
    #[arg(long, value_name = "CODE")]
    language: LanguageCode,
}

impl Translate {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let (pack, code) = (session.pack(&self.pack)?, &self.language);
        let Some(folder) = pack.wording.folder.as_ref().filter(|folder| folder.is_on_disk()) else {
            let help = format!("make a copy with `tilewright init my-pack --from {}`", pack.about.id);
            return Err(Error::new("a bundled pack cannot be changed").help(help).into());
        };
        let boards = session.examples(&self.pack)?;
        let listed =
            pack.wording.translations.iter().find(|(other, _)| other == code).map(|(_, path)| path.value.clone());
        let name = listed.clone().unwrap_or_else(|| format!("translations/{code}.toml"));
        let file = Self::place(folder, &name)?;

        let existing = if file.is_file() { session.loader.text_of(&file)? } else { None };
        if let Some((id, text)) = &existing {
            session.loader.note(Document::parse(*id, text, "").errors.take());
        }
        session.show_findings()?;
        let form = project::translation_file(&pack, &boards, code, existing.as_ref().map(|(_, text)| &**text));
        let (text, added) = form.map_err(|error| Error::new(format!("cannot add to `{}`: {error}", file.name())))?;
        if added == 0 && existing.is_some() {
            session.say(&format!("{} has all that the pack says", file.name()));
        } else {
            let batch = session.batch();
            batch.add_source(file.path(), text.as_bytes())?;
            batch.commit()?;
            session.say(&format!(
                "Wrote {}, with {} to fill in",
                paths::shown(file.path()),
                counted(added, "new entry")
            ));
        }
        if listed.is_none() {
            session.say(&format!(
                "Name it in the pack, under [translations]: {} = {}",
                toml_key(&code.to_string()),
                quoted(&name)
            ));
        }
        Ok(())
    }

    /// Where a file of the pack is or would be.
    fn place(folder: &Location, name: &str) -> Result<Location, Error> {
        let file = folder.follow(name).unwrap_or_else(|_| folder.join(name.replace('\\', "/")));
        let [place, home] = [&file, folder].map(|it| paths::resolved(&PathBuf::from(".").join(it.path())));
        match (place, home) {
            (Ok(place), Ok(home)) if place.starts_with(&home) => Ok(file),
            _ => Err(Error::new(format!("`{name}` leads outside the pack's folder"))
                .help("give a path inside it, under [translations]")),
        }
    }
}
