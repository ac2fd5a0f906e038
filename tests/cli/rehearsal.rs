//! `check` tries what printing will try, and the commands that need no picture do not.

use crate::harness::*;

fn crowded() -> String {
    let lakes: Vec<String> = (1..=16).map(|number| format!("'lake:{number}'")).collect();
    format!("edges = 'IFFF'\nsegments = [{{ kind = 'river', joins = ['N', {}] }}]", lakes.join(", "))
}

#[test]
fn a_tile_without_a_layout_fails_only_the_full_check() {
    let folder = Folder::with("pack.toml", pack_with("requires = ['base']", &crowded()));
    let found = folder.check(&[]);
    assert_eq!((codes(&found), found[0].tile.as_deref()), (vec!["no-layout"], Some("a")));
    assert_eq!(tilewright::check(folder.path()).unwrap().findings().next().unwrap().code, "no-layout");
    for command in [&["check", "--skip-pictures"][..], &["show"], &["simulate", "--games", "1"]] {
        folder.ok(command);
    }
}

#[test]
fn a_painted_tile_needs_its_layout_for_the_exports() {
    let painting = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><rect width='9' height='9'/></svg>";
    let folder = Folder::with("pack.toml", pack(&format!("image = 'a.svg'\n{}", crowded()))).and("a.svg", painting);
    assert_only(&folder.check(&[]), "no-layout", "exports need the outlines");
    folder.ok(&["sheet"]);
}

#[test]
fn a_print_table_that_cannot_print_is_a_located_error() {
    for (table, output, words) in [
        ("tile-size = 200\npaper = 'a5'", "s.pdf", "use larger paper, or a smaller margin, bleed or tile-size"),
        ("make = 'calibration'\npaper = '60x60'", "s.pdf", "does not fit"),
        ("dpi = 1200\npaper = '900x900'", "s.png", "too many pixels"),
    ] {
        let folder = Folder::with("pack.toml", pack(&format!("edges = 'FFFF'\n[print]\n{table}")));
        let found = folder.check(&[]);
        assert_only(&found, "bad-value", words);
        assert_eq!(found[0].line, 8);
        assert_eq!(folder.run(&["sheet", "-o", output]).status, 2, "{table}");
        folder.ok(&["check", "--skip-pictures"]);
        folder.ok(&["sheet", "--paper", "a3"]);
    }
}

#[test]
fn the_print_table_is_tried_with_the_shapes_that_are_printed() {
    let double = |count| format!("shape = 'double'\nedges = 'FFFFFF'\ncount = {count}\n[print]\ntile-size = 150");
    assert_only(&check(pack(&double(1))), "bad-value", "a double tile");
    assert_eq!(codes(&check(pack(&double(0)))), CLEAN);
}

#[test]
fn a_playtest_says_which_picture_it_lacks() {
    let start = "id = 'b'\nedges = 'CCCC'\nsegments = [{ kind = 'city', joins = ['N', 'E', 'S', 'W'] }]\nstart = true";
    let folder = Folder::with("pack.toml", pack(&format!("{}\n[[tile]]\n{start}", crowded())));
    let said = folder.ok(&["simulate", "--games", "1", "-o", "playtest.html"]).err;
    assert!(said.contains("no picture of `test/a`"), "{said}");
}
