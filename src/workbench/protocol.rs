//! All that passes between the editor's page and its host. The page's types are generated from these.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::{Deserialize, Serialize};

use super::edit::{Command, Doubt, Refusal};
use super::finding::Fix;
use super::jobs::Job;
use super::key::Key;
use super::palette::Palette;
use super::scene::Scene;
use super::snapshot::SnapshotView;
use super::table::{Play, TableView};
use crate::interop::bundle::File;
use crate::project::Model;

/// Files and pictures go as Base64.
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub(crate) enum Request {
    /// The state, unless it is still the one that was `seen`.
    State {
        seen: Option<Key>,
    },
    /// `version` is that of the state on which it was made.
    Edit {
        version: Key,
        command: Command,
    },
    /// `version` is that of the text which was changed.
    Type {
        file: String,
        version: Key,
        text: String,
    },
    Fix {
        fix: Fix,
    },
    Undo,
    Redo,
    /// A picture's file.
    Drop {
        onto: Target,
        name: String,
        bytes: String,
    },
    Scene {
        tile: String,
        theme: Key,
    },
    /// A tile's or board's picture by its key, or else `mark:ID`, `site:ID` or `look:ID`.
    Picture {
        name: String,
        theme: Key,
    },
    Play {
        play: Play,
        theme: Key,
    },
    SaveBoard {
        play: Play,
        name: String,
    },
    /// `file` is as the state names it.
    DeleteBoard {
        file: String,
    },
    /// The host answers this and the rest.
    Make {
        job: Job,
    },
    StartPage,
    /// Makes a pack, and opens it.
    Create {
        name: String,
        from: Model,
    },
    /// Opens one of the recent packs.
    Open {
        path: String,
    },
}

/// What a picture is for.
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub(crate) enum Target {
    Tile {
        tile: String,
    },
    /// New tiles, perhaps in so many columns and rows.
    Sheet {
        grid: Option<[usize; 2]>,
    },
    /// The back of all the tiles.
    Back,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub(crate) enum Answer {
    /// With the tile to show, and something that the designer should know.
    State {
        state: Box<State>,
        tile: Option<String>,
        notice: Option<String>,
    },
    Unchanged,
    Refused {
        refusal: Refusal,
    },
    Scene {
        scene: Option<Scene>,
    },
    Picture {
        svg: String,
    },
    Table {
        table: Box<TableView>,
    },
    File {
        name: String,
        bytes: String,
        remarks: Vec<String>,
    },
    StartPage {
        page: StartPage,
    },
}

#[derive(Clone, Default, Serialize, JsonSchema)]
pub(crate) struct State {
    pub(super) version: Key,
    #[schemars(with = "SnapshotView<'static>")]
    pub(super) view: serde_json::Value,
    pub(super) palette: Palette,
    /// The pack's main file comes first.
    pub(super) files: Vec<TextFile>,
    pub(super) doubts: Vec<Doubt>,
    pub(super) can_undo: bool,
    pub(super) can_redo: bool,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(super) struct TextFile {
    /// From the pack's folder.
    pub path: String,
    /// As findings name it.
    pub name: String,
    pub text: String,
    pub version: Key,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct StartPage {
    pub bundled: Vec<String>,
    pub recent: Vec<String>,
    /// Where new packs are put.
    pub folder: String,
}

/// What the page says to its worker, where the browser is the host.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Call {
    /// What the worker has not yet seen of the pack.
    pub files: Files,
    pub errand: Errand,
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "to", rename_all = "kebab-case")]
pub(crate) enum Errand {
    Answer {
        request: Request,
    },
    /// Takes in the pack that a zip holds.
    Unzip {
        name: String,
        bytes: String,
    },
    Zip,
    /// Makes a zip that is small enough for a link, of one tile or else of the pack.
    Share {
        tile: Option<String>,
    },
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Reply {
    pub answer: Answer,
    /// What the page must now keep.
    pub files: Files,
}

/// Paths, each with its bytes. Null is a file that is gone.
pub(crate) type Files = Vec<(String, Option<String>)>;

impl Answer {
    pub fn made(outcome: Result<(File, Vec<String>), String>) -> Self {
        match outcome {
            Ok((file, remarks)) => Self::File { name: file.name, bytes: STANDARD.encode(file.bytes), remarks },
            Err(reason) => Self::refused(reason),
        }
    }

    pub fn refused(reason: impl Into<Refusal>) -> Self {
        Self::Refused { refusal: reason.into() }
    }
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Protocol {
    call: Call,
    reply: Reply,
}

pub(crate) fn protocol_schema() -> String {
    format!("{:#}\n", SchemaSettings::draft07().into_generator().into_root_schema_for::<Protocol>().as_value())
}
