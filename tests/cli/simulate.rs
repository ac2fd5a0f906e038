//! `simulate`.

use serde_json::{Value, json};

use crate::boards::assert_follows_schema;
use crate::harness::*;

const MONASTERY: &str = "edges = 'FFFF'\nsites = [{ id = 'monastery' }]";
const CAP: &str = "edges = 'CFFF'\nsegments = [{ kind = 'city', joins = ['N'] }]";
const CITADEL: &str = "edges = 'CCCC'\nsegments = [{ kind = 'city', joins = ['N', 'E', 'S', 'W'] }]";

/// A pack that requires nothing, with tiles given by id, count and the rest.
fn deck(rules: &str, tiles: &[(&str, u32, &str)]) -> String {
    let tile = |(id, count, rest): &(&str, u32, &str)| format!("[[tile]]\nid = '{id}'\ncount = {count}\n{rest}\n");
    format!("[pack]\nid = 'tiny'\n{rules}\n{}", tiles.iter().map(tile).collect::<String>())
}

fn starting(tile: &str) -> String {
    format!("start = true\n{tile}")
}

pub fn run(folder: &Folder, arguments: &str) -> Run {
    folder.run(&["simulate"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>())
}

#[track_caller]
pub fn report(folder: &Folder, arguments: &str) -> Value {
    let run = run(folder, &format!("{arguments} --format json"));
    assert_eq!(run.status, 0, "{}", run.err);
    run.json()
}

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, words: &str) {
    let run = run(folder, arguments);
    assert!(run.status == 2 && run.out.is_empty() && run.err.contains(words), "{run:?}");
}

pub fn mean(estimate: &Value) -> f64 {
    estimate["mean"].as_f64().unwrap_or_else(|| panic!("{estimate} is no estimate"))
}

/// Asserts that the interval holds the true value, and is narrow enough for that to mean something.
#[track_caller]
fn assert_covers(estimate: &Value, truth: f64) {
    let [low, high] = [0, 1].map(|end| estimate["interval"][end].as_f64().unwrap());
    assert!((low..=high).contains(&truth) && high - low < 0.1, "{estimate} for {truth}");
}

/// The entry of a list whose `key` is `name`.
#[track_caller]
pub fn entry<'a>(list: &'a Value, key: &str, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|entry| entry[key] == name).unwrap_or_else(|| panic!("no {name} in {list}"))
}

pub fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let print = |threads: &str, seed: &str| {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("tilewright");
        command.env("RAYON_NUM_THREADS", threads).arg("simulate").args(BUNDLED);
        let output = command.args(["--games", "12", "--format", "json", "--seed", seed]).assert().success();
        output.get_output().stdout.clone()
    };
    let alone = print("1", "5");
    assert!(alone == print("4", "5"));
    let [one, other] = [alone, print("4", "6")].map(|bytes| serde_json::from_slice::<Value>(&bytes).unwrap());
    assert_ne!(one["seats"], other["seats"]);
    assert_follows_schema("simulation", &one);
}

/// The second cap has 10 placements: one meets the city, and each of the other three sides takes three rotations.
#[test]
fn two_caps_make_a_city_once_in_ten_games() {
    let rules = "[rules.figures]\nfollower = 1\n[[rules.score]]\nfeature = 'city'\nwhen = 'completed'\npoints = 6";
    let folder = Folder::with("pack.toml", deck(rules, &[("cap", 2, &starting(CAP))]));
    let random = report(&folder, ". --games 4000");
    let cities = entry(&random["features"], "feature", "city");
    assert_covers(&cities["count"], 0.1 + 0.9 * 2.0);
    assert_covers(&cities["completed"], 0.1 / 1.9);
    assert_eq!([&cities["completed_size"], &cities["incomplete_size"], &random["turns"]].map(mean), [2.0, 1.0, 1.0]);
    // It then takes the city as often as not.
    assert_covers(&random["points"], 0.1 * 0.5 * 6.0);
    assert_eq!(mean(&report(&folder, ". --games 5 --strategy greedy")["points"]), 6.0);
}

/// The citadel fits only beside the cap, so it is lost exactly when it is drawn first.
#[test]
fn a_tile_that_fits_nowhere_is_discarded() {
    let tiles = [("start", 1, &*starting(MONASTERY)), ("cap", 1, CAP), ("citadel", 1, CITADEL)];
    let found = report(&Folder::with("pack.toml", deck("", &tiles)), ". --games 2000");
    assert_covers(&entry(&found["tiles"], "tile", "tiny/citadel")["discarded"], 0.5);
    assert_eq!(mean(&entry(&found["tiles"], "tile", "tiny/cap")["discarded"]), 0.0);
    assert_covers(&found["turns"], 1.5);
}

