//! `doc`.

use std::fs;

use crate::harness::*;

fn page(folder: &Folder, pack: &str, file: &str) -> String {
    folder.ok(&["doc", pack, "-o", file]);
    fs::read_to_string(folder.path().join(file)).unwrap()
}

fn starter() -> Folder {
    let folder = Folder::empty();
    folder.ok(&["init", "fair"]);
    folder
}

#[track_caller]
fn assert_says(page: &str, sentences: &[&str]) {
    for sentence in sentences {
        assert!(page.contains(sentence), "no `{sentence}` in:\n{}", &page[..page.floor_char_boundary(6000)]);
    }
}

/// A pack that has a bundled pack's rules and no tiles or boards, so that there is nothing to draw.
fn rules_of(name: &str) -> String {
    let text = fs::read_to_string(format!("{}/tiles/{name}/pack.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let head = text.split("[[tile]]").next().unwrap().replace("\ntotal =", "\n# total =");
    page(&Folder::with("pack.toml", head), ".", "page.md")
}

#[test]
fn the_scoring_tables_come_from_the_rules() {
    assert_says(
        &rules_of("cathars"),
        &[
            "| City | 2 for each space and pennant | 1 for each space and pennant |",
            "| City, cathedral | 3 for each space and pennant | 0 |",
            "| City, besieged | 1 for each space and pennant | 0 |",
            "| City, cathedral, besieged | 2 for each space and pennant | 0 |",
            "A completed city marked \"besieged\" counts twice for the farms beside it.",
            "If a monastery or abbey lies in one of the spaces around",
        ],
    );
    assert_says(
        &rules_of("base"),
        &[
            "| Road, inn | 2 for each space | 0 |",
            "| Monastery | 9 | 1, plus 1 for each neighbour |",
            "| Farm, own pig, pig-herd | Never | 5 for each completed city beside it |",
            "A monastery or abbey is completed when the eight spaces",
            "Each player has 7 followers.",
        ],
    );
    assert_says(
        &rules_of("wetlands"),
        &[
            "times the number of occupied spaces",
            "3 for each water-tower and pennant on it",
            "| 2 | 3 |\n| 3 | 2 |\n| 4 or more | 1 |",
        ],
    );
    assert_says(&rules_of("half-abbeys"), &["may go only in a hole", "| 2 to 3 | 2 |"]);
}

#[test]
fn the_html_page_has_every_part_and_needs_no_other_file() {
    let folder = starter();
    let html = page(&folder, "fair", "out/fair.html");
    assert_says(
        &html,
        &[
            "Markets make their cities richer.",
            "2 × Market gate",
            "separate the farms into two areas",
            "3 for each market",
            "red scores 7 (city, 2 spaces and 1 market)",
            "A mark on a city. It is on 4 tiles.",
            "Version 0.1",
        ],
    );
    // Three designs, one again for the new mark, one as the only unusual tile, and one diagram.
    assert_eq!([html.matches(" src=").count(), html.matches(" src=\"data:image/png").count()], [6, 6]);
    assert!(!html.contains("href") && !html.contains("url("));
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 1);
    assert_eq!(page(&folder, "fair", "again.html"), html);
}

#[test]
fn markdown_and_wiki_text_name_exactly_the_pictures_that_are_written() {
    let folder = starter();
    for (file, before, pictures) in [("a b.md", "](a%20b-pictures/", "a b-pictures"), ("c.wiki", "File:", "c-pictures")]
    {
        let text = page(&folder, "fair", file);
        let mut named: Vec<String> =
            text.split(before).skip(1).map(|rest| rest.split([')', '|']).next().unwrap().into()).collect();
        named.sort();
        named.dedup();
        let written = fs::read_dir(folder.path().join(pictures)).unwrap();
        let mut written: Vec<String> = written.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        written.sort();
        assert_eq!((named.len(), &named), (4, &written));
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
        let page = page(&folder, ".", file);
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
    assert!(folder.run(&["doc", "fair", "-o", "page.pdf"]).err.contains("does not say which format"));
    assert_eq!(folder.run(&["doc", "fair", "-o", "page.md", "--format", "html"]).status, 2);
    let board =
        fs::read_to_string(folder.path().join("fair/boards/market.toml")).unwrap().replace("red = 7", "red = 8");
    let folder = folder.and("fair/boards/market.toml", board);
    let run = folder.run(&["doc", "fair", "-o", "page.md"]);
    assert!(run.status == 1 && run.err.contains("score-mismatch"), "{run:?}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
