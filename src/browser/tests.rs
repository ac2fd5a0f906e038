use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::BrowserHost;
use crate::interop::bundle::{File, archive};

const PACK: &str = "[pack]\nid = 'p'\nauthors = ['Ada']\nrequires = ['base']\ninclude = ['kinds.toml']\ntotal = 3\n\
    [[tile]]\nid = 'other'\nedges = 'FFFF'\n\
    [[tile]]\nid = 'well'\nedges = 'CFRF'\n\
    segments = [{ kind = 'city', joins = ['N'], marks = ['well'] }, { kind = 'road', joins = ['S', 'house'] }]\n\
    [[tile]]\nid = 'twin'\nfrom = 'well'\nmirror = true\n";
const KINDS: &str = "[marks.well]\non = 'city'\nicon = 'well.svg'\n";
const ICON: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><path d='M0 0h9v9z'/></svg>";
const FILES: [(&str, &str); 4] =
    [("pack.toml", PACK), ("kinds.toml", KINDS), ("well.svg", ICON), (".hidden/note", "Kept")];

fn call(host: &mut BrowserHost, errand: Value) -> Value {
    serde_json::from_slice(&host.edit(json!({ "files": [], "errand": errand }).to_string().as_bytes())).unwrap()
}

fn zip(files: &[(&str, &str)]) -> Value {
    let files = Vec::from_iter(files.iter().map(|&(name, text)| File { name: name.into(), bytes: text.into() }));
    STANDARD.encode(archive(&files).unwrap()).into()
}

fn opened(zip: &Value) -> (BrowserHost, Value) {
    let mut host = BrowserHost::default();
    let reply = call(&mut host, json!({ "to": "unzip", "name": "given.zip", "bytes": zip }));
    (host, reply)
}

fn texts(reply: &Value) -> BTreeMap<String, String> {
    let files: Vec<(String, String)> = serde_json::from_value(reply["files"].clone()).unwrap();
    files.into_iter().map(|(path, bytes)| (path, String::from_utf8(STANDARD.decode(bytes).unwrap()).unwrap())).collect()
}

#[test]
fn a_zip_gives_back_every_file() {
    let (mut host, _) = opened(&zip(&FILES));
    let (_, again) = opened(&call(&mut host, json!({ "to": "zip" }))["answer"]["bytes"]);
    assert_eq!(texts(&again), BTreeMap::from(FILES.map(|(path, text)| (path.into(), text.into()))));
    assert_eq!(again["answer"]["notice"], Value::Null);
}

#[test]
fn a_zip_is_taken_as_people_make_it() {
    let files = [("My pack\\Mine.TOML", PACK), ("__MACOSX/My pack/._Mine.TOML", "x"), ("elsewhere.txt", "")];
    let (_, reply) = opened(&zip(&files));
    assert_eq!(Vec::from_iter(texts(&reply).into_keys()), ["pack.toml"]);
    assert_eq!(reply["answer"]["notice"], "Opened My pack/Mine.TOML. Left out 1 file outside its folder.");
}

#[test]
fn what_is_no_pack_or_leads_out_is_refused_and_leaves_no_file() {
    let faults = [
        (zip(&[("notes.toml", "a = 1")]), "`given.zip` holds no pack"),
        (zip(&[("pack.toml", PACK), ("../out", "")]), "leads out of its folder"),
        (STANDARD.encode("not a zip").into(), "`given.zip` cannot be unpacked"),
    ];
    for (given, cause) in faults {
        let (_, reply) = opened(&given);
        assert!(reply["answer"]["refusal"]["reason"].as_str().unwrap().contains(cause), "{reply}");
        assert_eq!(reply["files"], json!([]));
    }
}

#[test]
fn a_link_to_a_tile_holds_its_source_its_kinds_and_its_credits() {
    let (mut host, _) = opened(&zip(&FILES));
    let link = call(&mut host, json!({ "to": "share", "tile": "twin" }))["answer"].take();
    assert_eq!(link["remarks"], json!(["Your own pictures are left out."]));
    let view = opened(&link["bytes"]).1["answer"]["state"]["view"].take();
    let tiles = view["tiles"].as_array().unwrap().iter().map(|tile| json!([tile["id"], tile["caption"]["count"]]));
    assert_eq!(Value::from_iter(tiles), json!([["twin", 1], ["well", 0]]));
    assert_eq!((&view["can_print"], &view["pack"]["authors"]), (&json!(true), &json!(["Ada"])), "{view}");
}

#[test]
fn a_pack_too_large_for_a_link_is_refused() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: String = (0..40_000).map(|_| random.alphanumeric()).collect();
    let (mut host, _) = opened(&zip(&[("pack.toml", PACK), ("rules.md", &noise)]));
    let reply = call(&mut host, json!({ "to": "share" }));
    assert!(reply["answer"]["refusal"]["reason"].as_str().unwrap().contains("a link holds 22"), "{reply}");
}

#[test]
fn an_edit_gives_the_page_only_the_file_that_it_changed() {
    let (mut host, first) = opened(&zip(&FILES));
    let command = json!({ "do": "credit", "name": "Wells & Co", "description": "", "authors": ["Ada", " "] });
    let request = json!({ "ask": "edit", "version": first["answer"]["state"]["version"], "command": command });
    let reply = call(&mut host, json!({ "to": "answer", "request": request }));
    assert_eq!(Vec::from_iter(texts(&reply).into_keys()), ["pack.toml"]);
    let pack = &reply["answer"]["state"]["view"]["pack"];
    assert_eq!((&pack["name"], &pack["authors"]), (&json!("Wells & Co"), &json!(["Ada"])));
}

#[test]
fn a_name_in_the_old_code_page_of_windows_is_read() {
    let given = zip(&[("pack.toml", PACK), ("M#rz.md", "Kept")]);
    let mut bytes = STANDARD.decode(given.as_str().unwrap()).unwrap();
    while let Some(at) = bytes.windows(4).position(|name| name == b"M#rz") {
        bytes[at + 1] = 0x84;
    }
    assert_eq!(texts(&opened(&STANDARD.encode(bytes).into()).1)["März.md"], "Kept");
}
