//! `check` reads the paintings.

use image::imageops;

use super::studio::{self, Paintings, SIZE, STYLES, base, dab, drawn, repainted, restyled};
use super::*;
use crate::fixes::apply;
use crate::harness::{CLEAN, Diagnostic, assert_only, codes};

fn tiles(found: &[Diagnostic]) -> Vec<(&str, &str)> {
    found.iter().map(|warning| (warning.tile.as_deref().unwrap(), warning.code.as_str())).collect()
}

fn change(paintings: &mut Paintings, id: &str, change: impl Fn(&RgbImage) -> RgbImage) {
    paintings.insert(id.into(), change(&paintings[id]));
}

#[test]
fn true_paintings_get_no_warning_in_any_style() {
    let styled = STYLES.map(|(name, style)| (name, "base", restyled(base(), style)));
    let others = [
        ("winter", "base", drawn("base", &["--theme", "winter"])),
        ("flat", "base", drawn("base", &["--theme", "flat"])),
        ("with rivers and trees", "fishermen", drawn("fishermen", &[])),
    ];
    for (name, pack, paintings) in styled.into_iter().chain(others) {
        let said = repainted(pack, &paintings).ok(&["check"]).out;
        assert!(said.contains(&format!("Compared {} paintings", paintings.len())), "{name}: {said}");
        // Each that was not judged is named in backticks.
        assert!(said.contains("all is well") && said.matches('`').count() <= 2 * 3, "{name}: {said}");
    }
}

#[test]
fn a_turned_or_mirrored_painting_is_found_in_any_style_and_its_fix_mends_it() {
    for (name, style) in STYLES {
        let mut paintings = restyled(base(), style);
        change(&mut paintings, "bend", imageops::rotate180);
        change(&mut paintings, "city-bend-left", imageops::flip_horizontal);
        change(&mut paintings, "city-cap", imageops::rotate90);
        let folder = repainted("base", &paintings);
        let found = folder.check(&[]);
        assert_eq!(tiles(&found), ["bend", "city-bend-left", "city-cap"].map(|id| (id, "painting-sides")), "{name}");
        for (warning, remedy) in found.iter().zip(["upside down", "is mirrored", "a quarter anticlockwise"]) {
            assert!(warning.help[0].contains(remedy), "{name}: {warning:?}");
        }
        let mended = folder.and("pack.toml", apply(&studio::pack_text("base", &paintings), &found));
        assert_eq!(codes(&mended.check(&[])), CLEAN, "{name}");
    }
}

#[test]
fn a_picture_of_another_tile_and_a_road_off_the_middle_are_found() {
    let mut paintings = base();
    for (id, other) in [("city-corner", "adjacent-caps"), ("monastery", "city-centre"), ("opposite-caps", "city-band")]
    {
        paintings.insert(id.into(), base()[other].clone());
    }
    change(&mut paintings, "straight", |it| {
        RgbImage::from_fn(SIZE, SIZE, |x, y| it[((x + 22) % SIZE, (y + 22) % SIZE)])
    });
    let found = repainted("base", &paintings).check(&[]);
    let ids = Vec::from_iter(tiles(&found).into_iter().map(|(id, _)| id));
    assert_eq!(ids, ["city-corner", "monastery", "opposite-caps", "straight"]);
    assert_only(&found[1..2], "painting-sides", "shows city on sides N, E, S and W");
    assert_only(&found[3..], "painting-sides", "about 6 mm off the middle");
}

#[test]
fn a_pack_with_one_painting_is_judged_by_the_usual_colours() {
    let cap = "edges = 'CFFF'\nsegments = [{ kind = 'city', joins = ['N'] }]";
    for (tile, painting, words) in [
        ("edges = 'FFFF'", base()["city-centre"].clone(), "shows city on sides N, E, S and W"),
        (cap, imageops::rotate90(&base()["city-cap"]), "rotation = 270"),
    ] {
        let folder = Folder::with("pack.toml", pack_with(SMALL, &format!("{tile}\nimage = 'a.png'")))
            .and("a.png", encoded(painting, ImageFormat::Png));
        assert_only(&folder.check(&[]), "painting-sides", words);
        assert_eq!(folder.run(&["check", "--deny", "warnings"]).status, 1);
        folder.ok(&["check", "--deny", "warnings", "--skip-pictures"]);
    }
}

