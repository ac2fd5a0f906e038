//! Languages and translations.

use crate::harness::*;

const WELLS: &str = "
    [marks.brunnen]
    on = 'city'
    NAMES
    [[rules.score]]
    feature = 'city'
    per = { brunnen = 1 }
    [[tile]]
    id = 'stadt'
    count = 5
    edges = 'CFFF'
    segments = [{ kind = 'city', joins = ['N'], marks = ['brunnen', 'brunnen', 'brunnen'] }]";

fn wells(language: &str, names: &str) -> String {
    let pack =
        format!("[pack]\nid = 'b'\nrequires = ['base']\nlanguage = '{language}'\n{}", WELLS.replace("NAMES", names));
    let board = solo_board("'b'", "city:N", &[("stadt", [0, 0], 0), ("stadt", [0, -1], 180)]);
    Folder::with("pack.toml", pack).and("boards/stadt.toml", board).page(".", "a.md", &["--theme", "mask"])
}

fn translated(code: &str, file: &str) -> Folder {
    starter().appending("fair/pack.toml", &format!("[translations]\n{code} = 't.toml'")).and("fair/t.toml", file)
}

#[test]
fn a_pack_is_told_in_its_own_language_with_its_own_plurals() {
    let german = wells("de", "");
    assert_says(
        &german,
        &["## Wertung", "5 Plättchen", "Rot erhält 10 Punkte", "6 Brunnen)", "Grundspiel", "maschinell"],
    );
    let czech = wells("cs", "name = 'studna'\nplural = { few = 'studny', other = 'studen' }");
    assert_says(&czech, &["## Bodování", "5 kartiček, 1 motiv", "10 bodů", "2 pole a 6 studen", "strojově"]);
    let english = wells("en", "name = 'well'\ndescription = 'Deep.'");
    assert_says(&english, &["2 spaces and 6 wells", "**Well** Deep. It is on 5 tiles."]);
    assert!(!english.contains("machine"));
}

#[test]
fn the_bundled_rulebooks_leave_nothing_untranslated() {
    let folder = Folder::empty();
    for pack in ["fishermen", "cathars", "wetlands", "half-abbeys"] {
        for language in ["de", "cs"] {
            let run = folder.ok(&["doc", pack, "--language", language, "--theme", "mask", "-o", "a.md"]);
            assert!(!run.err.contains("warning"), "{pack}: {}", run.err);
            assert!(!folder.text("a.md").contains(" the "), "{pack} in {language}");
        }
    }
}

#[test]
fn what_is_not_translated_stays_and_is_mentioned() {
    let file = "[words]\nMarket = { name = 'Markt' }\n[texts]\n'market GATE' = 'Markttor'\nOrchard = ''";
    let folder = translated("de", file);
    let run = folder.ok(&["doc", "fair", "--language", "de-AT", "-o", "a.html"]);
    assert_says(&run.err, &["has no rulebook in `de-AT`", "left without a translation"]);
    assert_says(
        &folder.text("a.html"),
        &["lang=\"de-AT\"", "2 × Markttor", "1 × Orchard", "3 pro Markt", "Traders have come"],
    );

    let run = folder.run(&["doc", "fair", "--language", "fr"]);
    assert!(run.status == 2 && run.err.contains("`cs`, `de` or `en`"), "{run:?}");
}

#[test]
fn a_further_language_is_one_file() {
    let file = r#"
        rulebook = "regles.md"
        words.tile = { name = "tuile", plural = "tuiles" }
        words.design = { name = "motif", plural = "motifs" }
        phrases.tile-total = "{ $tiles } en { $designs }"
        phrases.page-of = "feuille { $page }/{ $pages }"
        phrases.on-tiles = """
        sur { $n ->
           [one] une tuile
          *[other] { $n } tuiles
        }""""#;
    let folder = translated("fr", file).and("fair/regles.md", "# La foire\n![](pack:tiles)\n![](pack:key)");
    assert_eq!(folder.check(&["fair"]), []);
    let page = folder.page("fair", "a.md", &["--language", "fr"]);
    assert_says(&page, &["# La foire", "5 tuiles en 3 motifs.", "Sur 4 tuiles."]);
    let footer = |language: &str| {
        folder.ok(&["sheet", "fair", "--language", language, "--theme", "mask", "-o", "s.svg"]);
        folder.text("s-1.svg")
    };
    assert!(footer("fr") != footer("en"));
}

#[test]
fn mistakes_in_a_translation_are_located() {
    for (file, code, words) in [
        ("texts.Markt = 'a'", "unused-translation", "did you mean `market`?"),
        ("words.markte = { name = 'a' }", "unused-translation", "nothing has this id"),
        ("phrases.heading-tile = 'a'", "unknown-key", "heading-tiles"),
        ("phrases.counted = '{ $m }'", "bad-value", "no variable `$m`"),
        ("rulebook = 'none.md'", "missing-include", "none.md"),
    ] {
        let found = translated("de", file).check(&["fair", "--skip-pictures"]);
        assert_only(&found, code, words);
        assert_eq!(found[0].file, "fair/t.toml");
    }
    assert_only(&check(pack_with("language = 'German'", "edges = 'FFFF'")), "bad-value", "such as en, de");
}

#[test]
fn translate_writes_a_blank_for_everything_and_keeps_what_is_filled_in() {
    for code in ["de", "fr"] {
        let folder = starter().appending("fair/pack.toml", "[pieces.coin]\ntext = 'Two\tcoins'");
        let name = format!("translations/{code}.toml");
        assert!(folder.ok(&["translate", "fair", "--language", code]).err.contains(&format!("{code} = \"{name}\"")));
        let (path, listed) = (format!("fair/{name}"), format!("[translations]\n{code} = '{name}'"));
        let folder = folder.appending("fair/pack.toml", &listed);
        assert_eq!(folder.check(&["fair"]), []);

        let filled =
            folder.text(&path).replace("= \"\"", "= \"x\"").replace("rulebook = \"x\"", "rulebook = 'rules.md' # mine");
        let folder = folder.and(&path, &filled);
        assert_eq!(folder.check(&["fair"]), []);
        let run = folder.ok(&["doc", "fair", "--language", code, "--theme", "mask"]);
        assert!(!run.err.contains("warning"), "{run:?}");

        let folder = folder.appending("fair/pack.toml", "[[tile]]\nid = 'new-field'\nedges = 'FFFF'");
        assert!(folder.ok(&["translate", "fair", "--language", code]).err.contains("1 new entry"));
        assert_eq!(folder.text(&path).replace("\"New field\" = \"\"\n", ""), filled);
    }
    let outside = starter().appending("fair/pack.toml", "[translations]\nde = '../de.toml'");
    assert!(outside.run(&["translate", "fair", "--language", "de"]).err.contains("leads outside"));
    assert!(outside.run(&["translate", "base", "--language", "de"]).err.contains("cannot be changed"));
}
