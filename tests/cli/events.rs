//! Events, declared figures, openings and rules played by hand. The example packs' boards hold the real expansions.

use serde_json::json;

use crate::boards::{assert_fault, assert_follows_schema, board};
use crate::counts::TOWN;
use crate::harness::*;
use crate::rules::{ROAD, assert_refused, ruled, totals_under};

fn event(keys: &str) -> String {
    format!("[[rules.event]]; name = 'e'; {keys}; ")
}

/// What some rules add to red's and blue's totals on the town's board.
#[track_caller]
fn gains(rules: &str) -> [i64; 2] {
    let [red, blue] = totals_under(rules, &TOWN);
    // The city for red; a monastery with four neighbours, and a farm beside that city, for blue.
    [red - 8, blue - 8]
}

fn checked(rules: &str, turns: &[&str]) -> Vec<Diagnostic> {
    Folder::with("pack.toml", ruled("test", rules)).and("b.toml", board("'.'", turns)).check(&["b.toml"])
}

#[test]
fn each_moment_comes_as_often_as_it_should() {
    let at = |keys: &str| gains(&event(&format!("points = 1; {keys}")));
    assert_eq!(at("when = 'laid'"), [2, 2]);
    assert_eq!(at("when = 'laid'; feature = 'city'"), [2, 1]);
    assert_eq!(at("when = 'laid'; tile = 'pennant'"), [0, 1]);
    assert_eq!(at("when = 'completed'"), [1, 0]);
    assert_eq!(at("when = 'incomplete'"), [0, 2]);
    assert_eq!(at("when = 'end'"), [1, 1]);
}

#[test]
fn a_rule_is_for_whom_it_says() {
    let to =
        |audience: &str| totals_under(&event(&format!("when = 'completed'; points = 10; for = '{audience}'")), &ROAD);
    assert_eq!(to("holders"), [13, 0]);
    assert_eq!(to("each-figure"), [13, 0]);
    assert_eq!(to("player"), [3, 10]);
    assert_eq!(to("other-players"), [13, 0]);
    assert_eq!(to("each-player"), [13, 10]);
}

#[test]
fn points_may_be_lost_multiplied_and_divided() {
    assert_eq!(gains(&event("when = 'completed'; per = { space = -4 }; points = 1")), [-11, 0]);
    assert_eq!(gains(&event("when = 'completed'; points = 2; times = { count = 'spaces' }")), [6, 0]);
    assert_eq!(gains("[[rules.score]]; feature = 'city'; times = 2; divide = 3"), [-2, 0]);
}

#[test]
fn counters_are_gained_lost_and_ranked() {
    let earned = event("when = 'laid'; feature = 'city'; gain.coin = 2");
    let paid = event("when = 'end'; each = [{ count = 'counters', points = 1 }]");
    let ranked =
        |rank: &str| event(&format!("when = 'end'; points = 9; if = [{{ count = 'counters', rank = '{rank}' }}]"));
    assert_eq!(gains(&format!("{earned}{paid}")), [4, 2]);
    assert_eq!(gains(&format!("{earned}{}{paid}", event("when = 'end'; lose.coin = 3"))), [1, 0]);
    assert_eq!(gains(&format!("{earned}{}", ranked("most"))), [9, 0]);
    assert_eq!(gains(&format!("{earned}{}", ranked("fewest"))), [0, 9]);
}

#[test]
fn a_title_without_a_record_goes_to_the_last_who_earns_it() {
    let paid = event("when = 'end'; points = 5; if = [{ count = 'counters', of = 'host' }]");
    assert_eq!(gains(&(event("when = 'laid'; title = 'host'") + &paid)), [5, 0]);
    assert_eq!(gains(&(event("when = 'laid'; title = 'host'; record = { count = 'marks' }") + &paid)), [0, 5]);
}

