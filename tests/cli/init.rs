//! `init`.

use std::fs;

use crate::harness::*;

#[test]
fn the_starter_pack_checks_clean_and_its_board_scores() {
    let folder = Folder::empty();
    folder.ok(&["init", "Fog & Fens 2"]);
    let checked = folder.ok(&["check", "--deny", "warnings"]).out;
    assert!(checked.starts_with("Checked 1 pack and 1 board"), "{checked}");
    let score = folder.ok(&["score", "Fog & Fens 2/boards/market.toml", "--format", "json"]).json();
    assert_eq!((&score["totals"]["red"], &score["turns"][0]["tile"]), (&7.into(), &"fog-fens-2/market".into()));
    assert!(folder.ok(&["show", "Fog & Fens 2"]).out.starts_with("Fog & Fens 2 (fog-fens-2)"));
    assert!(folder.path().join("Fog & Fens 2/.github/workflows/check-tiles.yml").is_file());
}

#[test]
fn every_new_file_names_a_schema_that_exists_and_accepts_it() {
    let folder = Folder::empty();
    folder.ok(&["init", "new"]);
    folder.ok(&["init", "copy", "--from", "cathars"]);
    let files = walkdir::WalkDir::new(folder.path()).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "toml")).collect();
    assert!(files.len() >= 3, "{files:?}");
    for path in files {
        let text = fs::read_to_string(&path).unwrap();
        // Editors want an empty line after the directive.
        let schema = text.strip_prefix("#:schema ").and_then(|rest| rest.split_once("\n\n")).unwrap().0;
        let schema = serde_json::from_str(&fs::read_to_string(path.with_file_name(schema)).unwrap()).unwrap();
        assert!(jsonschema::is_valid(&schema, &toml::from_str(&text).unwrap()), "{}", path.display());
    }
}

#[test]
fn a_copy_of_each_bundled_pack_checks_clean_under_its_own_id() {
    for name in BUNDLED {
        let folder = Folder::empty();
        folder.ok(&["init", name, "--from", &name.to_uppercase()]);
        folder.ok(&["check", "--deny", "warnings"]);
        let copy = folder.ok(&["show", name]).out;
        assert!(copy.contains(&format!("(my-{name})")), "{copy}");
        assert!(copy.lines().skip(1).eq(Folder::empty().ok(&["show", name]).out.lines().skip(1)));
    }
}

#[test]
fn a_copy_of_each_model_pack_checks_clean() {
    for name in MODELS {
        let folder = Folder::empty();
        folder.ok(&["init", "mine", "--from", name]);
        assert!(folder.ok(&["check", "--deny", "warnings"]).out.contains(" boards"));
    }
}

#[test]
fn nothing_is_written_if_anything_would_be_replaced() {
    for taken in ["PACK.toml", "boards/market.toml", ".github/workflows/check-tiles.yml"] {
        let folder = Folder::with(taken, "mine");
        let run = folder.run(&["init", "."]);
        assert!(run.status == 2 && run.err.contains("exists already"), "{run:?}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(folder.path().join(taken)).unwrap(), "mine");
    }
    let folder = Folder::with("notes.txt", "mine");
    folder.ok(&["init", "."]);
    folder.ok(&["check"]);
    assert_eq!(folder.run(&["init", "notes.txt"]).status, 2);
    assert!(folder.run(&["init", "other", "--from", "fisherman"]).err.contains("did you mean `fishermen`?"));
}
