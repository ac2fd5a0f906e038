//! `sheet`, tested by measuring its pages. Every tile is painted one flat colour, so that it can be found again.

use image::RgbImage;
use kurbo::{Point, Rect, Shape};

use crate::harness::{Folder, assert_only};

/// Each with its edges, its area and its proportions.
const SHAPES: [(&str, &str, f64, f64); 5] = [
    ("square", "FFFF", 1.0, 1.0),
    ("double", "FFFFFF", 2.0, 2.0),
    ("half", "FFF", 0.5, 1.0),
    ("3x2", "FFFFFFFFFF", 6.0, 1.5),
    ("1x2", "FFFFFF", 2.0, 0.5),
];
/// One double, three halves and five squares leave a page part filled, with a half that has no partner.
const MIXED: [usize; 9] = [0, 0, 2, 1, 2, 0, 2, 0, 0];

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Front,
    Back,
}

fn color(tile: usize, side: Side) -> [u8; 3] {
    [10 + 25 * tile as u8, if side == Side::Front { 40 } else { 200 }, 120]
}

/// A pack with a tile of each of these shapes, given as indexes into [`SHAPES`].
fn flat_pack(shapes: &[usize], count: u32) -> Folder {
    let (mut folder, mut text) = (Folder::empty(), String::from("[pack]\nid = \"flat\"\nname = \"Flat\"\n"));
    for (tile, &shape) in shapes.iter().enumerate() {
        let (name, edges, _, proportions) = SHAPES[shape];
        text += &format!("[[tile]]\nid = \"t{tile}\"\ncount = {count}\nshape = \"{name}\"\nedges = \"{edges}\"\n");
        for (key, side) in [("image", Side::Front), ("back", Side::Back)] {
            let ([red, green, blue], width) = (color(tile, side), 10.0 * proportions);
            let svg = format!(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"10\"><rect x=\"-1\" y=\"-1\" width=\"30\" height=\"30\" fill=\"rgb({red},{green},{blue})\"/></svg>"
            );
            folder = folder.and(&format!("{key}{tile}.svg"), svg);
            text += &format!("{key} = \"{key}{tile}.svg\"\n");
        }
    }
    folder.and("pack.toml", text)
}

fn files(folder: &Folder, ending: &str) -> Vec<String> {
    let names =
        std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| name.starts_with("out") && name.ends_with(ending)).collect();
    names.sort();
    names
}

/// The pages of a job in one format, as pixels.
struct Printed {
    pages: Vec<RgbImage>,
    pixel: f64,
}

/// Where one colour is on a page, in millimetres.
struct Patch {
    area: f64,
    centre: Point,
    bounds: Rect,
}

impl Printed {
    fn new(folder: &Folder, format: &str, dpi: u32, flags: &str) -> Self {
        files(folder, "").iter().for_each(|name| std::fs::remove_file(folder.path().join(name)).unwrap());
        let (output, resolution) = (format!("out.{format}"), dpi.to_string());
        folder.ok(&[vec!["sheet", ".", "-o", &output, "--dpi", &resolution], flags.split_whitespace().collect()].concat());
        if format == "pdf" {
            folder.tool("pdftoppm", &["-r", &resolution, "-png", "out.pdf", "out"]);
        }
        for page in files(folder, ".svg") {
            folder.tool(
                "rsvg-convert",
                &["-d", &resolution, "-p", &resolution, "-b", "white", &page, "-o", &format!("{page}.png")],
            );
        }
        let pages = files(folder, ".png")
            .iter()
            .map(|name| image::open(folder.path().join(name)).unwrap().into_rgb8())
            .collect();
        Self { pages, pixel: 25.4 / f64::from(dpi) }
    }

