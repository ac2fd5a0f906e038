//! The folder of one release.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

use crate::case::{Case, Outcome};

const RELEASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

pub struct Release {
    pub name: String,
    folder: PathBuf,
}

impl Release {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), folder: Path::new(RELEASES).join(name) }
    }

    pub fn all() -> Vec<Self> {
        let mut releases = Vec::new();
        for entry in fs::read_dir(RELEASES).unwrap().map(Result::unwrap) {
            if entry.path().is_dir() {
                releases.push(Self::named(entry.file_name().to_str().unwrap()));
            }
        }
        assert!(!releases.is_empty(), "{RELEASES} holds no release");
        releases
    }

    pub fn answers(&self) -> PathBuf {
        self.folder.join("answers")
    }

    pub fn answer(&self, name: &str) -> Value {
        let path = self.answers().join(format!("{name}.json"));
        let bytes = fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        serde_json::from_slice(&bytes).unwrap()
    }

    pub fn copy_of_inputs(&self) -> TempDir {
        let copy = tempfile::tempdir().unwrap();
        copy_folder(&self.folder.join("inputs"), copy.path());
        copy
    }

    /// The groups of cases run side by side.
    pub fn run(&self) -> Vec<(Case, Outcome)> {
        let text = fs::read_to_string(self.folder.join("cases.toml")).unwrap();
        let groups: BTreeMap<String, Vec<Case>> = toml::from_str(&text).unwrap();
        assert!(!groups.is_empty(), "{} has no cases", self.name);
        thread::scope(|scope| {
            let threads: Vec<_> = groups.into_values().map(|cases| scope.spawn(|| self.run_group(cases))).collect();
            threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
        })
    }

    /// In order and in one folder, so that a case can read what an earlier one wrote.
    fn run_group(&self, cases: Vec<Case>) -> Vec<(Case, Outcome)> {
        let inputs = self.copy_of_inputs();
        let mut outcomes = Vec::new();
        for case in cases {
            let outcome = case.run_in(inputs.path());
            outcomes.push((case, outcome));
        }
        outcomes
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}
