//! `doc`.

use std::fs;

use crate::harness::*;

/// A pack that has a bundled pack's rules and no tiles or boards, so that there is nothing to draw.
fn rules_of(name: &str) -> String {
    let text = fs::read_to_string(format!("{}/tiles/{name}/pack.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let head = text.split("[[tile]]").next().unwrap().replace("\ntotal =", "\n# total =");
    let head = head.replace("\nrulebook =", "\n# rulebook =");
    Folder::with("pack.toml", head).page(".", "page.md", &[])
}

#[test]
fn the_scoring_tables_come_from_the_rules() {
    assert_says(
        &rules_of("cathars"),
        &[
            "| City | 2 for each space and pennant | 1 for each space and pennant |",
            "| City, cathedral | 3 for each space and pennant | 0 |",
            "| City, siege | 1 for each space and pennant | 0 |",
            "| City, cathedral, siege | 2 for each space and pennant | 0 |",
            "A completed city with a siege counts twice for the farms beside it.",
            "If a monastery or abbey lies in one of the spaces around",
        ],
    );
    assert_says(
        &rules_of("base"),
        &[
            "| Road, inn | 2 for each space | 0 |",
            "| Monastery | 9 | 1, plus 1 for each neighbour |",
            "| Farm, own pig, pig herd | Never | 5 for each completed city beside it |",
            "A monastery or abbey is completed when the eight spaces",
            "Each player has 7 followers.",
        ],
    );
    assert_says(
        &rules_of("wetlands"),
        &[
            "times the number of occupied spaces",
            "3 for each water tower and pennant on the new tile",
            "| 2 | 3 |\n| 3 | 2 |\n| 4 or more | 1 |",
        ],
    );
    assert_says(&rules_of("half-abbeys"), &["may go only in a hole", "| 2 to 3 | 2 |"]);
}

#[test]
fn the_html_page_has_every_part_and_needs_no_other_file() {
    let folder = starter();
    let html = folder.page("fair", "out/fair.html", &[]);
    assert_says(
        &html,
        &[
            "Traders have come to town.",
            "2 × Market gate",
            "The numbers show its 2 farms, kept apart by the trees and the road.",
            "3 for each market",
            "red scores 7 (city, 2 spaces and 1 market)",
            "It makes a completed city worth 3 more points. It is on 4 tiles.",
            "Version 0.1",
        ],
    );
    // The mark among words and in the key, three designs, the only unusual tile, and one diagram.
    assert_eq!([html.matches(" src=").count(), html.matches(" src=\"data:image/png").count()], [7, 7]);
    assert!(!html.contains("href") && !html.contains("url("));
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 1);
    assert_eq!(folder.page("fair", "again.html", &[]), html);
}

#[test]
fn markdown_and_wiki_text_name_exactly_the_pictures_that_are_written() {
    let folder = starter();
    for (file, before, pictures) in [("a b.md", "](a%20b-pictures/", "a b-pictures"), ("c.wiki", "File:", "c-pictures")]
    {
        let text = folder.page("fair", file, &[]);
        let mut named: Vec<String> =
            text.split(before).skip(1).map(|rest| rest.split([')', '|']).next().unwrap().into()).collect();
        named.sort();
        named.dedup();
        let written = fs::read_dir(folder.path().join(pictures)).unwrap();
        let mut written: Vec<String> = written.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        written.sort();
        assert_eq!((named.len(), &named), (7, &written));
        named.iter().for_each(|name| drop(image::open(folder.path().join(pictures).join(name)).unwrap()));
    }
}

#[test]
fn a_designers_text_stays_text() {
    let text = r"- <script>x</script> [[a|b]] {{c}} '''d''' ~~~~ __TOC__ **e** [f](http://g) | h &amp;";
    let keys = format!("name = \"{text}\"\ndescription = \"{text}\"\nauthors = [\"{text}\"]");
    let folder =
        Folder::with("pack.toml", pack_with(&keys, &format!("edges = \"FFFF\"\nname = \"{text}\"\nnote = \"{text}\"")));
    let markup = [
        ("page.html", &["<script", "h &amp; ", "&amp;<"][..]),
        ("page.md", &["<script>", "[[", "**e", "[f]", " | h", " &amp;", "\n- <", "~~", "__"]),
        ("page.wiki", &["<script", "[[a", "{{", "''d", "~~", "__", "[f", "://", "| h", "&amp;", "\n- "]),
    ];
    for (file, forbidden) in markup {
        let page = folder.page(".", file, &[]);
        assert!(page.matches("script").count() >= 10, "{page}");
        assert_eq!(
            forbidden.iter().filter(|markup| page.contains(**markup)).collect::<Vec<_>>(),
            Vec::<&&str>::new(),
            "{file}"
        );
    }
}

#[test]
fn a_wrong_example_or_an_unknown_format_writes_nothing() {
    let folder = starter();
    assert!(folder.run(&["doc", "fair", "-o", "page.docx"]).err.contains("does not say which format"));
    assert_eq!(folder.run(&["doc", "fair", "-o", "page.md", "--format", "html"]).status, 2);
    let board = folder.text("fair/boards/market.toml").replace("red = 7", "red = 8");
    let folder = folder.and("fair/boards/market.toml", board);
    let run = folder.run(&["doc", "fair", "-o", "page.md"]);
    assert!(run.status == 1 && run.err.contains("score-mismatch"), "{run:?}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_generated_page_names_no_side_and_no_design_without_copies() {
    let spare = "[[tile]]\nid = 'spare'\ncount = 0\nedges = 'FFFF'\nnote = 'Left out.'";
    let page = Folder::with("pack.toml", format!("{VALID}\n{spare}")).page(".", "page.md", &["--theme", "mask"]);
    assert_says(&page, &["Road A and road B are separate", "The numbers show its 4 farms"]);
    assert!(!page.contains("Spare") && !page.contains("Left out."));
    let generated = page.lines().filter_map(|line| Some(line.rsplit_once("The numbers show")?.1));
    let is_a_side = |word: &&str| ["N", "E", "S", "W", "NE", "NL", "SR", "S1", "N2"].contains(word);
    for sentences in generated {
        let named = sentences.split(" at ").skip(1).filter_map(|rest| rest.split([' ', '.', ',']).next());
        assert_eq!(Vec::from_iter(named.filter(is_a_side)), CLEAN, "{sentences}");
    }
}

#[test]
fn an_example_numbers_the_tiles_that_it_names_and_explains_its_diagram() {
    let folder = Folder::empty();
    let page = folder.page("cathars", "page.md", &["--theme", "flat"]);
    let key = "The outlined tile is laid last, by blue. A white figure has gone home already.";
    assert_says(&page, &["With tile 1, red takes back a follower.", key, "A figure that lies down is a farmer."]);

    // The monastery is tile 1, and its number is a white disc in its top left corner.
    let escape = page.split("An escape across a corner](").nth(1).and_then(|rest| rest.split(')').next()).unwrap();
    let picture = image::open(folder.path().join(escape)).unwrap().into_rgb8();
    let white = |left: u32, top: u32| {
        (0..60)
            .flat_map(|x| (0..60).map(move |y| (left + x, top + y)))
            .filter(|&(x, y)| picture[(x, y)].0 == [255; 3])
            .count()
    };
    assert!(white(232, 432) > 600 && white(232, 232) < 100, "{} and {}", white(232, 432), white(232, 232));
}

#[test]
fn the_pictures_are_in_the_theme_that_prints() {
    let (plain, inked) = (starter(), starter().appending("fair/pack.toml", "[print]\ntheme = 'ink'"));
    let page = inked.page("fair", "a.html", &[]);
    assert!(page == plain.page("fair", "a.html", &["--theme", "ink"]) && page != plain.page("fair", "b.html", &[]));
}