#[test]
fn a_painting_that_shows_nothing_clearly_is_counted_and_not_blamed() {
    let mut rng = fastrand::Rng::with_seed(1);
    let noise = RgbImage::from_fn(64, 64, |_, _| [rng.u8(90..160); 3].into());
    let said = painted("a.png", encoded(noise, ImageFormat::Png)).ok(&["check", "--deny", "warnings"]).out;
    assert!(said.contains("Compared 1 painting with the tiles; 1 could not be judged: `a`"), "{said}");
}

/// The two numbers of "x mm from the left edge and y mm from the top", in shares of a side.
fn place(warning: &Diagnostic) -> [f64; 2] {
    let numbers = warning.message.split(' ').filter_map(|word| word.parse::<f64>().ok());
    Vec::from_iter(numbers.map(|millimetres| millimetres / 45.0)).try_into().unwrap()
}

#[test]
fn a_gap_in_a_line_of_trees_is_pointed_at_in_words_and_on_the_overlay() {
    const ID: &str = "trees-between-road-and-river";
    let export = Folder::empty().exported("fishermen");
    let ring: Vec<[f64; 2]> =
        serde_json::from_value(crate::harness::tile_in(&export, ID)["separators"][0]["outline"][0][0].clone()).unwrap();
    let gap = [0, 1].map(|axis| ring.iter().map(|point| point[axis]).sum::<f64>() / ring.len() as f64);
    let mut paintings = drawn("fishermen", &[]);
    let painting = paintings.get_mut(ID).unwrap();
    let grass = painting[(1, 1)];
    dab(painting, gap, 0.075, grass);

    let folder = repainted("fishermen", &paintings);
    let found = folder.check(&[]);
    assert_only(&found, "painting-farms", "divided by the trees");
    let [x, y] = place(&found[0]);
    assert!((x - gap[0]).hypot(y - gap[1]) < 0.1, "{found:?} for {gap:?}");

    folder.ok(&["render", ".", "--only", ID, "--overlay", "--size", "200", "-o", "overlay.png"]);
    let overlay = open(&folder, "overlay.png");
    let is_red = |[red, green, blue]: [u8; 3]| red > 180 && green < 60 && blue < 60;
    let ringed = Vec::from_iter(overlay.enumerate_pixels().filter(|(.., pixel)| is_red(pixel.0)));
    let reach = |&(column, row, _): &(u32, u32, _)| (f64::from(column) / 200.0 - x).hypot(f64::from(row) / 200.0 - y);
    assert!(ringed.len() > 50 && ringed.iter().map(reach).all(|reach| reach < 0.15), "{}", ringed.len());
}

#[test]
fn a_painting_that_divides_a_farm_is_found() {
    let mut paintings = base();
    let painting = paintings.get_mut("monastery").unwrap();
    for step in 0..=50 {
        dab(painting, [f64::from(step) / 50.0; 2], 0.04, [60, 45, 40].into());
    }
    assert_only(&repainted("base", &paintings).check(&[]), "painting-farms", "divides the farm between");
}

#[test]
fn a_new_terrain_is_learnt_from_the_packs_own_paintings() {
    let terrain = "[terrains.heath]\nlike = 'city'\ncolor = '#8a5fa8'\n";
    let sides = ["N", "E", "S", "W"];
    let text = |image: &dyn Fn(usize) -> String| {
        let tile = |side: usize| {
            let edges = [0, 1, 2, 3].map(|other| if other == side { "heath" } else { "F" }).join(" ");
            let segments = format!("[{{ kind = 'heath', joins = ['{}'] }}]", sides[side]);
            format!("[[tile]]\nid = 't{side}'\nedges = '{edges}'\nsegments = {segments}\n{}\n", image(side))
        };
        let allowed = "allow = ['low-resolution', 'duplicate-tile']";
        format!("[pack]\nid = 'test'\n{allowed}\n{terrain}{}", String::from_iter((0..4).map(tile)))
    };
    let folder = Folder::with("pack.toml", text(&|_| String::new()));
    folder.ok(&["render", ".", "--size", "160", "-o", "."]);
    let folder = folder.and("pack.toml", text(&|side| format!("image = 't{side}.png'")));
    assert!(folder.ok(&["check", "--deny", "warnings"]).out.contains("Compared 4 paintings with the tiles\n"));
    let folder =
        folder.and("pack.toml", text(&|side| format!("image = {{ file = 't{side}.png', mirror = {} }}", side == 1)));
    assert_only(&folder.check(&[]), "painting-sides", "heath on side W");
}
