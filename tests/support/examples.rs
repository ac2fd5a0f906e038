//! Runs the examples that a Markdown page holds in its fenced blocks.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

const PACK_FILE: &str = "pack.toml";
/// An example with this file is about JCloisterZone's XML, and has no pack.
const XML_FILE: &str = "tiles.xml";
/// What goes before an example that has no `[pack]` table.
const HEADER: &str = "format = 1\n\n[pack]\nid = \"example\"\nrequires = [\"base\"]\n\n";

/// A fenced block.
#[derive(Clone)]
pub struct Block {
    /// What follows the fence: a language, and perhaps a path, as in `svg art/mill.svg`.
    pub info: String,
    pub text: String,
}

impl Block {
    /// A bare `toml` block is `pack.toml`.
    fn file(&self) -> Option<&str> {
        self.info.split(' ').nth(1).or((self.info == "toml").then_some(PACK_FILE))
    }
}

pub fn blocks(markdown: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = markdown.lines();
    while let Some(line) = lines.next() {
        let Some(info) = line.trim().strip_prefix("```") else { continue };

        let body: Vec<&str> = lines.by_ref().take_while(|line| line.trim() != "```").collect();
        blocks.push(Block { info: info.to_owned(), text: body.join("\n") + "\n" });
    }
    blocks
}

/// An example's files, in a folder of their own.
pub struct Example {
    folder: TempDir,
}

impl Example {
    pub fn new(blocks: &[Block]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for block in blocks {
            let Some(file) = block.file() else { continue };
            let has_pack_table = block.text.lines().any(|line| line.starts_with("[pack]"));
            let header = if file == PACK_FILE && !has_pack_table { HEADER } else { "" };
            let path = folder.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{header}{}", block.text)).unwrap();
            make_pictures(folder.path(), &block.text);
        }
        Self { folder }
    }

    /// The program, set to run in the example's folder.
    pub fn command(&self) -> Command {
        let mut command = cargo_bin_cmd!("tilewright");
        command.current_dir(self.folder.path());
        command
    }

    fn main_file(&self) -> &'static str {
        if self.folder.path().join(XML_FILE).exists() { XML_FILE } else { PACK_FILE }
    }

    /// What `check` reports, as pairs of code and message.
    pub fn check(&self) -> Vec<(String, String)> {
        let output = self.command().args(["check", self.main_file(), "--format", "json"]).output().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}", String::from_utf8_lossy(&output.stderr)));
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        let diagnostics = report["diagnostics"].as_array().unwrap();
        diagnostics.iter().map(|found| (text(&found["code"]), text(&found["message"]))).collect()
    }
}

/// A page cannot hold a PNG, so the path `art/tile-64.png` stands for a square one of 64 pixels.
fn make_pictures(folder: &Path, toml: &str) {
    let size_in = |path: &str| path.strip_prefix("art/tile-")?.strip_suffix(".png")?.parse::<u32>().ok();
    for path in toml.split('"') {
        let Some(size) = size_in(path) else { continue };
        fs::create_dir_all(folder.join("art")).unwrap();
        image::RgbImage::new(size, size).save(folder.join(path)).unwrap();
    }
}
