//! Checking and importing a `.jca`.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::*;

/// The XML cannot say that the underground river is a tunnel.
const NO_TUNNELS: &str = "--allow=far-fetched-farms";

fn zipped<'a>(files: impl IntoIterator<Item = (String, &'a [u8])>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

impl AddOn {
    fn of_fishermen(folder: &Folder) -> Self {
        folder.ok(&["export", "fishermen", "--to", "jcloisterzone", "--size", "160", "-o", "out.jca"]);
        Self::open(folder, String::new())
    }

    fn name_of(&self, ending: &str) -> String {
        self.files.keys().find(|name| name.ends_with(ending)).unwrap().clone()
    }

    fn in_a_folder(&self) -> Folder {
        Folder::with(
            "x.jca",
            zipped(self.files.iter().map(|(name, bytes)| (format!("{}/{name}", self.id), &bytes[..]))),
        )
    }
}

#[test]
fn an_add_on_is_checked_and_imported_with_its_pictures() {
    let folder = Folder::empty();
    let add_on = AddOn::of_fishermen(&folder);
    let said = folder.ok(&["check", "out.jca", NO_TUNNELS, "--deny", "warnings"]).out;
    assert!(said.contains("Compared 22 paintings") && said.contains("Checked 1 add-on"), "{said}");

    folder.ok(&["import", "out.jca", "-o", "back"]);
    assert_eq!(codes(&folder.check(&["back"])), CLEAN);
    assert_eq!(folder.names("back/art").len(), 22);
    let picture = std::fs::read(folder.path().join("back/art/wagon-bridge.png")).unwrap();
    assert!(picture == add_on.files[&add_on.name_of("wagon-bridge.png")]);
    let (imported, source) = (folder.exported("back"), folder.exported("fishermen"));
    for tile in source["tiles"].as_array().unwrap() {
        let same = tile_in(&imported, tile["id"].as_str().unwrap());
        assert_eq!([&same["edges"], &same["count"]], [&tile["edges"], &tile["count"]]);
    }
}

#[test]
fn faults_in_an_add_on_are_located_in_its_files() {
    let sound = AddOn::of_fishermen(&Folder::empty());
    let changed = |ending: &str, bytes: Option<&[u8]>| {
        let (mut files, name) = (sound.files.clone(), sound.name_of(ending));
        files.remove(&name);
        files.extend(bytes.map(|bytes| (name, bytes.to_vec())));
        AddOn { files, id: sound.id.clone(), said: String::new() }.in_a_folder().check(&["x.jca", NO_TUNNELS])
    };
    let found = changed("/straight.png", Some(&sound.files[&sound.name_of("/wagon-bridge.png")]));
    assert_only(&found, "painting-sides", "shows city on sides N and S");
    assert!(found[0].file.starts_with("x.jca/") && found[0].file.ends_with(".json"), "{found:?}");
    let turned = image::load_from_memory(&sound.files[&sound.name_of("/straight.png")]).unwrap().rotate90();
    let mut png = Cursor::new(Vec::new());
    turned.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let found = changed("/straight.png", Some(png.get_ref()));
    assert_only(&found, "painting-sides", "if it is turned a quarter clockwise");
    assert!(found[0].fix.is_empty() && !found[0].help.concat().contains("image ="), "{found:?}");
    assert_only(&changed("/straight.png", None), "missing-picture", "straight.png");
    assert_only(&changed(".xml", None), "missing-include", ".xml");
    let found = changed("jcz-addon.json", Some(b"{\n  \"version\": 1,\n}"));
    assert_only(&found, "syntax", "trailing comma");
    assert_eq!(found[0].line, 3);
}

#[test]
fn an_archive_that_is_unsafe_or_no_add_on_is_refused_and_nothing_is_written() {
    let one = |name: &str, bytes: &[u8]| zipped([(name.to_owned(), bytes)]);
    let mut linking = zip::ZipWriter::new(Cursor::new(Vec::new()));
    linking.add_symlink("x/art", "../..", SimpleFileOptions::default()).unwrap();
    let zeros = vec![0; 60 << 20];
    for (archive, words) in [
        (one("x/../../out.txt", b""), "leads out of its folder"),
        (one("x\\..\\..\\out.txt", b""), "leads out of its folder"),
        (one("/out.txt", b""), "leads out of its folder"),
        (one("C:out.txt", b""), "leads out of its folder"),
        (linking.finish().unwrap().into_inner(), "leads out of its folder"),
        (one("x/large", &vec![0; 65 << 20]), "a file of more than 64 MB"),
        (zipped((0..5).map(|number| (format!("x/{number}"), &zeros[..]))), "more than 256 MB"),
        (zipped((0..10_001).map(|number| (format!("x/{number}"), &b""[..]))), "more than 10,000 files"),
        (one("x/readme.txt", b""), "it has no jcz-addon.json"),
        (one("x/jcz-addon.json", b"{}")[..40].to_vec(), "download it again"),
    ] {
        let folder = Folder::with("x.jca", archive);
        for command in [&["check", "x.jca"][..], &["import", "x.jca", "-o", "out"]] {
            let run = folder.run(command);
            assert!(run.status == 2 && run.err.contains(words), "{words}: {run:?}");
        }
        assert_eq!(folder.names("."), ["x.jca"]);
    }
}
