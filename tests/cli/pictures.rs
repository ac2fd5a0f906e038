//! `render`, themes and a designer's own pictures.

use image::RgbaImage;

use crate::harness::{CLEAN, Folder, VALID, assert_only, codes, pack, pack_with};

fn open(folder: &Folder, name: &str) -> RgbaImage {
    image::open(folder.path().join(name)).unwrap().into_rgba8()
}

fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    RgbaImage::from_pixel(width, height, [200, 10, 10, 255].into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

fn painted(name: &str, bytes: impl AsRef<[u8]>) -> Folder {
    Folder::with("pack.toml", pack(&format!("edges = \"FFFF\"\nimage = \"{name}\""))).and(name, bytes)
}

fn svg(inside: &str) -> String {
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"10\" height=\"10\" onload=\"alert(1)\">{inside}</svg>")
}

#[test]
fn tiles_look_like_their_references() {
    let folder = Folder::with("valid.toml", VALID);
    for (id, theme) in [
        ("house-by-the-river", "classic"),
        ("wagon-bridge", "ink"),
        ("half", "classic"),
        ("house-by-the-river", "flat"),
        ("wagon-bridge", "winter"),
        ("cliff", "mask"),
    ] {
        folder.ok(&["render", "valid.toml", "--only", id, "--theme", theme, "--size", "96", "-o", "."]);
        crate::references::assert_looks_like(
            &folder.path().join(format!("{id}.png")),
            &format!("tests/references/{id}-{theme}.png"),
        );
    }
}

#[test]
fn each_shape_has_its_own_frame_and_a_tile_does_not_depend_on_its_neighbours() {
    let folder = Folder::with("valid.toml", VALID);
    folder.ok(&["render", "valid.toml", "--only", "double,half,cliff", "--size", "64", "-o", "three"]);
    folder.ok(&["render", "valid.toml", "--only", "cliff", "--size", "64", "-o", "one"]);
    assert_eq!(open(&folder, "three/double.png").dimensions(), (128, 64));
    let half = open(&folder, "three/half.png");
    assert_eq!([half.get_pixel(5, 5)[3], half.get_pixel(58, 58)[3]], [255, 0]);
    assert!(open(&folder, "three/cliff.png") == open(&folder, "one/cliff.png"));
}

#[test]
fn a_printed_theme_reads_back_and_can_be_changed() {
    let folder = Folder::empty();
    let ink = folder.ok(&["theme", "ink"]).out;
    let folder = folder
        .and("ink.toml", &ink)
        .and("snow.toml", "[colors]\nfield = \"#f0f8ff\"")
        .and("wide.toml", "[widths]\nroad = 3");
    assert_eq!(folder.ok(&["theme", "ink.toml"]).out, ink);
    folder.ok(&["render", "base", "--only", "straight", "--theme", "snow.toml", "--size", "64", "-o", "."]);
    assert_eq!(open(&folder, "straight.png").get_pixel(0, 0).0, [0xf0, 0xf8, 0xff, 255]);
    let refused = folder.run(&["render", "base", "--theme", "wide.toml", "-o", "out"]);
    assert!(
        refused.status == 1 && refused.err.contains("wide.toml:2:8") && !folder.path().join("out").exists(),
        "{refused:?}"
    );
}

#[test]
fn a_painted_picture_replaces_the_drawn_one_and_takes_the_overlay() {
    let folder = painted("art.png", png(400, 400));
    folder.ok(&["render", ".", "--size", "64", "-o", "plain"]);
    folder.ok(&["render", ".", "--size", "64", "--overlay", "-o", "tinted"]);
    assert_eq!(open(&folder, "plain/a.png").get_pixel(10, 10).0, [200, 10, 10, 255]);
    assert!(open(&folder, "tinted/a.png").get_pixel(10, 10)[1] > 80);
}

