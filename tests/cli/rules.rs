//! The `[rules]` of a pack.

use crate::boards::{assert_fault, board};
use crate::harness::*;

const FOREST: &str = include_str!("../../docs/examples/forest/pack.toml");
const RULES_PAGE: &str = include_str!("../../docs/rules.md");

/// A pack with no tiles that requires `base`. `; ` parts the lines of its rules.
pub fn ruled(id: &str, rules: &str) -> String {
    format!("[pack]\nid = '{id}'\nrequires = ['base']\n{}\n", rules.replace("; ", "\n"))
}

#[track_caller]
pub fn assert_refused(rules: &str, code: &str, words: &str) {
    assert_fault(&ruled("test", rules), code, words);
}

/// A road of three spaces with red's follower, which blue completes.
pub const ROAD: [&str; 3] = [
    "tile = 'monastery-road'; at = [0, 0]; rotation = 270",
    "player = 'red'; tile = 'straight'; at = [1, 0]; meeple = 'road'",
    "player = 'blue'; tile = 'monastery-road'; at = [2, 0]; rotation = 90",
];

/// Red's and blue's totals.
#[track_caller]
pub fn totals(folder: Folder, packs: &str, turns: &[&str]) -> [i64; 2] {
    let sheet = folder.and("board.toml", board(packs, turns)).ok(&["score", "board.toml", "--format", "json"]).json();
    ["red", "blue"].map(|player| sheet["totals"][player].as_i64().unwrap())
}

#[track_caller]
pub fn totals_under(rules: &str, turns: &[&str]) -> [i64; 2] {
    totals(Folder::with("pack.toml", ruled("test", rules)), "'.'", turns)
}

#[test]
fn a_new_terrain_scores_in_toml_alone_as_the_manual_shows() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/forest");
    assert!(Folder::empty().ok(&["check", example]).out.contains("3 boards"));
    let said = Folder::empty().ok(&["score", &format!("{example}/boards/completed.toml")]).out;
    let line = "red scores forest, 3 spaces and 1 mushroom: 9";
    assert!(said.contains(line) && RULES_PAGE.contains(line), "{said}");
    let rules = &FOREST[FOREST.find("[[rules.").unwrap()..FOREST.find("[[tile]]").unwrap()];
    assert!(RULES_PAGE.contains(rules.trim()));
}

#[test]
fn rates_add_up_and_stop_at_zero() {
    let road = |keys: &str| totals_under(&format!("[[rules.score]]; feature = 'road'; {keys}"), &ROAD);
    assert_eq!(road("per = { space = 2 }; points = 10"), [19, 0]);
    assert_eq!(road("per = { space = -5 }; points = 1"), [1, 0]);
    assert_eq!(road("points = 10; when = 'incomplete'"), [3, 0]);
    assert_eq!(road("points = 10; with = 'inn'"), [3, 0]);
    assert_eq!(road("points = 10; without = 'inn'"), [13, 0]);
    assert_eq!(road("points = 10; figure = 'big'"), [3, 0]);
}

#[test]
fn supply_rules_multiply() {
    let farm = [
        "tile = 'city-cap'; at = [0, 0]",
        "player = 'red'; tile = 'city-cap'; at = [0, -1]; rotation = 180; meeple = 'farm'",
    ];
    let supply = |times: u32| format!("[[rules.supply]]; feature = 'city'; times = {times}; ");
    assert_eq!(totals_under(&(supply(2) + &supply(5)), &farm), [30, 0]);
    assert_eq!(totals_under(&supply(0), &farm), [0, 0]);
}

#[test]
fn a_bonus_goes_to_whoever_places_the_tile() {
    let bonus = |keys: &str| totals_under(&format!("[[rules.bonus]]; {keys}"), &ROAD);
    assert_eq!(bonus("points = 10"), [13, 10]);
    assert_eq!(bonus("points = 10; with = 'monastery'"), [3, 10]);
    assert_eq!(bonus("points = 10; near = 'monastery'"), [13, 0]);
    assert_eq!(bonus("points = 10; shape = 'double'"), [3, 0]);
    assert_eq!(bonus("completes = { road = 7 }; per = { neighbour = 1 }"), [4, 8]);
}

#[test]
fn the_same_rule_counts_once_in_unrelated_packs_and_twice_in_related_ones() {
    let rule = "[[rules.score]]; feature = 'road'; points = 10";
    let folder = || Folder::with("one.toml", ruled("one", rule));
    assert_eq!(totals(folder().and("two.toml", ruled("two", rule)), "'one.toml', 'two.toml'", &ROAD), [13, 0]);
    let related = ruled("two", rule).replace("'base'", "'one.toml'");
    assert_eq!(totals(folder().and("two.toml", related), "'two.toml'", &ROAD), [23, 0]);
}

