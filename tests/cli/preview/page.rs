//! The page, as a designer uses it.

use serde_json::json;

use super::browser::Browser;
use super::{BOARD, HEAD, Preview, desk, save};
use crate::harness::Folder;

const ALL_DRAWN: &str = "$$('main img').every((image) => image.complete && image.naturalWidth > 0)";
/// WebDriver's names for some keys.
const RIGHT: &str = "\u{e014}";
const ESCAPE: &str = "\u{e00c}";
const END: &str = "\u{e010}";

fn open(folder: &Folder) -> (Preview, Browser) {
    let preview = Preview::of(folder);
    let browser = Browser::showing(&preview);
    (preview, browser)
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_page_shows_the_pack_and_answers_pointer_and_keys() {
    let folder = Folder::with("pack.toml", desk("")).and("boards/city.toml", BOARD);
    let (_preview, browser) = open(&folder);
    browser.until(&format!("{ALL_DRAWN} && $('#verdict').innerText == 'All is well'"));
    assert_eq!(
        browser.value("$$('.caption').map((one) => one.textContent)"),
        json!(["meadow ×2", "lane ×3", "cap ×1"])
    );
    assert_eq!(browser.value("$('.board').innerText.includes('Totals: red 4.')"), true);
    assert_eq!(
        browser.value("fetch($('#print').href).then((pdf) => pdf.text()).then((pdf) => pdf.slice(0, 4))"),
        "%PDF"
    );

    let places = [([0.03, 0.5], "road:EA road from E to W."), ([0.5, 0.95], "farm:ERA farm at ER SL SR WL.")];
    for (place, words) in places {
        browser.point_at("[data-name=lane] .picture", place);
        browser.until(&format!("!$('#tip').hidden && $('#tip').textContent == '{words}'"));
        let [x, y] = place.map(|share| share * 1000.0);
        assert_eq!(browser.value(&format!("$('.edge').isPointInFill(new DOMPoint({x}, {y}))")), true);
    }
    browser.click("#overlay");
    browser.until(&format!("{ALL_DRAWN} && $$('main img').every((image) => image.currentSrc.endsWith('overlay.svg'))"));
    assert_eq!(browser.value("$('#tip').hidden && !$('.highlight')"), true);

    let classic = browser.value("($('#theme').focus(), $('.tile img').src)");
    browser.press("i");
    browser.until(&format!("{ALL_DRAWN} && $('#theme').value == 'ink' && $('.tile img').src != {classic}"));

    browser.click("[data-name=meadow] button");
    browser.press(RIGHT);
    browser.until("$('aside').innerText.includes('The road separates the farms into two areas.')");
    browser.value("$('.spot').focus()");
    browser.until("!!$('aside .highlight')");
    browser.press(ESCAPE);
    browser.until("$('#chosen').hidden && document.activeElement == $('[data-name=lane] button')");
    browser.press("/cff");
    browser.until("$$('.tile').filter((tile) => tile.offsetParent).map((tile) => tile.dataset.name) == 'cap'");
    browser.assert_no_complaints();
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_save_touches_only_the_tile_that_changed() {
    let folder = Folder::with("pack.toml", desk("")).and("boards/city.toml", BOARD);
    let (_preview, browser) = open(&folder);
    browser.resize(480, 420);
    browser.click("[data-name=meadow] button");
    browser.until("$('#verdict').innerText == 'All is well' && !!$('.sentences')");
    browser.value(
        "($('main').scrollTop = 30, getSelection().selectAllChildren($('.sentences')), window.touched = new Set(), \
         new MutationObserver((changes) => changes.forEach(({ target }) => \
           touched.add(target.closest('.tile')?.dataset.name ?? 'the list'))) \
         .observe($('#tiles'), { subtree: true, childList: true, attributes: true }))",
    );
    save(&folder, "pack.toml", desk("# Every tile moves down.").replace("count = 3", "cuont = 3"));
    browser.until("!!$('[data-name=lane] .stale img') && $('[data-name=lane] mark')?.innerText == 'cuont'");
    assert_eq!(browser.value("[$('#verdict').innerText, $('#print').href]"), json!(["1 error", ""]));
    assert_eq!(browser.value("$$('body, main, aside').every((box) => box.scrollWidth <= box.clientWidth)"), true);

    save(&folder, "pack.toml", desk("").replace("count = 3", "count = 9"));
    browser.until("$('[data-name=lane] .count').innerText == '×9' && !$('.finding, .stale')");
    assert_eq!(
        browser.value("[[...touched], $('main').scrollTop, `${getSelection()}`, $(':focus').textContent]"),
        json!([["lane"], 30, "All the farmland on this tile is one farm.", "meadow ×2"])
    );
    browser.assert_no_complaints();
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_page_says_when_the_server_has_gone_and_recovers() {
    let folder = Folder::with("pack.toml", desk(""));
    let (preview, browser) = open(&folder);
    let port = preview.port.to_string();
    preview.stop();
    browser.until("!$('#offline').hidden && $$('.tile').length == 3");
    save(&folder, "pack.toml", desk("").replace("meadow", "heath"));
    let _again = Preview::start(&mut Preview::command(&folder, &[".", "--port", &port]));
    browser.until(&format!("$('#offline').hidden && !!$('[data-name=heath]') && {ALL_DRAWN}"));
    browser.assert_no_complaints();
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn markup_in_a_pack_is_shown_as_text() {
    let markup = "<u id=ours>x</u>";
    let picture = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>\
        <script>document.title = 'ran'</script><path id='ours' d='M0 0H9V9H0Z'/></svg>";
    let dressed = format!("name = '{markup}'\nnote = '{markup}'\nimage = 'a.svg'");
    let pack = desk(&format!("description = '{markup}'")).replace("Desk", markup).replace("count = 2", &dressed);
    let board = BOARD.replace("A small city", markup).replace("red", markup);
    let folder = Folder::with("pack.toml", &pack).and("a.svg", picture).and("boards/city.toml", board);
    let (_preview, browser) = open(&folder);
    browser.click("[data-name=meadow] button");
    browser.until(&format!("{ALL_DRAWN} && !!$('.note')"));
    save(&folder, "pack.toml", pack.replace("count = 3", &format!("'{markup}' = 3")));
    browser.until("!!$('.finding')");
    let places = "['h1', '#description', '#chosen-name', '.note', '.message', 'mark', '.board h3', '.points']";
    assert_eq!(browser.value(&format!("{places}.filter((s) => !$(s).textContent.includes('{markup}'))")), json!([]));
    assert_eq!(browser.value("!$('#ours') && document.title != 'ran'"), true);
    browser.assert_no_complaints();
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_large_pack_is_fetched_as_it_comes_into_view_in_light_or_dark() {
    let tile = |number| format!("[[tile]]\nid = \"t{number}\"\nedges = \"FFFF\"\nsites = [{{ id = \"house\" }}]\n");
    let tiles: String = (0..400).map(tile).collect();
    let folder = Folder::with("pack.toml", format!("{HEAD}allow = [\"duplicate-tile\"]\n{tiles}"));
    let (_preview, browser) = open(&folder);
    browser.until("$$('.tile').length == 400 && $('.tile img').naturalWidth > 0");
    assert_eq!(browser.value("$('.tile:last-child img').naturalWidth"), 0);
    browser.click("[data-name=t0] button");
    browser.press(END);
    browser.until("$('.tile:last-child img').naturalWidth > 0 && $('#chosen-name').innerText == 't399'");

    let [light, dark] = ["light", "dark"].map(|scheme| {
        let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
        browser.devtools("Emulation.setEmulatedMedia", json!({ "features": features }));
        browser.value("getComputedStyle(document.body).backgroundColor")
    });
    assert_ne!(light, dark);
    browser.assert_no_complaints();
}