#[test]
fn unusable_pictures_are_reported() {
    assert_only(&painted("art.png", png(800, 400)).check(&[]), "wrong-aspect-ratio", "800 × 400");
    assert_only(&painted("art.png", png(100, 100)).check(&[]), "low-resolution", "56 dpi");
    assert_only(&painted("art.png", &png(400, 400)[..200]).check(&[]), "broken-picture", "art.png");
    let embedded = svg("<image width=\"10\" height=\"10\" href=\"data:image/png;base64,iVBORw0KGgoAAAAN\"/>");
    assert_only(&painted("art.svg", embedded).check(&[]), "broken-picture", "embedded");
}

#[test]
fn an_svg_carries_no_script_and_loads_only_from_its_pack() {
    use base64::Engine;
    let folder = painted("art.svg", svg("<script>alert(2)</script><rect width=\"10\" height=\"10\" fill=\"red\"/>"));
    folder.ok(&["render", ".", "--format", "svg", "-o", "out"]);
    let written = read(&folder, "out/a.svg");
    let data = written.split("base64,").nth(1).and_then(|rest| rest.split('"').next()).unwrap();
    let inner = String::from_utf8(base64::engine::general_purpose::STANDARD.decode(data).unwrap()).unwrap();
    assert!(inner.contains("#ff0000") && !inner.contains("alert") && !written.contains("alert"), "{inner}");

    let linking = |link: &str| svg(&format!("<image width=\"10\" height=\"10\" href=\"{link}\"/>"));
    assert_eq!(codes(&painted("art.svg", linking("my%20art.png")).and("my art.png", png(4, 4)).check(&[])), CLEAN);
    let outside =
        Folder::with("in/pack.toml", pack("edges = \"FFFF\"\nimage = \"art.svg\"")).and("secret.png", png(4, 4));
    assert_only(&outside.and("in/art.svg", linking("../secret.png")).check(&["in"]), "outside-pack", "secret.png");
}

#[test]
fn output_never_replaces_a_packs_own_file() {
    let folder = painted("a.png", png(400, 400));
    assert_eq!(folder.run(&["render", ".", "-o", "."]).status, 2);
    assert_eq!(folder.run(&["export", ".", "--to", "json", "-o", "pack.toml"]).status, 2);
    assert_eq!(std::fs::read(folder.path().join("a.png")).unwrap(), png(400, 400));
}

#[test]
fn a_designers_text_stays_text_in_svg() {
    let folder = Folder::with(
        "pack.toml",
        pack_with("name = \"</g><script>&\\\"\\u0001\"\nsymbol = \"<&>\"", "edges = \"FFFF\""),
    );
    folder.ok(&["render", ".", "--contact", "-o", "contact.svg"]);
    folder.ok(&["sheet", ".", "-o", "sheet.svg"]);
    for text in ["contact.svg", "sheet-1.svg"].map(|name| read(&folder, name)) {
        let document = roxmltree::Document::parse(&text).unwrap();
        assert!(
            document
                .descendants()
                .any(|node| node.attribute("aria-label").is_some_and(|label| label.starts_with("</g><script>&\"")))
        );
        assert!(!document.descendants().any(|node| node.has_tag_name("script")));
    }
}

#[test]
fn hints_cannot_pile_things_up_and_at_picks_the_half() {
    let piled =
        "edges = \"FFFF\"\nsites = [{ id = \"garden\", at = [0.5, 0.5] }, { id = \"monastery\", at = [0.5, 0.5] }]";
    assert_eq!(codes(&crate::harness::check(pack(piled))), ["impossible-hint"]);
    let folder = Folder::with(
        "pack.toml",
        pack("shape = \"double\"\nedges = \"FFFFFF\"\nsites = [{ id = \"house\", at = [1.5, 0.5] }]"),
    );
    assert_eq!(folder.ok(&["export", ".", "--to", "json"]).json()["tiles"][0]["sites"][0]["half"], 2);
}
