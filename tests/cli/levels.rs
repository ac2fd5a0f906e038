//! Allowing and denying warnings for a tile, a pack or a run.

use crate::harness::*;

const ALLOW: &str = "allow = [\"idle-separator\"]";
const DENY: &str = "deny = [\"idle-separator\"]";

fn severity(on_tile: &str, on_pack: &str, flags: &[&str]) -> Option<String> {
    let mut found = Folder::with("pack.toml", pack_with(on_pack, &format!("{IDLE}{on_tile}"))).check(flags);
    assert!(found.len() <= 1 && found.iter().all(|found| found.code == "idle-separator"), "{found:#?}");
    found.pop().map(|found| found.severity)
}

#[test]
fn each_scope_can_allow_a_warning() {
    assert_eq!(severity("", "", &["--allow", "shared-house"]).as_deref(), Some("warning"));
    assert_eq!(severity(ALLOW, "", &[]), None);
    assert_eq!(severity("", ALLOW, &[]), None);
    assert_eq!(severity("", "", &["--allow", "idle-separator"]), None);
    assert_eq!(severity("", "", &["--allow", "warnings"]), None);
}

#[test]
fn each_scope_can_deny_a_warning() {
    assert_eq!(severity(DENY, "", &[]).as_deref(), Some("error"));
    assert_eq!(severity("", DENY, &[]).as_deref(), Some("error"));
    assert_eq!(severity("", "deny = [\"warnings\"]", &[]).as_deref(), Some("error"));
    assert_eq!(severity("", "", &["--deny", "idle-separator"]).as_deref(), Some("error"));
}

#[test]
fn the_nearest_scope_wins() {
    assert_eq!(severity(ALLOW, DENY, &[]), None);
    assert_eq!(severity(DENY, ALLOW, &[]).as_deref(), Some("error"));
    assert_eq!(severity("", ALLOW, &["--deny", "idle-separator"]), None);
    assert_eq!(severity(ALLOW, "", &["--deny", "warnings"]), None);
}

#[test]
fn a_tile_allows_a_warning_only_for_itself() {
    let found = check(pack(&format!(
        "{IDLE}{ALLOW}\n[[tile]]\nid = \"b\"\nmarks = [{{ id = \"pig-herd\", in = \"NL\" }}]\n{IDLE}"
    )));
    assert_eq!((codes(&found), found[0].tile.as_deref()), (vec!["idle-separator"], Some("b")));
}

#[test]
fn an_error_cannot_be_allowed() {
    assert_only(&check(pack_with("allow = [\"crossing\"]", "edges = \"FFFF\"")), "bad-value", "only warnings");
    assert_eq!(Folder::empty().run(&["check", "base", "--allow", "crossing"]).status, 2);
}
