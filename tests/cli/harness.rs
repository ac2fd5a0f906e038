//! Running the program in a folder of its own.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

pub const VALID: &str = include_str!("../cases/valid.toml");
pub const INVALID: &str = include_str!("../cases/invalid.toml");
pub const SIDES: &str = include_str!("../cases/sides.toml");
pub const BUNDLED: [&str; 5] = ["base", "cathars", "fishermen", "half-abbeys", "wetlands"];
pub const MODELS: [&str; 4] = ["family-feud", "river", "traders-and-builders", "watchtowers"];
pub const CLEAN: [&str; 0] = [];

/// A tile whose only finding is the warning `idle-separator`.
pub const IDLE: &str = "edges = \"FFFF\"\nseparators = [{ kind = \"trees\", joins = [\"house\", \"garden\"] }]\n";

/// A pack with further keys for `[pack]`, and one tile `a`.
pub fn pack_with(keys: &str, tile: &str) -> String {
    format!("format = 1\n[pack]\nid = \"test\"\n{keys}\n[[tile]]\nid = \"a\"\n{tile}\n")
}

pub fn pack(tile: &str) -> String {
    pack_with("", tile)
}

/// The tile with this id in a JSON export.
#[track_caller]
pub fn tile_in<'a>(export: &'a Value, id: &str) -> &'a Value {
    export["tiles"].as_array().unwrap().iter().find(|tile| tile["id"] == id).unwrap()
}

/// A board on which red lays every tile, each given with its place and turn. A follower goes on the first.
pub fn solo_board(packs: &str, meeple: &str, turns: &[(&str, [i32; 2], u32)]) -> String {
    let mut text = format!("[board]\npacks = [{packs}]\nplayers = ['red']\n");
    for (index, (tile, at, rotation)) in turns.iter().enumerate() {
        text += &format!("[[turn]]\nplayer = 'red'\ntile = '{tile}'\nat = {at:?}\nrotation = {rotation}\n");
        if index == 0 {
            text += &format!("meeple = '{meeple}'\n");
        }
    }
    text
}

pub fn check(bytes: impl AsRef<[u8]>) -> Vec<Diagnostic> {
    Folder::with("pack.toml", bytes).check(&["pack.toml"])
}

pub fn codes(found: &[Diagnostic]) -> Vec<&str> {
    found.iter().map(|diagnostic| diagnostic.code.as_str()).collect()
}

/// Asserts that there is one diagnostic, with this code, and that its message or help holds these words.
#[track_caller]
pub fn assert_only(found: &[Diagnostic], code: &str, words: &str) {
    assert_eq!(codes(found), [code], "{found:#?}");
    let said = format!("{}\n{}", found[0].message, found[0].help.join("\n"));
    assert!(said.contains(words), "no `{words}` in: {said}");
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Diagnostic {
    pub code: String,
    pub severity: String,
    pub message: String,
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub tile: Option<String>,
    pub help: Vec<String>,
    pub fix: Vec<Edit>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Edit {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    pub text: String,
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self::empty().and(name, bytes)
    }

    pub fn and(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The names in one of its folders, in order.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path().join(folder)).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_tilewright"));
        // A terminal that can show colour, so that only the pipe keeps it out.
        command.current_dir(self.path()).env_remove("NO_COLOR").env("TERM", "xterm-256color");
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        let output = self.command().args(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let status = output.status.code().filter(|status| (0..=2).contains(status));
        Run { status: status.unwrap_or_else(|| panic!("{arguments:?} crashed: {err}")), out, err }
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{arguments:?}\n{}{}", run.out, run.err);
        run
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Adds to the end of a file.
    pub fn appending(self, name: &str, more: &str) -> Self {
        let text = self.text(name) + "\n" + more;
        self.and(name, text)
    }

    /// The page that `doc` writes to a file, given further flags.
    #[track_caller]
    pub fn page(&self, pack: &str, file: &str, flags: &[&str]) -> String {
        self.ok(&[&["doc", pack, "-o", file], flags].concat());
        self.text(file)
    }

    /// The output of another program, which must succeed and complain of nothing.
    #[track_caller]
    pub fn tool(&self, program: &str, arguments: &[&str]) -> String {
        let output = std::process::Command::new(program).args(arguments).current_dir(self.path()).output().unwrap();
        let complaints = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && complaints.is_empty(), "{program}: {complaints}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// The outlines that `sheet --cutter` gives for its first page, in millimetres.
    #[track_caller]
    pub fn cuts(&self, arguments: &str) -> Vec<kurbo::BezPath> {
        self.ok(&[vec!["sheet", "--cutter", "-o", "cuts.svg"], arguments.split_whitespace().collect()].concat());
        let outline = |rest: &str| kurbo::BezPath::from_svg(rest.split('"').next().unwrap()).unwrap();
        self.text("cuts-1.svg").split(" d=\"").skip(1).map(outline).collect()
    }

    pub fn exported(&self, pack: &str) -> Value {
        self.ok(&["export", pack, "--to", "json"]).json()
    }

    /// What red scores on a board.
    #[track_caller]
    pub fn total(self, board: String) -> Value {
        self.and("board.toml", board).ok(&["score", "board.toml", "--format", "json"]).json()["totals"]["red"].take()
    }

    pub fn check(&self, arguments: &[&str]) -> Vec<Diagnostic> {
        let run = self.run(&[&["check", "--format", "json"], arguments].concat());
        let found: Vec<Diagnostic> = serde_json::from_value(run.json()["diagnostics"].take()).unwrap();
        assert_eq!(run.status, i32::from(found.iter().any(|diagnostic| diagnostic.severity == "error")));
        found
    }
}

/// A pack as `init` makes it, in the folder `fair`.
pub fn starter() -> Folder {
    let folder = Folder::empty();
    folder.ok(&["init", "fair"]);
    folder
}

#[track_caller]
pub fn assert_says(page: &str, sentences: &[&str]) {
    for sentence in sentences {
        assert!(page.contains(sentence), "no `{sentence}` in:\n{}", &page[..page.floor_char_boundary(6000)]);
    }
}
