//! The tiles that FanCloisterZone ships, in the folder that `FANCLOISTERZONE_TILES` names.

use super::*;

fn data() -> String {
    let folder =
        std::env::var("FANCLOISTERZONE_TILES").expect("set FANCLOISTERZONE_TILES to the game's `expansions` folder");
    std::path::absolute(folder).unwrap().to_str().unwrap().to_owned()
}

fn files() -> Vec<String> {
    let paths = std::fs::read_dir(data()).unwrap().map(|entry| entry.unwrap().path().to_str().unwrap().to_owned());
    paths.filter(|path| path.ends_with(".xml")).collect()
}

fn is_the_block(file: &str) -> bool {
    file.ends_with("count.xml")
}

#[test]
#[ignore = "needs the game's own files"]
fn shipped_tiles_get_no_error_and_few_warnings() {
    let folder = Folder::empty();
    let together = folder.check(&[&data()]);
    let alone = files().iter().flat_map(|file| folder.check(&[file])).collect();
    for found in [together, alone] {
        let (errors, warnings): (Vec<_>, Vec<_>) = found.iter().partition(|found| found.severity == "error");
        assert!(errors.len() == 12 && errors.iter().all(|error| is_the_block(&error.file)), "{errors:#?}");
        let warned: BTreeSet<&str> = warnings.iter().filter_map(|warning| warning.tile.as_deref()).collect();
        println!("warnings on {} tiles: {warned:?}", warned.len());
        assert!(warned.len() <= 15);
    }
}

#[test]
#[ignore = "needs the game's own files"]
fn shipped_tiles_import_render_and_come_back_the_same() {
    let folder = Folder::empty();
    assert!(folder.ok(&["import", &data(), "-o", "pack"]).err.contains("Skipped 12 partial tiles"));
    assert_eq!(folder.check(&["pack"]), []);
    folder.ok(&["render", "pack", "--size", "16", "-o", "pictures"]);
    assert_eq!(std::fs::read_dir(folder.path().join("pictures")).unwrap().count(), 366);

    let whole = files().into_iter().filter(|file| !is_the_block(file));
    let tiles = whole.flat_map(|file| Defs::read(&std::fs::read_to_string(file).unwrap()).tiles).collect();
    let source = Defs { tiles, ..Defs::default() };
    assert_eq!(source.tiles.len(), 366);
    let add_on = AddOn::export(&folder, "pack", &[]);
    assert!(!add_on.said.contains("warning"), "{}", add_on.said);
    assert_same_tiles(&source, &add_on.defs());
    add_on.assert_every_feature_is_clickable();
}

#[test]
#[ignore = "needs the game's own files"]
fn shipped_tiles_of_the_base_game_number_72_in_each_edition() {
    for edition in ["1", "2"] {
        let run = Folder::empty().ok(&["import", &format!("{}/basic.xml", data()), "--edition", edition, "-o", "pack"]);
        assert!(run.err.contains(" 72 tiles"), "{run:?}");
    }
}
