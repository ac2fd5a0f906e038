//! Every job, on a pack that is on no disk.

use std::sync::Mutex;

use super::*;
use crate::interop::tiled::Tiled;
use crate::world::{Location, Memory};

const PACK: &str = "
    pack = { id = 'mill', requires = ['../common'], include = ['Tiles/*.toml'], back = 'art/back.svg' }
    print = { theme = 'snow.toml', duplex = 'long' }";
const BOARD: &str = "
    board = { players = ['red'], expect = { red = 1 } }
    turn = [{ player = 'red', tile = 'lane', at = [0, 0], meeple = 'road' }]";

fn folder_with(board: &'static str) -> Location {
    let mut memory = Memory::default();
    for (path, text) in [
        ("common/pack.toml", "pack = { id = 'common', requires = ['base'] }"),
        ("mill/pack.toml", PACK),
        (
            "mill/tiles/roads.toml",
            "tile = [{ id = 'lane', edges = 'RFRF', segments = [{ kind = 'road', joins = ['N', 'S'], marks = ['inn'] }] }]",
        ),
        (
            "mill/art/back.svg",
            "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><rect width='9' height='9' fill='#123456'/></svg>",
        ),
        ("mill/snow.toml", "like = 'ink'"),
        ("mill/boards/lane.toml", board),
    ] {
        memory.insert(path, text.as_bytes());
    }
    memory.into_folder()
}

#[test]
fn a_check_finds_packs_and_boards_in_memory() {
    let checked = check(&mut Loader::default(), &[folder_with(BOARD)], Depth::WithPictures, &Unwatched).unwrap();
    assert_eq!((checked.packs, checked.boards, checked.tiles), (2, 1, 1));
    // A road with an inn scores nothing until it is completed.
    let found: Vec<_> = checked.report.findings().map(|finding| (finding.file, finding.code)).collect();
    assert_eq!(found, [("mill/boards/lane.toml", "score-mismatch")]);
}

#[test]
fn the_other_jobs_give_their_files_in_memory() {
    let mut loader = Loader::default();
    let file =
        locate(&folder_with("board.players = []\nturn = [{ tile = 'lane', at = [0, 0] }]").join("mill")).unwrap();
    let packs = [loader.load(&file).unwrap()];
    let theme = loader.print_theme(&packs).unwrap().unwrap();
    assert_eq!(theme.to_toml(), crate::paint::Theme::bundled("ink").unwrap().to_toml());

    let boards = loader.examples(&file).unwrap().unwrap();
    let edition = Edition::new(&mut loader, &packs[0], &boards, None).unwrap().unwrap();
    let (text, pictures) = doc(&packs[0], &edition, DocFormat::Markdown("art"), &theme, &Unwatched).unwrap();
    assert_eq!(pictures.iter().filter(|picture| text.contains(&format!("(art/{})", picture.name))).count(), 2);

    let exported = ExportJob::new(&packs[0], Some(&Tiled)).run(&theme, Some(16), &Unwatched).unwrap();
    assert!(exported.files.iter().any(|file| file.name == "mill.tsx"));

    let (settings, pages) =
        (SheetSettings { format: SheetFormat::Svg, ..SheetSettings::pdf(theme) }, Mutex::new(Vec::new()));
    let outlet = |number, svg: Vec<u8>| {
        pages.lock().unwrap().push((number, svg.starts_with(b"<")));
        Ok(())
    };
    assert_eq!(sheet(&packs, &settings, &edition.language, &Unwatched, &outlet).unwrap().tiles, 1);
    pages.lock().unwrap().sort_unstable();
    assert_eq!(*pages.lock().unwrap(), [(1, true), (2, true)]);
}
