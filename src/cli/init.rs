//! `init`.

use std::path::PathBuf;

use clap::Args;
use toml_edit::visit_mut::VisitMut;
use toml_edit::{DocumentMut, Formatted, TomlError};

use super::{Session, Stop, schema};
use crate::diag::Error;
use crate::text::{fold, words};
use crate::world::{Location, PACK_FILE};

/// Each file of the starter pack, by its path.
const STARTER: [(&str, &str); 3] = [
    ("pack.toml", include_str!("starter/pack.toml")),
    ("rules.md", include_str!("starter/rules.md")),
    ("boards/market.toml", include_str!("starter/boards/market.toml")),
];
const STARTER_ID: &str = "my-pack";
const WORKFLOW: (&str, &str) = (".github/workflows/check-tiles.yml", include_str!("starter/check-tiles.yml"));

/// A released program knows where its source is, so that the workflow can build the same version.
const SOURCE: [(&str, Option<&str>); 2] = [
    ("TILEWRIGHT_REPOSITORY", option_env!("TILEWRIGHT_REPOSITORY")),
    ("TILEWRIGHT_COMMIT", option_env!("TILEWRIGHT_COMMIT")),
];

/// Start a new pack, with a rulebook, an example board, schemas for your editor and a CI workflow
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright init my-pack\n  tilewright init my-rivers --from fishermen")]
pub(super) struct Init {
    /// The folder for the pack, whose name becomes its id. No file in it is ever replaced
    pub folder: PathBuf,
    /// Start from a copy of a bundled pack: base, fishermen, cathars, wetlands, half-abbeys, river, family-feud,
    /// watchtowers or traders-and-builders
    #[arg(long, value_name = "PACK")]
    pub from: Option<String>,
}

struct Identity {
    id: String,
    name: String,
}

impl Init {
    /// Gives the pack's id.
    pub fn write(&self, session: &Session) -> Result<String, Error> {
        let identity = self.identity();
        let (old_id, model) = self.model()?;
        let mut files = Vec::new();
        for (path, text) in model {
            let text = adapted(&path, &text, &old_id, &identity);
            files.push((path, text.map_err(|error| Error::new(format!("cannot copy the pack: {error}")))?));
        }
        files.push(("schemas/pack.schema.json".into(), schema::Name::Pack.text()));
        files.push(("schemas/board.schema.json".into(), schema::Name::Board.text()));
        files.push(("schemas/translation.schema.json".into(), schema::Name::Translation.text()));
        let fill = |text: String, (blank, value): (&str, Option<&str>)| text.replace(blank, value.unwrap_or(blank));
        files.push((WORKFLOW.0.into(), SOURCE.into_iter().fold(WORKFLOW.1.replace("\r\n", "\n"), fill)));
        self.refuse_to_replace(&files)?;
        let batch = session.batch();
        for (path, text) in &files {
            batch.add_source(&self.folder.join(path), text.as_bytes())?;
        }
        batch.commit()?;
        Ok(identity.id)
    }

    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let id = self.write(session)?;
        let folder = self.folder.display().to_string();
        let folder = if folder.contains(' ') { format!("\"{folder}\"") } else { folder };
        let file = self.folder.join(PACK_FILE);
        session.say(&format!("Made the pack `{id}`. To design its tiles in your browser, run:"));
        session.say(&format!("  tilewright edit {folder}"));
        session.say(&format!("Or open {} in a text editor, and run:", file.display()));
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
        let read =
            |file: &Location| Ok((file.path_from(&folder), String::from_utf8_lossy(&file.read_or_fail()?).into()));
        Ok((fold(name).into_owned(), folder.files_below(usize::MAX).iter().map(read).collect::<Result<_, Error>>()?))
    }

    fn refuse_to_replace(&self, files: &[(String, String)]) -> Result<(), Error> {
        if self.folder.is_file() {
            return Err(Error::new(format!("`{}` is a file", self.folder.display())).help("give the name of a folder"));
        }
        let folder = Location::on_disk(&self.folder);
        let is_taken = |path: &&String| folder.follow(path).is_ok() || self.folder.join(path).is_symlink();
        let Some(taken) = files.iter().map(|(path, _)| path).find(is_taken) else { return Ok(()) };
        let message = format!("`{}` exists already, so nothing was written", self.folder.join(taken).display());
        Err(Error::new(message).help("give the name of a new folder"))
    }
}

/// One of our own files, as part of the new pack.
fn adapted(path: &str, text: &str, old_id: &str, new: &Identity) -> Result<String, TomlError> {
    let schema = match path.split_once('/') {
        Some(("boards", _)) => "board",
        Some(("translations", _)) => "translation",
        _ => "pack",
    };
    if path.ends_with(".md") {
        return Ok(text.replace("\r\n", "\n"));
    }
    let body: Vec<&str> = text.lines().skip_while(|line| line.is_empty() || line.starts_with("#:schema")).collect();
    let mut file: DocumentMut = (body.join("\n") + "\n").parse()?;
    if path == PACK_FILE
        && let Some(pack) = file["pack"].as_table_mut()
    {
        pack["id"] = toml_edit::value(&new.id);
        pack["name"] = toml_edit::value(&new.name);
        // A copy is made to be changed, and the first new tile would contradict the total.
        pack.remove("total");
        if Location::bundled(old_id).is_some() {
            pack["stands-in-for"] = toml_edit::value(old_id);
        }
    }
    if schema == "board" {
        Renaming { old_id, new_id: &new.id }.visit_document_mut(&mut file);
    }
    // The copy has a name of its own. That of a bundled pack is its id, in other letters.
    if let Some(texts) = file.get_mut("texts").and_then(|texts| texts.as_table_mut()) {
        texts.retain(|text, _| fold(text) != old_id);
    }
    let up = if path.contains('/') { "../".repeat(path.matches('/').count()) } else { "./".into() };
    Ok(format!("#:schema {up}schemas/{schema}.schema.json\n\n{file}"))
}

/// Changes a pack's id in a board, where it stands alone or before a tile's.
struct Renaming<'a> {
    old_id: &'a str,
    new_id: &'a str,
}

impl VisitMut for Renaming<'_> {
    fn visit_string_mut(&mut self, text: &mut Formatted<String>) {
        if let Some(rest) =
            text.value().strip_prefix(self.old_id).filter(|rest| rest.is_empty() || rest.starts_with('/'))
        {
            let mut renamed = Formatted::new(format!("{}{rest}", self.new_id));
            *renamed.decor_mut() = text.decor().clone();
            *text = renamed;
        }
    }
}
