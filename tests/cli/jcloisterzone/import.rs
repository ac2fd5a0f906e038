//! `import`, and the way back.

use super::*;
use crate::fixes::valid_tiles;
use crate::generate;

fn imported(xml: &str, flags: &[&str]) -> Folder {
    let folder = Folder::with("tiles.xml", xml);
    folder.ok(&[&["import", "tiles.xml", "-o", "pack"], flags].concat());
    folder
}

#[test]
fn an_imported_pack_reads_as_if_a_designer_wrote_it() {
    assert_eq!(lint(SAMPLE), []);
    let folder = imported(SAMPLE, &[]);
    assert_eq!(folder.check(&["pack"]), []);
    insta::assert_snapshot!(read(&folder, "pack/pack.toml"));
}

#[test]
fn exporting_an_import_gives_back_the_same_tiles() {
    let add_on = AddOn::export(&imported(SAMPLE, &[]), "pack", &[]);
    assert_same_tiles(&Defs::read(SAMPLE), &add_on.defs());
    add_on.assert_every_feature_is_clickable();
    assert!(!add_on.said.contains("warning"), "{}", add_on.said);
    assert_eq!(add_on.defs().values("expansion", "id"), ["MILL_VALLEY"]);
    assert_eq!(add_on.defs().values("enforces", "element"), ["flier", "watchtower", "wind-rose"]);
    assert_eq!(lint(add_on.xml()), []);
}

/// The search for a drawing is judged against tiles that are known to have one.
#[test]
fn generated_tiles_survive_the_way_there_and_back() {
    let folder = Folder::with("pack.toml", generate::pack_of(&valid_tiles(6, 60)));
    let first = AddOn::export(&folder, "pack.toml", &["--skip-unsupported"]);
    first.assert_every_feature_is_clickable();
    assert!(first.defs().tiles.len() > 25);
    let second = AddOn::export(&imported(first.xml(), &[]), "pack", &[]);
    assert_same_tiles(&first.defs(), &second.defs());
}

