//! Text in other scripts, and a pack's own font.

use std::fs;

use crate::harness::*;

/// DejaVu Sans Mono has the letters from `𝙰` on, and the bundled font does not.
const LETTERED: &str = "[pack]\nid = 'p'\nname = 'Pack 𝙰'\nsymbol = '𝙱'\n#font\n\
                        [marks.'𝙲川']\non = 'tile'\n[sites.'𝙳']\n\
                        [[tile]]\nid = '𝙴'\nedges = 'FFFF'\nmarks = ['𝙲川']\nsites = [{ id = '𝙳' }]\n";
const BOARD: &str = "[board]\nplayers = ['𝙵']\n[[turn]]\ntile = '𝙴'\nat = [0, 0]\n";

fn lettered(keys: &str) -> Folder {
    Folder::with("pack.toml", LETTERED.replace("#font", keys))
        .and("boards/b.toml", BOARD)
        .and("mono.ttf", dejavu::sans_mono::regular())
}

/// The paths that a command draws for a text, in an SVG file that it writes.
fn drawn(folder: &Folder, command: &str, file: &str, text: &str) -> String {
    folder.ok(&command.split(' ').collect::<Vec<_>>());
    let svg = fs::read_to_string(folder.path().join(file)).unwrap();
    let (_, rest) = svg.split_once(&format!("aria-label=\"{text}")).unwrap_or_else(|| panic!("no {text} in {file}"));
    rest.split_once("</g>").unwrap().0.to_owned()
}

#[test]
fn each_text_that_would_show_a_box_is_a_warning() {
    let found = lettered("").check(&["."]);
    let place = |found: &Diagnostic| (found.line, found.message.split('`').nth(1).unwrap().to_owned());
    let expected = [(3, "𝙰"), (4, "𝙱"), (6, "𝙲"), (8, "𝙳"), (10, "𝙴"), (2, "𝙵")];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (line, letter) in expected {
        assert!(found.iter().any(|found| place(found) == (line, letter.into())), "{letter}: {found:#?}");
    }
    assert!(found.iter().all(|found| found.code == "missing-glyph" && found.severity == "warning"));
    assert_eq!(codes(&lettered("allow = ['missing-glyph']").check(&["."])), CLEAN);
    assert_eq!(codes(&check(pack_with("name = 'טירה ונהר، قلعة\u{200c} Ωж'", "edges = 'FFFF'"))), CLEAN);
}

#[test]
fn a_packs_font_is_used_wherever_text_is_drawn() {
    let (without, with) = (lettered(""), lettered("font = 'mono.ttf'"));
    assert_eq!(codes(&with.check(&["."])), CLEAN);
    let places = [
        ("sheet -o s.svg", "s-1.svg", &["Pack 𝙰, page 1", "𝙱", "𝙲", "𝙳"][..]),
        ("render --contact -o c.svg", "c.svg", &["Pack 𝙰", "𝙴"]),
        ("render boards/b.toml -o b.svg", "b.svg", &["𝙵"]),
    ];
    for (command, file, texts) in places {
        for text in texts {
            assert_ne!(drawn(&without, command, file, text), drawn(&with, command, file, text), "{text}");
        }
    }
}

#[test]
fn a_pack_has_the_fonts_of_those_that_it_requires() {
    let folder = lettered("font = 'mono.ttf'");
    let folder = folder.and("more/pack.toml", "[pack]\nid = 'more'\nname = '𝙰 川'\nrequires = ['..']");
    assert_only(&folder.check(&["more"]), "missing-glyph", "no font has `川`, so");
}

#[test]
fn a_font_that_cannot_be_used_is_an_error_at_its_key() {
    let whole = dejavu::sans_mono::regular();
    let mut no_outlines = whole.to_vec();
    no_outlines[whole.windows(4).position(|tag| tag == b"glyf").unwrap() + 3] = b'g';
    let mut damaged = whole.to_vec();
    damaged[whole.len() / 2] ^= 1;
    let files = [
        (&damaged[..], "it is damaged"),
        (b"not a font", "not a TrueType or OpenType font"),
        (b"", "not a TrueType or OpenType font"),
        (b"wOF2\0\x01\0\0", "WOFF"),
        (&whole[..whole.len() - 100], "cut short"),
        (&no_outlines, "no outlines"),
    ];
    for (bytes, reason) in files {
        let found = lettered("font = 'f.ttf'").and("f.ttf", bytes).check(&["."]);
        assert_only(&found, "bad-value", reason);
        assert_eq!((found[0].line, found[0].column), (5, 8));
    }
    assert_only(&lettered("font = 'Noto Sans'").check(&["."]), "unknown-name", "not the name of an installed font");
    assert_only(&lettered("font = '../mono.ttf'").check(&["."]), "outside-pack", "leads outside");
}

/// Where the first page has ink on its last rows, which hold the footer.
fn footer_columns(page: &std::path::Path) -> Vec<bool> {
    let page = image::open(page).unwrap().into_luma8();
    let is_ink = |x, y| page.get_pixel(x, y).0[0] < 160;
    let last = (0..page.height()).rfind(|&y| (0..page.width()).any(|x| is_ink(x, y))).unwrap();
    (0..page.width()).map(|x| (last - 40..=last).any(|y| is_ink(x, y))).collect()
}

#[test]
#[ignore = "needs poppler; .ci/run runs it"]
fn a_footer_in_several_scripts_is_the_same_in_pdf_and_png() {
    let folder = Folder::with("pack.toml", pack_with("name = 'טירה 𝙰 2'\nfont = 'f.ttf'", "edges = 'FFFF'"));
    let folder = folder.and("f.ttf", dejavu::sans_mono::regular());
    for output in ["own.png", "out.pdf"] {
        folder.ok(&["sheet", "--orientation", "portrait", "-o", output]);
    }
    let tool = |name, arguments: &[&str]| {
        let output = std::process::Command::new(name).args(arguments).current_dir(folder.path()).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let text = tool("pdftotext", &["out.pdf", "-"]);
    assert!(text.contains("page 1 of 1") && text.contains("טירה"), "{text}");
    tool("pdftoppm", &["-r", "300", "-png", "out.pdf", "pdf"]);
    let [png, pdf] = ["own-1.png", "pdf-1.png"].map(|name| footer_columns(&folder.path().join(name)));
    let has_ink_near = |columns: &[bool], x: usize| columns[x - 2..=x + 2].contains(&true);
    for x in 2..png.len().min(pdf.len()) - 2 {
        assert!((!png[x] || has_ink_near(&pdf, x)) && (!pdf[x] || has_ink_near(&png, x)), "column {x}");
    }
}
