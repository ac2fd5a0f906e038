//! `check` on XML.

use super::*;
use crate::fixes::apply;

const FAULTS: &str = include_str!("../../cases/faults.xml");
const STRAIGHT: &str = "<road>E W</road><field>ER SL SR WL</field>";
/// In each of these, the first field leaves out a city.
const GATE: &str = r#"<city wagon-move="a">N</city><road wagon-move="a">S</road>
    <field>EL ER SL</field><field city="N">SR WL WR</field>"#;
const OPPOSITE_CAPS: &str =
    r#"<city>N</city><city>S</city><field city="N">WL WR</field><field city="N S">EL ER</field>"#;

#[test]
fn each_fault_that_has_shipped_is_found_at_its_line_with_the_right_value() {
    let found = lint(FAULTS);
    let expected = [
        ("X/unlisted-city", 10, "farm-city-mismatch", "city=\"E\""),
        ("X/half-side-typo", 15, "repeated-half-side", "write NL"),
        ("X/road-as-city", 22, "unknown-name", "city=\"S\""),
        ("X/road-as-city", 23, "unknown-name", "city=\"S\""),
        ("X/attribute-astray", 28, "ignored-key", "`<city>`"),
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (found, (tile, line, code, words)) in found.chunks(1).zip(expected) {
        assert_only(found, code, words);
        assert_eq!((found[0].tile.as_deref(), found[0].line), (Some(tile), line));
    }
    assert_eq!(codes(&lint(apply(FAULTS, &found))), ["ignored-key"]);
}

#[test]
fn one_mistake_on_a_tile_gets_one_message_and_any_fix_clears_it() {
    let cap = |from, to| CAP.replacen(from, to, 1);
    let straight = |field| format!("{STRAIGHT}{field}");
    let cases = [
        (straight("<field>WR NL EL</field>"), "missing-half-side", "add NR to that field"),
        (straight("<field>WR NL NR EL SL</field>"), "repeated-half-side", "remove this SL"),
        (straight("<field>WR NL NR ER</field>"), "repeated-half-side", "write EL in place of this ER"),
        (cap("EL", "NR"), "edge-mismatch", "write EL in place of this NR"),
        (straight("<field>WR N EL</field>"), "unknown-name", "write `NL NR`"),
        (straight("<field>WR nl, NR EL</field>"), "unknown-name", "write `NL`"),
        (cap("EL ", "EL\u{a0}"), "unknown-name", "no-break space"),
        (cap(">N<", ">NL<"), "unknown-name", "write `N`"),
        (cap(">N<", ">V<"), "unknown-name", "there is no location `V`"),
        (cap(">N<", ">N I<"), "bad-value", "must stand alone"),
        (cap(">N<", "><"), "bad-value", "does not say where"),
        (cap("\"N\"", "\"\""), "bad-value", "`city` is empty"),
        (cap("<city", "<city pennants=\"true\""), "bad-value", "pennants=\"1\""),
        (cap("<city", "<city besieged=\"yes\""), "bad-value", "besieged=\"true\""),
        (cap("<city", "<city resource=\"Wine\""), "bad-value", "resource=\"wine\""),
        (cap("<city", "<city pennant=\"1\""), "unknown-key", "`pennants`"),
        (cap("<city", "<city volcano=\"true\""), "ignored-key", "`<volcano/>`"),
        (cap("<city", "<city moat=\"true\""), "ignored-key", "`moat`"),
        (cap("<city", "<city multi-edge=\"S\""), "edge-mismatch", "no other city"),
        (cap("<city", "<city city-gate=\"N\""), "edge-mismatch", "is field"),
        (format!("{CAP}<cloister/>"), "unknown-key", "`<monastery>`"),
        (format!("{CAP}<monastery/><monastery/>"), "bad-value", "only one"),
        (format!("{CAP}<watchtower bonus=\"road\"/>"), "bad-value", "2/road"),
        (format!("{CAP}<corn-circle typ=\"Road\"/>"), "unknown-key", "`type`"),
        (format!("{CAP}<corn-circle/>"), "bad-value", "has no `type`"),
        (format!("{CAP}<road>N</road>"), "shared-side", "side N"),
        (format!("{CAP}<road>I</road><road>I</road>"), "duplicate-id", "`II`"),
        (format!("{CAP}{}", "<hill/>".repeat(40)), "too-complex", "the most is"),
        (format!("{CAP}<field>I</field>"), "far-fetched-farms", "a hedge"),
        ("<city>N E S W</city><field>I</field>".into(), "farm-count", "nothing encloses"),
        (
            format!("<road wagon-move=\"a\">S</road>{}", cap("<city", "<city wagon-move=\"a\"")),
            "far-fetched-farms",
            "the road at S does not reach the city at N",
        ),
        ("<city>N E</city><city>S</city><city>W</city>".into(), "farm-count", "<field city=\"N S W\">I</field>"),
        (
            "<city>N</city><city>W</city><field city=\"W\">EL ER SL SR</field>".into(),
            "farm-city-mismatch",
            "city=\"N W\"",
        ),
        (
            "<city>N</city><road>E W</road><field city=\"N\">WR EL</field><field city=\"N\">ER SL SR WL</field>".into(),
            "farm-city-mismatch",
            "remove `city`",
        ),
        (
            "<road>E S</road><field>ER SR</field><field>SL WL WR NL NR EL</field>".into(),
            "farm-mismatch",
            "<field>ER SL</field>",
        ),
        (GATE.into(), "farm-city-mismatch", "write city=\"N\""),
        (GATE.replace(" wagon-move=\"a\"", ""), "far-fetched-farms", "if it shows no such thing, write city=\"N\""),
        (
            OPPOSITE_CAPS.into(),
            "far-fetched-farms",
            "unless the city at N reaches the corner SW, this field lies along",
        ),
        (straight("<field>WR NL</field><field>NR EL</field>"), "far-fetched-farms", "the middle of side N"),
        ("<road>N S</road><field>NL NR EL ER SL SR WL WR</field>".into(), "far-fetched-farms", "viaduct"),
    ];
    for (children, code, words) in cases {
        let xml = one_tile(&children);
        let found = lint(&xml);
        assert_only(&found, code, words);
        assert_eq!(found[0].tile.as_deref(), Some("X/a"));
        if !found[0].fix.is_empty() {
            assert_eq!(lint(apply(&xml, &found)), [], "{children}");
        }
    }
}

#[test]
fn a_field_that_may_be_right_is_not_blamed_beside_one_that_is_wrong() {
    let cities = "<city>N</city><city>E W</city>";
    let xml = one_tile(&format!("{cities}\n<field city=\"N E\">SL SR</field>\n<field city=\"N\">I</field>"));
    let found = lint(&xml);
    assert_only(&found, "farm-city-mismatch", "write city=\"N E\"");
    assert_eq!(found[0].line, 5);
    assert_only(&lint(apply(&xml, &found)), "far-fetched-farms", "viaduct");
    // Where no drawing bears the other field out, both are wrong.
    let fields = "<field>WR EL</field><field city=\"N\">ER SL SR WL</field>";
    assert_eq!(lint(one_tile(&format!("<city>N</city><road>E W</road>{fields}"))).len(), 2);
}

#[test]
fn a_file_in_the_old_format_gets_one_message() {
    let lane = "<cloister/><road>N</road><farm>NL NR EL ER SL SR WL WR</farm>
        <wagon-move><neighbouring>N CLOISTER</neighbouring></wagon-move>";
    for children in [lane, "<farm>NL NR EL ER SL SR WL WR</farm>", "<city pennant=\"yes\">N E S W</city>"] {
        let tiles = ["a", "b"].map(|id| format!("<tile id=\"{id}\" count=\"2\">{children}</tile>")).concat();
        let folder = Folder::with("old.xml", format!("<pack>{tiles}</pack>"));
        assert_only(&folder.check(&[]), "unknown-key", "before JCloisterZone 5.7");
    }
}

#[test]
fn odd_but_sound_tiles_pass() {
    for children in [
        "<city>_S</city><field city=\"E\">SL.SR</field>",
        "<city city-gate=\"S\">N</city><field city=\"N\">EL ER SL</field><field city=\"N\">SR WL WR</field>",
        "<city>N</city><city>S</city><field city=\"N S\">EL ER</field><field city=\"S N\">WL WR</field>",
        "<city>N W</city><city>E S</city>",
        &OPPOSITE_CAPS.replace("<city>N", "<city castle-base=\"false\">N"),
        "<city>II</city><road>I</road><field city=\"II\">NL NR EL ER SL SR WL WR</field>",
    ] {
        assert_eq!(lint(one_tile(children)), [], "{children}");
    }
    let modifier = "<defs><modifier selector=\"city[moat]\" type=\"any\"/>";
    assert_eq!(lint(one_tile(&CAP.replace("<city", "<city moat=\"true\"")).replace("<defs>", modifier)), []);
}

/// Whichever half-side or city is struck out of whichever field, the tile is reported.
#[test]
fn no_omission_in_a_field_goes_unseen() {
    let mut mutants = Vec::new();
    for tile in
        SAMPLE.split("<tile ").skip(1).map(|rest| &rest[rest.find('>').unwrap() + 1..rest.find("</tile>").unwrap()])
    {
        for field in tile.lines().filter(|line| line.contains("<field")) {
            let city = field.split_inclusive('"').take(2).collect::<String>();
            let halves = field.split(['>', '<', ' ']).filter(|word| word.len() == 2 && word.ends_with(['L', 'R']));
            let struck = halves.chain(city.find("city=").map(|at| &city[at..]));
            mutants.extend(struck.map(|text| tile.replace(field, &field.replace(text, ""))));
        }
    }
    let tiles: String =
        mutants.iter().enumerate().map(|(id, tile)| format!("<tile id=\"{id}\">{tile}</tile>")).collect();
    let found = lint(format!("<defs>{tiles}</defs>"));
    assert!(mutants.len() > 50);
    for (id, mutant) in mutants.iter().enumerate() {
        assert!(found.iter().any(|it| it.tile == Some(id.to_string())), "{mutant}");
    }
}

#[test]
fn sets_and_expansions_are_checked() {
    for (from, to, code, words) in [
        ("\"MV/Gate\">", "\"MV/gate\">", "duplicate-id", "two tiles"),
        ("tile=\"MV/ford\"", "tile=\"MV/fort\"", "unknown-name", "did you mean `MV/ford`"),
        ("tile=\"MV/ford\"", "tile=\"MV/gate\"", "duplicate-id", "twice"),
        (" count=\"3\"", "", "bad-value", "count=\"1\""),
        (" count=\"3\"", " cuont=\"3\"", "unknown-key", "`count`"),
        (" count=\"3\"", " weight=\"3\"", "bad-value", "count=\"1\""),
        ("</expansion>", "<more><link url=\"a\"/></more></expansion>", "ignored-key", "directly in"),
        ("</tile-set>", "<tile-set id=\"inner\"/></tile-set>", "ignored-key", "after `</tile-set>`"),
        ("<ref tile=", "<more><ref tile=\"MV/nothing\" count=\"1\"/></more><ref tile=", "unknown-name", "`MV/nothing`"),
        ("count=\"3\"", "count=\"-3\"", "bad-value", "whole number"),
        ("valley:2", "valley:1", "duplicate-id", "two sets"),
        ("tile-set=\"valley\"", "tile-set=\"valley:1\"", "unknown-name", "did you mean `valley`"),
        ("<ref tile=", "<requires expansion=\"RIVERS\"/><ref tile=", "unknown-name", "`RIVER`"),
        ("<ref tile=", "<remove tile=\"MV/nothing\"/><ref tile=", "unknown-name", "`MV/nothing`"),
        ("MILL_VALLEY", "TOWER", "duplicate-id", "of its own"),
        ("\"wagon\"", "\"waggon\"", "unknown-switch", "`wagon`"),
        ("</defs>", "<expansion id=\"B\"/></defs>", "bad-value", "`<title>`"),
        ("</defs>", "<Tile id=\"b\"><city>N</city></Tile></defs>", "unknown-key", "in no `<tile>`"),
    ] {
        assert_only(&lint(SAMPLE.replacen(from, to, 1))[..1], code, words);
    }
}

#[test]
fn names_are_looked_up_across_the_files_given() {
    let set = |id| format!("<tile-set id=\"{id}\"><ref tile=\"{id}\" count=\"1\"/></tile-set>");
    let folder = (Folder::with("own.xml", one_tile(CAP)).and("own-set.xml", set("X/a")))
        .and("game/base.XML", one_tile(CAP).replace("X/a", "BA/cap"))
        .and("game-set.xml", set("BA/cap"))
        .and("map.xml", "<tileset><tile id=\"1\"><image/></tile></tileset>")
        .and("broken.xml", "<project>");
    assert_only(&folder.check(&["own-set.xml"]), "unknown-name", "none of the files given");
    assert_only(&folder.check(&["game-set.xml"]), "unchecked-reference", "come with the game");
    assert_eq!(folder.check(&["game-set.xml", "--allow", "unchecked-reference"]), []);
    assert_eq!(folder.check(&["own-set.xml", "own.xml", "./own.xml"]), []);
    assert!(folder.ok(&["check"]).out.contains("Checked 4 XML files, with 2 tiles: all is well"));
    // What a broken file defines is unknown, so nothing is said to be undefined.
    assert_only(&folder.check(&["own-set.xml", "broken.xml"]), "syntax", "ends before");
    assert_only(&lint("<project/>"), "bad-value", "nothing for JCloisterZone");
}

#[test]
fn xml_as_people_save_it_reads_like_clean_xml() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", FAULTS.replace("utf-8", "utf-16")).encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let clean = lint(FAULTS);
    for saved in [
        format!("\u{feff}{FAULTS}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        FAULTS.replace("\r\n", "\n").replace('\n', "\r\n").into_bytes(),
        FAULTS.replace("<tiles>", "").replace("</tiles>", "").into_bytes(),
        FAULTS.replace("</field>", "<!-- <city>N</city> --></field>").into_bytes(),
        FAULTS.replace('"', "'").into_bytes(),
        FAULTS.replace("<defs>", "<!DOCTYPE defs><defs xmlns:e=\"urn:editor\">").into_bytes(),
    ] {
        assert_eq!(lint(saved), clean);
    }
    assert_eq!(lint(one_tile(&CAP.replace("ER SL", "ER <!-- south --> <![CDATA[SL]]>&#32;"))), []);
}

#[test]
fn broken_and_hostile_xml_is_refused_at_its_place() {
    let entity = |declaration| format!("<!DOCTYPE defs [\n<!ENTITY {declaration}>]>\n<defs>&a;</defs>");
    for (xml, line, code, words) in [
        (entity("a \"&b;&b;&b;\""), 2, "syntax", "entity declarations"),
        (entity("a SYSTEM \"other.xml\""), 2, "syntax", "entity declarations"),
        (one_tile("<city>N"), 4, "syntax", "`</city>`"),
        (one_tile("<city é=“1”>N</city>"), 3, "syntax", "curly"),
        (one_tile("<city>N & S</city>"), 3, "syntax", "&amp;"),
        (one_tile(CAP) + "<defs/>", 6, "syntax", "one outermost element"),
        (String::new(), 1, "syntax", "no XML"),
        ("<a>".repeat(100_000), 1, "syntax", "ends before"),
        (one_tile(CAP) + &" ".repeat(17 << 20), 1, "too-complex", "16 MB"),
    ] {
        let found = lint(xml);
        assert_only(&found, code, words);
        assert_eq!(found[0].line, line, "{found:?}");
    }
}