    fn patch(&self, page: usize, wanted: impl Fn([u8; 3]) -> bool) -> Patch {
        let (mut count, mut sum, mut bounds) = (0.0, kurbo::Vec2::ZERO, None::<Rect>);
        for (x, y, _) in self.pages[page].enumerate_pixels().filter(|(.., pixel)| wanted(pixel.0)) {
            let cell = Rect::from_origin_size((f64::from(x), f64::from(y)), (1.0, 1.0)).scale_from_origin(self.pixel);
            (count, sum, bounds) =
                (count + 1.0, sum + cell.center().to_vec2(), Some(bounds.map_or(cell, |bounds| bounds.union(cell))));
        }
        Patch {
            area: count * self.pixel * self.pixel,
            centre: (sum / count).to_point(),
            bounds: bounds.unwrap_or_default(),
        }
    }

    fn tile(&self, page: usize, tile: usize, side: Side) -> Patch {
        self.patch(page, |pixel| pixel.iter().zip(color(tile, side)).all(|(a, b)| a.abs_diff(b) <= 3))
    }
}

fn measure_size_and_seams(format: &str) {
    // Poppler rounds both edges outward, so vector pages are measured finer than the pixel that they must meet.
    let dpi = if format == "png" { 300 } else { 600 };
    let apart = Printed::new(&flat_pack(&[0], 1), format, dpi, "--bleed 0 --cut-marks none --paper a5");
    let tile = apart.patch(0, |[_, green, blue]| green < 148 && blue > green.saturating_add(30)).bounds;
    assert!([tile.width(), tile.height()].iter().all(|side| (side - 45.0).abs() <= 25.4 / 300.0), "{format}: {tile:?}");

    let butted = Printed::new(&flat_pack(&[0, 2], 12), format, 150, "--bleed 0 --cut-marks none --paper 200x200");
    let is_tile = |[_, green, blue]: [u8; 3]| green.abs_diff(40) <= 6 && blue.abs_diff(120) <= 6;
    let block = butted.patch(0, is_tile);
    assert!((block.bounds.width() - 180.0).abs() <= 2.0 * butted.pixel, "{format}: {:?}", block.bounds);
    // The outermost pixels are partly paper.
    let inside = block.bounds.scale_from_origin(1.0 / butted.pixel).inflate(-1.5, -1.5);
    let pixels = butted.pages[0].enumerate_pixels().filter(|&(x, y, _)| inside.contains((f64::from(x), f64::from(y))));
    assert_eq!(pixels.filter(|(.., pixel)| !is_tile(pixel.0)).count(), 0, "{format} shows seams");
}

fn measure_copies_and_margins(format: &str) {
    let folder = flat_pack(&MIXED, 4);
    let printed = Printed::new(&folder, format, 75, "--bleed 0 --gutter 1 --cut-marks none");
    for (tile, &shape) in MIXED.iter().enumerate() {
        let area: f64 = (0..printed.pages.len()).map(|page| printed.tile(page, tile, Side::Front).area).sum();
        assert!((area / (45.0 * 45.0 * SHAPES[shape].2) - 4.0).abs() < 0.3, "{format}: tile {tile} covers {area} mm²");
    }
    for flags in [
        "--cut-marks lines",
        "--cut-marks crosses --make fold-over",
        "--make stickers --cut-marks outlines",
        "--duplex short --back-offset 2,-3",
        "--make calibration",
    ] {
        let printed = Printed::new(&folder, format, 50, &format!("{flags} --margin 8 --one-each"));
        let printable = Rect::new(8.0, 8.0, 202.0, 289.0).inflate(1.5 * printed.pixel, 1.5 * printed.pixel);
        for page in 0..printed.pages.len() {
            let ink = printed.patch(page, |pixel| pixel != [255; 3]);
            assert!(ink.area > 0.0 && printable.contains_rect(ink.bounds), "{format} {flags}: {:?}", ink.bounds);
        }
    }
}

