//! The drawn picture: what steers it, and whether it is true.

use std::collections::BTreeSet;

use image::RgbImage;

use crate::fixes::valid_tiles;
use crate::generate;
use crate::harness::*;

const SIZE: u32 = 200;
const TOWN: &str = "edges = 'CCFC'\nsegments = [{ kind = 'city', joins = ['N', 'E', 'W'] }]";

fn open(folder: &Folder, name: &str) -> RgbImage {
    image::open(folder.path().join(name)).unwrap().into_rgb8()
}

/// The tile `a` of a pack. `theme` is the text of a theme file.
fn picture_in(text: &str, theme: &str) -> RgbImage {
    let folder = Folder::with("pack.toml", text).and("theme.toml", theme);
    folder.ok(&["render", ".", "--only", "a", "--theme", "theme.toml", "--size", &SIZE.to_string(), "-o", "a.png"]);
    open(&folder, "a.png")
}

fn picture(text: &str) -> RgbImage {
    picture_in(text, "")
}

/// The places, in shares of a side, whose colours pass a test.
fn places(picture: &RgbImage, test: impl Fn([u8; 3]) -> bool) -> Vec<[f64; 2]> {
    let chosen = picture.enumerate_pixels().filter(|(.., pixel)| test(pixel.0));
    chosen.map(|(x, y, _)| [x, y].map(|pixel| f64::from(pixel) / f64::from(SIZE))).collect()
}

fn middle(places: &[[f64; 2]]) -> [f64; 2] {
    assert!(places.len() > 20, "{places:?}");
    [0, 1].map(|axis| places.iter().map(|place| place[axis]).sum::<f64>() / places.len() as f64)
}

fn is_magenta([red, green, blue]: [u8; 3]) -> bool {
    red > 150 && blue > 150 && green < 90
}

fn with_mark(on: &str, tile: &str) -> String {
    pack(&format!("{tile}\n[marks.m]\non = '{on}'\nlook = 'star'\ncolor = '#f0f'"))
}

/// The painting check shares no code with the painter. It may take one thin strip of shaded grass for none, and it is
/// silent where it is unsure, so that is limited too.
#[test]
fn generated_tiles_read_back_as_they_are_defined() {
    let tiles = valid_tiles(3, 60);
    let text = generate::pack_of(&tiles);
    let folder = Folder::with("pack.toml", &text);
    folder.ok(&["render", ".", "--size", "160", "-o", "."]);
    let painted = (0..tiles.len()).fold(text.clone(), |text, rank| {
        text.replace(&format!("\nid = \"t{rank}\"\n"), &format!("\nid = \"t{rank}\"\nimage = \"t{rank}.png\"\n"))
    });
    let said = folder.and("pack.toml", painted).ok(&["check", "--allow", "low-resolution"]).out;
    let (_, unjudged) = said.split_once("Compared 60 paintings with the tiles").unwrap();
    let unjudged = unjudged.split(' ').nth(1).and_then(|count| count.parse().ok()).unwrap_or(0);
    assert!(said.matches("warning[painting-").count() <= 1 && unjudged <= 8, "{said}");
}

#[test]
fn roads_end_at_the_shore_of_a_lake() {
    let road = |side| format!("{{ kind = 'road', joins = ['{side}', 'lake'] }}");
    let text = pack(&format!("edges = 'RRFR'\nsegments = [{}]", ["N", "E", "W"].map(road).join(", ")));
    let lake = &Folder::with("pack.toml", &text).exported(".")["tiles"][0]["sites"][0]["point"];
    let [x, y] = [0, 1].map(|axis| lake[axis].as_f64().unwrap());
    for theme in ["", "like = 'flat'"] {
        let pale = places(&picture_in(&text, theme), |[red, _, blue]| red > 225 && blue < red);
        assert!(pale.len() > 500 && pale.iter().all(|at| (at[0] - x).hypot(at[1] - y) > 0.13), "{theme}");
    }
}

