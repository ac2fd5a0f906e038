//! Whether `simulate` tells the truth: who plays, which moves they make, what it says first, and `--against`.

use serde_json::{Value, json};

use crate::boards::assert_follows_schema;
use crate::harness::*;
use crate::rules::ruled;
use crate::simulate::{entry, mean, replayed, report, run};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/rules");

fn example(name: &str) -> Folder {
    Folder::with("pack.toml", std::fs::read(format!("{EXAMPLES}/{name}/pack.toml")).unwrap())
}

fn toll(points: u32) -> String {
    ruled("toll", &format!("[[rules.event]]; name = 'toll'; when = 'laid'; points = {points}"))
}

#[test]
fn people_get_players_who_try_and_scripts_keep_random_ones() {
    let folder = Folder::empty();
    assert!(run(&folder, "base --games 2").out.contains("greedy"));
    assert!(run(&folder, "base --games 2 --format html").out.contains("greedy"));
    assert_eq!(report(&folder, "base --games 2")["players"], json!(["random", "random"]));
}

#[test]
fn players_who_try_score_about_as_people_do() {
    let found = report(&Folder::empty(), "base --games 100 --strategy greedy");
    assert!((mean(&found["points"]) / 2.0 - 93.0).abs() < 12.0, "{}", found["points"]);
    for (feature, of_people) in [("city", 0.47), ("road", 0.18), ("monastery", 0.18), ("farm", 0.17)] {
        let sources = found["sources"].as_array().unwrap().iter().filter(|source| source["feature"] == feature);
        let share: f64 = sources.map(|source| mean(&source["share"])).sum();
        assert!((share - of_people).abs() < 0.07, "{feature}: {share}");
    }
}

#[test]
fn the_river_is_laid_first_from_its_spring_to_its_lake() {
    let game = replayed(&Folder::empty(), "river --strategy greedy", "game.toml");
    let tiles: Vec<&str> = game.lines().filter_map(|line| line.strip_prefix("tile = \"")).collect();
    assert_eq!([tiles[0], tiles[11]], ["river/spring\"", "river/lake\""]);
    assert_eq!(tiles.iter().rposition(|tile| tile.starts_with("river/")), Some(11));
}

#[test]
fn players_who_try_make_every_kind_of_move() {
    let uses = |folder: Folder, pack: &str, rules: &[&str], figures: &[&str]| {
        let found = report(&folder, &format!("{pack} --games 10 --strategy greedy --no-baseline"));
        for (list, names) in [("rules", rules), ("figures", figures)] {
            for name in names {
                assert!(mean(&entry(&found[list], "name", name)["count"]) > 0.0, "{name}");
            }
        }
    };
    uses(Folder::empty(), "traders-and-builders", &["builder", "trade", "most wine"], &["builder", "pig"]);
    uses(example("abbot"), ".", &["abbot recalled"], &["abbot"]);
    uses(example("mayor"), ".", &[], &["mayor"]);
    uses(example("robbers-son"), ".", &["ambush"], &[]);
}

#[test]
fn a_saved_game_of_each_example_replays_to_the_same_totals() {
    for pack in std::fs::read_dir(EXAMPLES).unwrap() {
        replayed(&example(pack.unwrap().file_name().to_str().unwrap()), ". --strategy greedy,random", "game.toml");
    }
    replayed(&Folder::empty(), &MODELS.join(" "), "game.toml");
}

#[test]
fn the_report_opens_with_five_findings_and_the_greatest_first() {
    let said = run(&Folder::with("pack.toml", toll(2)), ". --games 20").out;
    let opening = said.split("20 games with seed").next().unwrap();
    let findings: Vec<&str> = opening.lines().filter_map(|line| line.strip_prefix("- ")).collect();
    assert_eq!(findings.len(), 5, "{said}");
    assert!(findings[0].starts_with("\"toll\" gives 4"), "{said}");
}

#[test]
fn two_versions_are_played_on_the_same_shuffles() {
    let folder = Folder::with("new.toml", toll(3)).and("old.toml", toll(2));
    let found = report(&folder, "new.toml --against old.toml --games 20 --strategy greedy");
    assert_follows_schema("simulation", &found);
    // A point for every tile changes no choice, so the games are the same but for it.
    let is_about_the_toll = |change: &&Value| change["bonus"] == "toll" && change["key"] == "points";
    let changes = found["changes"].as_array().unwrap();
    let change = changes.iter().find(is_about_the_toll).unwrap();
    assert!((mean(&change["difference"]) - mean(&found["turns"])).abs() < 0.01, "{change}");
    for change in changes.iter().filter(|change| change["feature"] == "city") {
        assert_eq!(change["difference"], json!({ "mean": 0.0, "interval": [0.0, 0.0] }), "{change}");
    }
    assert!(run(&folder, "new.toml --against new.toml --games 4").out.contains("No measure differs clearly"));
}
