//! What each release read and answered, asked again of this commit.
//!
//! A release is a folder here: its `inputs`, the commands of `cases.toml`, their `answers`, and an `api.rs`.
//! A failure means that somebody's script or file has stopped working, so mend the program and not the folder.
//!
//! To freeze a release, check it out, add a folder with `inputs` and `cases.toml` for what is new in it, and run
//! `cargo test --test released -- --ignored`. That fills only a folder that has no `answers` yet.

mod answer;
#[path = "50cb5b4/api.rs"]
mod api_50cb5b4;
mod case;
mod compare;
mod record;
mod release;

use compare::Comparison;
use release::Release;

#[test]
fn every_release_gets_the_answers_that_it_gave() {
    let mut faults = Vec::new();
    for release in Release::all() {
        let codes = release.answer("codes");
        for (case, outcome) in release.run() {
            let differences = match (outcome, &case.answer) {
                (Err(fault), _) => vec![fault],
                (Ok(given), Some(name)) => Comparison::differences(&release.answer(name), &given, &codes),
                (Ok(_), None) => Vec::new(),
            };
            for difference in differences {
                faults.push(format!("{}: `{}`: {difference}", release.name, case.run));
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
#[ignore = "writes the answers of a new release"]
fn record_a_release_that_has_no_answers() {
    let new = Release::all().into_iter().find(|release| !release.answers().exists());
    record::record(&new.expect("every release has its answers, and those are never recorded again"));
}
