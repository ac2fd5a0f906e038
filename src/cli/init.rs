//! `init`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Session, Stop, schema};
use crate::diag::Error;
use crate::text::{fold, quoted, words};
use crate::world::Location;

/// Each file of the starter pack, by its path.
const STARTER: [(&str, &str); 2] = [
    ("pack.toml", include_str!("starter/pack.toml")),
    ("boards/market.toml", include_str!("starter/boards/market.toml")),
];
const STARTER_ID: &str = "my-pack";
const WORKFLOW: (&str, &str) = (".github/workflows/check-tiles.yml", include_str!("starter/check-tiles.yml"));

/// A released program knows where its source is, so that the workflow can build the same version.
const SOURCE: [(&str, Option<&str>); 2] = [
    ("TILEWRIGHT_REPOSITORY", option_env!("TILEWRIGHT_REPOSITORY")),
    ("TILEWRIGHT_COMMIT", option_env!("TILEWRIGHT_COMMIT")),
];

/// Start a new pack, with an example board, schemas for your editor and a CI workflow
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright init my-pack\n  tilewright init my-rivers --from fishermen")]
pub(super) struct Init {
    /// The folder for the pack, whose name becomes its id. No file in it is ever replaced
    folder: PathBuf,
    /// Start from a copy of a bundled pack: base, fishermen, cathars, wetlands or half-abbeys
    #[arg(long, value_name = "PACK")]
    from: Option<String>,
}

struct Identity {
    id: String,
    name: String,
}

impl Init {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let identity = self.identity();
        let (old_id, model) = self.model()?;
        let mut files: Vec<(String, String)> =
            model.iter().map(|(path, text)| (path.clone(), adapted(path, text, &old_id, &identity))).collect();
        files.push(("schemas/pack.schema.json".into(), schema::Name::Pack.text()));
        files.push(("schemas/board.schema.json".into(), schema::Name::Board.text()));
        let fill = |text: String, (blank, value): (&str, Option<&str>)| text.replace(blank, value.unwrap_or(blank));
        files.push((WORKFLOW.0.into(), SOURCE.into_iter().fold(WORKFLOW.1.replace("\r\n", "\n"), fill)));
        self.refuse_to_replace(&files)?;
        let batch = session.batch();
        files.iter().try_for_each(|(path, text)| batch.add_source(&self.folder.join(path), text.as_bytes()))?;
        batch.commit()?;

        let folder = self.folder.display().to_string();
        let folder = if folder.contains(' ') { format!("\"{folder}\"") } else { folder };
        session.say(&format!(
            "Made the pack `{}`. Open {} in a text editor, and run:",
            identity.id,
            self.folder.join("pack.toml").display()
        ));
        session.say(&format!("  tilewright preview {folder}"));
        Ok(())
    }

    /// From the folder's name, which for `.` is that of the current one.
    fn identity(&self) -> Identity {
        let whole = self.folder.canonicalize().unwrap_or_else(|_| self.folder.clone());
        let folder = whole.file_name().unwrap_or_default().to_string_lossy();
        let words = || folder.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let id: String = fold(&words().collect::<Vec<_>>().join("-")).chars().take(40).collect();
        let id = if id.is_empty() { STARTER_ID.to_owned() } else { Location::unbundled_id(id) };
        let name = if words().next().is_some() { folder.replace(['-', '_'], " ") } else { "My pack".into() };
        Identity { id, name: words::capitalised(name.trim()) }
    }

    /// The id of the pack to copy, and the text of each of its files.
    fn model(&self) -> Result<(String, Vec<(String, String)>), Error> {
        let Some(name) = &self.from else {
            return Ok((STARTER_ID.into(), STARTER.map(|(path, text)| (path.into(), text.into())).into()));
        };
        let unknown = || Error::unknown("bundled pack", name, &Location::bundled_names(), "or leave out --from");
        let folder = Location::bundled(name).ok_or_else(unknown)?.folder();
        let read = |path: String| {
            let bytes = folder.follow(&path).ok()?.read().ok()?;
            Some((path, String::from_utf8_lossy(&bytes).into_owned()))
        };
        Ok((fold(name).into_owned(), folder.paths_below(usize::MAX).into_iter().filter_map(read).collect()))
    }

    fn refuse_to_replace(&self, files: &[(String, String)]) -> Result<(), Error> {
        if self.folder.is_file() {
            return Err(Error::new(format!("`{}` is a file", self.folder.display())).help("give the name of a folder"));
        }
        let folder = Location::Disk(self.folder.clone());
        let is_taken = |path: &&String| folder.follow(path).is_ok() || self.folder.join(path).is_symlink();
        match files.iter().map(|(path, _)| path).find(is_taken) {
            Some(path) => Err(Error::new(format!(
                "`{}` exists already, so nothing was written",
                self.folder.join(path).display()
            ))
            .help("give the name of a new folder")),
            None => Ok(()),
        }
    }
}

/// One of our own files, as part of the new pack. Each key is on a line of its own there.
fn adapted(path: &str, text: &str, old_id: &str, new: &Identity) -> String {
    let is_board = Path::new(path).starts_with("boards");
    let (up, schema) = ("../".repeat(path.matches('/').count()), if is_board { "board" } else { "pack" });
    let mut lines = vec![format!("#:schema {}schemas/{schema}.schema.json\n", if up.is_empty() { "./" } else { &up })];
    let mut table = "";
    for line in text.lines().skip_while(|line| line.is_empty() || line.starts_with("#:schema")) {
        table = if line.starts_with('[') { line } else { table };
        let is_head = table == "[pack]" && path == "pack.toml";
        lines.push(match line.split_once(" = ").map(|(key, _)| key) {
            Some("id") if is_head => format!("id = {}", quoted(&new.id)),
            Some("name") if is_head => format!("name = {}", quoted(&new.name)),
            // A copy is made to be changed, and the first new tile would contradict the total.
            Some("total") if is_head => continue,
            Some("tile") if is_board => line.replace(&format!("\"{old_id}/"), &format!("\"{}/", new.id)),
            Some("packs") if is_board => line.replace(&quoted(old_id), &quoted(&new.id)),
            _ => line.to_owned(),
        });
    }
    lines.join("\n") + "\n"
}