#[test]
fn a_named_pack_stands_in_for_a_required_one_with_its_id() {
    let generous = include_str!("../../tiles/base/pack.toml").replacen("per = { space = 1 }", "per = { space = 5 }", 1);
    assert_eq!(totals(Folder::with("mine.toml", generous), "'cathars', 'mine.toml'", &ROAD), [15, 0]);
}

#[test]
fn packs_that_contradict_each_other_are_not_played_together() {
    let clash = |one: String, two: String| {
        let folder = Folder::with("one.toml", one).and("two.toml", two);
        folder.and("board.toml", board("'one.toml', 'two.toml'", &[])).check(&["board.toml"])
    };
    assert_only(&clash(ruled("same", ""), ruled("same", "")), "duplicate-id", "two packs of this game have the id");
    let [one, two] =
        [("one", "road"), ("two", "city")].map(|(id, on)| ruled(id, &format!("[marks.toll]; on = '{on}'")));
    assert_only(&clash(one, two), "conflicting-declaration", "cannot be played together");
}

#[test]
fn a_score_rule_names_what_exists() {
    let score = |keys: &str, code, words| assert_refused(&format!("[[rules.score]]; {keys}"), code, words);
    score("feature = »'raod'; points = 1", "unknown-name", "did you mean `road`?");
    score("feature = »'field'; points = 1", "unknown-name", "write \"farm\"");
    score("feature = 'city'; with = [»'penant']; points = 1", "unknown-name", "did you mean `pennant`?");
    score("feature = 'road'; per = { »tile = 1 }", "unknown-name", "did you mean `space`?");
    score("feature = 'road'; per = { »neighbour = 1 }", "unknown-name", "a road has no `neighbour` to count");
    score("feature = 'road'; per = { »pennant = 1 }", "misplaced-mark", "the mark `pennant` is never on a road");
    score("feature = 'road'; »pre = { space = 1 }", "unknown-key", "did you mean `per`?");
}

#[test]
fn a_score_rule_must_be_able_to_apply() {
    let score = |keys: &str, words| assert_refused(&format!("[[rules.score]]; {keys}"), "bad-value", words);
    score("feature = »[]; points = 1", "`feature` is empty");
    score("feature = ['road', »'Road']; points = 1", "`road` is named twice");
    score("feature = 'road'; with = 'inn'; without = »'inn'; points = 1", "in both `with` and `without`");
    score("feature = 'farm'; when = »'completed'; points = 1", "a farm is never completed");
    score("feature = 'road'; points = »1001", "too many points");
    score("feature = 'monastery'; per = { neighbour = 1, neighbor = »1 }", "given twice");
    assert_refused("»[[rules.score]]; feature = 'road'", "bad-value", "this rule gives no points");
    assert_refused("[[rules.score]]; feature = 'road'; points = »-1", "idle-deduction", "there are none to take");
}

#[test]
fn the_other_rules_are_checked_as_closely() {
    let bad = |rules, words| assert_refused(rules, "bad-value", words);
    bad("[[rules.supply]]; feature = »'road'; times = 2", "farms do not count roads");
    bad("[[rules.supply]]; feature = 'city'; times = »101", "from 0 to 100");
    bad("[[rules.escape]]; feature = 'city'; through = »[]", "`through` is empty");
    bad("[[rules.bonus]]; points = »-1", "a bonus cannot take points away");
    bad("[[rules.bonus]]; completes = { »farm = 1 }", "a farm is never completed");
    bad("»[[rules.bonus]]; near = 'monastery'", "this rule gives no points");
    bad("[[rules.place]]; only = »'edge'", "`hole`");
    bad("»[rules.hand]; shape = 'half'", "how many tiles a player holds");
    let unknown = |rules, words| assert_refused(rules, "unknown-name", words);
    unknown("[[rules.escape]]; feature = 'city'; through = »'cloister'", "did you mean `monastery`?");
    unknown("[[rules.bonus]]; near = »'wetland'; points = 1", "there is no mark, site or terrain `wetland`");
    unknown("[[rules.bonus]]; per = { »penant = 1 }", "did you mean `pennant`?");
    unknown("[[rules.bonus]]; per = { »road = 1 }", "write completes = { road = 1 }");
    unknown("[rules.helpers]; pig = »'fram'", "did you mean `farm`?");
}

#[test]
fn the_number_of_rules_is_bounded() {
    let rule = "[[rules.score]]; feature = 'road'; points = 1; ";
    assert_refused(&format!("{}»{rule}{rule}", rule.repeat(1000)), "too-complex", "more than 1000 rules");
}

#[test]
fn a_site_scores_for_what_lies_around_it() {
    let rules = "[[rules.score]]; feature = 'monastery'; around = { pennant = 10, road = 100, monastery = 1000 }";
    let turns = [
        "player = 'red'; tile = 'monastery-road'; at = [0, 0]; meeple = 'monastery'",
        "tile = 'crossroads'; at = [0, 1]",
        "tile = 'city-corner-pennant'; at = [-1, -1]",
        "tile = 'city-centre'; at = [3, 0]",
    ];
    assert_eq!(totals_under(rules, &turns), [3 + 10 + 100, 0]);
    assert_refused("[[rules.score]]; feature = 'garden'; per = { »road = 1 }", "unknown-name", "around = { road = 1 }");
    assert_refused("[[rules.score]]; feature = 'road'; around = { »inn = 1 }", "bad-value", "is for a site");
}

