//! Files of another kind, given where text is wanted.

use std::io::{Cursor, Write};

use image::{ImageFormat, RgbImage};

use crate::harness::*;

fn picture(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::new(8, 8).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn archive(names: &[&str]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(name.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_file_is_named_for_what_it_is() {
    let padded = |signature: &[u8]| [signature, &[0; 64]].concat();
    let mut rng = fastrand::Rng::with_seed(1);
    for (name, bytes, words) in [
        ("x.png", picture(ImageFormat::Png), "a picture, in the PNG format"),
        ("x.toml", picture(ImageFormat::Jpeg), "a picture, in the JPEG format"),
        ("x.xml", [picture(ImageFormat::Png), vec![0; 17 << 20]].concat(), "a picture, in the PNG format"),
        ("x.psd", padded(b"8BPS"), "a picture, in the Photoshop format"),
        ("x.SVG", b"<?xml version='1.0'?>\n<svg/>".into(), "a picture, in the SVG format"),
        ("x.toml", archive(&["x/jcz-addon.json"]), "a zip archive"),
        ("x.gz", padded(b"\x1f\x8b\x08"), "an archive, in the gz format"),
        ("x.docx", archive(&["[Content_Types].xml", "_rels/.rels", "word/document.xml"]), "in the Word format"),
        ("x.doc", padded(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "in the Microsoft Office format"),
        ("x.pdf", b"%PDF-1.7\n%\xe2\xe3\n1 0 obj".into(), "in the PDF format"),
        ("x.toml", br"{\rtf1\ansi [pack]\par}".into(), "in the rich text (RTF) format"),
        ("x.html", b"<!DOCTYPE html>".into(), "a web page"),
        ("x.dat", (0..999).map(|_| rng.u8(..)).collect(), "is not text"),
    ] {
        assert_only(&Folder::with(name, bytes).check(&[name]), "syntax", words);
    }
}

#[test]
fn no_command_shows_its_bytes_or_advises_an_editor() {
    let folder = Folder::with("x.png", picture(ImageFormat::Png))
        .and("includes.toml", pack_with("include = [\"x.png\"]", "edges = \"FFFF\""))
        .and("requires.toml", pack_with("requires = [\"./x.png\"]", "edges = \"FFFF\""));
    for arguments in [
        &["check", "x.png"][..],
        &["check", "includes.toml"],
        &["check", "requires.toml"],
        &["score", "x.png"],
        &["sheet", "x.png"],
        &["theme", "x.png"],
        &["render", "base", "--theme", "x.png"],
    ] {
        let run = folder.run(arguments);
        let said = format!("{}{}", run.out, run.err);
        assert!(run.status == 1 && said.contains("this file is a picture") && said.contains("x.png"), "{run:?}");
        assert!(!["IHDR", "\u{fffd}", "Notepad"].iter().any(|raw| said.contains(raw)), "{arguments:?}: {said}");
    }
}

#[test]
fn text_that_resembles_a_signature_is_still_text() {
    assert_eq!(check(format!("# Saved as %PDF-1.7\n{}", pack("edges = \"FFFF\""))), []);
    let found = check(b"BM = 'Ch\xe2teau'\n# Of the castle\x01");
    assert_only(&found, "syntax", "Windows-1252");
}
