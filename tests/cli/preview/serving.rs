//! What the server gives, and what it refuses.

use std::net::{Ipv4Addr, TcpListener};

use serde_json::json;

use super::{BOARD, Preview, column, desk, http, save, text};
use crate::harness::Folder;

#[test]
fn it_serves_each_tile_with_its_count_its_pictures_and_its_words() {
    let folder = Folder::with("pack.toml", desk(""));
    let preview = Preview::of(&folder);
    let state = preview.settled();
    assert_eq!(column(&state["tiles"], "id"), json!(["meadow", "lane", "cap"]));
    assert_eq!(column(&column(&state["tiles"], "caption"), "count"), json!([2, 3, 1]));
    for (file, flags) in [("picture.svg", &[][..]), ("overlay.svg", &["--overlay"])] {
        folder.ok(&[&["render", ".", "--only", "lane", "--format", "svg", "--size", "512", "-o", ".out"], flags].concat());
        let rendered = std::fs::read(folder.path().join(".out/lane.svg")).unwrap();
        assert!(preview.tile_file(&state, 1, file).body == rendered, "{file} is not what `render` draws");
    }
    let words = preview.tile_file(&state, 1, "words.json").json();
    assert_eq!(words["sentences"], json!(["The road separates the farms into two areas."]));
    assert_eq!(column(&words["spots"], "name"), json!(["road:E", "farm:NL", "farm:ER"]));
    assert_eq!(words["spots"][0]["words"], "A road from E to W.");
    assert_eq!(words["spots"][1]["words"], "A farm at NL NR EL WR.");
}

#[test]
fn a_bundled_pack_comes_with_its_boards() {
    let folder = Folder::empty();
    let preview = Preview::start(&mut Preview::command(&folder, &["cathars", "--port", "0"]));
    let state = preview.settled();
    let game = &state["boards"][0]["game"];
    assert!(text(&game["points"]).contains("Totals: "), "{game}");
    let diagram =
        preview.get(&format!("/boards/{}/{}/picture.svg", text(&game["picture"]), text(&state["themes"][0]["key"])));
    assert!(diagram.text().contains("#design-0"));
}

#[test]
fn the_pdf_is_the_one_that_sheet_writes() {
    let pack = desk("[print]\npaper = \"a5\"\nduplex = \"long\"\ntheme = \"dry.toml\"");
    let folder = Folder::with("pack.toml", &pack).and("dry.toml", "[colors]\nfield = \"#d8c070\"");
    folder.ok(&["sheet", ".", "-o", "sheet.pdf"]);
    let preview = Preview::of(&folder);
    let pdf = preview.get("/print.pdf");
    assert_eq!(pdf.header("Content-Disposition"), Some("attachment; filename=\"desk.pdf\""));
    assert!(pdf.body == std::fs::read(folder.path().join("sheet.pdf")).unwrap());

    save(&folder, "pack.toml", pack.replace("FRFR", "FRFX"));
    preview.until(|state| state["can_print"] == false);
    let refusal = preview.get("/print.pdf");
    assert!(refusal.status == 409 && refusal.text().contains("with errors"), "{}", refusal.text());
}

#[test]
fn no_address_leads_to_a_file() {
    let folder = Folder::with("pack/pack.toml", desk("")).and("pack/notes.txt", "private").and("diary.txt", "private");
    let preview = Preview::start(&mut Preview::command(&folder, &["pack", "--port", "0"]));
    let whole_path = format!("/{}", folder.path().join("diary.txt").display()).replace(' ', "%20");
    let paths =
        ["/pack.toml", "/notes.txt", "/../diary.txt", "/%2e%2e/diary.txt", "/..\\diary.txt", "/tiles/../../diary.txt"];
    for path in paths.into_iter().chain([&*whole_path, "/tiles/0/0/picture.svg", "/state/soon", "*"]) {
        assert_eq!(preview.get(path).status, 404, "{path}");
    }
}

