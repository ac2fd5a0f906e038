//! `export --to tiled`.

use image::imageops::{crop_imm, rotate90};
use kurbo::{BezPath, Point, Shape};
use roxmltree::{Document, Node};
use serde_json::{Value, json};

use crate::harness::{Folder, SIDES, VALID, pack_with};

const SIZE: u32 = 64;

/// Exports to the default folder. Gives the tileset, and what was said.
fn export(folder: &Folder, pack: &str, id: &str) -> (String, String) {
    let run = folder.ok(&["export", pack, "--to", "tiled", "--size", &SIZE.to_string()]);
    (std::fs::read_to_string(folder.path().join(format!("{id}-tiled/{id}.tsx"))).unwrap(), run.err)
}

fn all<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |inner| inner.has_tag_name(name))
}

fn property<'a>(owner: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    let properties = owner.children().find(|child| child.has_tag_name("properties"))?;
    properties.children().find(|property| property.attribute("name") == Some(name))?.attribute("value")
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn words(value: &Value) -> String {
    list(value).map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn area(ring: impl Iterator<Item = Point>) -> f64 {
    let mut path = BezPath::new();
    for point in ring {
        if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
    }
    path.close_path();
    path.area().abs()
}

/// Asserts that a tileset has the Wang set, counts, outlines and follower points of the JSON export.
fn assert_agrees(tileset: &str, resolved: &Value) {
    let document = Document::parse(tileset).unwrap();
    let root = document.root_element();
    let colors: Vec<Node<'_, '_>> = all(root, "wangcolor").collect();
    assert!(colors.iter().all(|color| color.attribute("probability") == Some("1")));
    assert!(all(root, "wangset").all(|set| set.attribute("type") == Some("edge")));
    assert_eq!(all(root, "tile").count(), list(&resolved["tiles"]).count());
    for (entry, tile) in all(root, "tile").zip(list(&resolved["tiles"])) {
        let (id, count) = (&tile["id"], tile["count"].to_string());
        assert_eq!(property(entry, "id"), id.as_str());
        assert_eq!([property(entry, "count").unwrap(), entry.attribute("probability").unwrap_or("1")], [&count; 2]);

        let wang = all(root, "wangtile").find(|wang| wang.attribute("tileid") == entry.attribute("id"));
        assert_eq!(wang.is_some(), tile["shape"] == "square", "{id}");
        let numbers = wang.into_iter().flat_map(|wang| wang.attribute("wangid").unwrap().split(','));
        for (number, place) in numbers.zip(["N", "NE", "E", "SE", "S", "SW", "W", "NW"]) {
            let color =
                number.parse::<usize>().unwrap().checked_sub(1).and_then(|index| colors[index].attribute("name"));
            assert_eq!(color, tile["edges"][place].as_str(), "{id} at {place}");
        }

        let features = ["farms", "segments", "sites"].into_iter().flat_map(|key| list(&tile[key]));
        let mut followers = all(entry, "object").filter(|object| object.attribute("type") == Some("follower"));
        for feature in features.filter(|feature| feature["claimable"] != false) {
            let follower = followers.next().unwrap();
            for (axis, key) in ["x", "y"].into_iter().enumerate() {
                let pixels: f64 = follower.attribute(key).unwrap().parse().unwrap();
                assert!((pixels - feature["point"][axis].as_f64().unwrap() * f64::from(SIZE)).abs() < 0.02, "{id}");
            }
            for key in ["sides", "marks"] {
                assert_eq!(property(follower, key).unwrap_or(""), words(&feature[key]), "{id}");
            }
            let objects = all(entry, "object").filter(|object| object.attribute("name") == follower.attribute("name"));
            let covered = objects.flat_map(|object| all(object, "polygon")).map(|polygon| {
                let pairs = polygon.attribute("points").unwrap().split(' ').map(|pair| pair.split_once(',').unwrap());
                area(pairs.map(|(x, y)| Point::new(x.parse().unwrap(), y.parse().unwrap()))) / f64::from(SIZE * SIZE)
            });
            let wanted =
                list(&feature["outline"]).flat_map(|polygon| list(polygon).enumerate()).map(|(index, ring)| {
                    let points = list(ring).map(|at| Point::new(at[0].as_f64().unwrap(), at[1].as_f64().unwrap()));
                    area(points) * if index == 0 { 1.0 } else { -1.0 }
                });
            assert!((covered.sum::<f64>() - wanted.sum::<f64>()).abs() < 1e-3, "{id}: {follower:?}");
        }
        assert_eq!(followers.next(), None, "{id}");
    }
}

const HOSTILE: &str = "<b> & \"quotes\" ]]>\nsecond line, 日本";

fn hostile_pack() -> Folder {
    let name = format!("name = {}", json!(HOSTILE));
    let tile = format!("{name}\ncount = 0\nedges = \"AAAA\"");
    Folder::with("pack.toml", pack_with(&name, &tile).replace("id = \"a\"", "id = \"con\""))
}

fn assert_text_survives(tileset: &str) {
    let document = Document::parse(tileset).unwrap();
    let tile = all(document.root(), "tile").next().unwrap();
    // Tiled itself writes text of several lines as the element's content.
    let name = all(tile, "property").find(|property| property.attribute("name") == Some("name")).unwrap();
    assert_eq!(name.attribute("value").or(name.text()), Some(HOSTILE));
    assert_eq!(tile.attribute("probability"), Some("0"));
    assert!(all(tile, "image").next().unwrap().attribute("source").unwrap().ends_with("test-pictures/~con.png"));
}

#[test]
fn the_tileset_says_what_the_json_export_says() {
    let folder = Folder::with("valid.toml", VALID);
    let (tileset, said) = export(&folder, "valid.toml", "valid");
    assert_agrees(&tileset, &folder.ok(&["export", "valid.toml", "--to", "json"]).json());
    assert!(said.contains("which matches only squares\n    double, half, half-abbey\n"), "{said}");
    for image in all(Document::parse(&tileset).unwrap().root(), "image") {
        let file = folder.path().join("valid-tiled").join(image.attribute("source").unwrap());
        let stated = ["width", "height"].map(|key| image.attribute(key).unwrap().parse::<u32>().unwrap());
        assert_eq!(image::image_dimensions(file).unwrap(), stated.into());
    }
}

/// The terrains of a tile in the set `mixed`, clockwise from the top.
fn mixed_places(tileset: &str, id: &str) -> Option<String> {
    let document = Document::parse(tileset).unwrap();
    let set = all(document.root(), "wangset").find(|set| set.attribute("type") == Some("mixed")).unwrap();
    let number = all(document.root(), "tile").find(|tile| property(*tile, "id") == Some(id)).unwrap().attribute("id");
    let places = all(set, "wangtile").find(|wang| wang.attribute("tileid") == number)?.attribute("wangid").unwrap();
    let color = |place: &str| all(set, "wangcolor").nth(place.parse::<usize>().unwrap() - 1).unwrap();
    Some(places.split(',').map(|place| color(place).attribute("name").unwrap()).collect::<Vec<_>>().join(" "))
}

fn assert_coast_is_mixed(tileset: &str) {
    assert_eq!(mixed_places(tileset, "river-mouth").unwrap(), "sea sea field field river field field sea");
    assert_eq!(mixed_places(tileset, "gated-city"), None);
}

#[test]
fn a_coast_is_in_a_mixed_set() {
    let (tileset, said) = export(&Folder::with("pack.toml", SIDES), ".", "sides");
    assert_coast_is_mixed(&tileset);
    assert!(said.contains("`mixed`, which has one terrain for each corner"), "{said}");
}

#[test]
fn text_stays_text_and_an_abbey_is_no_wildcard() {
    let folder = hostile_pack();
    let (tileset, said) = export(&folder, "pack.toml", "test");
    assert_text_survives(&tileset);
    assert!(said.contains("without sides that match any terrain"), "{said}");
    assert_eq!(folder.ok(&["export", "pack.toml", "--to", "tiled", "--size", "8", "--quiet"]).err, "");
}

#[test]
fn terrains_past_the_limit_cost_only_their_own_tiles() {
    let road = |number: usize| format!("t{number}");
    let mut text = String::from("format = 1\n[pack]\nid = \"test\"\n");
    for tile in 0..64 {
        let terrains = [0, 1, 2, 3].map(|side| road(4 * tile + side));
        let segment = |(terrain, side)| format!("{{ kind = \"{terrain}\", joins = [\"{side}\", \"end\"] }}");
        let segments: Vec<String> = terrains.iter().zip(["N", "E", "S", "W"]).map(segment).collect();
        text.extend(terrains.iter().map(|name| format!("[terrains.{name}]\nlike = \"road\"\ncolor = \"#123\"\n")));
        text += &format!(
            "[[tile]]\nid = \"n{tile}\"\nedges = \"{}\"\nsegments = [{}]\n",
            terrains.join(" "),
            segments.join(",")
        );
    }
    let (tileset, said) = export(&Folder::with("pack.toml", text), "pack.toml", "test");
    assert_eq!(["<wangcolor ", "<wangtile "].map(|tag| tileset.matches(tag).count()), [254, 63]);
    assert!(said.contains("holds only 254 terrains\n    n63\n"), "{said}");
}

/// Runs one of Tiled's programs without a display, and away from the user's own settings.
fn run_tiled(folder: &Folder, program: &str, arguments: &[&str]) {
    let mut command = assert_cmd::Command::new(program);
    command.current_dir(folder.path()).env("QT_QPA_PLATFORM", "offscreen").env("XDG_CONFIG_HOME", folder.path());
    command.args(arguments).timeout(std::time::Duration::from_secs(120)).assert().success();
}

/// The tileset as Tiled has understood it.
fn saved_by_tiled(folder: &Folder, pack: &str, id: &str) -> String {
    export(folder, pack, id);
    run_tiled(folder, "tiled", &["--export-tileset", "tsx", &format!("{id}-tiled/{id}.tsx"), "saved.tsx"]);
    std::fs::read_to_string(folder.path().join("saved.tsx")).unwrap()
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_keeps_all_the_data() {
    let folder = Folder::with("valid.toml", VALID);
    for (pack, id) in [("valid.toml", "valid"), ("base", "base"), ("wetlands", "wetlands")] {
        let saved = saved_by_tiled(&folder, pack, id);
        assert_agrees(&saved, &folder.ok(&["export", pack, "--to", "json"]).json());
        assert!(saved.contains("<transformations hflip=\"0\" vflip=\"0\" rotate=\"1\""));
    }
    assert_coast_is_mixed(&saved_by_tiled(&Folder::with("pack.toml", SIDES), ".", "sides"));
    assert_text_survives(&saved_by_tiled(&hostile_pack(), "pack.toml", "test"));
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_each_tile_in_each_turn() {
    const DESIGNS: u32 = 24;
    const TURNS: [u32; 4] = [0, 0xa000_0000, 0xc000_0000, 0x6000_0000];
    let folder = Folder::empty();
    let tileset = export(&folder, "base", "base").0;
    let cells: Vec<String> = (1..=DESIGNS).flat_map(|tile| TURNS.map(|turn| (tile + turn).to_string())).collect();
    let map = format!(
        "<map version='1.8' orientation='orthogonal' width='4' height='{DESIGNS}' tilewidth='{SIZE}' tileheight='{SIZE}'>\
         <tileset firstgid='1' source='base-tiled/base.tsx'/>\
         <layer width='4' height='{DESIGNS}'><data encoding='csv'>{}</data></layer></map>",
        cells.join(",")
    );
    let folder = folder.and("map.tmx", map);
    run_tiled(&folder, "tmxrasterizer", &["--no-smoothing", "map.tmx", "map.png"]);
    folder.ok(&["render", "base", "--size", &SIZE.to_string(), "-o", "drawn"]);
    let open = |name: &str| image::open(folder.path().join(name)).unwrap().into_rgba8();
    let map = open("map.png");
    assert_eq!(map.dimensions(), (4 * SIZE, DESIGNS * SIZE));
    for (row, tile) in (0..).zip(all(Document::parse(&tileset).unwrap().root(), "tile")) {
        let mut wanted = open(&format!("drawn/{}.png", property(tile, "id").unwrap()));
        for turn in 0..4 {
            assert!(crop_imm(&map, turn * SIZE, row * SIZE, SIZE, SIZE).to_image() == wanted, "row {row}, turn {turn}");
            wanted = rotate90(&wanted);
        }
    }
}
