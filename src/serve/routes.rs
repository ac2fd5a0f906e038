//! What each address answers.
//!
//! | Address | Answer |
//! |---|---|
//! | `/`, `/NAME` | The page's own files |
//! | `/state`, `/state/VERSION` | The state now, or once it differs from that version |
//! | `/tiles/KEY/THEME/picture.svg`, `overlay.svg`, `words.json` | A tile |
//! | `/boards/KEY/THEME/picture.svg`, `overlay.svg` | A board |
//! | `/print.pdf`, `/print.pdf?theme=THEME` | The print sheets |

use std::sync::Arc;

use super::live::Live;
use super::reply::{Reply, Status};
use crate::diag::{Diagnostic, Error};
use crate::project::{self, Failure, SheetSettings, Unwatched};
use crate::text::file_stem;
use crate::workbench::{Key, Snapshot};

const JSON: &str = "application/json";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const SVG: &str = "image/svg+xml";

/// The page's own files: name, media type and text.
const PAGE: [(&str, &str, &str); 11] = [
    ("", "text/html; charset=utf-8", include_str!("../../web/index.html")),
    ("style.css", "text/css; charset=utf-8", include_str!("../../web/style.css")),
    ("icon.svg", SVG, include_str!("../../web/icon.svg")),
    ("main.js", SCRIPT, include_str!("../../web/main.js")),
    ("boards.js", SCRIPT, include_str!("../../web/boards.js")),
    ("dom.js", SCRIPT, include_str!("../../web/dom.js")),
    ("findings.js", SCRIPT, include_str!("../../web/findings.js")),
    ("inspector.js", SCRIPT, include_str!("../../web/inspector.js")),
    ("picture.js", SCRIPT, include_str!("../../web/picture.js")),
    ("server.js", SCRIPT, include_str!("../../web/server.js")),
    ("tiles.js", SCRIPT, include_str!("../../web/tiles.js")),
];

pub(super) fn answer(url: &str, live: &Live) -> Reply {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let state = |json: &str| Reply::new(JSON, json.as_bytes().to_vec());
    let reply = match path.split('/').collect::<Vec<_>>()[..] {
        ["", "state"] => Some(state(&live.latest().json)),
        ["", "state", seen] => Key::parse(seen).map(|seen| state(&live.after(seen).json)),
        ["", "print.pdf"] => Some(pdf(&live.latest().snapshot, query).unwrap_or_else(|error| {
            let help = error.advice().map(|help| format!("\n  help: {help}")).unwrap_or_default();
            Reply::refusal(Status::Conflict, &format!("error: {error}{help}"))
        })),
        ["", shelf, key, theme, file] => drawn(&live.latest().snapshot, shelf, key, theme, file),
        ["", name] => PAGE.iter().find(|file| file.0 == name).map(|&(_, kind, text)| Reply::new(kind, text.as_bytes())),
        _ => None,
    };
    reply.unwrap_or_else(|| Reply::refusal(Status::NotFound, "There is no such page in this preview."))
}

fn drawn(snapshot: &Snapshot, shelf: &str, key: &str, theme: &str, file: &str) -> Option<Reply> {
    let (key, theme) = (Key::parse(key)?, snapshot.themes.with_key(Key::parse(theme)?)?);
    let overlay = file == "overlay.svg";
    let svg = match (shelf, file) {
        ("tiles", "words.json") => {
            let words = snapshot.drawing(key)?.words(theme.widths());
            return Some(Reply::new(JSON, serde_json::to_vec(&words).ok()?).unchanging());
        }
        ("tiles", "picture.svg" | "overlay.svg") => snapshot.drawing(key)?.svg(theme, overlay),
        ("boards", "picture.svg" | "overlay.svg") => snapshot.example(key)?.svg(theme, overlay),
        _ => return None,
    };
    Some(match svg {
        Ok(svg) => Reply::new(SVG, svg.into_bytes()).unchanging(),
        Err(failure) => Reply::refusal(Status::Conflict, &cannot_draw(&failure).to_string()),
    })
}

fn cannot_draw(failure: &Diagnostic) -> Error {
    let tile = failure.tile.as_ref().map(|id| format!("the tile `{id}` cannot be drawn: ")).unwrap_or_default();
    Error::new(format!("{tile}{}", failure.message)).help(failure.help.join("; "))
}

/// What `tilewright sheet PACK` writes, in the theme that the page shows.
fn pdf(snapshot: &Snapshot, query: &str) -> Result<Reply, Error> {
    let unsound = || Error::new("a pack with errors cannot be printed").help("mend those that the preview shows");
    let pack = snapshot.printable.as_ref().ok_or_else(unsound)?;
    let chosen = query.strip_prefix("theme=").and_then(Key::parse).and_then(|key| snapshot.themes.with_key(key));
    let settings = SheetSettings::pdf(chosen.or(snapshot.themes.first()).ok_or_else(unsound)?.clone());
    let printed = project::sheet_in_memory(&[Arc::clone(pack)], &settings, &pack.own_language(), &Unwatched);
    let document = printed.map_err(|failure| match failure {
        Failure::Mistakes(mistakes) => cannot_draw(&mistakes[0]),
        Failure::Error(error) => error,
    })?;
    Ok(Reply::new("application/pdf", document).saved_as(&format!("{}.pdf", file_stem(&pack.about.id))))
}
