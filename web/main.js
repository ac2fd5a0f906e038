// The page as a whole: the server's state and the reader's choices go in, and `render` shows them.

/** @import { State } from "./types.js" */
import { showBoards } from "./boards.js";
import { counted, fill, find, setAttribute, setText } from "./dom.js";
import { showFindings, worstOf } from "./findings.js";
import { inspect } from "./inspector.js";
import { follow } from "./server.js";
import { fitColumns, focusList, focusTile, nameOf, showTiles } from "./tiles.js";

const search = find("find", HTMLInputElement);
const size = find("size", HTMLInputElement);
const themes = find("theme", HTMLSelectElement);
const overlay = find("overlay", HTMLInputElement);
const verdict = find("verdict", HTMLButtonElement);

/** The reader's choices live in the address, so that they survive a reload. */
const choices = new URLSearchParams(location.search);
/** @type {State | null} */
let state = null;

/**
 * @param {"theme" | "overlay" | "size" | "tile"} name
 * @param {string | null} value
 */
function choose(name, value) {
  if (value === null) choices.delete(name);
  else choices.set(name, value);
  render();
  history.replaceState(null, "", `?${choices}`);
}

function render() {
  size.value = choices.get("size") ?? size.defaultValue;
  document.body.style.setProperty("--size", `${size.value}px`);
  fitColumns(size.valueAsNumber);
  overlay.checked = choices.has("overlay");
  const theme = state?.themes.find(({ name }) => name === choices.get("theme")) ?? state?.themes[0];
  if (!state || !theme) return;
  const names = state.themes.map(({ name }) => name);
  fill(themes, names, () => names.map((name) => new Option(name.slice(name.lastIndexOf("/") + 1), name)));
  themes.value = theme.name;

  const look = { theme: theme.key, overlay: overlay.checked, filter: search.value.trim().toLowerCase() };
  const chosen = state.tiles.find((tile) => nameOf(tile) === choices.get("tile"));
  showHeader(state, theme.key);
  showFindings(find("findings", HTMLDivElement), state.findings);
  showTiles(state.tiles, look, choices.get("tile"), (name) => choose("tile", name));
  showBoards(state.boards, look);
  inspect(chosen, look);
}

/**
 * @param {State} now
 * @param {string} theme
 */
function showHeader({ pack, tiles, boards, findings, can_print: canPrint, is_drawing: isDrawing }, theme) {
  const all = [findings, ...[...tiles, ...boards].map((owner) => owner.findings)].flat();
  const mistakes = ["error", "warning"].flatMap((severity) => {
    const count = all.filter((found) => found.severity === severity).length;
    return count ? [counted(count, severity)] : [];
  });
  const total = tiles.reduce((sum, tile) => sum + (tile.caption?.count ?? 0), 0);
  const name = pack.name || "Tilewright";
  document.title = [mistakes[0], name, "preview"].filter(Boolean).join(" · ");
  setText(find("name", HTMLHeadingElement), name);
  // A tile that has never been read has no count.
  const copies = tiles.every((tile) => tile.caption) ? `${counted(total, "tile")} in ` : "";
  setText(find("tally", HTMLSpanElement), copies + counted(tiles.length, "design"));
  setText(find("description", HTMLParagraphElement), pack.description ?? "");
  setText(verdict, mistakes.join(", ") || (isDrawing ? "Drawing…" : "All is well"));
  setAttribute(verdict, "data-worst", worstOf(all) ?? (isDrawing ? null : "none"));
  setAttribute(verdict, "title", all.length ? "Go to the next one" : null);
  verdict.disabled = all.length === 0;
  const print = find("print", HTMLAnchorElement);
  setAttribute(print, "href", canPrint ? `/print.pdf?theme=${theme}` : null);
  setAttribute(print, "title", canPrint ? "Every tile at true size" : "Mend the pack's errors first");
}

let visits = 0;
function visitNextFinding() {
  const findings = document.querySelectorAll(".finding");
  const next = findings[visits++ % findings.length];
  if (!(next instanceof HTMLElement)) return;
  next.scrollIntoView({ block: "nearest" });
  next.focus({ preventScroll: true });
}

function closeInspector() {
  const name = choices.get("tile");
  if (name === null) return focusList();
  choose("tile", null);
  focusTile(name);
}

window.addEventListener("resize", () => fitColumns(size.valueAsNumber));
search.addEventListener("input", render);
size.addEventListener("input", () => choose("size", size.value));
themes.addEventListener("change", () => choose("theme", themes.value));
overlay.addEventListener("change", () => choose("overlay", overlay.checked ? "on" : null));
verdict.addEventListener("click", visitNextFinding);
find("close", HTMLButtonElement).addEventListener("click", closeInspector);
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target === search) {
    // Letters are for the search, and these two lead out of it.
    if (event.key === "Escape" || event.key === "ArrowDown") focusList();
    return;
  }
  /** @type {Record<string, () => void>} */
  const shortcuts = {
    "/": () => search.focus(),
    f: () => overlay.click(),
    e: visitNextFinding,
    Escape: closeInspector,
  };
  if (!Object.hasOwn(shortcuts, event.key)) return;
  event.preventDefault();
  shortcuts[event.key]?.();
});

render();
follow(
  (next) => {
    state = next;
    render();
  },
  (isOnline) => {
    find("offline", HTMLParagraphElement).hidden = isOnline;
    document.body.classList.toggle("offline", !isOnline);
  },
);