#[test]
fn only_a_read_addressed_to_this_computer_is_answered() {
    let folder = Folder::with("pack.toml", desk(""));
    let preview = Preview::of(&folder);
    let status = |headers: &str| http::send_raw(preview.port, &format!("GET /state HTTP/1.1{headers}"), "").status;
    for host in ["localhost", "LOCALHOST:80", "127.0.0.1:9"] {
        assert_eq!(status(&format!("\r\nHost: {host}")), 200, "{host}");
    }
    let foreign = ["tiles.example", "localhost.example:80", "127.0.0.1.example", "localhost:80@tiles.example", ""];
    for host in foreign.into_iter().chain(["localhost\r\nHost: tiles.example"]) {
        assert_eq!(status(&format!("\r\nHost: {host}")), 403, "{host}");
    }
    assert_eq!(status(""), 403);
    for method in ["POST", "PUT", "DELETE", "OPTIONS"] {
        assert_eq!(http::send(preview.port, method, "/state", "x").status, 405, "{method}");
    }
    let (head, get) = (http::send(preview.port, "HEAD", "/", ""), preview.get("/"));
    assert_eq!((head.status, head.body.len()), (200, 0));
    assert_eq!(head.header("Content-Length"), Some(&*get.body.len().to_string()));
    assert_eq!(http::send_raw(preview.port, "not a request", "").status, 400);
    assert_eq!(preview.get("/").status, 200);
}

#[test]
fn every_answer_forbids_foreign_and_inline_content() {
    let folder = Folder::with("pack.toml", desk("")).and("boards/city.toml", BOARD.replace("red", "<i>red</i>"));
    let preview = Preview::of(&folder);
    let state = preview.settled();
    let pages = ["/", "/main.js", "/state", "/nothing"].map(|path| preview.get(path));
    for answer in pages.into_iter().chain([preview.tile_file(&state, 0, "picture.svg")]) {
        let policy = answer.header("Content-Security-Policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
        assert_eq!(answer.header("X-Content-Type-Options"), Some("nosniff"));
    }
    let points = text(&state["boards"][0]["game"]["points"]);
    assert!(points.contains("&lt;i&gt;red") && !points.contains("<i>"), "{points}");
}

#[test]
fn a_taken_port_is_an_error_only_if_it_was_asked_for() {
    let folder = Folder::with("pack.toml", desk(""));
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let refused = folder.run(&["preview", ".", "--port", &taken.local_addr().unwrap().port().to_string()]);
    assert!(refused.status == 2 && refused.err.contains("--port 0"), "{refused:?}");

    // The first takes the usual port, unless something else has it already.
    let [first, second] = [(); 2].map(|()| Preview::start(&mut Preview::command(&folder, &["."])));
    assert_ne!(first.port, second.port);
    let notice = format!("Port 4545 is taken, so this preview uses {}", second.port);
    assert!(second.stop().contains(&notice));
}

#[test]
fn an_unknown_pack_or_theme_is_refused_at_once() {
    let folder = Folder::empty();
    for (arguments, meant) in [(&["preview", "bsae"][..], "`base`"), (&["preview", "base", "--theme", "inc"], "`ink`")]
    {
        let refused = folder.run(arguments);
        assert!(refused.status == 2 && refused.err.contains(meant), "{refused:?}");
    }
}

#[test]
fn a_browser_is_opened_only_on_request_when_there_is_no_terminal() {
    let folder = Folder::with("pack.toml", desk(""));
    for (flags, is_tried) in [(&[][..], false), (&["--open"], true), (&["--open", "--no-open"], false)] {
        let mut command = Preview::command(&folder, &[&[".", "--port", "0"], flags].concat());
        let preview = Preview::start(command.env("BROWSER", folder.path().join("no-such-browser")));
        // Tiles are laid out only after the browser has been tried.
        preview.settled();
        assert_eq!(preview.stop().contains("No browser could be opened"), is_tried, "{flags:?}");
    }
}