#[test]
fn a_roads_mark_is_plainly_nearer_to_it_than_to_another_road() {
    for (marked, axis) in [(0, 0), (1, 1)] {
        let [first, second] = [0, 1].map(|road| if road == marked { ", marks = ['m']" } else { "" });
        let roads = format!(
            "[{{ kind = 'road', joins = ['N', 'S'], bridges = ['road:E']{first} }}, {{ kind = 'road', joins = ['E', 'W']{second} }}]"
        );
        let at =
            middle(&places(&picture(&with_mark("road", &format!("edges = 'RRRR'\nsegments = {roads}"))), is_magenta));
        assert!((at[axis] - 0.5).abs() + 0.1 < (at[1 - axis] - 0.5).abs(), "{at:?}");
    }
}

#[test]
fn a_mark_goes_where_at_says_or_is_refused() {
    let city = |at: &str| {
        format!(
            "edges = 'CCFC'\nsegments = [{{ kind = 'city', joins = ['N', 'E', 'W'], marks = [{{ id = 'm', at = {at} }}] }}]"
        )
    };
    let mirrored = format!("from = 'b'\nmirror = true\n[[tile]]\nid = 'b'\n{}", city("[0.2, 0.2]"));
    for (on, tile, [x, y]) in [
        ("city", city("[0.2, 0.2]"), [0.2, 0.2]),
        ("city", mirrored, [0.8, 0.2]),
        ("tile", "edges = 'FFFF'\nmarks = [{ id = 'm', at = [0.8, 0.7] }]".into(), [0.8, 0.7]),
        (
            "lake",
            "edges = 'FFFF'\nsites = [{ id = 'lake', at = [0.5, 0.5], marks = [{ id = 'm', at = [0.4, 0.45] }] }]"
                .into(),
            [0.4, 0.45],
        ),
    ] {
        let at = middle(&places(&picture(&with_mark(on, &tile)), is_magenta));
        assert!((at[0] - x).hypot(at[1] - y) < 0.025, "{tile}: {at:?}");
    }
    let found = check(with_mark("city", &city("[0.5, 0.92]")));
    assert_only(&found, "impossible-hint", "the mark `m` would not plainly belong to the city");
    assert_only(&check(with_mark("city", &city("[1.5, 0.5]"))), "bad-value", "outside the tile");
}

#[test]
fn another_variation_has_other_houses_on_the_same_outlines() {
    let [plain, first, second] = ["", "variation = 1", "variation = 2"].map(|key| pack(&format!("{TOWN}\n{key}")));
    assert!(picture(&plain) == picture(&first) && picture(&first) != picture(&second));
    let [first, second] = [first, second].map(|text| Folder::with("pack.toml", text).exported("."));
    assert_eq!(first, second);
}

#[test]
fn less_decoration_moves_no_house() {
    let [full, bare] = ["", "[widths]\ndecoration = 0"].map(|theme| picture_in(&pack(TOWN), theme));
    let is_a_roof = |[red, green, _]: [u8; 3]| red > 150 && green < 95;
    let roofs = places(&full, is_a_roof);
    let kept =
        roofs.iter().filter(|at| is_a_roof(bare[((at[0] * 200.0).round() as u32, (at[1] * 200.0).round() as u32)].0));
    assert!(full != bare && roofs.len() > 2000 && 100 * kept.count() > 99 * roofs.len());
    let meadow = picture_in(&pack("edges = 'FFFF'"), "[widths]\ndecoration = 0\nshading = 0");
    assert!(meadow.pixels().all(|pixel| *pixel == meadow[(0, 0)]));
}

#[test]
fn copies_differ_only_if_asked_and_sets_stay_alike() {
    let folder = Folder::with("pack.toml", pack(&format!("{TOWN}\ncount = 3")));
    for (flags, different) in [(&[][..], 1), (&["--vary-copies"], 3)] {
        folder.ok(&[&["sheet", ".", "--sets", "2", "--make", "singles", "--dpi", "40", "-o", "p.png"], flags].concat());
        let pages = BTreeSet::from_iter((1..=6).map(|page| open(&folder, &format!("p-{page}.png")).into_raw()));
        assert_eq!(pages.len(), different);
    }
}

