//! The pages of `doc` and `simulate`, on a phone and on paper.

use serde_json::json;

use super::browser::Browser;
use crate::harness::Folder;

/// The text of each cell that is cut off, and of each with sentences in a column too narrow for them.
const UNREADABLE: &str = "$$('th, td').filter((cell) => { const box = cell.getBoundingClientRect(); \
    return box.right > document.documentElement.clientWidth || (cell.innerText.length > 80 && box.width < 250); }) \
    .map((cell) => cell.innerText)";

#[test]
#[ignore = "needs chromium and chromedriver"]
fn every_column_can_be_read_at_every_width_and_in_print() {
    /// A4 without a browser's usual margins.
    const PAPER: u32 = 717;
    let folder = Folder::empty();
    folder.ok(&["simulate", "fishermen", "--games", "30", "-o", "playtest.html"]);
    folder.ok(&["doc", "cathars", "-o", "doc.html"]);
    for page in ["playtest.html", "doc.html"] {
        let browser = Browser::at(&format!("file://{}", folder.path().join(page).display()));
        assert!(browser.value("$$('td').length").as_u64().unwrap() > 10);
        for (media, width) in [("screen", 375), ("screen", 770), ("screen", 1200), ("print", PAPER)] {
            browser.devtools("Emulation.setEmulatedMedia", json!({ "media": media }));
            browser.resize(width, 800);
            assert_eq!(browser.value(UNREADABLE), json!([]), "{page}, {media} of {width}");
        }
    }
}
