//! When pictures are decoded, and how much of them an output holds.

use tilewright::{ExportOptions, Pack, Target};

use super::*;
use crate::harness::{assert_only, codes};

/// A TIFF's word for colours that are listed in a table.
const PALETTE: u16 = 3;

/// Its header is whole, and its pixels are not.
fn damaged() -> Vec<u8> {
    let whole = encoded(RgbImage::from_fn(64, 64, |x, y| [(x * y) as u8; 3].into()), ImageFormat::Png);
    whole[..whole.len() / 2].to_vec()
}

#[test]
fn a_job_that_draws_a_broken_picture_stops_as_check_does_and_the_others_go_on() {
    let folder = painted("art.png", damaged());
    let found = folder.check(&[]);
    assert_only(&found, "broken-picture", "`art.png` cannot be used: the file is cut short");
    assert_eq!((found[0].line, found[0].tile.as_deref()), (8, Some("a")));
    let checked = folder.run(&["check"]);
    let shown = format!("{}{}", checked.out, checked.err);
    let mistake = shown.split_once("help:").unwrap().0;
    assert!(mistake.contains("pack.toml:8:9"), "{mistake}");
    for job in [
        "render . -o out",
        "render . --contact -o out/all.svg",
        "sheet . -o out/a.pdf",
        "sheet . -o out/a.png",
        "sheet . -o out/a.svg",
        "doc . -o out/a.html",
        "export . --to tts -o out",
        "export . --to tiled -o out",
        "export . --to jcloisterzone -o out/a.jca",
    ] {
        let run = folder.run(&job.split(' ').collect::<Vec<_>>());
        assert!(run.status == 1 && run.err.contains(mistake), "{job}: {run:?}");
        assert_eq!(std::fs::read_dir(folder.path().join("out")).into_iter().flatten().count(), 0, "{job}");
    }
    folder.ok(&["show", "."]);
    folder.ok(&["check", "--skip-pictures"]);
    folder.ok(&["render", ".", "--theme", "mask", "--size", "8", "-o", "masks"]);

    let pack = Pack::load(folder.path()).unwrap();
    let tile = pack.tile("a").unwrap();
    let export = pack.export(Target::Tiled, &ExportOptions::default());
    for error in [tile.to_png(8).err(), tile.to_svg(8).err(), export.err()].map(Option::unwrap) {
        let finding = error.report().unwrap().findings().next().unwrap();
        assert_eq!((finding.code, finding.line), ("broken-picture", 8));
    }
}

#[test]
fn check_decodes_every_kind_of_picture_and_reports_each_place_once() {
    let tile = "edges = \"FFFF\"\nback = \"art.png\"\nimage = \"art.svg\"\nsites = [{ id = \"well\" }]\n[sites.well]\nicon = \"art.png\"";
    let linking = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'><image href='art.png'/></svg>";
    let folder =
        Folder::with("a/pack.toml", pack_with(&format!("{SMALL}\nback = \"art.png\"\nsymbol = \"art.png\""), tile))
            .and("a/art.png", damaged())
            .and("a/art.svg", linking)
            .and("b/pack.toml", "[pack]\nid = \"b\"\nrequires = [\"../a\"]");
    for place in [".", "b"] {
        let found = folder.check(&[place]);
        assert_eq!(codes(&found), ["broken-picture"; 5]);
        assert!(found[3].message.contains("`art.png`, which it loads"), "{found:?}");
    }
}

#[test]
fn a_wrong_header_stops_every_command() {
    let folder = painted("art.png", b"GIF89a\x01\0\x01\0");
    assert!(folder.run(&["show", "."]).err.contains("GIF format"));
    let mut indexed = Cursor::new(Vec::new());
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut indexed).unwrap();
    let mut image = encoder.new_image::<tiff::encoder::colortype::Gray8>(1, 1).unwrap();
    image.encoder().write_tag(tiff::tags::Tag::PhotometricInterpretation, PALETTE).unwrap();
    image.write_data(&[0]).unwrap();
    assert!(painted("art.tif", indexed.into_inner()).run(&["show", "."]).err.contains("a TIFF must be RGB"));
    let wide = encoded(image::GrayImage::new(12_001, 1), ImageFormat::Png);
    assert!(painted("art.png", wide).run(&["show", "."]).err.contains("12001 × 1 pixels"));
}

#[test]
fn a_loaded_pack_draws_after_its_files_are_gone_or_says_why_not() {
    let png = encoded(flat([1, 2, 3]), ImageFormat::Png);
    let too_large_to_keep = [png.clone(), vec![0; 33 << 20]].concat();
    let [small, large] = [png, too_large_to_keep].map(|bytes| Pack::load(painted("art.png", bytes).path()).unwrap());
    let drawn = image::load_from_memory(&small.tile("a").unwrap().to_png(8).unwrap()).unwrap();
    assert_eq!(middle(&drawn.into_rgb8()), [1, 2, 3]);
    let error = large.tile("a").unwrap().to_png(8).unwrap_err().to_string();
    assert!(error.contains("art.png` has been changed or removed since the pack was loaded"), "{error}");
}

#[test]
fn a_pdf_holds_a_painting_once_with_the_pixels_that_its_dpi_needs() {
    let folder = painted("art.png", encoded(image::GrayImage::new(400, 400), ImageFormat::Png));
    for (dpi, pixels) in [("100", 177), ("200", 400), ("600", 400)] {
        folder.ok(&["sheet", ".", "--sets", "30", "--dpi", dpi, "-o", "out.pdf"]);
        let pdf = std::fs::read(folder.path().join("out.pdf")).unwrap();
        let size = format!("/Width {pixels}/Height {pixels}/");
        assert!(pdf.starts_with(b"%PDF") && pdf.ends_with(b"%%EOF\n"));
        assert_eq!(String::from_utf8_lossy(&pdf).matches(&size).count(), 1, "{dpi}");
    }
    // Though it is written in pieces, it is known as our own and replaced quietly.
    assert!(!folder.path().join("out.pdf.bak").exists());
}

#[test]
#[ignore = "needs poppler; .ci/run runs it"]
fn each_painting_of_a_pdf_is_on_its_own_tile() {
    let colors: Vec<[u8; 3]> = (0..20).map(|index| [12 * index, 250 - 12 * index, 60]).collect();
    let (mut folder, mut pack) = (Folder::empty(), format!("[pack]\nid = \"many\"\n{SMALL}\n"));
    for (index, &color) in colors.iter().enumerate() {
        pack += &format!("[[tile]]\nid = \"t{index}\"\nedges = \"FFFF\"\nimage = \"{index}.png\"\n");
        folder = folder.and(&format!("{index}.png"), encoded(flat(color), ImageFormat::Png));
    }
    assert_eq!(
        printed(&folder.and("pack.toml", pack), "pdf", &ONE_TILE).iter().map(middle).collect::<Vec<_>>(),
        colors
    );
}