fn measure_backs(format: &str) {
    let folder = flat_pack(&MIXED, 1);
    let (across, down) = ([-1.0, 1.0, 210.0, 0.0], [1.0, -1.0, 0.0, 297.0]);
    let cases = [
        ("--duplex long", across),
        ("--duplex short", down),
        ("--duplex long --orientation landscape", [1.0, -1.0, 0.0, 210.0]),
        ("--duplex long --back-offset 2,-1", [-1.0, 1.0, 212.0, -1.0]),
    ];
    for (flags, [by_x, by_y, plus_x, plus_y]) in cases {
        // Without a gutter, the blend of two neighbours can be the colour of a third tile.
        let printed = Printed::new(&folder, format, 75, &format!("{flags} --cut-marks none --gutter 1"));
        assert_eq!(printed.pages.len(), 2);
        for tile in 0..MIXED.len() {
            // A triangle's centre of area also tells whether its outline was mirrored.
            let (front, back) = (printed.tile(0, tile, Side::Front).centre, printed.tile(1, tile, Side::Back).centre);
            let behind = Point::new(by_x * front.x + plus_x, by_y * front.y + plus_y);
            assert!(
                back.distance(behind) < 0.5,
                "{format} {flags}: tile {tile} has its back at {back:?}, not {behind:?}"
            );
        }
    }
    let folded = Printed::new(&flat_pack(&[0], 1), format, 75, "--make fold-over --bleed 0 --cut-marks none");
    let apart = folded.tile(0, 0, Side::Back).centre - folded.tile(0, 0, Side::Front).centre;
    assert!((apart - kurbo::Vec2::new(0.0, 47.0)).length() < 0.4, "{format}: {apart:?}");
}

fn measure_blocks(format: &str) {
    let shapes = [3, 0, 4];
    let printed =
        Printed::new(&flat_pack(&shapes, 1), format, 75, "--duplex long --bleed 0 --gutter 1 --cut-marks none");
    for (tile, shape) in shapes.into_iter().enumerate() {
        let (front, back) = (printed.tile(0, tile, Side::Front), printed.tile(1, tile, Side::Back));
        for area in [front.area, back.area] {
            assert!((area / (45.0 * 45.0 * SHAPES[shape].2) - 1.0).abs() < 0.05, "{format}: {tile} covers {area} mm²");
        }
        assert!(back.centre.distance(Point::new(210.0 - front.centre.x, front.centre.y)) < 0.5, "{format}: {tile}");
    }
}

fn measure(format: &str) {
    measure_blocks(format);
    measure_size_and_seams(format);
    measure_copies_and_margins(format);
    measure_backs(format);
}

#[test]
fn png_pages_measure_true() {
    measure("png");
}

#[test]
#[ignore = "needs rsvg-convert; .ci/run runs it"]
fn svg_pages_measure_true() {
    measure("svg");
}

#[test]
#[ignore = "needs poppler; .ci/run runs it"]
fn pdf_pages_measure_true() {
    measure("pdf");
}

#[test]
#[ignore = "needs poppler; .ci/run runs it"]
fn a_pdf_is_vector_with_embedded_fonts_and_trim_boxes() {
    let folder = Folder::empty();
    folder.ok(&["sheet", "cathars", "-o", "out.pdf"]);
    assert!(folder.tool("pdftotext", &["out.pdf", "-"]).contains("Cathars, page 1 of 1"));
    assert_eq!(folder.tool("pdfimages", &["-list", "out.pdf"]).lines().count(), 2, "only the heading");
    assert!(folder.tool("pdffonts", &["out.pdf"]).lines().nth(2).unwrap().contains("yes yes"));
    folder.ok(&["sheet", "cathars", "--make", "singles", "--tile-size", "50.8", "--bleed", "3.175", "-o", "out.pdf"]);
    let boxes = folder.tool("pdfinfo", &["-box", "out.pdf"]).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(boxes.contains("BleedBox: 0.00 0.00 162.00 162.00 TrimBox: 9.00 9.00 153.00 153.00"), "{boxes}");
}

/// The number of cut outlines on each page.
fn cuts(folder: &Folder, flags: &str) -> Vec<usize> {
    folder.ok(&[vec!["sheet", "--cutter", "-o", "out.svg"], flags.split_whitespace().collect()].concat());
    files(folder, ".svg")
        .iter()
        .map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap().matches("Z\" fill=\"none\"").count())
        .collect()
}