#[test]
fn a_designers_edits_show_in_the_export() {
    let folder = imported(SAMPLE, &[]);
    let text = read(&folder, "pack/pack.toml");
    let edited = (text.replace(r#"["pennant", "pennant", "besieged"]"#, r#"["cathedral"]"#))
        .replace(r#"joins = ["S", "city:N"], marks = ["inn"]"#, r#"joins = ["S", "house"]"#)
        .replacen("farms = 2", "farms = 1", 1);
    let defs = AddOn::export(&folder.and("pack/pack.toml", edited), "pack", &[]).defs();
    let features = ["city N cathedral=true", "field EL ER SL SR WL WR city=city N pig-herd=true", "road S"];
    assert_eq!(
        (defs.tiles["MV/gate"].features(), defs.tiles["MV/gate"].wagon_links()),
        (features.map(String::from).into(), None)
    );
}

#[test]
fn counts_come_from_the_chosen_sets_of_one_edition() {
    let xml = SAMPLE.replace(
        "</sets>",
        r#"<tile-set id="more"><ref tile="MV/gate" count="4"/><remove tile="MV/Gate"/></tile-set></sets>"#,
    );
    let counts = |flags: &[&str]| {
        let pack: toml::Table = read(&imported(&xml, flags), "pack/pack.toml").parse().unwrap();
        let tile = |id| pack["tile"].as_array().unwrap().iter().find(|tile| tile["id"].as_str() == Some(id)).unwrap();
        ["gate", "Gate-2", "ford", "green", "keep"]
            .map(|id| tile(id).get("count").map_or(1, |it| it.as_integer().unwrap()))
    };
    assert_eq!(counts(&[]), [7, 0, 2, 0, 1]);
    assert_eq!(counts(&["--set", "valley", "--edition", "2"]), [3, 1, 2, 1, 0]);
    let refusal = Folder::with("tiles.xml", xml).run(&["import", "tiles.xml", "-o", "pack", "--set", "valey"]);
    assert!(refusal.status == 2 && refusal.err.contains("did you mean `valley`"), "{refusal:?}");
}

#[test]
fn any_id_becomes_a_safe_one_and_comes_back() {
    let ids =
        ["../up", "A/b", "A/B", "A-b-2", "CON", "a &quot;b&quot; &amp; &lt;c&gt;\\", "城/門", "...", &"é".repeat(300)];
    let xml = format!("<defs>{}</defs>", ids.map(|id| format!("<tile id=\"{id}\">{CAP}</tile>")).concat());
    let add_on = AddOn::export(&imported(&xml, &[]), "pack", &[]);
    assert_same_tiles(&Defs::read(&xml), &add_on.defs());
    assert_eq!(add_on.artwork().as_object().unwrap().len(), ids.len());
    assert_eq!(add_on.defs().counts().values().sum::<u32>(), 9, "without a set, each design has one copy");
}

#[test]
fn what_the_game_does_not_read_is_kept_too() {
    let xml =
        one_tile(&format!("{}<windpump sails=\"4\">N E</windpump>", CAP.replace("<city", "<city moat='a \"b\"'")));
    let folder = imported(&xml, &[]);
    assert_eq!(folder.check(&["pack"]), []);
    assert_same_tiles(&Defs::read(&xml), &AddOn::export(&folder, "pack", &[]).defs());
}

#[test]
fn no_attribute_that_a_newer_game_may_know_stops_an_import() {
    let children = r#"<monastery id="m" inn="true"/><city tunnel="true" bush="N" moat="2">N S</city>
        <field city="N" wagon-move="a">EL ER</field><field city="N">WL WR</field>"#;
    let set = r#"<tile-set id="x" supply="true" element="keep"><ref tile="X/a" count="2" max="1"/></tile-set></defs>"#;
    let xml = one_tile(children).replace("</defs>", set);
    assert_eq!(codes(&lint(&xml)), ["ignored-key"; 9]);
    let folder = Folder::with("tiles.xml", &xml);
    let said = folder.ok(&["import", "tiles.xml", "-o", "pack"]).err;
    assert!(said.contains("no place for the `element`, `max` and `supply`") && said.contains("2 tiles"), "{said}");
    assert!(!read(&folder, "pack/pack.toml").contains("tunnel = true"));
    assert_same_tiles(&Defs::read(&xml), &AddOn::export(&folder, "pack", &[]).defs());
}

#[test]
fn members_and_definitions_are_found_whatever_wraps_them() {
    let xml = format!(
        r#"<expansion id="MOOR"><about><title>The Moor</title><implies element="wagon"/></about>
          <sets><ref tile-set="moor"/>
            <tile-set id="moor"><refs><rare><ref tile="X/a" count="3"/></rare></refs><tile id="X/a">{CAP}</tile></tile-set>
          </sets></expansion>"#
    );
    assert_eq!(lint(&xml), []);
    let defs = AddOn::export(&imported(&xml, &[]), "pack", &[]).defs();
    assert_eq!((defs.counts()["X/a"], defs.values("implies", "element")), (3, vec!["wagon"]));
    assert_eq!(defs.rest[0].text, "The Moor");
}

#[test]
fn each_switch_comes_back_as_it_was_turned_on() {
    let (implied, enforced) = (["bells", "fishermen", "flier", "wagon"], ["drums", "fishermen", "river", "siege"]);
    let elements = |verb, switches: [&str; 4]| switches.map(|it| format!("<{verb} element=\"{it}\"/>")).concat();
    let switches = elements("implies", implied) + &elements("enforces", enforced);
    let expansion = format!("<defs><expansion id=\"MOOR\"><title>Moor</title>{switches}</expansion>");
    let folder =
        imported(&one_tile(&CAP.replace("<city", "<city besieged=\"true\"")).replace("<defs>", &expansion), &[]);
    assert_eq!(folder.check(&["pack"]), []);
    let defs = AddOn::export(&folder, "pack", &[]).defs();
    assert_eq!([defs.values("implies", "element"), defs.values("enforces", "element")], [implied, enforced]);
}

#[test]
fn a_tile_that_will_play_differently_is_named() {
    let folder = Folder::with("tiles.xml", one_tile(&CAP.replace("<city", "<city points=\"3\"")));
    let said = folder.ok(&["import", "tiles.xml", "-o", "pack"]).err;
    assert!(said.contains("warning: the tile `a` scores differently here"), "{said}");
    assert!(read(&folder, "pack/pack.toml").contains("# This tile scores differently here"));
}

const SPLIT: &str = r#"<city>W N</city><city multi-edge="N">E</city><field city="W E">SL SR</field>"#;

#[test]
fn a_plain_city_joins_the_two_on_a_multi_edge() {
    let caps = [("a", [0, 0], 0), ("city-cap", [-1, 0], 90), ("city-cap", [1, 0], 270), ("city-cap", [0, -1], 180)];
    assert_eq!(imported(&one_tile(SPLIT), &[]).total(solo_board("'base', 'pack'", "city:W", &caps)), 8);
}

#[test]
fn shared_sides_and_gates_become_our_own_and_come_back() {
    let gate = r#"<city city-gate="S">N</city><field city="N">EL ER SL</field><field city="N">SR WL WR</field>"#;
    for (children, ours) in [(SPLIT, "\"NR\""), (gate, "kind = \"gate\"")] {
        let (xml, folder) = (one_tile(children), imported(&one_tile(children), &[]));
        let pack = read(&folder, "pack/pack.toml");
        assert!(pack.contains(ours) && !pack.contains("differently") && !pack.contains("features"), "{pack}");
        assert_eq!(folder.check(&["pack"]), []);
        let add_on = AddOn::export(&folder, "pack", &[]);
        assert_same_tiles(&Defs::read(&xml), &add_on.defs());
        add_on.assert_every_feature_is_clickable();
    }
}

#[test]
fn the_pieces_of_a_block_are_skipped_but_a_forgotten_field_is_an_error() {
    let xml = |block: &[&str]| {
        let members: String = block.iter().map(|id| format!("<ref tile=\"X/{id}\" count=\"1\"/>")).collect();
        let pieces = r#"<tile id="X/top"><field>WR NL NR EL</field></tile><tile id="X/middle"/>"#;
        one_tile(CAP).replace("</defs>", &format!("{pieces}<tile-set id=\"block\">{members}</tile-set></defs>"))
    };
    let import = |block| Folder::with("tiles.xml", xml(block)).run(&["import", "tiles.xml", "-o", "pack"]);
    let run = import(&["top", "middle"]);
    assert!(
        run.status == 0 && run.err.contains("2 partial tiles") && run.err.contains("X/middle and X/top"),
        "{run:?}"
    );
    let run = import(&["top", "middle", "a"]);
    assert!(run.status == 1 && run.err.contains("missing-half-side"), "{run:?}");
}

#[test]
fn nothing_is_written_over_a_pack_or_from_faulty_xml() {
    let folder = Folder::with("xml/tiles.xml", SAMPLE).and("bad.xml", one_tile("")).and("mine/pack.toml", "# mine");
    assert_eq!(folder.run(&["import", "bad.xml", "-o", "new"]).status, 1);
    assert_eq!(folder.run(&["import", "absent.xml", "-o", "new"]).status, 2);
    assert_eq!(folder.run(&["import", "xml", "-o", "new", "--id", "a b"]).status, 2);
    assert!(!folder.path().join("new").exists());

    let refusal = folder.run(&["import", "xml", "-o", "mine"]);
    assert!(refusal.status == 2 && refusal.err.contains("--force"), "{refusal:?}");
    assert_eq!(folder.run(&["import", "bad.xml", "-o", "mine", "--force"]).status, 1);
    assert_eq!(read(&folder, "mine/pack.toml"), "# mine");
    folder.ok(&["import", "xml", "-o", "mine", "--force"]);
    assert_eq!(read(&folder, "mine/pack.toml"), read(&imported(SAMPLE, &[]), "pack/pack.toml"));
}
