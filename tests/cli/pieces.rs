//! Counters, cards and overlays.

use kurbo::{Rect, Shape};
use serde_json::{Value, json};

use crate::harness::*;

const PIECES: &str = "
    [pieces.coin]
    name = 'gold coin'
    description = 'Worth 2.'
    count = 3
    color = '#ff0000'
    back = { color = '#0000ff' }
    text = '2'
    [pieces.flood]
    kind = 'card'
    count = 2
    text = 'All go home.'
    [pieces.fog]
    kind = 'overlay'
    size = [45, 12.5]";

fn with_pieces(pieces: &str) -> Folder {
    Folder::with("pack.toml", pack("edges = 'FFFF'") + pieces)
}

fn bounds(folder: &Folder, arguments: &str) -> Vec<Rect> {
    folder.cuts(arguments).iter().map(Shape::bounding_box).collect()
}

#[test]
fn pieces_share_the_sheet_at_their_own_size() {
    let folder = with_pieces(PIECES);
    let sizes = |arguments| Vec::from_iter(bounds(&folder, arguments).iter().map(|cut| format!("{:.1}", cut.size())));
    let (card, coin) = ("(44.0×68.0)", "(20.0×20.0)");
    assert_eq!(sizes(". --tile-size 30"), ["(30.0×30.0)", card, card, coin, coin, coin, "(45.0×12.5)"]);
    assert_eq!(sizes(". --only FLOOD --sets 2"), [card; 4]);
    assert_eq!(sizes(". --only test/coin,a --one-each"), ["(45.0×45.0)", coin]);
    assert!((folder.cuts(". --only coin")[0].area().abs() - std::f64::consts::PI * 100.0).abs() < 0.5);
    // The pieces begin right under the tiles.
    let all = bounds(&folder, ".");
    assert!((all[1].y0 - all[0].y1 - 2.0).abs() < 1e-3, "{all:?}");
}

#[test]
fn pieces_of_any_sizes_neither_overlap_nor_leave_the_page() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..6 {
        let piece = |index| {
            format!("[pieces.p{index}]\nsize = [{}, {}]\ncount = {}\n", rng.u32(8..70), rng.u32(8..70), rng.u32(1..4))
        };
        let cuts = bounds(&with_pieces(&String::from_iter((0..12).map(piece))), ".");
        assert!(cuts.len() > 8);
        for (index, cut) in cuts.iter().enumerate() {
            assert!(Rect::new(5.0, 5.0, 205.0, 292.0).contains_rect(*cut), "{cut:?}");
            assert!(cuts[..index].iter().all(|other| other.inset(1.9).intersect(*cut).area() == 0.0), "{cuts:?}");
        }
    }
}

#[test]
fn a_back_lies_behind_its_front() {
    let folder = with_pieces(PIECES);
    folder.ok(&["sheet", "--duplex", "long", "--dpi", "127", "-o", "page.png"]);
    let [front, back] =
        [1, 2].map(|page| image::open(folder.path().join(format!("page-{page}.png"))).unwrap().into_rgb8());
    for coin in bounds(&folder, ". --duplex long").iter().filter(|cut| cut.width() < 21.0) {
        // Five pixels to a millimetre, and clear of the text.
        let [x, y] = [coin.center().x + 7.0, coin.center().y].map(|place| (5.0 * place) as u32);
        assert_eq!((front[(x, y)].0, back[(front.width() - x, y)].0), ([255, 0, 0], [0, 0, 255]));
    }
}

#[test]
fn pieces_are_in_the_contents_and_the_json() {
    let folder = with_pieces(PIECES);
    assert_says(&folder.page(".", "a.md", &[]), &["## Pieces", "**3 gold coins** Worth 2.", "**2 floods**"]);
    let coin = json!({ "id": "coin", "kind": "counter", "name": "gold coin", "description": "Worth 2.", "count": 3,
        "shape": "round", "size": [20.0, 20.0], "text": "2", "back_text": null });
    assert_eq!(folder.exported(".")["pieces"][0], coin);
    assert!(folder.ok(&["export", "--to", "tiled"]).err.contains("without its pieces: `coin`, `flood` and `fog`"));
}

#[test]
fn tabletop_simulator_gets_a_deck_of_cards_and_models_of_true_size() {
    let folder = with_pieces(PIECES);
    folder.ok(&["export", "--to", "tts", "--size", "90", "--base-url", "https://a.example/x", "-o", "out"]);
    let save: Value = serde_json::from_str(&folder.text("out/test.json")).unwrap();
    let [_, deck, coins, fog] = &save["ObjectStates"].as_array().unwrap()[..] else { panic!("{save}") };
    let count = |pile: &Value| pile["ContainedObjects"].as_array().unwrap().len();
    assert_eq!(
        json!([deck["Name"], count(deck), coins["Nickname"], count(coins)]),
        json!(["DeckCustom", 2, "Gold coins", 3])
    );

    let file = |url: &Value| format!("out/{}", url.as_str().unwrap().rsplit('/').next().unwrap());
    let mesh = folder.text(&file(&fog["CustomMesh"]["MeshURL"]));
    let across = mesh.lines().filter_map(|line| line.strip_prefix("v ")?.split(' ').next()?.parse().ok());
    assert_eq!(across.fold(0.0, f64::max), 1.59 / 2.0);
    let sides = image::open(folder.path().join(file(&coins["ContainedObjects"][0]["CustomMesh"]["DiffuseURL"])))
        .unwrap()
        .into_rgb8();
    assert_eq!((sides.dimensions(), sides[(33, 20)].0, sides[(20, 60)].0), ((40, 80), [255, 0, 0], [0, 0, 255]));
}

#[test]
fn a_counter_that_rules_collect_is_a_piece() {
    let rules = "[marks.wine]\non = 'tile'\n[[rules.event]]\nname = 'a'\nwhen = 'laid'\ngain = { wine = 1, gold = 1 }\ntitle = 'king'";
    let folder = Folder::with("pack.toml", pack("edges = 'FFFF'\ncount = 3\nmarks = ['wine', 'wine']") + rules);
    let pieces = folder.exported(".")["pieces"].take();
    let mut counts =
        Vec::from_iter(pieces.as_array().unwrap().iter().map(|it| format!("{} {}", it["count"], it["name"])));
    counts.sort();
    assert_eq!(counts, ["1 \"king\"", "10 \"gold counter\"", "6 \"wine counter\""]);
}

#[test]
fn a_piece_that_cannot_be_made_is_refused_with_the_cause() {
    for (keys, code, words) in [
        ("size = 2", "bad-value", "from 8 to 300"),
        ("size = [20, -20]", "bad-value", "from 8 to 300"),
        ("size = [20, 30]\nshape = 'round'", "bad-value", "as wide as it is high"),
        ("count = 5000", "bad-value", "up to 1000"),
        ("image = 'none.png'", "missing-picture", "none.png"),
        ("text = '城'", "missing-glyph", "this piece"),
    ] {
        assert_only(&with_pieces(&format!("[pieces.a]\n{keys}")).check(&[]), code, words);
    }
    assert!(with_pieces("[pieces.a]\nsize = 250").run(&["sheet"]).err.contains("a piece of 250 × 250 mm does not fit"));
}