/// Nothing but the start tile itself has a city to put beside it.
#[test]
fn a_hole_is_dead_if_no_tile_that_can_be_drawn_fits() {
    let tiles = [("start", 1, &*starting(CITADEL)), ("monastery", 2, MONASTERY)];
    let found = report(&Folder::with("pack.toml", deck("", &tiles)), ". --games 3");
    assert_eq!([&found["dead_holes"], &found["discards"], &found["turns"]].map(mean), [4.0, 2.0, 0.0]);
    assert_eq!(found["holes"][0]["sides"], json!(["city", null, null, null]));
}

#[test]
fn greedy_beats_random_from_either_seat() {
    for (strategies, seat) in [("greedy,random", 0), ("random,greedy", 1)] {
        let found = report(&Folder::empty(), &format!("base --games 3 --strategy {strategies}"));
        assert!(mean(&found["seats"][seat]["points"]) > 2.0 * mean(&found["seats"][1 - seat]["points"]), "{found}");
    }
}

#[test]
fn hands_depend_on_the_number_of_players() {
    let folder = Folder::empty();
    // A wetland always finds a place, and 75 squares are drawn.
    for (players, wetlands) in [(1, 1.0), (2, 6.0), (3, 6.0), (4, 4.0), (5, 5.0), (7, 0.0)] {
        let found = report(&folder, &format!("wetlands --games 1 --no-baseline --players {players}"));
        assert_eq!(mean(&found["turns"]) + mean(&found["discards"]), 75.0 + wetlands, "{players} players");
    }
    for (players, abbeys) in [(2, 4.0), (3, 6.0), (4, 4.0), (6, 6.0)] {
        let found = report(&folder, &format!("half-abbeys --games 1 --no-baseline --players {players}"));
        let played = mean(&entry(&found["features"], "feature", "abbey")["count"]);
        assert_eq!((played / mean(&found["hands"][0]["played"])).round(), abbeys, "{players} players");
        assert!(mean(&found["hands"][0]["first_turn"]) > 6.0, "a hole takes seven tiles");
    }
}

#[test]
fn the_baseline_is_the_required_packs_alone() {
    let folder = Folder::empty();
    let (alone, found) = (report(&folder, "base --games 4"), report(&folder, "fishermen --games 4"));
    assert_eq!([&found["baseline"]["packs"], &alone["baseline"]], [&json!(["base"]), &Value::Null]);
    assert_eq!(found["baseline"]["sources"], alone["sources"]);
    let turns = entry(&found["changes"], "measure", "turns a game");
    assert!((30.0..32.0).contains(&mean(&turns["difference"])), "{turns}");
    let rivers = entry(&found["changes"], "measure", "points for incomplete river");
    assert!(mean(&rivers["before"]) == 0.0 && mean(&rivers["after"]) > 0.0, "{rivers}");
}

#[test]
fn a_game_starts_with_the_last_start_tile_or_the_first_drawn() {
    let own = pack_with("requires = ['base']", &starting("edges = 'FFFF'"));
    let folder = Folder::with("own.toml", own).and("none.toml", deck("", &[("monastery", 5, MONASTERY)]));
    let found = report(&folder, "own.toml --games 1");
    assert_eq!([&found["start"], &found["baseline"]["start"]], ["test/a", "base/city-and-road"]);
    assert_eq!(mean(&found["turns"]) + mean(&found["discards"]), 72.0);
    let run = run(&folder, "none.toml --games 1 --format json");
    assert_eq!((&run.json()["start"], mean(&run.json()["turns"])), (&Value::Null, 4.0));
    assert!(run.err.contains("no followers"), "{run:?}");
}

#[test]
fn bonuses_with_one_name_are_one_source() {
    let rules = "[[rules.bonus]]\npoints = 1\n[[rules.bonus]]\npoints = 2";
    let found = report(&Folder::with("pack.toml", deck(rules, &[("monastery", 3, MONASTERY)])), ". --games 1");
    assert_eq!([&found["sources"][0]["points"], &found["sources"][0]["share"]].map(mean), [6.0, 1.0]);
}

/// Plays one game, and asserts that `score` gives its saved board the same totals. Gives the board's text.
#[track_caller]
pub fn replayed(folder: &Folder, arguments: &str, board: &str) -> String {
    let found = report(folder, &format!("{arguments} --games 1 --no-baseline --save-board {board}"));
    let sheet = folder.ok(&["score", board, "--format", "json"]).json();
    let totals: Vec<f64> = sheet["totals"].as_object().unwrap().values().map(|total| total.as_f64().unwrap()).collect();
    let simulated: Vec<f64> = found["seats"].as_array().unwrap().iter().map(|seat| mean(&seat["points"])).collect();
    assert_eq!(totals, simulated);
    read(folder, board)
}

