//! Tiles that are borrowed with `from`, and their mirror images.

use serde_json::{Value, json};

use crate::harness::*;

fn borrowing(tiles: &[&str]) -> String {
    let tiles: String = tiles.iter().map(|tile| format!("[[tile]]\n{tile}\n")).collect();
    format!("[pack]\nid = 'mine'\nrequires = ['fishermen']\n{tiles}")
}

fn without(mut tile: Value, keys: &[&str]) -> Value {
    tile.as_object_mut().unwrap().retain(|key, _| !keys.contains(&key.as_str()));
    tile
}

#[test]
fn a_list_of_borrowed_tiles_is_those_tiles_once_each() {
    for name in BUNDLED {
        let original = Folder::empty().exported(name);
        let originals = original["tiles"].as_array().unwrap();
        let entry = |tile: &Value| format!("[[tile]]\nfrom = '{name}/{}'\n", tile["id"].as_str().unwrap());
        let list =
            format!("[pack]\nid = 'mine'\nrequires = ['{name}']\n{}", originals.iter().map(entry).collect::<String>());
        let folder = Folder::with("pack.toml", list);
        assert_eq!(folder.check(&["."]), [], "{name}");
        let borrowed = folder.exported(".");
        assert_eq!(borrowed["tiles"].as_array().unwrap().len(), originals.len());
        for (copy, original) in borrowed["tiles"].as_array().unwrap().iter().zip(originals) {
            assert_eq!([&copy["count"], &copy["start"]], [&json!(1), &json!(false)]);
            assert_eq!(without(copy.clone(), &["count", "start"]), without(original.clone(), &["count", "start"]));
        }
    }
}

#[test]
fn a_mirror_swaps_east_and_west_and_a_second_one_swaps_them_back() {
    let tiles = ["from = 'city-bend-left'\nid = 'once'\nmirror = true", "from = 'once'\nid = 'twice'\nmirror = true"];
    let (export, base) = (Folder::with("pack.toml", borrowing(&tiles)).exported("."), Folder::empty().exported("base"));
    let farms =
        |tile: &Value| Vec::from_iter(tile["farms"].as_array().unwrap().iter().map(|farm| farm["sides"].clone()));
    for (id, like) in [("once", "city-bend-right"), ("twice", "city-bend-left")] {
        let (tile, like) = (tile_in(&export, id), tile_in(&base, like));
        assert_eq!((&tile["edges"], farms(tile)), (&like["edges"], farms(like)));
    }
}

#[test]
fn a_mirrored_painting_is_mirrored() {
    let painting = image::RgbImage::from_fn(400, 400, |x, _| if x < 200 { [255, 0, 0] } else { [0, 0, 255] }.into());
    let tiles = ["id = 'a'\nedges = 'FFFF'\nimage = 'a.png'", "from = 'a'\nid = 'b'\nmirror = true"];
    let folder = Folder::with("pack.toml", borrowing(&tiles));
    painting.save(folder.path().join("a.png")).unwrap();
    folder.ok(&["render", ".", "--size", "16", "-o", "out"]);
    let west = |name| image::open(folder.path().join("out").join(name)).unwrap().into_rgb8().get_pixel(2, 8).0;
    assert_eq!([west("a.png"), west("b.png")], [[255, 0, 0], [0, 0, 255]]);
}

#[test]
fn any_other_key_replaces_that_of_the_source() {
    let tile = "from = 'base/straight'\ncount = 3\nname = 'Pigs'\nmarks = [{ id = 'pig-herd', in = 'NL' }]";
    let export = Folder::with("pack.toml", borrowing(&[tile])).exported(".");
    let tile = tile_in(&export, "straight");
    assert_eq!(
        [&tile["count"], &tile["name"], &tile["farms"][0]["marks"]],
        [&json!(3), &json!("Pigs"), &json!(["pig-herd"])]
    );
}

#[test]
fn each_mistake_in_borrowing_is_named_with_its_mend() {
    for (tiles, code, words) in [
        (&["from = 'base/strait'"][..], "unknown-name", "did you mean `base/straight`?"),
        (&["from = 'straight'"], "unknown-name", "`base/straight` or `fishermen/straight`"),
        (&["from = 'cathars/siege-cap'"], "unknown-name", "add it to `requires`"),
        (&["id = 'a'\nedges = 'FFFF'\nmirror = true"], "bad-value", "only a borrowed tile"),
        (&["from = 'base/bend'", "from = 'fishermen/bend'"], "duplicate-id", "`bend`"),
        (&["from = 'base/bend'\nedges = 'FFRF'"], "edge-mismatch", "this comes from `base/bend`"),
    ] {
        assert_only(&check(borrowing(tiles)), code, words);
    }
    let circle = check(borrowing(&["id = 'a'\nfrom = 'b'", "id = 'b'\nfrom = 'a'"]));
    assert_only(&circle[..1], "bad-value", "write one of them out in full");
}
