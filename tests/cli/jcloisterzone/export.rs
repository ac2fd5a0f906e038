//! `export --to jcloisterzone`.

use super::*;

#[test]
fn the_bundled_packs_become_add_ons_with_the_switches_that_they_need() {
    let packs: [(_, _, &[&str], _); 3] = [
        ("base", 72, &[], "5.10.0"),
        ("cathars", 4, &["escape", "siege"], "5.10.0"),
        ("fishermen", 31, &["fishermen", "tower"], "6.0.0"),
    ];
    for (pack, total, switches, oldest_game) in packs {
        let add_on = AddOn::export(&Folder::empty(), pack, &[]);
        let (defs, manifest) = (add_on.defs(), add_on.json("jcz-addon.json"));
        let id = if pack == "fishermen" { "fishermen-pack" } else { pack };
        assert_eq!((add_on.id.as_str(), defs.counts().values().sum::<u32>()), (id, total));
        assert_eq!(defs.values("implies", "element"), switches);
        assert_eq!(defs.values("ref", "tile-set"), defs.values("tile-set", "id"));
        assert!(manifest["version"].is_u64() && manifest["minimumJczVersion"] == oldest_game, "{manifest}");
        add_on.assert_every_feature_is_clickable();
        assert!(lint(add_on.xml()).iter().all(|found| found.code == "far-fetched-farms"));
    }
}

#[test]
fn a_wagon_crosses_an_unclaimable_road_and_no_follower_stands_on_it() {
    let tile =
        "edges = \"CFCF\"\nsegments = [{ kind = \"city\", joins = [\"N\"] }, { kind = \"city\", joins = [\"S\"] },
        { kind = \"road\", joins = [\"city:N\", \"city:S\"], claimable = false }]";
    let export = |tile: &str| {
        AddOn::export(&Folder::with("pack.toml", pack(tile)), "pack.toml", &[]).defs().tiles["test/a"].clone()
    };
    let crossed = export(tile);
    assert_eq!(Vec::from_iter(crossed.wagon_links().unwrap()), [["city N", "city S"]]);
    assert!(crossed.children.iter().all(|child| child.name != "road"));
    let claimable = export(&tile.replace("false", "true"));
    assert_eq!(Vec::from_iter(claimable.wagon_links().unwrap()), [["city N", "road"], ["city S", "road"]]);
}

const STACKED: &str = r#"
pack.id = "stacked"
marks.ring.on = "monastery"
jcloisterzone.marks.ring.element = "circus"
[[tile]]
id = "viaduct"
edges = "CRCR"
segments = [{ kind = "city", joins = ["N", "S"], viaduct = true }, { kind = "road", joins = ["E", "W"] }]
[[tile]]
id = "minster"
edges = "CCFC"
segments = [{ kind = "city", joins = ["W", "N", "E"] }]
sites = [{ id = "monastery", in = "city:N" }]
[[tile]]
id = "fair"
edges = "FFFF"
sites = [{ id = "monastery", marks = ["ring"] }]
jcloisterzone.elements = [{ name = "tower" }, { name = "acrobats" }]
"#;

#[test]
fn nothing_hides_a_feature_from_a_click_and_no_follower_stands_on_another() {
    let folder = Folder::with("pack.toml", STACKED);
    let add_on = AddOn::export(&folder, "pack.toml", &[]);
    add_on.assert_every_feature_is_clickable();
    // The other exports have the same point, and no shape to keep it off the deck.
    let road = &folder.ok(&["export", "pack.toml", "--to", "json"]).json()["tiles"][0]["segments"][1];
    let point = [0, 1].map(|axis| road["point"][axis].as_f64().unwrap() * 900.0);
    assert!(holds(&add_on.artwork()["stacked/viaduct"]["features"]["Road/WE"]["clip"], point), "{point:?}");
}

const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>"#;
const LOSSY: &str = r#"
tile = [
  { id = "kept", count = 0, edges = "FFFF", sites = [{ id = "monastery" }, { id = "monastery:2" }] },
  { id = "milled", edges = "FFFF", sites = [{ id = "mill" }], marks = ["flag"], image = "mill.svg" },
  { id = "shut", edges = "RFRF", segments = [{ kind = "road", joins = ["N", "S"], claimable = false, marks = ["inn", "inn"] }] },
  { id = "wood", edges = { N = "forest", E = "field", S = "field", W = "field" }, segments = [{ kind = "forest", joins = ["N"] }] },
  { id = "wide", shape = "double", edges = "FFFFFF" },
  { id = "cloister", edges = "AAAA" },
]
pack = { id = "lossy", requires = ["cathars"] }
rules.score = [{ feature = ["forest", "mill"], per = { space = 1 } }]
marks.flag.on = "tile"
sites.mill.like = "house"
terrains.forest.like = "city"
"#;

#[test]
fn what_the_game_cannot_hold_is_listed_by_tile() {
    let folder = Folder::with("pack.toml", LOSSY).and("mill.svg", PICTURE);
    let refusal = folder.run(&["export", "pack.toml", "--to", "jcloisterzone"]);
    assert!(refusal.status == 1 && refusal.err.contains("--skip-unsupported"), "{refusal:?}");
    assert!(!folder.path().join("lossy.jca").exists());

    let add_on = AddOn::export(&folder, "pack.toml", &["--skip-unsupported"]);
    for loss in [
        "a second `monastery`\n    kept",
        "the site `mill`\n    milled",
        "the mark `flag`\n    milled",
        "`claimable = false` on a road\n    shut",
        "`inn` is already set\n    shut",
        "no terrain `forest`\n    wood",
        "no double tiles\n    wide",
        "no terrain `abbey`\n    cloister",
        "the tiles of `cathars`",
        "the `[rules]` of `cathars`",
        "of `lossy`: the game has its own, which its switches turn on\n    milled\n",
        "follow the drawn picture\n    milled",
    ] {
        assert!(add_on.said.contains(loss), "no {loss} in {}", add_on.said);
    }
    assert!(!add_on.said.contains("`base`"), "{}", add_on.said);
    let defs = add_on.defs();
    assert_eq!(Vec::from_iter(defs.tiles.keys()), ["lossy/kept", "lossy/milled", "lossy/shut"]);
    assert_eq!(defs.values("ref", "tile"), ["lossy/milled", "lossy/shut"]);
}

#[test]
fn text_stays_text_and_the_games_own_names_are_avoided() {
    let name = "<b>\"Tür\" & ]]> 塔";
    for id in ["tower", "classic", "TU", "wells", "Village_Life"] {
        let text = pack_with(&format!("name = '{name}'"), "edges = \"FFFF\"").replace("test", id);
        let add_on = AddOn::export(&Folder::with("pack.toml", text), "pack.toml", &[]);
        assert_eq!(add_on.id, format!("{id}-pack"));
        assert!(add_on.said.contains(&format!("`{id}` is taken")), "{}", add_on.said);
        assert_eq!(add_on.json("jcz-addon.json")["title"], name);
        assert_eq!(add_on.defs().rest[0].text, name);
        assert_eq!(lint(add_on.xml()), []);
    }
}

#[test]
fn the_same_pack_gives_the_same_bytes() {
    let [first, second] = [(); 2].map(|()| {
        let folder = Folder::empty();
        folder.ok(&["export", "cathars", "--to", "jcloisterzone", "--size", "16"]);
        std::fs::read(folder.path().join("cathars.jca")).unwrap()
    });
    assert!(first == second);
}
