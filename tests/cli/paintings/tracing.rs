//! Exports follow the painting.

use serde_json::Value;

use super::studio::{SIZE, base, dab, repainted};
use super::*;
use crate::harness::tile_in;

fn holds(outline: &Value, [x, y]: [f64; 2]) -> bool {
    let polygons: Vec<Vec<Vec<[f64; 2]>>> = serde_json::from_value(outline.clone()).unwrap();
    let edges = polygons.iter().flatten().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let is_crossed = |(a, b): &(&[f64; 2], &[f64; 2])| {
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    edges.filter(is_crossed).count() % 2 == 1
}

#[test]
fn a_follower_stands_on_the_painted_road_and_not_where_ours_would_run() {
    let mut paintings = base();
    let (grass, road) = (paintings["straight"][(1, 1)], paintings["crossroads"][(SIZE / 2, 2)]);
    let is_upright = tile_in(&Folder::empty().exported("base"), "straight")["edges"]["N"] == "road";
    let on_the_road = |along: f64| {
        let across = 0.5 - 0.28 * (along * std::f64::consts::PI).sin().powi(4);
        if is_upright { [across, along] } else { [along, across] }
    };
    let mut painting = RgbImage::from_pixel(SIZE, SIZE, grass);
    for step in 0..=100 {
        dab(&mut painting, on_the_road(f64::from(step) / 100.0), 0.04, road);
    }
    paintings.insert("straight".into(), painting.clone());

    let folder = repainted("base", &paintings);
    let export = folder.exported(".");
    let tile = tile_in(&export, "straight");
    let color_at = |part: &Value| {
        let [x, y] = [0, 1].map(|axis| (part["point"][axis].as_f64().unwrap() * f64::from(SIZE)) as u32);
        painting[(x, y)]
    };
    assert_eq!([&tile["segments"][0], &tile["farms"][0], &tile["farms"][1]].map(color_at), [road, grass, grass]);
    let outline = &tile["segments"][0]["outline"];
    assert!([0.01, 0.3, 0.5, 0.99].into_iter().all(|along| holds(outline, on_the_road(along))), "{outline}");
    assert!(!holds(outline, [0.5, 0.5]));

    for target in ["tiled", "jcloisterzone"] {
        let said = folder.ok(&["export", ".", "--to", target, "--size", "16"]).err;
        assert!(!said.contains("straight"), "{said}");
    }
}

#[test]
fn traced_outlines_share_out_the_tile_and_hold_their_followers() {
    let export = repainted("base", &base()).exported(".");
    let mut rng = fastrand::Rng::with_seed(1);
    for tile in export["tiles"].as_array().unwrap() {
        let parts = Vec::from_iter(["segments", "sites", "farms"].iter().flat_map(|key| tile[key].as_array().unwrap()));
        for part in &parts {
            assert!(holds(&part["outline"], serde_json::from_value(part["point"].clone()).unwrap()), "{}", tile["id"]);
        }
        let owners = |point| parts.iter().filter(|part| holds(&part["outline"], point)).count();
        let counts = Vec::from_iter((0..300).map(|_| owners([rng.f64(), rng.f64()])));
        let unowned = counts.iter().filter(|&&count| count == 0).count();
        assert!(counts.iter().all(|&count| count <= 1) && unowned < 15, "{}: {unowned}", tile["id"]);
    }
}

#[test]
fn a_painting_that_differs_from_its_tile_keeps_the_drawn_outlines_and_the_export_says_so() {
    let mut paintings = base();
    paintings.insert("bend".into(), paintings["city-cap"].clone());
    let folder = repainted("base", &paintings);
    let farms = |pack| tile_in(&folder.exported(pack), "bend")["farms"].clone();
    assert_eq!(farms("."), farms("base"));
    let said = folder.ok(&["export", ".", "--to", "tiled", "--size", "16"]).err;
    assert!(said.lines().any(|line| line.contains("bend")) && said.contains("they follow the drawn picture"), "{said}");
}
