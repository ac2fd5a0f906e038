//! A designer's own rulebook, and the PDF.

use crate::harness::*;

const MARKUP: &str = r#"<script>a</script> #panic("b") $c$ {{d}} ~~~~"#;

fn with_rules(text: impl AsRef<[u8]>) -> Folder {
    starter().and("fair/rules.md", text)
}

fn picture() -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(300, 200, [200, 30, 30].into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn everything() -> Folder {
    let text = format!(
        "# Fair day\n\nSee [the end](#the-end), **bold** ![](mark:market) and <https://example.org/a>.\n{MARKUP}\n\n\
         ![Gate](tile:Market-Gate) ![](tile:base/bend)\n![A map](art/my%20map.png)\n\n\
         3. third\n   - inner\n\n> aside\n\n| A | B |\n|---|--:|\n| ![](tile:market) | 12 |\n\n## The end\n\n\
         ![Own title](board:market)\n![](pack:scoring)\n"
    );
    with_rules(text).and("fair/art/my map.png", picture())
}

#[test]
fn markdown_keeps_its_structure_in_each_format() {
    let folder = everything();
    let live = ["Example: Own title", "red scores 7", "3 for each market", "A map", "Gate"];
    let html = [
        "<h1>Fair day</h1>",
        "<a href=\"#the-end\">the end</a>, <b>bold</b> <img alt=\"Market\" width=\"24\"",
        "&lt;script&gt;a&lt;/script&gt;",
        "<ol start=\"3\">\n<li>third<ul>\n<li>inner</li>",
        "<blockquote>\n<p>aside</p>",
        "class=\"number\">12</td>",
        "<h2 id=\"the-end\">The end</h2>",
    ];
    let markdown = [
        "# Fair day\n",
        "[the end](#the-end), **bold**",
        "\\<script\\>",
        "3. third\n\n   - inner",
        "> aside",
        "| --- | --: |",
    ];
    let wiki =
        ["[[#the-end|the end]], <b>bold</b>", "&#60;script&#62;", "<ol start=\"3\">", "* inner", "== The end =="];
    for (file, wanted) in [("a.html", &html[..]), ("a.md", &markdown), ("a.wiki", &wiki)] {
        let page = folder.page("fair", file, &[]);
        assert_says(&page, &[wanted, &live].concat());
        assert!(!page.contains("<script>"));
    }
}

#[test]
fn the_book_follows_the_pack() {
    let folder = with_rules("![](pack:scoring)\n![](pack:tiles)");
    let pack = folder.text("fair/pack.toml").replace("market = 3", "market = 5").replacen("count = 2", "count = 7", 1);
    std::fs::remove_file(folder.path().join("fair/boards/market.toml")).unwrap();
    assert_says(
        &folder.and("fair/pack.toml", pack).page("fair", "a.md", &[]),
        &["5 for each market", "7 × Market", "10 tiles"],
    );
}

#[test]
fn a_forbidden_move_is_told_in_the_words_of_players() {
    let page = Folder::empty().page("half-abbeys", "a.md", &["--theme", "flat"]);
    let why = "The move that is crossed out is not allowed: the tile may go only in a hole.";
    assert_says(&page, &["**Not allowed: A space that is no hole**", why]);
}

#[test]
fn what_leads_nowhere_is_reported_in_its_place() {
    let folder = starter();
    for (line, code, words) in [
        ("![](tile:markte)", "unknown-name", "did you mean `market`?"),
        ("![](tile:bend)", "unknown-name", "write tile:base/bend"),
        ("![](mark:well)", "unknown-name", "there is no mark `well`"),
        ("![](piece:coin)", "unknown-name", "the pack has no piece yet"),
        ("![](board:markets)", "unknown-name", "did you mean `market`?"),
        ("![](pack:score)", "unknown-name", "there is no section"),
        ("![](tiles:market)", "unknown-name", "did you mean `tile`?"),
        ("![](art/none.png)", "missing-picture", "there is no file"),
        ("![](../secret.png)", "outside-pack", "leads outside"),
        (r"![](C:\art\a.png)", "outside-pack", "leads outside"),
        ("![](https://example.org/a.png)", "missing-picture", "save it there"),
        ("![](old map.png)", "syntax", "angle brackets"),
        ("![map][nowhere]", "unknown-name", "nothing says"),
        ("[a](#nowhere)", "unknown-name", "there is no heading"),
        ("[a](javascript:alert(1))", "bad-value", "cannot follow"),
        ("[a](tile:market)", "bad-value", "put ! before"),
        ("## ![](pack:tiles)", "bad-value", "a line of its own"),
        ("##\u{a0}Title", "syntax", "no-break space"),
        ("城", "missing-glyph", "the PDF will show a box"),
        (&">".repeat(5000), "too-complex", "lies within more than"),
        (&"![](pack:tiles)".repeat(31), "too-complex", "sections"),
    ] {
        std::fs::write(folder.path().join("fair/rules.md"), format!("Words.\n\n{line}\n")).unwrap();
        let found = folder.check(&["fair", "--skip-pictures"]);
        assert_only(&found, code, words);
        assert_eq!((&*found[0].file, found[0].line), ("fair/rules.md", 3), "{line}");
    }
    assert_only(&with_rules("| a |\n|---|\n| b | lost |").check(&["fair"]), "syntax", "more cells");
    assert_only(&with_rules(r"{\rtf1 a}").check(&["fair"]), "bad-value", "and not Markdown");
    assert_only(&with_rules(" \n").check(&["fair"]), "bad-value", "is empty");
    assert_only(&with_rules("a".repeat(300_000)).check(&["fair"]), "too-complex", "256 KB");
    assert_only(
        &with_rules("![](a.png)").and("fair/a.png", &picture()[..200]).check(&["fair"]),
        "broken-picture",
        "a.png",
    );
    assert_only(&check(pack_with("rulebook = 'rules.md'", "edges = 'FFFF'")), "missing-include", "rules.md");
    assert_eq!(with_rules(r"\![](https://a.example) `![](a b)` [just words] ![no picture]").check(&["fair"]), []);

    let run = with_rules("![](tile:none)").run(&["doc", "fair"]);
    assert!(run.status == 1 && run.err.contains("unknown-name"), "{run:?}");
}

#[test]
fn a_rulebook_reads_the_same_however_it_was_saved() {
    let text = "# Märkte\n\n- a\n- b\n\n| c |\n|---|\n| d |\n";
    let windows = text.replace('\n', "\r\n");
    let wide: Vec<u8> = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = with_rules(text).page("fair", "a.html", &[]);
    for saved in [format!("\u{feff}{windows}").into_bytes(), wide] {
        assert!(with_rules(saved).page("fair", "a.html", &[]) == clean);
    }
    assert_only(&with_rules(b"M\xe4rkte").check(&["fair"]), "syntax", "not UTF-8");
}

#[test]
fn pictures_are_found_from_the_rulebooks_own_folder_and_it_is_never_written_over() {
    let folder = starter().and("fair/book/rules.md", "![](map.png) ![](../top.png)");
    let pack = folder.text("fair/pack.toml").replace("\"rules.md\"", "'book\\rules.md'");
    let folder = folder.and("fair/pack.toml", pack).and("fair/book/map.png", picture()).and("fair/top.png", picture());
    assert_eq!(folder.check(&["fair"]), []);
    assert!(folder.run(&["doc", "fair", "-o", "fair/book/rules.md"]).err.contains("one of the pack's own files"));
}

#[test]
fn any_scraps_of_markdown_can_be_set() {
    #[rustfmt::skip]
    const SCRAPS: [&str; 30] = [
        "\n", "\n\n", "# ", "### ", "> ", "- ", "7. ", "    ", "*", "**", "`", "```\n", "\\\n", "---\n", " ", "word", "שלום", "<b>",
        "<!-- ", "&amp;", "\0", "\n| a |  |\n|:-:|---|\n", "\n|  | ![](tile:market) |\n", "![](mark:market)", "[](https://a.example)",
        "![a](tile:market)", "\n![](pack:credits)\n", "\n![](pack:pieces)\n", "#set page(width: 0pt)", "\n\n![](board:market)\n\n",
    ];
    let (folder, mut rng, mut set) = (starter(), fastrand::Rng::with_seed(18), 0);
    for _ in 0..8 {
        let text: String = (0..60).filter_map(|_| rng.choice(SCRAPS)).collect();
        std::fs::write(folder.path().join("fair/rules.md"), &text).unwrap();
        let run = folder.run(&["doc", "fair", "-o", "a.pdf", "--theme", "mask"]);
        assert!(run.status < 2, "{text:?}: {run:?}");
        set += usize::from(run.status == 0);
    }
    assert!(set >= 4, "only {set} had no mistake");
}

#[test]
fn a_pdf_is_the_same_every_time_and_refuses_what_it_cannot_use() {
    let folder = everything();
    let pdf = |name: &str| {
        folder.ok(&["doc", "fair", "-o", name]);
        std::fs::read(folder.path().join(name)).unwrap()
    };
    assert!(pdf("a.pdf").starts_with(b"%PDF") && pdf("a.pdf") == pdf("b.pdf"));
    assert!(folder.run(&["doc", "fair", "--paper", "letter"]).err.contains("only for a PDF"));
    assert!(folder.run(&["doc", "fair", "--format", "pdf", "--paper", "50x50"]).err.contains("too small"));
    let unfit = Folder::with("pack.toml", pack("edges = 'FFFF'\nname = '城'")).ok(&["doc", "-o", "a.pdf"]);
    assert!(unfit.err.contains("no font has `城`"), "{unfit:?}");
}

#[test]
#[ignore = "needs poppler"]
fn a_pdf_has_real_text_and_vector_pictures_on_its_paper() {
    let folder = everything();
    for (paper, size) in [("a4", r#"width="595.275"#), ("letter", r#"width="612.000000" height="792.0"#)] {
        folder.ok(&["doc", "fair", "--paper", paper, "-o", "a.pdf"]);
        assert_says(&folder.tool("pdftotext", &["-bbox", "a.pdf", "-"]), &[size, "<title>Fair day"]);
    }
    let text = folder.tool("pdftotext", &["a.pdf", "-"]).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_says(&text, &[MARKUP, "Example: Own title", "3 for each market", "A map"]);
    // Under two lines of headings, only the designer's own picture is pixels.
    assert_eq!(folder.tool("pdfimages", &["-list", "a.pdf"]).lines().count(), 3);
}

#[test]
#[ignore = "needs poppler"]
fn no_page_ends_in_a_table_or_an_example_that_would_fit_on_one() {
    let table = |rows: usize| format!("| Head |\n|---|\n{}| Foot |\n\n", "| row |\n".repeat(rows));
    let text: String = (0..12).map(|index| "Words.\n\n".repeat(index) + &table(9) + "![](board:market)\n\n").collect();
    let pages = |text: &str| {
        let folder = with_rules(text);
        folder.ok(&["doc", "fair", "-o", "a.pdf", "--theme", "mask"]);
        Vec::from_iter(folder.tool("pdftotext", &["a.pdf", "-"]).split('\x0c').map(String::from))
    };
    let all = pages(&text);
    assert!(all.len() > 6);
    for page in &all {
        let count = |words| page.matches(words).count();
        assert_eq!((count("Head"), count("Example:")), (count("Foot"), count("The outlined")), "{page}");
    }
    // One that is taller than a page loses no row, and repeats its head.
    let long = pages(&table(100)).concat();
    assert!(long.matches("row").count() == 100 && long.matches("Head").count() > 2);
}