#[test]
fn figures_that_are_sent_home_score_nothing() {
    let raid = |whose: &str| {
        gains(&event(&format!(
            "when = 'completed'; send-home = {{ count = 'figures', in = 'nearby', whose = '{whose}' }}"
        )))
    };
    assert_eq!(raid("others"), [0, -8]);
    assert_eq!(raid("own"), [-8, 0]);
}

#[test]
fn a_figure_is_recalled_only_as_a_rule_allows() {
    let last = "player = 'red'; tile = 'monastery'; at = [-1, -1]; recall = { at = [0, -1], from = 'monastery' }";
    let turns = [&TOWN[..], &[last]].concat();
    assert_eq!(totals_under(&event("when = 'recall'; whose = 'others'; points = 2"), &turns), [10, 3]);
    assert_eq!(codes(&checked(&event("when = 'recall'"), &turns)), ["illegal-move"]);
    assert_eq!(codes(&checked("", &turns)), ["illegal-move"]);
}

#[test]
fn a_further_turn_earns_no_third() {
    let turn = |x: u32, again: bool| format!("player = 'red'; tile = 'straight'; at = [{x}, 0]; again = {again}");
    let rule = event("when = 'laid'; again = true");
    assert_eq!(codes(&checked(&rule, &[&turn(0, true), &turn(1, false), &turn(2, true)])), CLEAN);
    assert_eq!(codes(&checked(&rule, &[&turn(0, true), &turn(1, true)])), ["score-mismatch"]);
}

#[test]
fn a_board_shows_a_move_that_must_be_refused_and_goes_on() {
    let ban = event("when = 'completed'; feature = 'road'; illegal = true");
    let closing = |keys: &str| format!("{}; {keys}", ROAD[2]);
    let instead = "player = 'blue'; tile = 'straight'; at = [2, 0]";
    assert_only(&checked(&ban, &ROAD), "illegal-move", "\"e\"");
    assert_eq!(totals_under(&ban, &[ROAD[0], ROAD[1], &closing("illegal = 'e'"), instead]), [3, 0]);
    assert_only(&checked("", &[ROAD[0], ROAD[1], &closing("illegal = true")]), "legal-move", "this turn is legal");
    let misfit = "player = 'blue'; tile = 'monastery'; at = [2, 0]; illegal = 'e'";
    assert_eq!(codes(&checked(&ban, &[ROAD[0], ROAD[1], misfit])), ["illegal-move"]);
    assert_fault(
        &board("'base'", &["player = 'red'; tile = 'bend'; at = [0, 0]; illegal = »'f'"]),
        "unknown-name",
        "`f`",
    );
}

#[test]
fn an_event_that_makes_no_sense_is_refused() {
    let refused = |keys: &str, words| assert_refused(&event(keys), "bad-value", words);
    refused("when = 'completed'; feature = »'farm'; points = 1", "never completed");
    refused("when = 'laid'; with = »'pennant'; points = 1", "needs a feature");
    refused("when = 'end'; for = »'player'; points = 1", "nobody's turn");
    refused("when = 'end'; again = »true", "further one");
    refused("when = 'end'; illegal = »true", "only the laying of a tile");
    refused("when = 'laid'; illegal = »true; points = 1", "never made");
    refused("when = 'laid'; whose = »'any'; points = 1", "no figure is picked");
    refused("when = 'laid'; record = »{ count = 'marks' }", "earns nothing");
    refused("when = 'laid'; send-home = { count = »'marks' }", "only figures");
    refused("when = 'laid'; title = 'king'; gain.»king = 1", "is a title");
    assert_refused("»[[rules.event]]; name = 'e'; when = 'laid'", "bad-value", "nothing comes of this rule");
}

#[test]
fn a_declared_figure_is_checked() {
    let refused = |keys: &str, code, words| assert_refused(&format!("[rules.figures]; {keys}"), code, words);
    refused("»big = { on = 'city' }", "conflicting-declaration", "already");
    refused("»mayor = 1", "unknown-key", "[rules.figures.mayor]");
    refused("»goat = { like = 'pig' }", "bad-value", "what the figure may join");
    refused("abbot = { on = 'monastery', reserves = »'garden' }", "bad-value", "add it to `on`");
    refused("giant = { strength = »101 }", "bad-value", "too many followers");
}