#[test]
fn a_saved_game_replays_with_hands_escapes_and_every_figure() {
    let oddities = include_str!("../../src/simulate/tests/oddities.toml");
    let folder = Folder::with("packs/odd.toml", oddities);
    let game = |seed| replayed(&folder, &format!("packs/odd.toml --players 6 --seed {seed}"), "games/saved.toml");
    let games: String = (1..=12).map(game).collect();
    for line in
        ["../packs/odd.toml", "half-abbeys/", "wetlands/long", "escape =", "figure = \"pig\"", "figure = \"big\""]
    {
        assert!(games.contains(line), "no game had {line}");
    }
}

#[test]
fn a_saved_game_finds_its_packs_from_any_folder_whatever_the_ids() {
    let inner =
        "edges = 'CCCC'\nsegments = [{ kind = 'city', joins = ['N', 'E'] }, { kind = 'city', joins = ['S', 'W'] }]";
    let houses = "edges = 'FFFF'\nsites = [{ id = 'monastery:Öst' }, { id = 'monastery:inner' }, { id = 'monastery' }]";
    let tiles = [("Château.1+", 6, inner), ("007", 6, houses), ("city-cap", 6, CAP)];
    let pack = deck("requires = ['base']\nallow = ['warnings']", &tiles).replace("'tiny'", "'Über.Pack'");
    // A folder with a bundled pack's name must not be taken for that pack.
    let folder = Folder::with("cathars/pack.toml", &pack).and("it's#é/pack.toml", &pack);
    for board in ["game.toml", "cathars/game.toml", "cathars/boards/game.toml", "new/../far/away/game.toml"] {
        assert!(replayed(&folder, "cathars --players 8", board).contains("Über.Pack/Château.1+"));
    }
    replayed(&folder, "it's#é/pack.toml fishermen", "game.toml");
}

#[test]
fn only_a_saved_game_is_ever_replaced() {
    let mine = "[board]\npacks = ['base']\n";
    let folder = Folder::with("mine.toml", mine).and("pack.toml", deck("", &[("cap", 3, CAP)]));
    assert_refused(&folder, ". --save-board mine.toml", "exists, and is not a saved game");
    assert_refused(&folder, ". --save-board pack.toml", "exists, and is not a saved game");
    assert_refused(&folder, ". -o mine.toml", "does not say which format");
    assert_refused(&folder, ". -o game --save-board ./game", "the same file");
    assert_eq!(read(&folder, "mine.toml"), mine);
    assert_ne!(replayed(&folder, ". --seed 1", "game.toml"), replayed(&folder, ". --seed 2", "game.toml"));
}

#[test]
fn what_cannot_be_played_is_refused_in_words() {
    let folder = Folder::with("lone.toml", deck("", &[("cap", 1, &starting(CAP))]))
        .and("huge.toml", deck("", &[("cap", 999, CAP), ("citadel", 999, CITADEL), ("monastery", 3, MONASTERY)]))
        .and("board.toml", "[board]\npacks = ['base']\n");
    assert_refused(&folder, "lone.toml", "no tiles to draw");
    assert_refused(&folder, "huge.toml", "2001 tiles, and a simulated game at most 2000");
    assert_refused(&folder, "board.toml", "is a board, not a pack");
    assert_refused(&folder, "base --players 1 --strategy greedy,random", "2 strategies for 1 player");
    assert_refused(&folder, "base --games 0", "--games");
    let run = run(&folder.and("broken.toml", pack("edges = 'FFF'")), "broken.toml");
    assert!(run.status == 1 && run.out.is_empty(), "{run:?}");
}

#[test]
fn the_page_answers_each_question_and_keeps_a_designers_text_as_text() {
    let rules = "requires = ['half-abbeys']\n[[rules.bonus]]\nname = \"<script>&\\u001b\"\npoints = 1";
    let river = "edges = 'IIII'\nsegments = [{ kind = 'river', joins = ['N', 'E', 'S', 'W'] }]";
    let folder = Folder::with("pack.toml", deck(rules, &[("delta", 1, river)]));
    assert_eq!(run(&folder, ". --games 3 -o report.html").status, 0);
    let (page, text) = (read(&folder, "report.html"), run(&folder, ". --games 3").out);
    for question in ["discarded?", "completed?", "come from?", "fill?", "half abbey tiles be played?", "alone?"] {
        assert!(page.contains(&format!("{question}</h2>")) && text.contains(question), "{question}");
    }
    assert!(page.contains("&lt;script&gt;&amp;") && !page.contains("<script") && !text.contains('\u{1b}'));
    assert!(page.contains("<svg") && page.contains("src=\"data:image/png") && !page.contains("http"));
}