#[test]
fn a_deduction_is_idle_unless_it_meets_its_rate_in_the_same_feature() {
    let pair = |gain: &str, loss: &str| {
        let rule =
            |keys: &str, points| format!("[[rules.score]]; feature = 'road'; {keys}; per = {{ inn = {points} }}");
        check(ruled("test", &format!("{}; {}", rule(gain, 2), rule(loss, -1))))
    };
    assert_eq!(codes(&pair("when = 'completed'", "when = 'incomplete'")), ["idle-deduction"]);
    assert_eq!(codes(&pair("with = 'inn'", "without = 'inn'")), ["idle-deduction"]);
    assert_eq!(codes(&pair("when = 'completed'", "with = 'inn'")), CLEAN);
}

/// A pack in which a city counts a hundred times for each entry, and a board with a farmer beside one city.
fn rich_farms(entries: usize, rest: &str) -> Folder {
    let supply = "[[rules.supply]]\nfeature = 'city'\ntimes = 100\n".repeat(entries);
    let board = "[board]\nplayers = ['red']\n[[turn]]\ntile = 'city-cap'\nat = [0, 0]\n\
                 [[turn]]\nplayer = 'red'\ntile = 'city-cap'\nat = [0, -1]\nrotation = 180\nmeeple = 'farm:SL'";
    Folder::with("pack.toml", format!("[pack]\nid = 'p'\nrequires = ['base']\n{supply}{rest}"))
        .and("boards/b.toml", board)
}

#[test]
fn huge_scores_are_exact_or_refused_at_their_rule() {
    let score = ["score", "boards/b.toml", "--format", "json"];
    let simulate = ["simulate", "--games", "1", "--strategy", "greedy", "--no-baseline"];
    assert_eq!(rich_farms(4, "").ok(&score).json()["totals"]["red"], 300_000_000);
    assert_eq!(rich_farms(12, "[[rules.supply]]\nfeature = 'city'\ntimes = 0").ok(&score).json()["totals"]["red"], 0);
    rich_farms(4, "").ok(&simulate);
    for command in [&score[..2], &simulate] {
        let run = rich_farms(5, "").run(command);
        assert!(run.status == 1 && run.out.is_empty(), "{run:?}");
        assert!(run.err.contains("a farm scores more than") && run.err.contains("pack.toml:18:9"), "{run:?}");
    }
}

#[test]
fn a_mark_that_per_cannot_count_is_a_warning() {
    let found =
        |keys: &str, name: &str, on: &str| check(format!("[pack]\nid = 'p'\n{keys}\n[marks.{name}]\non = '{on}'"));
    for (name, on) in [("Space", "city"), ("neighbor", "tile"), ("city", "farm")] {
        let found = found("", name, on);
        assert_only(&found, "uncountable-mark", "and not this mark");
        assert_eq!((found[0].severity.as_str(), found[0].line), ("warning", 4));
    }
    assert_eq!(codes(&found("", "city", "road")), CLEAN);
    assert_eq!(codes(&found("allow = ['uncountable-mark']", "space", "city")), CLEAN);
}

#[test]
fn a_name_of_the_wrong_sort_is_called_what_it_is() {
    let mistakes = [
        ("[[rules.score]]\nfeature = 'city'\nwith = ['castle']\npoints = 1", "`castle` is a site, not a mark"),
        ("[[rules.score]]\nfeature = 'city'\nwithout = 'road'\npoints = 1", "`road` is a terrain, not a mark"),
        ("[[rules.score]]\nfeature = 'inn'\npoints = 1", "`inn` is a mark, not a feature"),
        ("[[rules.escape]]\nfeature = 'city'\nthrough = 'cathedral'", "`cathedral` is a mark, not a site"),
        ("[marks.cook]\non = 'inn'", "`inn` is a mark, not something that a mark can be on"),
        ("[[tile]]\nid = 'a'\nedges = 'FFFF'\nmarks = ['castle']", "`castle` is a site, not a mark"),
        ("[[tile]]\nid = 'a'\nedges = 'castle F F F'", "`castle` is a site, not a terrain"),
        (
            "[[tile]]\nid = 'a'\nedges = 'RFFF'\nsegments = [{ kind = 'road', joins = ['N', 'inn'] }]",
            "`inn` is a mark, not",
        ),
    ];
    for (text, words) in mistakes {
        assert_only(&check(format!("[pack]\nid = 'p'\n[sites.castle]\n{text}")), "unknown-name", words);
    }
}