#[test]
fn pages_hold_as_many_tiles_as_straight_cuts_allow() {
    let (squares, doubles, halves) = (flat_pack(&[0], 120), flat_pack(&[1], 120), flat_pack(&[2], 96));
    for (bleed, wanted) in [(0, [24, 20, 12, 10]), (1, [24, 20, 12, 10]), (2, [20, 20, 12, 10])] {
        let jobs = [(&squares, "a4"), (&squares, "letter"), (&doubles, "a4"), (&doubles, "letter")];
        assert_eq!(jobs.map(|(folder, paper)| cuts(folder, &format!(". --paper {paper} --bleed {bleed}"))[0]), wanted);
    }
    assert_eq!(cuts(&halves, "."), [48, 48]);
    assert_eq!(cuts(&squares, "base"), [24; 3]);
    assert_eq!(cuts(&squares, "base --paper letter"), [20, 20, 20, 12]);
    assert_eq!(cuts(&squares, "cathars wetlands half-abbeys"), [20]);
    assert_eq!(cuts(&squares, "base cathars --only base/bend,Siege-Cap --sets 2"), [20]);
    assert_eq!(cuts(&squares, "base --one-each"), [24]);
}

#[test]
fn flags_override_a_packs_own_settings() {
    let with = |table: &str| {
        Folder::with(
            "pack.toml",
            format!("[pack]\nid = \"p\"\n[print]\n{table}\n[[tile]]\nid = \"a\"\ncount = 24\nedges = \"FFFF\""),
        )
    };
    assert_eq!(cuts(&with("paper = \"Letter\""), "."), [20, 4]);
    assert_eq!(cuts(&with("paper = \"Letter\""), ". --paper a4"), [24]);
    assert_only(&with("dpi = 90000").check(&[]), "bad-value", "30 to 1200");
    assert_only(&with("theme = \"inc\"").check(&[]), "unknown-name", "`ink`");
}

#[test]
fn a_pdf_stores_each_design_once_and_is_the_same_every_time() {
    let folder = Folder::empty();
    let pdf = |sets: &str| {
        folder.ok(&["sheet", "cathars", "--sets", sets, "-o", "out.pdf"]);
        std::fs::read(folder.path().join("out.pdf")).unwrap()
    };
    let once = pdf("1");
    assert!(once == pdf("1") && pdf("30").len() < 2 * once.len());
    assert!(String::from_utf8_lossy(&once).contains("/PrintScaling/None"));
}

#[test]
fn a_png_page_has_the_papers_size_and_its_dpi() {
    let folder = flat_pack(&[0], 1);
    folder.ok(&["sheet", ".", "-o", "out.png"]);
    let bytes = std::fs::read(folder.path().join("out-1.png")).unwrap();
    let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    assert_eq!((reader.info().size(), reader.info().pixel_dims.unwrap().xppu), ((2480, 3508), 11811));
}

#[test]
fn mistakes_are_named_and_leave_no_file() {
    let folder = Folder::with("taken", "a file");
    let mistakes = [
        ("--tile-size 300 -o out.pdf", "does not fit"),
        ("--only siege-cpa -o out.pdf", "did you mean `siege-cap`"),
        ("--dpi 90000 -o out.png", "30 to 1200"),
        ("--sets 4000000000 -o out.pdf", "the most is"),
        ("--sets 600 --make singles -o out.pdf", "2400 pages"),
        ("--bleed NaN -o out.pdf", "out of range"),
        ("-o out.docx", ".pdf, .png or .svg"),
        ("-o taken/out.pdf", "cannot write"),
    ];
    for (flags, words) in mistakes {
        let run = folder.run(&[vec!["sheet", "cathars"], flags.split(' ').collect()].concat());
        assert!(run.status == 2 && run.err.contains(words), "{flags}: {run:?}");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1, "{flags}");
    }
    // The second page cannot be written, so the first does not appear either.
    let folder = folder.and("out-2.svg/inside", "");
    assert_eq!(folder.run(&["sheet", "base", "--cutter", "-o", "out.svg"]).status, 2);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_shorter_reprint_removes_its_own_older_pages_and_no_others() {
    let folder = flat_pack(&[0], 24).and("out-7.png", "a designer's own file");
    folder.ok(&["sheet", ".", "--sets", "3", "--dpi", "30", "-o", "out.png"]);
    let run = folder.ok(&["sheet", ".", "--dpi", "30", "-o", "out.png"]);
    assert_eq!(files(&folder, ".png"), ["out-1.png", "out-7.png"]);
    assert!(run.err.contains("Removed 2 pages") && run.err.contains("out-7.png is not part"), "{run:?}");
}

