//! The `jcloisterzone` tables of a pack and of its tiles.

use super::*;

const CITY: &str = "edges = \"CFFF\"\nsegments = [{ kind = \"city\", joins = [\"N\"] }]\n";

#[test]
fn a_pack_extends_and_overrides_the_mapping_that_it_inherits() {
    let text = r#"
        pack = { id = "mine", requires = ["cathars", "fishermen"], include = ["more.toml"] }
        marks = { lava = { on = "tile" }, daisy = { on = "farm" }, spa = { on = "road" } }
        sites = { chapel = { like = "monastery" } }
        jcloisterzone.sites.Chapel = { element = "monastery", attributes = { church = "true" } }
        [jcloisterzone.marks]
        pennant = { attributes = { princess = "true" } }
        spa = { tally = "wells" }
        daisy = {}
        [[tile]]
        id = "a"
        edges = "CFRF"
        marks = ["lava", { id = "daisy", in = "EL" }]
        segments = [
          { kind = "road", joins = ["S", "chapel"], marks = ["spa", "spa"] },
          { kind = "city", joins = ["N"], marks = ["besieged", "pennant"] },
        ]"#;
    let folder = Folder::with("pack.toml", text).and("more.toml", "jcloisterzone.marks.lava.element = \"volcano\"");
    let add_on = AddOn::export(&folder, "pack.toml", &[]);
    let defs = add_on.defs();
    let features = [
        "city N besieged=true princess=true",
        "field EL ER SL SR WL WR city=city N",
        "monastery church=true",
        "road S wells=2",
        "volcano",
    ];
    assert_eq!(defs.tiles["mine/a"].features(), features);
    assert_eq!(Vec::from_iter(defs.tiles["mine/a"].wagon_links().unwrap()), [["monastery", "road S"]]);
    assert_eq!(defs.values("implies", "element"), ["dragon", "escape", "fishermen", "princess", "siege", "well"]);
    assert_eq!(defs.values("enforces", "element"), ["church"]);
    assert!(!["the mark", "the site", "already set"].iter().any(|loss| add_on.said.contains(loss)), "{}", add_on.said);
}

#[test]
fn mistakes_in_a_mapping_are_found_by_check() {
    for (line, code, words) in [
        ("switches = [\"fisherman\"]", "unknown-switch", "`fishermen`"),
        ("implies = [\"river\"]", "unknown-switch", "write `enforces`"),
        ("enforces = [\"seige\"]", "unknown-switch", "`siege`"),
        ("switch = []", "unknown-key", "`switches`"),
        ("marks.penant = {}", "unknown-name", "`pennant`"),
        ("sites.mill = {}", "unknown-name", "[sites.mill]"),
        ("marks.inn.attributes.besieged = \"true\"", "ignored-key", "`besieged` on a `<road>`"),
        ("marks.pennant.attributes.resource = \"beer\"", "bad-value", "`wine`"),
        ("marks.pennant.attributes.\"a b\" = \"c\"", "bad-value", "XML"),
        ("marks.pennant.tally = \"wagon-move\"", "bad-value", "from the tile itself"),
        ("sites.house.element = \"city\"", "bad-value", "from the tile itself"),
        ("sites.house.element = \"a><b\"", "bad-value", "XML"),
        ("sites.house.element = \"watchtower\"", "bad-value", "has no `bonus`"),
    ] {
        let found = check(pack_with(&format!("[jcloisterzone]\n{line}"), CITY));
        assert_only(&found, code, words);
        assert_eq!(found[0].line, 5);
    }
}

#[test]
fn extras_that_do_not_fit_their_tile_are_found_by_check() {
    for (line, code, words) in [
        ("features.\"city:S\".points = \"3\"", "unknown-name", "`city:N` or `farm:EL`"),
        ("features.\"farm:sl\".points = \"3\"", "ignored-key", "`<city>`"),
        ("features.\"city:N\".points = \"many\"", "bad-value", "whole number"),
        ("attributes.id = \"X/a\"", "bad-value", "from the tile itself"),
        ("id = \" \"", "bad-value", "leave `id` out"),
        ("linked = [[\"city:N\", \"monastery\"]]", "unknown-name", "no `monastery`"),
        ("unlinked = [[\"city:N\", \"farm:EL\"]]", "bad-value", "no wagon"),
        ("elements = [{ name = \"volcanoe\" }]", "unknown-key", "`<volcano>`"),
        ("id = \"test/b\"\n[[tile]]\nid = \"b\"\nedges = \"FFFF\"", "duplicate-id", "in JCloisterZone"),
    ] {
        let found = check(pack(&format!("{CITY}jcloisterzone.{line}")));
        assert_only(&found, code, words);
        assert!(found[0].tile.is_some());
    }
}

#[test]
fn a_tile_wins_over_its_extras() {
    let tile = CITY.replace("] }", "], marks = [\"pennant\"] }");
    let text = pack(&format!("{tile}jcloisterzone.features.\"city:N\" = {{ pennants = \"9\", points = \"3\" }}"));
    let defs = AddOn::export(&Folder::with("pack.toml", text), "pack.toml", &[]).defs();
    assert_eq!(defs.tiles["test/a"].features()[0], "city N pennants=1 points=3");
}
