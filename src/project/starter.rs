//! The files of a new pack.

use schemars::JsonSchema;
use serde::Deserialize;
use toml_edit::visit_mut::VisitMut;
use toml_edit::{DocumentMut, Formatted, TomlError};

use crate::diag::Error;
use crate::text::{fold, hyphenated};
use crate::world::{Location, PACK_FILE};

/// Each file of the starter pack, by its path.
const STARTER: [(&str, &str); 3] = [
    ("pack.toml", include_str!("starter/pack.toml")),
    ("rules.md", include_str!("starter/rules.md")),
    ("boards/market.toml", include_str!("starter/boards/market.toml")),
];
const EMPTY: [(&str, &str); 2] =
    [("pack.toml", include_str!("starter/empty/pack.toml")), ("rules.md", include_str!("starter/empty/rules.md"))];
const STARTER_ID: &str = "my-pack";
const LONGEST_ID: usize = 40;

/// What every new pack gets, whatever it is a copy of.
const FITTINGS: [(&str, &str); 4] = [
    ("schemas/pack.schema.json", include_str!("../../schemas/pack.schema.json")),
    ("schemas/board.schema.json", include_str!("../../schemas/board.schema.json")),
    ("schemas/translation.schema.json", include_str!("../../schemas/translation.schema.json")),
    (".github/workflows/check-tiles.yml", include_str!("starter/check-tiles.yml")),
];

/// A released program knows where its source is, so that the workflow can build the same version.
const SOURCE: [(&str, Option<&str>); 2] = [
    ("TILEWRIGHT_REPOSITORY", option_env!("TILEWRIGHT_REPOSITORY")),
    ("TILEWRIGHT_COMMIT", option_env!("TILEWRIGHT_COMMIT")),
];

/// Paths, each with its text.
type Texts = Vec<(String, String)>;

/// What a new pack begins as.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Model {
    Empty,
    Starter,
    /// By its name.
    Bundled(String),
}

pub(crate) struct NewPack {
    pub id: String,
    name: String,
}

impl NewPack {
    pub fn named(name: &str) -> Self {
        let id = hyphenated(name, LONGEST_ID);
        if id.is_empty() {
            return Self { id: STARTER_ID.into(), name: "My pack".into() };
        }
        Self { id: Location::unbundled_id(id), name: name.trim().into() }
    }

    /// The same for a name that was typed for it, and so can be refused.
    pub fn typed(name: &str) -> Result<Self, Error> {
        if !name.contains(char::is_alphanumeric) || name.chars().count() > LONGEST_ID {
            return Err(Error::new(format!("give the pack a name of up to {LONGEST_ID} letters")));
        }
        Ok(Self::named(name))
    }

    pub fn files(&self, model: &Model) -> Result<Texts, Error> {
        let (old_id, mut files) = files_of(model)?;
        for (path, text) in &mut files {
            let copy = adapted(path, text, &old_id, self);
            *text = copy.map_err(|error| Error::new(format!("cannot copy the pack: {error}")))?;
        }
        let fill = |text: String, (blank, value): (&str, Option<&str>)| text.replace(blank, value.unwrap_or(blank));
        for (path, text) in FITTINGS {
            files.push((path.into(), SOURCE.into_iter().fold(text.replace("\r\n", "\n"), fill)));
        }
        Ok(files)
    }
}

/// The id of the pack to copy, and its files.
fn files_of(model: &Model) -> Result<(String, Texts), Error> {
    let own = |(path, text): (&str, &str)| (path.into(), text.into());
    let name = match model {
        Model::Empty => return Ok((STARTER_ID.into(), EMPTY.map(own).into())),
        Model::Starter => return Ok((STARTER_ID.into(), STARTER.map(own).into())),
        Model::Bundled(name) => name,
    };
    let unknown = || Error::unknown("bundled pack", name, &Location::bundled_names(), "or leave out --from");
    let folder = Location::bundled(name).ok_or_else(unknown)?.folder();
    let read = |file: &Location| Ok((file.path_from(&folder), String::from_utf8_lossy(&file.read_or_fail()?).into()));
    Ok((fold(name).into_owned(), folder.files_below(usize::MAX).iter().map(read).collect::<Result<_, Error>>()?))
}

/// One of our own files, as part of the new pack.
fn adapted(path: &str, text: &str, old_id: &str, new: &NewPack) -> Result<String, TomlError> {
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
