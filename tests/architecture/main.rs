//! Holds the source to what `docs/architecture.md` says of it.

mod source;

use std::collections::{BTreeMap, BTreeSet};

use source::{Module, modules};

/// The folders that may touch the world outside.
const FRONT_ENDS: [&str; 2] = ["cli", "serve"];

fn folders_in_order() -> Vec<String> {
    let table = include_str!("../../docs/architecture.md").split("| `src/` |").nth(1).unwrap();
    let rows = table.lines().skip(2).map_while(|row| row.strip_prefix('|')?.split('|').next());
    rows.flat_map(|cell| cell.split(',')).map(|name| name.trim_matches([' ', '`', '/']).to_owned()).collect()
}

#[test]
fn the_page_lists_every_folder() {
    let found: BTreeSet<String> = modules().into_iter().map(|module| module.path[0].clone()).collect();
    assert_eq!(found, BTreeSet::from_iter(folders_in_order()));
}

#[test]
fn no_folder_uses_a_later_one() {
    let order = folders_in_order();
    let mut faults = Vec::new();
    for module in modules() {
        let own = order.iter().position(|folder| *folder == module.path[0]).unwrap();
        // The crate's root hands out names of the last folders, so a path through it is a fault too.
        for used in module.paths.iter().filter(|path| path[0] == "crate" && !order[..=own].contains(&path[1])) {
            faults.push(format!("{module} uses {}", used.join("::")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The file that defines what a path names. A folder's `mod.rs` may hand out the names of its files.
fn home_of<'a>(path: &[String], all: &'a [Module]) -> Option<&'a Module> {
    let named = all.iter().filter(|module| path.starts_with(&module.path)).max_by_key(|module| module.path.len())?;
    let Some(name) = path.get(named.path.len()).filter(|&name| !named.defines.contains(name)) else {
        return Some(named);
    };
    all.iter().find(|module| module.path.starts_with(&named.path) && module.defines.contains(name))
}

#[test]
fn no_folder_has_a_circle_inside_it() {
    let all = modules();
    // From each file or folder to those beside it that it uses.
    let mut uses: BTreeMap<&[String], BTreeSet<&[String]>> = BTreeMap::new();
    for module in &all {
        for used in module.paths.iter().filter(|path| path[0] == "crate").filter_map(|path| home_of(&path[1..], &all)) {
            if let Some(fork) = module.path.iter().zip(&used.path).position(|(ours, theirs)| ours != theirs) {
                uses.entry(&module.path[..=fork]).or_default().insert(&used.path[..=fork]);
            }
        }
    }
    assert!(uses.len() > 100, "only {} files use another", uses.len());

    // Whatever uses nothing, or is used by nothing, is on no circle.
    loop {
        let before = uses.clone();
        uses.retain(|user, used| {
            used.retain(|other| before.contains_key(other));
            !used.is_empty() && before.values().any(|others| others.contains(user))
        });
        if uses == before {
            break;
        }
    }
    let name = |path: &[String]| path.join("/");
    let circles: Vec<String> = uses
        .iter()
        .flat_map(|(user, used)| used.iter().map(|other| format!("{} uses {}", name(user), name(other))))
        .collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

/// The places outside some folders and files that use any of these paths, macros or methods.
fn uses_outside(allowed: &[&str], forbidden: &[&str]) -> Vec<String> {
    let mut faults = Vec::new();
    for module in modules() {
        if allowed.iter().any(|allowed| format!("{module}/").starts_with(&format!("{allowed}/"))) {
            continue;
        }
        for used in module.paths.iter().map(|path| path.join("::")) {
            if forbidden.iter().any(|name| format!("::{used}::").contains(&format!("::{name}::"))) {
                faults.push(format!("{module} uses {used}"));
            }
        }
    }
    faults
}

#[test]
fn the_stages_use_no_clock_terminal_or_environment() {
    let clock = ["std::time", "std::thread", "std::net", "std::env", "std::process"];
    let terminal = ["stdin", "stdout", "stderr", "print!", "println!", "eprint!", "eprintln!", "dbg!"];
    assert_eq!(uses_outside(&FRONT_ENDS, &[&clock[..], &terminal].concat()), [""; 0]);
    assert_eq!(uses_outside(&["cli"], &["clap"]), [""; 0]);
}

#[test]
fn the_stages_read_through_the_world_and_write_nothing() {
    let reading = ["fs", ".exists", ".is_dir", ".is_symlink", ".canonicalize", ".read_dir", ".metadata"];
    // That link is an entry of an archive in memory.
    let harmless = ["world/archive uses .is_symlink"];
    assert_eq!(uses_outside(&[&FRONT_ENDS[..], &["world/disk"]].concat(), &reading), harmless);
    let writing = [
        "fs::write",
        "fs::copy",
        "fs::rename",
        "File::create",
        "create_new",
        "OpenOptions",
        "create_dir",
        "create_dir_all",
        "remove_file",
    ];
    assert_eq!(uses_outside(&FRONT_ENDS, &writing), [""; 0]);
}
