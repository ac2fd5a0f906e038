//! The manual's snippets check clean, its pictures show them, its commands run and its links lead somewhere.

#[path = "support/examples.rs"]
mod examples;
#[path = "support/references.rs"]
mod references;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use examples::{Block, Example, blocks};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

struct Page {
    path: PathBuf,
    text: String,
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display())).replace("\r\n", "\n")
}

/// The page of codes is left out: half of its examples are wrong on purpose.
fn pages() -> Vec<Page> {
    let root = Path::new(ROOT);
    let mut paths: Vec<PathBuf> = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|page| page.extension().is_some_and(|extension| extension == "md") && !page.ends_with("codes.md"));
    paths.push(root.join("README.md"));
    paths.sort();
    paths.into_iter().map(|path| Page { text: read(&path), path }).collect()
}

/// A snippet may use what any bundled pack declares.
fn in_a_pack(block: &Block) -> Example {
    let header = if block.text.contains("[pack]") {
        ""
    } else {
        "[pack]\nid = \"example\"\nrequires = [\"fishermen\", \"cathars\", \"wetlands\"]\n\n"
    };
    Example::new(&[Block { text: format!("{header}{}", block.text), ..block.clone() }])
}

#[test]
fn every_part_of_a_pack_in_the_manual_checks_clean() {
    let is_whole =
        |block: &Block| ["[[tile]]", "[[rules.", "[rules.", "[print]"].iter().any(|table| block.text.contains(table));
    let (mut checked, mut faults) = (0, Vec::new());
    for page in pages() {
        for block in blocks(&page.text).iter().filter(|block| block.info == "toml" && is_whole(block)) {
            checked += 1;
            let found = in_a_pack(block).check();
            faults.extend(
                (!found.is_empty()).then(|| format!("{} gives {found:?} for\n{}", page.path.display(), block.text)),
            );
        }
    }
    assert!(checked > 30, "the manual has only {checked} examples");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_picture_of_a_snippet_is_drawn_from_it() {
    let pages = pages();
    let recipes: Vec<&str> = pages
        .iter()
        .flat_map(|page| page.text.split("](").skip(1))
        .filter_map(|link| link.trim_start_matches("docs/").strip_prefix("images/cookbook/"))
        .collect();
    assert_eq!(recipes.len(), fs::read_dir(Path::new(ROOT).join("docs/images/cookbook")).unwrap().count());
    for recipe in recipes {
        let name = recipe.split(')').next().unwrap();
        let example = in_a_pack(&blocks(recipe)[0]);
        let output = tempfile::tempdir().unwrap();
        example.command().args(["render", ".", "--size", "160", "-o"]).arg(output.path()).assert().success();
        references::assert_looks_like(&output.path().join(name), &format!("docs/images/cookbook/{name}"));
    }
}

/// A reader who follows one page from the top, in a folder of their own.
struct Reader {
    folder: PathBuf,
    commands: usize,
}

impl Reader {
    /// Gives the standard output. A command that is `shown` with its output may find mistakes.
    fn run(&mut self, line: &str, is_shown: bool) -> String {
        let words: Vec<&str> = line.split(" #").next().unwrap().split_whitespace().collect();
        let (words, redirect) = words.split_at(words.iter().position(|&word| word == ">").unwrap_or(words.len()));
        match words {
            ["cd", folder] => self.folder.push(folder),
            // They run until they are stopped, and have tests of their own.
            ["tilewright", "preview" | "edit", ..] => {}
            ["tilewright", arguments @ ..] => {
                self.commands += 1;
                let output = cargo_bin_cmd!("tilewright").current_dir(&self.folder).args(arguments).output().unwrap();
                let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
                assert!(output.status.success() || (is_shown && output.status.code() == Some(1)), "{line}\n{out}{err}");
                redirect.get(1).into_iter().for_each(|file| fs::write(self.folder.join(file), &out).unwrap());
                return out;
            }
            _ => {}
        }
        String::new()
    }

    /// A block that names a file replaces it, adds to it (`+`) or changes it (`diff`).
    fn follow(&mut self, block: &Block) {
        match block.info.split(' ').collect::<Vec<_>>()[..] {
            ["sh"] => block.text.lines().for_each(|line| drop(self.run(line, false))),
            ["console"] => {
                let (command, shown) = block.text.strip_prefix("$ ").and_then(|text| text.split_once('\n')).unwrap();
                assert_eq!(self.run(command, true), shown, "{command}");
            }
            ["diff", file] => {
                let side =
                    |sign| block.text.lines().filter_map(|line| line.strip_prefix(sign)).collect::<Vec<_>>().join("\n");
                let (path, old) = (self.folder.join(file), side('-'));
                assert_eq!(read(&path).matches(&old).count(), 1, "{old}");
                fs::write(&path, read(&path).replace(&old, &side('+'))).unwrap();
            }
            [_, file, "+"] => {
                fs::write(self.folder.join(file), read(&self.folder.join(file)) + "\n" + &block.text).unwrap()
            }
            [_, file] => {
                fs::create_dir_all(self.folder.join(file).parent().unwrap()).unwrap();
                fs::write(self.folder.join(file), &block.text).unwrap();
            }
            _ => {}
        }
    }
}

/// Each page starts with the pack `my-pack` as `init` makes it, and with the manual's example packs.
#[test]
fn the_commands_of_every_page_run_in_their_order() {
    let follow = |page: &Page| {
        let folder = tempfile::tempdir().unwrap();
        let mut reader = Reader { folder: folder.path().to_owned(), commands: 0 };
        if !page.text.contains("\ntilewright init my-pack") {
            reader.run("tilewright init my-pack", false);
        }
        for entry in walkdir::WalkDir::new(Path::new(ROOT).join("docs/examples")) {
            let path = entry.unwrap().into_path();
            let copy = folder.path().join(path.strip_prefix(ROOT).unwrap());
            if path.is_dir() { fs::create_dir_all(copy).unwrap() } else { _ = fs::copy(path, copy).unwrap() }
        }
        blocks(&page.text).iter().for_each(|block| reader.follow(block));
        reader.commands - 1
    };
    let pages = pages();
    let commands: usize = std::thread::scope(|scope| {
        let readers: Vec<_> = pages.iter().map(|page| scope.spawn(move || follow(page))).collect();
        readers.into_iter().map(|reader| reader.join().unwrap()).sum()
    });
    assert!(commands > 30, "the manual has only {commands} commands");
}

#[test]
fn every_link_leads_to_a_file_and_heading() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for page in pages() {
        // What stands between backticks is an example, and no link.
        let prose: String = page.text.split("```").step_by(2).flat_map(|text| text.split('`').step_by(2)).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let has_heading = || read(&target).lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !target.exists() || (!heading.is_empty() && !has_heading()) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn the_example_packs_check_clean() {
    cargo_bin_cmd!("tilewright")
        .current_dir(ROOT)
        .args(["check", "docs/examples", "--deny", "warnings"])
        .assert()
        .success();
}