#[test]
fn every_look_is_listed_drawn_and_tinted_for_marks_and_sites() {
    let folder = Folder::empty();
    let listed = folder.ok(&["looks"]).out;
    assert!(listed.lines().count() >= 40 && open(&folder, "looks.png").width() > 1000);
    let entry = |look: &str| {
        format!(
            "[marks.m-{look}]\non = 'tile'\nlook = '{look}'\ncolor = '#f0f'\n[[tile]]\nid = '{look}'\nedges = 'FFFF'\nmarks = ['m-{look}']\n"
        )
    };
    let folder =
        folder.and("pack.toml", format!("[pack]\nid = 'all'\n{}", String::from_iter(listed.lines().map(entry))));
    assert_eq!(codes(&folder.check(&[])), CLEAN);
    for theme in ["classic", "flat"] {
        folder.ok(&["render", ".", "--theme", theme, "--size", "200", "-o", theme]);
        for look in listed.lines() {
            assert!(places(&open(&folder, &format!("{theme}/{look}.png")), is_magenta).len() > 8, "{theme}: {look}");
        }
    }
    let site = pack("edges = 'FFFF'\nsites = [{ id = 'fort' }]\n[sites.fort]\nlook = 'castle'\ncolor = '#f0f'");
    assert!(places(&picture(&site), is_magenta).len() > 8);
}

#[test]
fn marks_that_look_alike_get_a_warning() {
    for (first, second, words) in [
        ("", "", Some("both a badge that says W")),
        ("color = '#c00'", "color = '#c81010'", Some("both a badge")),
        ("look = 'star'", "look = 'star'", Some("both drawn as `star`")),
        ("icon = 'a.svg'", "icon = 'a.svg'", Some("the same icon")),
        ("color = '#c00'", "color = '#00c'", None),
        ("look = 'star'", "look = 'star'\ncolor = '#00c'", None),
        ("look = 'barrel'", "", None),
    ] {
        let marks = format!("[marks.wine]\non = 'tile'\n{first}\n[marks.wheat]\non = 'tile'\n{second}");
        let folder = Folder::with("pack.toml", pack(&format!("edges = 'FFFF'\nmarks = ['wine', 'wheat']\n{marks}")))
            .and(
                "a.svg",
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><rect width='1' height='1'/></svg>",
            );
        match words {
            Some(words) => assert_only(&folder.check(&[]), "lookalike-marks", words),
            None => assert_eq!(codes(&folder.check(&[])), CLEAN, "{marks}"),
        }
    }
    let banner = "edges = 'FFFF'\nmarks = ['banner']\n[marks.banner]\non = 'tile'\nlook = 'shield'";
    assert_only(&check(pack_with("requires = ['base']", banner)), "lookalike-marks", "`pennant` and `banner`");
}

#[test]
fn each_landscape_differs_from_the_others_in_one_colour_and_leaves_the_rim_plain() {
    let of = |texture: &str| {
        let terrain = format!("[terrains.land]\nlike = 'city'\ncolor = '#789'\ntexture = '{texture}'");
        picture(&pack(&format!(
            "edges = 'land land F land'\nsegments = [{{ kind = 'land', joins = ['N', 'E', 'W'] }}]\n{terrain}"
        )))
    };
    let pictures = ["plain", "trees", "rocks", "waves", "reeds", "dunes", "crops"].map(of);
    assert_eq!(BTreeSet::from_iter(pictures.iter().map(RgbImage::as_raw)).len(), pictures.len());
    for (rank, picture) in pictures.iter().enumerate() {
        let step =
            |x: u32| (0..3).map(|channel| picture[(x, 0)][channel].abs_diff(picture[(0, 0)][channel])).max().unwrap();
        assert!((0..SIZE).all(|x| step(x) < 30), "{rank}");
    }
}

#[test]
fn the_base_game_stays_a_small_pdf() {
    let folder = Folder::empty();
    folder.ok(&["sheet", "base"]);
    assert!(std::fs::metadata(folder.path().join("base.pdf")).unwrap().len() < 3_000_000);
}