#[test]
fn labels_lie_exactly_at_their_pitch_from_the_margins() {
    let folder = flat_pack(&[0], 30);
    let corners = |flags: &str| -> Vec<(f64, f64)> {
        folder.cuts(&format!(". {flags}")).iter().map(|cut| cut.bounding_box().origin().into()).collect()
    };
    let grid = |xs: &[f64], ys: &[f64]| Vec::from_iter(ys.iter().flat_map(|&y| xs.iter().map(move |&x| (x, y))));
    assert_eq!(
        corners("--pitch 47.5,50 --margin-left 11.25 --margin-top 21"),
        grid(&[11.25, 58.75, 106.25, 153.75], &[21.0, 71.0, 121.0, 171.0, 221.0])
    );
    assert_eq!(corners("--pitch 60,100"), grid(&[22.5, 82.5, 142.5], &[26.0, 126.0, 226.0]));
    let stickers = "--make stickers --sticker-size 40 --pitch 42,200 --margin-left 8 --margin-top 9 --margin-right 100";
    assert_eq!(corners(stickers), grid(&[8.0, 50.0], &[9.0, 209.0]));

    for (flags, cause) in [
        (". --pitch 44", "would overlap"),
        ("wetlands --pitch 47", "does not fit on one label"),
        (". --pitch 47 --margin-left 180", "no label of 45 mm fits"),
        (". --pitch 47 --make singles", "--pitch does nothing"),
    ] {
        let run = folder.run(&[vec!["sheet"], flags.split(' ').collect()].concat());
        assert!(run.status == 2 && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn each_margin_keeps_its_own_edge_clear() {
    let folder = flat_pack(&[0], 30);
    let covered =
        |flags: &str| folder.cuts(&format!(". {flags}")).iter().map(Shape::bounding_box).reduce(|a, b| a.union(b));
    let margins = "--margin-left 60 --margin-top 100 --margin-right 2 --margin-bottom 50";
    let alone = covered(margins).unwrap();
    assert!(Rect::new(60.0, 100.0, 208.0, 247.0).contains_rect(alone) && alone.width() > 135.0, "{alone:?}");
    // The backs lie mirrored, and must be clear of the left margin too.
    assert!(covered(&format!("{margins} --duplex long")).unwrap().x1 <= 150.0);
}

#[test]
fn rounded_corners_take_a_circle_out_of_a_square() {
    let cut = &flat_pack(&[0], 1).cuts(". --corner-radius 4")[0];
    let wanted = 45.0 * 45.0 - (4.0 - std::f64::consts::PI) * 16.0;
    assert!((cut.area().abs() - wanted).abs() < 0.2 && (cut.bounding_box().width() - 45.0).abs() < 1e-3, "{cut:?}");
    // Even a radius that is too large leaves every shape inside its own outline.
    let all = flat_pack(&MIXED, 1);
    for (round, sharp) in all.cuts(". --corner-radius 50").iter().zip(all.cuts(".")) {
        assert!(sharp.bounding_box().inset(0.01).contains_rect(round.bounding_box()));
        assert!((0.4..0.95).contains(&(round.area() / sharp.area())), "{round:?}");
    }
}
