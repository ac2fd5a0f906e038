//! Input past the limits gets one clear refusal.

use crate::harness::*;

fn field(rest: &str) -> Vec<Diagnostic> {
    check(pack(&format!("edges = \"FFFF\"\nallow = [\"warnings\"]\n{rest}")))
}

#[test]
fn a_tile_may_reach_each_limit_but_not_pass_it() {
    for (key, entry, most) in [
        ("segments", r#"{ kind = "city", id = "c#", joins = [] },"#, 16),
        ("sites", r#"{ id = "house:#" },"#, 16),
        ("separators", r#"{ kind = "trees", joins = ["N", "house:#"] },"#, 12),
    ] {
        let list = |count: usize| (0..count).map(|index| entry.replace('#', &index.to_string())).collect::<String>();
        // So much may be said, whether or not a picture has room for it.
        let full = pack(&format!("edges = 'FFFF'\nallow = ['warnings']\n{key} = [{}]", list(most)));
        assert_eq!(codes(&Folder::with("pack.toml", full).check(&["--skip-pictures"])), CLEAN, "{key}");
        for count in [most + 1, 5_000] {
            assert_only(&field(&format!("{key} = [{}]", list(count))), "too-complex", &most.to_string());
        }
    }
    assert_eq!(codes(&field("count = 1000")), CLEAN);
    assert_only(&field("count = 1001"), "too-complex", "1000");
}

#[test]
fn five_bridges_are_too_many() {
    let road =
        |index| format!(r#"{{ kind = "road", joins = ["end", "end"], bridges = ["river:r"], id = "r{index}" }},"#);
    let roads: String = (0..5).map(road).collect();
    let found = field(&format!(r#"segments = [{roads} {{ kind = "river", id = "r", joins = ["spring", "lake"] }}]"#));
    assert_only(&found, "too-complex", "5 bridges");
}

#[test]
fn a_pack_has_at_most_100_000_tiles() {
    let tiles: String = (0..100_000).map(|index| format!("[[tile]]\nid = \"t{index}\"\n")).collect();
    assert_only(&field(&tiles), "too-complex", "100000");
    assert_only(&field(&"[[tile]]\n".repeat(100_000)), "too-complex", "100000");
}

#[test]
fn a_file_over_64_mb_is_refused() {
    let folder = Folder::with("pack.toml", " ".repeat((64 << 20) + 1));
    assert_only(&folder.check(&[]), "too-complex", "64 MB");
}

#[test]
fn deep_nesting_is_refused() {
    for nested in ["[".repeat(100_000), "{ a = ".repeat(100_000), "[".repeat(5_000) + &"]".repeat(5_000)] {
        assert_only(&field(&format!("marks = {nested}")), "syntax", "nested too deeply");
    }
    assert_only(&field(&format!("{}a = 1", "a.".repeat(100_000))), "syntax", "nested too deeply");
}

#[test]
fn numbers_must_be_ordinary() {
    for number in ["nan", "inf", "-inf", "1e999"] {
        for key in [format!("size = {number}"), format!("at = [{number}, 0.5]")] {
            assert_only(&field(&format!("sites = [{{ id = \"lake\", {key} }}]")), "bad-value", "ordinary number");
        }
    }
    for count in ["-1", "1.5", "99999999999999999999"] {
        assert_only(&field(&format!("count = {count}")), "bad-value", "`count` must be");
    }
}

#[test]
fn no_path_leaves_the_folder_of_its_pack() {
    let mut folder = Folder::with("other.toml", "");
    let absolute = folder.path().join("other.toml");
    for path in ["../other.toml", r"..\other.toml", "art/../../other.toml", "../*.toml", absolute.to_str().unwrap()] {
        for text in [
            pack_with(&format!("include = ['{path}']"), "edges = \"FFFF\""),
            pack(&format!("edges = \"FFFF\"\nimage = '{path}'")),
        ] {
            folder = folder.and("mine/pack.toml", text);
            assert_only(&folder.check(&["mine"]), "outside-pack", "folder");
        }
    }
}

#[cfg(unix)]
#[test]
fn no_link_leaves_the_folder_of_its_pack() {
    let folder =
        Folder::with("other.toml", "").and("mine/pack.toml", pack_with("include = ['*.toml']", "edges = \"FFFF\""));
    std::os::unix::fs::symlink("../other.toml", folder.path().join("mine/link.toml")).unwrap();
    assert_only(&folder.check(&["mine"]), "outside-pack", "folder");
}
