//! What every command does alike.

use std::process::{Command, Stdio};

use crate::harness::*;

fn commands() -> Vec<String> {
    let help = Folder::empty().ok(&["--help"]).out;
    let listed = help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<String> = names.filter(|name| !["", "help"].contains(name)).map(String::from).collect();
    assert!(names.len() >= 14, "{help}");
    names
}

#[test]
fn every_command_has_an_example_in_its_help_and_a_row_in_the_manual() {
    let manual = include_str!("../../docs/commands.md");
    for command in commands() {
        let help = Folder::empty().ok(&[&command, "--help"]).out;
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("  tilewright {command}")), "{help}");
        assert!(manual.contains(&format!("| [`{command}")), "docs/commands.md does not list {command}");
    }
}

#[test]
fn the_version_is_the_crates() {
    assert_eq!(Folder::empty().ok(&["--version"]).out, format!("tilewright {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn completions_know_every_command() {
    let commands = commands();
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = Folder::empty().ok(&["completions", shell]).out;
        assert!(commands.iter().all(|command| script.contains(command)) && script.contains("save-board"), "{shell}");
    }
}

#[test]
fn quiet_commands_say_nothing() {
    let folder = Folder::empty();
    let jobs: [&[&str]; 7] = [
        &["init", "a"],
        &["check", "a"],
        &["render", "a", "-o", "pictures", "--size", "16"],
        &["sheet", "a"],
        &["doc", "a"],
        &["export", "a", "--to", "tiled", "--size", "16"],
        &["simulate", "a", "--games", "2", "-o", "playtest.html"],
    ];
    for job in jobs {
        let run = folder.ok(&[job, &["--quiet"]].concat());
        assert_eq!((&*run.out, &*run.err), ("", ""), "{job:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::empty();
    folder.ok(&["init", "a"]);
    let jobs: [&[&str]; 11] = [
        &["--help"],
        &["init", "b"],
        &["check", "a"],
        &["explain", "--all"],
        &["show", "a"],
        &["export", "a", "--to", "json"],
        &["score", "a/boards/market.toml"],
        &["simulate", "a", "--games", "2"],
        &["theme", "ink"],
        &["schema", "pack"],
        &["completions", "bash"],
    ];
    for job in jobs {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
        let status = command.current_dir(folder.path()).args(job).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(status.code(), Some(0), "{job:?}");
    }
}
