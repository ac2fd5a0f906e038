//! `preview`, over plain TCP and in a browser, and the server of `edit`.

mod articles;
mod browser;
mod declaring;
mod dropping;
mod editing;
mod editor;
mod http;
mod page;
mod saving;
mod serving;

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::harness::Folder;

/// Long enough for a busy machine. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

const HEAD: &str = "format = 1\n[pack]\nid = \"desk\"\nname = \"Desk\"\nrequires = [\"base\"]\n";
const TILES: &str = r#"
[[tile]]
id = "meadow"
count = 2
edges = "FFFF"

[[tile]]
id = "lane"
count = 3
edges = "FRFR"
segments = [{ kind = "road", joins = ["E", "W"] }]

[[tile]]
id = "cap"
edges = "CFFF"
segments = [{ kind = "city", joins = ["N"] }]
"#;
const BOARD: &str = r#"
[board]
name = "A small city"
players = ["red"]

[[turn]]
tile = "desk/cap"
at = [0, 0]
rotation = 90

[[turn]]
player = "red"
tile = "desk/cap"
at = [1, 0]
rotation = 270
meeple = "city"
"#;

/// A pack of three tiles, with further lines after its `[pack]` table.
fn desk(lines: &str) -> String {
    format!("{HEAD}{lines}\n{TILES}")
}

/// Tries until `attempt` succeeds, and panics with its last complaint if it never does.
#[track_caller]
fn eventually<T>(mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(complaint) => assert!(start.elapsed() < PATIENCE, "gave up waiting: {complaint}"),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A child that ends with its test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A running preview.
struct Preview {
    process: Process,
    port: u16,
}

impl Preview {
    fn of(folder: &Folder) -> Self {
        Self::start(&mut Self::command(folder, &[".", "--port", "0"]))
    }

    fn command(folder: &Folder, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
        command.current_dir(folder.path()).arg("preview").args(arguments);
        command
    }

    fn start(command: &mut Command) -> Self {
        let mut process = Process(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/\n")?.parse().ok());
        Self { port: port.unwrap_or_else(|| panic!("`{line}` is no address")), process }
    }

    /// Ends it, and gives what it said.
    fn stop(mut self) -> String {
        self.process.0.kill().unwrap();
        let mut said = String::new();
        self.process.0.stderr.take().unwrap().read_to_string(&mut said).unwrap();
        said
    }

    fn get(&self, path: &str) -> http::Response {
        http::send(self.port, "GET", path, "")
    }

    /// The first state that has all of its tiles laid out, and passes a test.
    #[track_caller]
    fn until(&self, test: impl Fn(&Value) -> bool) -> Value {
        eventually(|| {
            let state = self.get("/state").json()["state"].take();
            if state["is_drawing"] == false && test(&state) { Ok(state) } else { Err(format!("{state:#}")) }
        })
    }

    fn settled(&self) -> Value {
        self.until(|_| true)
    }

    /// One of a tile's files, in the first theme.
    fn tile_file(&self, state: &Value, tile: usize, file: &str) -> http::Response {
        let (key, theme) = (text(&state["tiles"][tile]["picture"]), text(&state["themes"][0]["key"]));
        self.get(&format!("/tiles/{key}/{theme}/{file}"))
    }
}

/// Saves in one step, so that a busy machine never shows a test an empty file that it did not ask for.
fn save(folder: &Folder, name: &str, contents: impl AsRef<[u8]>) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let draft = path.with_file_name(".draft");
    fs::write(&draft, contents).unwrap();
    fs::rename(draft, path).unwrap();
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

/// One key of each entry of a list, as a list.
fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}
