//! No command loses a file, and none leaves litter.

use std::fs;

use crate::harness::*;

const XML: &str = "<defs><tiles><tile id='a'><field>NL NR EL ER SL SR WL WR</field></tile></tiles></defs>";

/// Each way to write: a command, flags that change its result, and a file that it writes.
const WRITERS: [(&str, &str, &str); 12] = [
    ("render p --size 16 -o out", "--theme mask", "orchard.png"),
    ("render p --size 16 --contact -o out/all.svg", "--theme ink", "all.svg"),
    ("sheet p -o out/s.pdf", "--sets 2", "s.pdf"),
    ("sheet p -o out/s.svg", "--sets 2", "s-1.svg"),
    ("doc p -o out/README.html", "--theme ink", "README.html"),
    ("export p --to json -o out/p.json", "--theme wide.toml", "p.json"),
    ("export p --to jcloisterzone --size 16 -o out/p.jca", "--theme ink", "p.jca"),
    ("export p --to tts --size 16 -o out", "--theme ink", "p.json"),
    ("export p --to tiled -o out", "--size 16", "p.tsx"),
    ("simulate p --games 1 -o out/r.txt", "--seed 2", "r.txt"),
    ("simulate p --games 1 --save-board out/g.toml", "--seed 2", "g.toml"),
    ("import tiles.xml --force -o out", "--id other", "pack.toml"),
];

fn starter() -> Folder {
    let folder = Folder::with("tiles.xml", XML).and("wide.toml", "[widths]\nroad = 0.09");
    folder.ok(&["init", "p"]);
    folder
}

#[track_caller]
fn said(folder: &Folder, command: &str) -> String {
    folder.ok(&command.split(' ').collect::<Vec<_>>()).err
}

fn read(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn own_output_is_replaced_quietly_and_changed_output_is_set_aside() {
    for (command, other, name) in WRITERS {
        let (folder, file) = (starter(), format!("out/{name}"));
        said(&folder, command);
        let first = read(&folder, &file);
        assert!(!said(&folder, &format!("{command} {other}")).contains("aside"), "{command}");
        assert!(read(&folder, &file) != first, "{command} {other} changes nothing");
        assert!(!folder.names("out").iter().any(|name| name.ends_with(".bak") || name.starts_with('.')), "{command}");

        let edited = [&first[..], b"\n# mine"].concat();
        let folder = folder.and(&file, &edited);
        assert!(said(&folder, &format!("{command} -q")).contains(&format!("{name}.bak")), "{command}");
        assert!(read(&folder, &format!("{file}.bak")) == edited && read(&folder, &file) == first, "{command}");
    }
}

#[test]
fn nothing_that_was_set_aside_is_replaced() {
    let mut folder = starter();
    for draft in ["first", "second", "third"] {
        folder = folder.and("README.md", draft);
        said(&folder, "doc p -o README.md");
    }
    let kept = ["README.md.bak", "README.md.2.bak", "README.md.3.bak"].map(|name| read(&folder, name));
    assert_eq!(kept, [&b"first"[..], b"second", b"third"]);
}

#[test]
fn an_empty_file_is_no_loss_and_a_moved_folder_is_still_known() {
    let folder = starter().and("out/r.txt", "");
    said(&folder, "simulate p --games 1 -o out/r.txt");
    fs::rename(folder.path().join("out"), folder.path().join("moved")).unwrap();
    said(&folder, "simulate p --games 2 -o moved/r.txt");
    assert_eq!(folder.names("moved"), ["r.txt"]);
}

#[test]
fn a_read_only_file_is_set_aside() {
    let folder = starter();
    said(&folder, "simulate p --games 1 -o r.txt");
    let (path, first) = (folder.path().join("r.txt"), read(&folder, "r.txt"));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    said(&folder, "simulate p --games 2 -o r.txt");
    assert_eq!(read(&folder, "r.txt.bak"), first);
}

#[test]
#[cfg(unix)]
fn a_link_is_set_aside_and_not_followed() {
    let folder = starter().and("mine.txt", "mine");
    for (link, target) in [("a.txt", "mine.txt"), ("b.txt", "nowhere")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
        said(&folder, &format!("simulate p --games 1 -o {link}"));
        assert_eq!(folder.path().join(format!("{link}.bak")).read_link().unwrap().as_os_str(), target);
    }
    assert_eq!(read(&folder, "mine.txt"), b"mine");
}

#[test]
#[cfg(unix)]
fn without_a_cache_more_is_set_aside_and_the_cause_is_named() {
    let folder = starter();
    let play = |games| {
        let mut command = folder.command();
        command.env("XDG_CACHE_HOME", folder.path().join("tiles.xml"));
        let run = command.args(["simulate", "p", "-o", "out/r.txt", "--games", games]).assert().success();
        String::from_utf8_lossy(&run.get_output().stderr).contains("cache folder")
    };
    assert_eq!([play("1"), play("1"), play("2")], [false, false, true]);
    assert_eq!(folder.names("out"), ["r.txt", "r.txt.bak"]);
}

#[test]
fn a_shorter_job_removes_only_its_own_unchanged_pages() {
    let folder = starter();
    said(&folder, "sheet p --make singles --one-each --sets 2 -o out/y.svg");
    let page = read(&folder, "out/y-3.svg");
    let folder = folder.and("out/y-2024.svg", &page).and("out/y-3.svg", [&page[..], b"<!-- mine -->"].concat());
    assert!(said(&folder, "sheet p -o out/y.svg").contains("Removed 4 pages"));
    assert_eq!(folder.names("out"), ["y-1.svg", "y-2024.svg", "y-3.svg"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_is_killed_leaves_nothing() {
    let folder = Folder::empty();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tilewright"));
    command.current_dir(folder.path()).args(["sheet", "base", "--sets", "300", "-o", "p.png"]);
    let mut run = command.spawn().unwrap();
    let here = folder.path().canonicalize().unwrap();
    let open_files = format!("/proc/{}/fd", run.id());
    let is_writing = || {
        let mut files = fs::read_dir(&open_files).unwrap().flatten();
        files.any(|file| file.path().read_link().is_ok_and(|target| target.starts_with(&here)))
    };
    while !is_writing() {
        assert!(run.try_wait().unwrap().is_none(), "the job ended before it was stopped");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert_eq!(folder.names("."), CLEAN);
}

#[test]
fn the_next_run_clears_away_unfinished_files_and_no_others() {
    let folder = starter().and("out/.tilewright-a1B2c3.unfinished", "half").and("out/.tilewright-config", "mine");
    said(&folder, "simulate p --games 1 -o out/r.txt");
    assert_eq!(folder.names("out"), [".tilewright-config", "r.txt"]);
}