#[test]
fn a_tableau_must_fit_and_have_its_tiles() {
    let tile = |id: &str, x: u32| format!("[[rules.tableau]]; tile = 'base/{id}'; at = [{x}, 0]; ");
    let faults = |tiles: [String; 2]| check(ruled("test", &tiles.concat()));
    assert_eq!(codes(&faults([tile("crossroads", 0), tile("straight", 1)])), CLEAN);
    assert_only(&faults([tile("crossroads", 0), tile("bend", 0)]), "illegal-move", "lies on");
    assert_only(&faults([tile("bend", 0), tile("straight", 1)]), "illegal-move", "rotation = 90 or 270");
    assert_only(&faults([tile("crossroads", 0), tile("crossroads", 1)]), "bad-value", "needs more of");
}

#[test]
fn a_rule_that_can_never_apply_is_a_warning() {
    let idle = |rules: &str| check(ruled("test", &format!("{rules}; [[tile]]; id = 'a'; edges = 'FFFF'")));
    let on = |keys: &str| idle(&event(&format!("when = 'completed'; points = 1; {keys}")));
    assert_eq!(codes(&on("feature = ['river', 'road']")), CLEAN);
    assert_only(&on("feature = 'river'"), "idle-rule", "no tile in play has a river");
    assert_only(&on("feature = 'city'; figure = 'pig'"), "idle-rule", "never stands on a city");
    let clash = "if = [{ count = 'spaces', at-least = 3 }, { count = 'spaces', at-most = 2 }]";
    assert_only(&on(clash), "idle-rule", "exclude each other");
    assert_only(&idle("[[rules.stack]]; with = 'river'"), "idle-rule", "there are no");
}

#[test]
fn a_rule_played_by_hand_is_printed_and_said_to_be_left_out() {
    let rules = "[[rules.by-hand]]; name = 'the <b>dragon'; text = 'It eats.'; [[tile]]; id = 'a'; edges = 'FFFF'";
    let folder = Folder::with("pack.toml", ruled("test", rules)).and("b.toml", board("'.'", &ROAD));
    for arguments in ["score b.toml", "simulate --games 2"] {
        let arguments: Vec<&str> = arguments.split(' ').collect();
        let said = folder.ok(&arguments).out;
        assert!(said.contains("left out") && said.contains("the <b>dragon"), "{said}");
        let report = folder.ok(&[&arguments[..], &["--format", "json"]].concat()).json();
        assert_eq!(report["left_out"], json!(["the <b>dragon"]));
        assert_follows_schema(if arguments[0] == "score" { "score" } else { "simulation" }, &report);
    }
    for engine in ["jcloisterzone", "tts", "tiled"] {
        let said = folder.ok(&["export", "--to", engine, "-o", engine]).err;
        assert!(said.contains("the <b>dragon") && said.contains("played by hand"), "{said}");
    }
    folder.ok(&["doc", "-o", "page.html"]);
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains("It eats.") && page.contains("&lt;b&gt;dragon") && page.contains("by hand"));
}

#[test]
fn a_folder_wins_over_a_model_pack_of_its_name() {
    let user = "[pack]\nid = 'test'\nrequires = ['river']\n[[tile]]\nid = 'a'\nedges = 'FFFF'\n";
    let packs = |folder: &Folder| folder.ok(&["simulate", "--games", "1", "--format", "json"]).json()["packs"].take();
    let folder = Folder::with("pack.toml", user);
    assert_eq!(packs(&folder), json!(["base", "river", "test"]));
    assert_eq!(packs(&folder.and("river/pack.toml", ruled("mine", ""))), json!(["base", "mine", "test"]));
}
