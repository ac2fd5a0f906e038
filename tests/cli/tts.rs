//! `export --to tts`.

use std::collections::BTreeSet;
use std::path::Path;

use image::{DynamicImage, GenericImageView};
use serde_json::{Value, json};

use crate::harness::{Folder, VALID, pack, pack_with};

const HOST: &str = "https://example.org/my%20tiles/";
const FIELD: &str = "edges = \"FFFF\"";

/// Exports to the folder `out`. Gives the objects on the table, and what was said.
fn export(folder: &Folder, pack: &str, id: &str, size: &str) -> (Vec<Value>, String) {
    let url = "https://example.org/my tiles";
    let run = folder.ok(&["export", pack, "--to", "tts", "-o", "out", "--size", size, "--base-url", url]);
    (objects_in(&folder.path().join(format!("out/{id}.json"))), run.err)
}

fn objects_in(file: &Path) -> Vec<Value> {
    items(&serde_json::from_slice::<Value>(&std::fs::read(file).unwrap()).unwrap()["ObjectStates"]).to_vec()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn number(value: &Value) -> u32 {
    value.as_u64().unwrap() as u32
}

fn hosted(folder: &Folder, url: &Value) -> Vec<u8> {
    std::fs::read(folder.path().join("out").join(text(url).strip_prefix(HOST).unwrap())).unwrap()
}

fn picture(folder: &Folder, url: &Value) -> DynamicImage {
    let picture = image::load_from_memory(&hosted(folder, url)).unwrap();
    assert_eq!(picture.color(), image::ColorType::Rgb8);
    assert!(picture.width().max(picture.height()) <= 4096);
    picture
}

fn sheet_of(card: &Value) -> &Value {
    &card["CustomDeck"][(number(&card["CardID"]) / 100).to_string()]
}

/// The face of a card, found as the game finds it.
fn face(folder: &Folder, card: &Value) -> DynamicImage {
    let (sheet, slot) = (sheet_of(card), number(&card["CardID"]) % 100);
    let (faces, columns, rows) =
        (picture(folder, &sheet["FaceURL"]), number(&sheet["NumWidth"]), number(&sheet["NumHeight"]));
    assert!(columns <= 10 && rows <= 7 && slot < columns * rows, "{sheet}");
    assert_eq!([&sheet["Type"], &sheet["BackIsHidden"]], [&json!(1), &json!(true)]);
    let side = faces.width() / columns;
    assert_eq!(faces.dimensions(), (side * columns, side * rows));
    faces.crop_imm(slot % columns * side, slot / columns * side, side, side)
}

/// A pack of `count` tiles, each painted all over in a red that tells its number.
fn painted_pack(count: u8) -> Folder {
    let tiles: String =
        (0..count).map(|red| format!("[[tile]]\nid = \"{red}\"\n{FIELD}\nimage = \"{red}.svg\"\n")).collect();
    let mut folder = Folder::with("pack.toml", format!("format = 1\n[pack]\nid = \"test\"\n{tiles}"));
    for red in 0..count {
        folder = folder.and(&format!("{red}.svg"), flat_svg(red));
    }
    folder
}

fn flat_svg(red: u8) -> String {
    let square = format!("<rect width='9' height='9' fill='rgb({red},0,0)'/>");
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{square}</svg>")
}

#[test]
fn the_deck_has_every_copy_with_its_own_face() {
    let folder = Folder::empty();
    let (objects, said) = export(&folder, "base", "base", "48");
    let [deck] = &objects[..] else { panic!("{objects:?}") };
    let cards = items(&deck["ContainedObjects"]);
    assert_eq!((text(&deck["Name"]), cards.len()), ("DeckCustom", 72));
    assert_eq!(deck["Transform"].as_object().unwrap().len(), 9);
    folder.ok(&["render", "base", "--size", "48", "-o", "drawn"]);
    for (card, id) in cards.iter().zip(items(&deck["DeckIDs"])) {
        assert_eq!((&card["CardID"], sheet_of(card)), (id, &deck["CustomDeck"][(number(id) / 100).to_string()]));
        let drawn = image::open(folder.path().join(format!("drawn/{}.png", text(&card["GMNotes"])))).unwrap();
        let (drawn, shown) = (drawn.into_rgb8(), face(&folder, card).into_rgb8());
        let differing = drawn.iter().zip(shown.iter()).filter(|(a, b)| a.abs_diff(**b) > 24).count();
        assert!(differing < drawn.len() / 100, "{}: {differing}", card["GMNotes"]);
    }
    // The start tile is on top, and no other has its back.
    let backs: Vec<&Value> = cards.iter().map(|card| &sheet_of(card)["BackURL"]).collect();
    assert_eq!(cards[0]["GMNotes"], "city-and-road");
    assert!(backs[0] != backs[1] && backs[1..].iter().all(|back| back == &backs[1]));
    assert!(said.contains("1 tile is exported without `start`"), "{said}");
    assert_eq!(image::open(folder.path().join("out/base.png")).unwrap().dimensions(), (256, 256));
}

#[test]
fn cards_have_the_scale_of_the_mods_and_every_object_its_own_guid() {
    let (mut guids, mut cards) = (BTreeSet::new(), 0);
    for pack in ["base", "cathars", "half-abbeys"] {
        let mut objects = export(&Folder::empty(), pack, pack, "8").0;
        while let Some(object) = objects.pop() {
            let guid = text(&object["GUID"]);
            assert!(
                guid.len() == 6 && u32::from_str_radix(guid, 16).is_ok() && guids.insert(guid.to_owned()),
                "{guid}"
            );
            if ["Card", "DeckCustom"].contains(&text(&object["Name"])) {
                assert_eq!(["scaleX", "scaleY", "scaleZ"].map(|axis| &object["Transform"][axis]), [0.5, 1.0, 0.5]);
                cards += 1;
            }
            objects.extend(object["ContainedObjects"].as_array().into_iter().flatten().cloned());
        }
    }
    assert!(cards > 72 + 4 && guids.len() > cards);
}

#[test]
fn faces_run_on_to_further_sheets() {
    for (count, size, sheets) in [(71, "8", 2), (5, "1400", 2)] {
        let folder = painted_pack(count);
        let deck = &export(&folder, "pack.toml", "test", size).0[0];
        assert_eq!(deck["CustomDeck"].as_object().unwrap().len(), sheets);
        for (red, card) in (0..count).zip(items(&deck["ContainedObjects"])) {
            assert_eq!(face(&folder, card).get_pixel(4, 4).0, [red, 0, 0, 255]);
        }
    }
}

#[test]
fn one_card_is_no_deck_and_a_design_without_copies_is_named() {
    let tiles = format!("{FIELD}\nback = \"b.svg\"\n[[tile]]\nid = \"spare\"\ncount = 0\n{FIELD}");
    let folder = Folder::with("pack.toml", pack(&tiles)).and("b.svg", flat_svg(77));
    let (objects, said) = export(&folder, "pack.toml", "test", "16");
    assert_eq!((objects.len(), text(&objects[0]["Name"])), (1, "Card"));
    assert_eq!(face(&folder, &objects[0]).width(), 16);
    assert_eq!(picture(&folder, &sheet_of(&objects[0])["BackURL"]).get_pixel(8, 8).0, [77, 0, 0, 255]);
    assert!(said.contains("1 tile is not exported, having `count = 0`\n    spare\n"), "{said}");
}

#[test]
fn a_picture_keeps_its_address_until_it_changes() {
    let saved = |folder: Folder| export(&folder, "pack.toml", "test", "16").0;
    let (first, changed) = (saved(painted_pack(1)), saved(painted_pack(1).and("0.svg", flat_svg(200))));
    assert_eq!(first, saved(painted_pack(1)));
    assert_ne!(sheet_of(&first[0])["FaceURL"], sheet_of(&changed[0])["FaceURL"]);
    assert_eq!(sheet_of(&first[0])["BackURL"], sheet_of(&changed[0])["BackURL"]);
}

#[test]
fn without_a_host_the_addresses_are_files_in_a_folder_named_after_the_pack() {
    let folder = Folder::with("pack.toml", pack(FIELD).replace("\"test\"", "\"Île+1\""));
    folder.ok(&["export", "pack.toml", "--to", "tts", "--size", "16"]);
    let card = &objects_in(&folder.path().join("Île+1-tts/Île+1.json"))[0];
    let path = Path::new(text(&sheet_of(card)["FaceURL"]).strip_prefix("file:///").unwrap());
    assert!(path.is_absolute() && path.is_file(), "{path:?}");
}

#[test]
fn what_cannot_be_exported_is_refused_and_nothing_is_written() {
    let many: String = (0..11).map(|id| format!("[[tile]]\nid = \"{id}\"\ncount = 1000\n{FIELD}\n")).collect();
    let folder =
        Folder::with("none.toml", pack(&format!("count = 0\n{FIELD}"))).and("many.toml", pack_with(&many, FIELD));
    for (arguments, words) in [
        (&["none.toml", "--to", "tts"][..], "no tile to export"),
        (&["many.toml", "--to", "tts"], "at most 10000"),
        (&["base", "--to", "tts", "--base-url", "example.org"], "not a web address"),
        (&["base", "--to", "tts", "--size", "2049"], "2048"),
        (&["base", "--to", "tts", "-o", "none.toml"], "is a file"),
        (&["base", "--to", "tts", "-o", "no#1"], "holds `#`"),
        (&["base", "--to", "tiled", "--base-url", "https://example.org"], "only for --to tts"),
        (&["base", "--to", "json", "--size", "64"], "for pictures"),
    ] {
        let run = folder.run(&[&["export"], arguments].concat());
        assert!(run.status == 2 && run.err.contains(words), "{arguments:?}: {run:?}");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

/// The triangles of an OBJ file, each corner as x, y, z, u and v.
fn triangles(obj: &str) -> Vec<Vec<Vec<f64>>> {
    let rows = |key: &'static str| obj.lines().filter_map(move |line| line.strip_prefix(key)).map(|row| row.split(' '));
    let numbers = |key| rows(key).map(|row| row.map(|word| word.parse().unwrap()).collect()).collect::<Vec<Vec<f64>>>();
    let (places, textures) = (numbers("v "), numbers("vt "));
    let corner = |word: &str| {
        let indexes: Vec<usize> = word.split('/').map(|index| index.parse().unwrap()).collect();
        [&places[indexes[0] - 1][..], &textures[indexes[1] - 1]].concat()
    };
    rows("f ").map(|row| row.map(corner).collect()).collect()
}

#[test]
fn doubles_and_halves_are_solids_of_their_true_shape() {
    for (shape, edges, spaces) in [("double", "CFFFFF", 2.0), ("half", "CFF", 0.5)] {
        let side = if shape == "half" { "N" } else { "N1" };
        let city = format!("segments = [{{ kind = \"city\", joins = [\"{side}\"] }}]");
        let tile = format!("shape = \"{shape}\"\ncount = 2\nedges = \"{edges}\"\n{city}\nback = \"b.svg\"");
        let back = flat_svg(77).replace("width='9'", if shape == "half" { "width='9'" } else { "width='18'" });
        let folder = Folder::with("pack.toml", pack(&tile)).and("b.svg", back);
        let (objects, said) = export(&folder, "pack.toml", "test", "64");
        assert!(said.contains(&format!("which has no {shape} tiles\n    a\n")), "{said}");
        let tiles = items(&objects[0]["ContainedObjects"]);
        assert_eq!((text(&objects[0]["Name"]), tiles.len()), ("Bag", 2));
        let mesh = &tiles[0]["CustomMesh"];
        let skin = picture(&folder, &mesh["DiffuseURL"]);
        let triangles = triangles(&String::from_utf8(hosted(&folder, &mesh["MeshURL"])).unwrap());

        // Signed volumes add up to the solid's only if it is closed and every triangle faces outward.
        let signed_volume = |corners: &Vec<Vec<f64>>| {
            let term =
                |[i, j, k]: [usize; 3]| corners[0][i] * (corners[1][j] * corners[2][k] - corners[1][k] * corners[2][j]);
            [[0, 1, 2], [1, 2, 0], [2, 0, 1]].map(term).iter().sum::<f64>() / 6.0
        };
        let volume: f64 = triangles.iter().map(signed_volume).sum();
        assert!((volume / (1.59 * 1.59 * 0.04) - spaces).abs() < 1e-3, "{shape}: {volume}");

        // The face fills the upper half of the picture unmirrored, and the underside shows the back.
        let (width, height) = (f64::from(skin.width()), f64::from(skin.height()));
        for corners in &triangles {
            let mean = |axis: usize| corners.iter().map(|corner| corner[axis]).sum::<f64>() / 3.0;
            let [x, y] = [mean(3) * width, (1.0 - mean(4)) * height];
            if corners.iter().all(|corner| corner[1] > 0.0) {
                let on_tile = [mean(0), mean(2)].map(|length| (length / 1.59 + 0.5) * 64.0);
                assert!((x - on_tile[0]).hypot(y - on_tile[1]) < 0.1, "{shape}: {corners:?}");
            } else {
                assert_eq!(skin.get_pixel(x as u32, y as u32).0, [77, 0, 0, 255]);
            }
        }
    }
}

const HOSTILE: &str = "]] '\" \\ \n error('code') --";

fn inventive_pack() -> Folder {
    let kinds = "[marks.besieged]\non = \"city\"\n[marks.wine]\non = [\"city\", \"road\"]\n[sites.mill]\nlike = \"house\"\n\
                 [terrains.forest]\nlike = \"city\"\ncolor = \"#2f6b3a\"";
    let tiles = format!(
        r#"name = {hostile}
        note = {hostile}
        edges = "CRIF"
        segments = [
          {{ kind = "city", joins = ["N"], marks = ["besieged", "wine", "pennant", "pennant"] }},
          {{ kind = "road", joins = ["E", "city:N"], marks = ["wine", "inn"], claimable = false }},
          {{ kind = "river", joins = ["S", "mill"] }},
        ]
        marks = [{{ id = "pig-herd", in = "EL" }}]
        [[tile]]
        id = "wood"
        edges = "forest field field field"
        segments = [{{ kind = "forest", joins = ["N"] }}]
        [[tile]]
        id = "abbey"
        edges = "AAAA""#,
        hostile = json!(HOSTILE)
    );
    Folder::with("pack.toml", pack_with(kinds, &tiles))
}

#[test]
fn what_the_mod_cannot_play_is_listed_by_tile() {
    let (objects, said) = export(&inventive_pack(), "pack.toml", "test", "16");
    for what in ["the mark `besieged`", "the mark `wine` in that place", "the site `mill`", "followers on rivers"] {
        assert!(said.contains(&format!("{what}, since the Carcassonne mod has none\n    a\n")), "{what}: {said}");
    }
    assert!(said.contains("which has no terrain `forest`\n    wood\n"), "{said}");
    assert!(said.contains("`claimable = false` on a road, since the Carcassonne mod has none\n    a\n"), "{said}");
    assert_eq!(said.matches("warning").count(), 6, "{said}");
    let card = &objects[0]["ContainedObjects"][0];
    assert!(!text(&card["LuaScript"]).contains("ignoredFeatures"), "the mod would not turn it with the tile");
    assert_eq!([&card["Nickname"], &card["Description"]], [HOSTILE; 2]);
    // The forest lies apart, so that it is not shuffled into the mod's stack.
    assert_eq!([&objects[1]["GMNotes"], &objects[1]["LuaScript"]], ["wood", ""]);
    assert_ne!(objects[1]["CardID"], card["CardID"]);
}

/// Runs a card's script with nothing in scope, and gives the variables that it sets.
fn run_script(card: &Value) -> Value {
    const TO_JSON: &str = r#"
        local function json(value)
          if type(value) ~= 'table' then return value == nil and 'null' or tonumber(value) or '"' .. value .. '"' end
          local items, last = {}, 0
          for index in pairs(value) do last = math.max(last, index) end
          for index = 1, last do items[index] = json(value[index]) end
          return '[' .. table.concat(items, ',') .. ']'
        end
        local set, entries = {}, {}
        assert(load(io.read('*a'), 'card', 't', set))()
        for name, value in pairs(set) do entries[#entries + 1] = json(name) .. ':' .. json(value) end
        print('{' .. table.concat(entries, ',') .. '}')"#;
    let run = assert_cmd::Command::new("lua5.2").args(["-e", TO_JSON]).write_stdin(text(&card["LuaScript"])).ok();
    serde_json::from_slice(&run.unwrap().stdout).unwrap()
}

fn specials<'a>(data: &'a Value, name: &'a str) -> impl Iterator<Item = &'a Value> {
    data["specialFeatures"].as_array().into_iter().flatten().filter(move |entry| entry[0] == name)
}

#[test]
#[ignore = "needs lua5.2"]
fn marks_and_abbeys_reach_the_mod() {
    let cards = export(&inventive_pack(), "pack.toml", "test", "16").0.swap_remove(0)["ContainedObjects"].take();
    let (data, abbey) = (run_script(&cards[0]), run_script(&cards[1]));
    let positions = |name| Value::from_iter(specials(&data, name).map(|entry| entry[1].clone()));
    assert_eq!(data["sides"], json!(["City", "Road", "River", "Field"]));

    assert_eq!(
        ["Pennant", "Wine", "Inn", "Pig-herd"].map(positions),
        [json!([[5, 6], [5, 6]]), json!([[5, 6]]), json!([[2]]), json!([[7]])]
    );
    assert_eq!(abbey["specialFeatures"], json!([["Abbey", [5, 6, 7, 8, 9, 10, 11, 12], [0, 0]]]));
}

#[test]
#[ignore = "needs lua5.2"]
fn the_scripts_say_what_the_json_export_says() {
    const PLACES: [&str; 12] = ["N", "E", "S", "W", "NL", "NR", "EL", "ER", "SL", "SR", "WL", "WR"];
    let folder = Folder::with("valid.toml", VALID);
    for (pack, id) in [("base", "base"), ("fishermen", "fishermen"), ("valid.toml", "valid")] {
        let deck = export(&folder, pack, id, "8").0.swap_remove(0);
        let resolved = folder.ok(&["export", pack, "--to", "json"]).json();
        for tile in items(&resolved["tiles"]).iter().filter(|tile| tile["shape"] == "square") {
            let data =
                run_script(items(&deck["ContainedObjects"]).iter().find(|card| card["GMNotes"] == tile["id"]).unwrap());
            let numbers = |list: &Value| items(list).iter().map(|position| number(position) as usize).collect();
            // What reaches no side is the entry that has its follower's spot.
            let inner = |point: &Value| {
                let [x, y] = [0, 1].map(|axis| point[axis].as_f64().unwrap());
                let is_there = |entry: &Value| {
                    let spot = entry[2][0].as_f64().zip(entry[2][1].as_f64());
                    entry[1].is_null() && spot.is_some_and(|(east, up)| (east + 0.5 - x).hypot(0.5 - up - y) < 2e-3)
                };
                data["specialFeatures"].as_array().and_then(|all| all.iter().position(is_there)).map(|index| index + 13)
            };
            let positions = |feature: &Value| -> BTreeSet<usize> {
                let sides = feature["sides"].as_array().into_iter().flatten().map(text);
                let hands: &[&str] = if feature["kind"] == "city" { &["L", "R"] } else { &[""] };
                let names = sides.flat_map(|side| hands.iter().map(move |hand| format!("{side}{hand}")));
                let rim: BTreeSet<usize> =
                    names.map(|name| PLACES.iter().position(|&it| it == name).unwrap() + 1).collect();
                if rim.is_empty() { inner(&feature["point"]).into_iter().collect() } else { rim }
            };
            let entries = |name| specials(&data, name).map(|entry| numbers(&entry[1])).collect::<BTreeSet<_>>();

            let sides = items(&data["sides"]).iter().map(|side| text(side).to_lowercase());
            assert!(sides.eq(PLACES[..4].iter().map(|&side| text(&tile["edges"][side]))), "{tile}");

            let groups = ["linkedQuadrants", "linkedOctants"].map(|key| data[key].as_array()).into_iter().flatten();
            let features = items(&tile["segments"]).iter().chain(items(&tile["farms"])).map(positions);
            let wanted: BTreeSet<_> = features.filter(|group| group.len() > 1).collect();
            assert_eq!(groups.flatten().map(numbers).collect::<BTreeSet<_>>(), wanted, "{}", tile["id"]);

            let supplied = items(&tile["farms"]).iter().filter(|farm| farm["cities"] != json!([])).map(|farm| {
                let cities = items(&farm["cities"]).iter().map(|city| &tile["segments"][number(city) as usize]);
                cities.chain([farm]).flat_map(positions).collect()
            });
            assert_eq!(entries("City-Field"), supplied.collect(), "{}", tile["id"]);

            let end = |part: &Value| match part.get("segment") {
                Some(index) => &tile["segments"][number(index) as usize],
                None => &tile["sites"][number(&part["site"]) as usize],
            };
            let holds_wagon = |end: &&Value| ["road", "city", "monastery"].contains(&text(&end["kind"]));
            let links = items(&tile["links"]).iter().map(|pair| [end(&pair[0]), end(&pair[1])]);
            let links = links.filter(|ends| ends.iter().all(holds_wagon));
            let links = links.map(|ends| ends.into_iter().flat_map(positions).collect());
            assert_eq!(entries("Road Intersection"), links.collect(), "{}", tile["id"]);
        }
    }
}
