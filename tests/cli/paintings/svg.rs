//! An SVG is drawn as its program shows it, or a warning says how it is not.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::*;
use crate::harness::{CLEAN, assert_only, codes};

const GROUND: &str = "<rect width='10' height='10' fill='#5aa03c'/>";

fn svg(inside: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>{inside}</svg>")
}

fn square(attributes: &str) -> String {
    format!("<rect width='10' height='10' {attributes}/>")
}

#[test]
fn what_drawing_programs_write_is_drawn() {
    let layer = format!("<g id='Roads &amp; &lt;rivers>'>{GROUND}</g>");
    let gradient = "<linearGradient id='a&amp;b'><stop stop-color='#5aa03c'/><stop offset='1' stop-color='#5aa03c'/></linearGradient>";
    let embedded =
        format!("<image width='10' height='10' href='data:image/svg+xml;base64,{}'/>", STANDARD.encode(svg(&layer)));
    for inside in [
        layer,
        embedded,
        format!("{gradient}{}", square("fill='url(#a&amp;b)'")),
        format!(
            "<style type='text/css'><![CDATA[/* a; b */ :root{{--c:#5aa03c}} svg>.a{{fill:var(--c)}}]]></style>{}",
            square("class='a'")
        ),
        square("style='--a: #5aa03c; --b: var(--a); fill: var(--b)'"),
        square("fill='var(--none, rgb(90, 160, 60))'"),
        square("style='fill:#5aa03c icc-color(SWOP, 0.5, 0, 1, 0);stroke:none'"),
        format!("{GROUND}<flowRoot><flowPara/></flowRoot><g style='display:none'><hatch/></g>"),
        format!("<switch><foreignObject requiredExtensions='urn:program'/>{GROUND}</switch>"),
    ] {
        let folder = painted("art.svg", svg(&inside));
        assert_eq!(codes(&folder.check(&[])), CLEAN, "{inside}");
        assert_eq!(middle(&rendered(&folder, 8)), GRASS, "{inside}");
    }
}

#[test]
fn an_svg_is_read_in_its_own_encoding() {
    let text = svg("<text y='6' font-size='2'>Château</text>");
    let latin = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<_>>();
    let wanted = rendered(&painted("art.svg", &text), 32);
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [latin(&format!("<?xml version='1.0' encoding='iso-8859-1'?>{text}")), utf16] {
        assert!(rendered(&painted("art.svg", bytes), 32) == wanted);
    }
    assert_only(&painted("art.svg", latin(&text)).check(&[]), "altered-picture", "UTF-8");
}

#[test]
fn what_is_lost_is_named() {
    let two_values = "<style>.a{--c:red} .b{--c:blue} rect{fill:var(--c)}</style>";
    for (inside, words) in [
        ("<flowRoot><flowPara>Mill</flowPara></flowRoot>", "flowed text `Mill`"),
        ("<text font-family='Papyrus'>a</text>", "font `Papyrus`"),
        ("<text>a城</text>", "`城` shows as boxes"),
        ("<foreignObject/>", "HTML"),
        ("<meshgradient id='m'/>", "mesh gradient"),
        ("<g><animate/></g>", "animation"),
        ("<use href='trees.svg#oak'/>", "`trees.svg#oak` is not in the file"),
        ("<style>@import 'colors.css';</style>", "@import"),
        ("<path d='M0 0L5 5X'/>", "`d: M0 0L5 5X`"),
        (two_values, "`fill: var(--c)`"),
        (&square("fill='url(#gone)'"), "`url(#gone)`"),
        (&square("style='fill:device-cmyk(0,0,1,0)'"), "device-cmyk"),
        (&square("vector-effect='non-scaling-stroke'"), "non-scaling-stroke"),
    ] {
        assert_only(&painted("art.svg", svg(inside)).check(&[]), "altered-picture", words);
    }
}

#[test]
fn backs_symbols_and_icons_are_warned_of_too() {
    let tile = "edges = \"FFFF\"\nsites = [{ id = \"well\" }]\n[sites.well]\nicon = \"art.svg\"";
    let keys = "back = \"art.svg\"\nsymbol = \"art.svg\"";
    let folder = Folder::with("pack.toml", pack_with(keys, tile)).and("art.svg", svg("<hatch/>"));
    assert_eq!(codes(&folder.check(&[])), ["altered-picture"; 3]);
    let allowed = pack_with(&format!("{keys}\nallow = [\"altered-picture\"]"), tile);
    assert_eq!(codes(&folder.and("pack.toml", allowed).check(&[])), CLEAN);
}

#[test]
fn the_bleed_mirrors_the_page_and_not_what_lies_beyond_it() {
    let folder = painted("art.svg", svg(&format!("<rect x='-3' y='-3' width='16' height='16' fill='red'/>{GROUND}")));
    let page = &printed(&folder, "png", &["--make", "singles", "--bleed", "3"])[0];
    assert!(page.pixels().all(|pixel| is_near(pixel.0, GRASS)));
}

#[test]
fn a_clear_back_shows_once_on_each_space_of_a_double_tile() {
    let emblem = image::RgbaImage::from_fn(20, 20, |x, y| {
        [90, 160, 60, if (2..8).contains(&x) && (7..13).contains(&y) { 255 } else { 0 }].into()
    });
    let drawn = svg("<rect x='1' y='3.5' width='3' height='3' fill='#5aa03c'/>").into_bytes();
    for (name, bytes) in [("back.png", encoded(emblem, ImageFormat::Png)), ("back.svg", drawn)] {
        let pack = pack_with(&format!("{SMALL}\nback = \"{name}\""), "shape = \"double\"\nedges = \"FFFFFF\"");
        let folder = Folder::with("pack.toml", pack).and(name, bytes);
        let back = &printed(&folder, "png", &[&ONE_TILE[..], &["--duplex", "long"]].concat())[1];
        let is_inked: Vec<bool> = (0..back.width()).map(|x| back.get_pixel(x, back.height() / 2)[0] < 170).collect();
        assert_eq!(is_inked.windows(2).filter(|pair| pair == &[false, true]).count(), 2, "{name}");
    }
}
