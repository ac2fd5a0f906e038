//! What a rule can count, and where. The expected numbers are read off the board below.

use crate::boards::board;
use crate::harness::*;
use crate::rules::{assert_refused, ruled};

/// Red's last tile completes red's city of three spaces, which runs north from a road. Blue has a farmer east of its
/// pennant, and a monk in the northern of the two monasteries to its west.
pub const TOWN: [&str; 5] = [
    "tile = 'monastery-road'; at = [0, 0]; rotation = 270",
    "player = 'red'; tile = 'city-and-road'; at = [1, 0]; meeple = 'city'",
    "player = 'blue'; tile = 'city-band-pennant'; at = [1, -1]; rotation = 90; meeple = 'farm:NL'",
    "player = 'blue'; tile = 'monastery'; at = [0, -1]; meeple = 'monastery'",
    "player = 'red'; tile = 'city-cap'; at = [1, -2]; rotation = 180",
];

/// Asserts what each count comes to for red when that city is completed.
#[track_caller]
fn assert_counts(cases: &[(&str, u64)]) {
    let event = |(index, (count, _)): (usize, &(&str, u64))| {
        format!("[[rules.event]]; name = 'e'; when = 'completed'; feature = 'city'; gain.n{index} = {{ {count} }}; ")
    };
    let events: String = cases.iter().enumerate().map(event).collect();
    let footprints = "[rules.footprints]; ahead = { lines = [[0, -1]] }; leap = { spaces = [[0, 0], [1, -2]] }";
    let folder = Folder::with("pack.toml", ruled("test", &(events + footprints))).and("b.toml", board("'.'", &TOWN));
    let sheet = folder.ok(&["score", "b.toml", "--format", "json"]).json();
    let counted = |index| sheet["counters"]["red"][format!("n{index}")].as_u64().unwrap_or(0);
    let found: Vec<_> = cases.iter().enumerate().map(|(index, (count, _))| (*count, counted(index))).collect();
    assert_eq!(found, cases);
}

#[test]
fn each_sort_of_thing_is_counted() {
    assert_counts(&[
        ("count = 'spaces'", 3),
        ("count = 'tiles', with = 'road', in = 'table'", 2),
        ("count = 'empty-spaces', in = 'around'", 10),
        ("count = 'marks'", 1),
        ("count = 'features', of = ['monastery', 'road'], in = 'table'", 3),
        ("count = 'figures'", 1),
        ("count = 'open-sides', of = 'road', in = 'tiles'", 1),
        ("count = 'points'", 8),
        ("count = 'points', of = 'monastery', in = 'table'", 9),
        ("count = 'counters', of = ['n0', 'n1']", 5),
    ]);
}

#[test]
fn each_place_is_looked_at() {
    assert_counts(&[
        ("count = 'spaces', in = 'around'", 2),
        ("count = 'spaces', in = 'nearby'", 5),
        ("count = 'empty-spaces', in = 'beside'", 6),
        ("count = 'spaces', in = 'diagonals', from = 'laid'", 1),
        ("count = 'spaces', in = 'cross', from = 'laid'", 2),
        ("count = 'spaces', from = 'laid'", 1),
        ("count = 'spaces', in = 'beside', marked = 'pennant'", 3),
        ("count = 'features', of = 'road', in = 'tiles'", 1),
        ("count = 'features', in = 'linked', to = 'farm'", 3),
        ("count = 'features', in = 'linked', to = 'road'", 0),
    ]);
}

#[test]
fn a_footprint_turns_with_its_tile() {
    assert_counts(&[
        ("count = 'spaces', in = 'ahead', from = 'laid'", 2),
        ("count = 'spaces', in = 'leap', from = 'laid'", 2),
        ("count = 'spaces', with = 'monastery', in = 'leap', from = 'laid'", 1),
    ]);
}

#[test]
fn a_count_is_narrowed_and_bounded() {
    assert_counts(&[
        ("count = 'figures', in = 'table'", 3),
        ("count = 'figures', in = 'table', whose = 'own'", 1),
        ("count = 'figures', in = 'table', whose = 'others'", 2),
        ("count = 'figures', in = 'table', on = 'monastery'", 1),
        ("count = 'figures', in = 'table', of = 'big'", 0),
        ("count = 'features', of = ['city', 'road'], in = 'table', state = 'completed'", 1),
        ("count = 'features', in = 'table', with = 'pennant'", 1),
        ("count = 'features', of = ['monastery', 'road'], in = 'table', different = true", 2),
        ("count = 'spaces', in = 'table', every = 2", 2),
        ("count = 'spaces', in = 'table', up-to = 4", 4),
    ]);
}

#[test]
fn a_count_asks_only_for_what_its_rule_has() {
    let refused = |when: &str, count: &str, code, words| {
        let rule = format!("[[rules.event]]; name = 'e'; when = '{when}'; points = 1; if = [{{ {count} }}]");
        assert_refused(&rule, code, words);
    };
    refused("laid", "count = 'spaces', in = »'feature'", "bad-value", "needs a feature");
    refused("laid", "count = 'spaces', in = »'arround'", "unknown-name", "around");
    refused("laid", "count = 'spaces', whose = »'own'", "bad-value", "says nothing about what is counted");
    refused("laid", "count = 'spaces', to = »'road'", "bad-value", "only for linked features");
    refused("laid", "count = 'spaces', every = »0", "bad-value", "1 or more");
    refused("laid", "count = 'spaces', rank = »'most'", "bad-value", "the same for every player");
    refused("laid", "count = 'spaces', at-least = 3, at-most = »2", "bad-value", "never applies");
    refused("laid", "count = »'empty-spaces'", "bad-value", "no empty spaces here");
    refused("laid", "count = 'counters', of = »'wine'", "unknown-name", "no rule hands out");
    refused("completed", "count = 'spaces', from = »'figure'", "bad-value", "no one figure");
    refused("incomplete", "count = 'spaces', from = »'laid'", "bad-value", "no tile has just been laid");
    let score = "[[rules.score]]; feature = 'road'; each = [{ count = »'points', points = 1 }]";
    assert_refused(score, "bad-value", "not known yet");
}

#[test]
fn a_footprint_is_checked() {
    let refused = |keys: &str, code, words| assert_refused(&format!("[rules.footprints]; {keys}"), code, words);
    refused("»around = { spaces = [[0, 1]] }", "conflicting-declaration", "another meaning");
    refused("»none = {}", "bad-value", "from 1 to 100 steps");
    refused("still = { lines = [»[0, 0]] }", "bad-value", "goes nowhere");
    refused("far = { spaces = [»[0, 21]] }", "bad-value", "too long");
    refused("far = { spaces = [»[0, -21]] }", "bad-value", "too long");
    refused("twice = { spaces = [[0, 1], »[0, 1]] }", "bad-value", "given twice");
}
