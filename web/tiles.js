// The list of tiles.

/** @import { Look, Tile } from "./types.js" */
import { arrange, find, make, setAttribute, setText } from "./dom.js";
import { showFindings, worstOf } from "./findings.js";
import { Picture } from "./picture.js";

/** The least room for an error beside its tile, in pixels. */
const FINDINGS_WIDTH = 480;

const list = find("tiles", HTMLUListElement);
const notice = find("no-tiles", HTMLParagraphElement);
/** @type {Map<string, Card>} */
const cards = new Map();

/**
 * A name that no other tile has, even while two share an id.
 * @param {Tile} tile
 */
export function nameOf({ id, repeat }) {
  return repeat ? `${id} (${repeat + 1})` : id;
}

class Card {
  #picture = new Picture();
  #id = make("span", "id");
  #count = make("span", "count");
  #findings = make("div", "findings");
  button = make("button", "", this.#picture.element, make("span", "caption", this.#id, " ", this.#count));
  element = make("li", "tile", this.button, this.#findings);

  /**
   * @param {string} name
   * @param {(name: string) => void} choose
   */
  constructor(name, choose) {
    this.element.dataset.name = name;
    this.button.addEventListener("click", () => choose(name));
  }

  /**
   * @param {Tile} tile
   * @param {Look} look
   * @param {boolean} isChosen
   */
  update(tile, look, isChosen) {
    const { id, caption, findings } = tile;
    this.#picture.update(tile, look);
    setText(this.#id, id);
    setText(this.#count, caption ? `×${caption.count}` : "");
    showFindings(this.#findings, findings);
    setAttribute(this.button, "aria-pressed", String(isChosen));
    setAttribute(this.element, "data-worst", worstOf(findings));
    this.element.classList.toggle("wide", (caption?.columns ?? 1) > 1);
    this.element.classList.toggle("start", caption?.is_start ?? false);
    const text = [id, caption?.name, caption?.edges].join("\n").toLowerCase();
    // A search never hides a mistake.
    this.element.toggleAttribute("hidden", findings.length === 0 && !text.includes(look.filter));
  }
}

/**
 * @param {Tile[]} tiles
 * @param {Look} look
 * @param {string | null} chosen
 * @param {(name: string) => void} choose
 */
export function showTiles(tiles, look, chosen, choose) {
  const shown = arrange(list, cards, tiles.map(nameOf), (name) => new Card(name, choose));
  for (const [index, tile] of tiles.entries()) shown[index]?.update(tile, look, nameOf(tile) === chosen);
  const visible = shown.filter((card) => !card.element.hidden);
  // The whole list is one stop for the Tab key, and the arrows move within it.
  const stop = visible.find((card) => card.element.dataset.name === chosen) ?? visible[0];
  for (const card of shown) setAttribute(card.button, "tabindex", card === stop ? "0" : "-1");
  notice.hidden = visible.length > 0;
  setText(notice, tiles.length ? "No tile matches." : "No tiles yet. Add a [[tile]] to the pack, and save it.");
}

/**
 * Gives the tiles the side, near to the one that is wished for, at which their columns fill the list.
 * @param {number} wish
 */
export function fitColumns(wish) {
  const gap = Number.parseFloat(getComputedStyle(list).columnGap);
  const room = Math.floor(list.getBoundingClientRect().width) + gap;
  const column = Math.floor(room / Math.max(1, Math.round(room / (wish + gap))));
  list.style.setProperty("--side", `${column - gap}px`);
  list.style.setProperty("--columns-for-findings", String(Math.ceil(FINDINGS_WIDTH / column)));
}

/** @param {string} name */
export function focusTile(name) {
  cards.get(name)?.button.focus();
}

/** Goes to the list's one stop for the Tab key. */
export function focusList() {
  const stop = list.querySelector("button[tabindex='0']");
  if (stop instanceof HTMLElement) stop.focus();
}

/**
 * The button in the next row up or down that is most nearly in line.
 * @param {HTMLElement} from
 * @param {HTMLElement[]} others The nearest in the list comes first.
 */
function inNextRow(from, others) {
  const top = others.find((other) => other.offsetTop !== from.offsetTop)?.offsetTop;
  const offset = (/** @type {HTMLElement} */ other) => Math.abs(other.offsetLeft - from.offsetLeft);
  return others.filter((other) => other.offsetTop === top).sort((a, b) => offset(a) - offset(b))[0];
}

document.addEventListener("keydown", (event) => {
  // These use the arrows themselves.
  if (event.target instanceof Element && event.target.matches("select, input:not([type='checkbox'])")) return;
  const buttons = [...list.querySelectorAll("button")].filter((button) => !button.parentElement?.hidden);
  const focused = buttons.find((button) => button === event.target);
  const from = focused ?? buttons.find((button) => button.tabIndex === 0);
  if (!from || event.altKey || event.ctrlKey || event.metaKey) return;
  const index = buttons.indexOf(from);
  /** @type {Record<string, () => HTMLElement | undefined>} */
  const moves = {
    ArrowLeft: () => buttons[index - 1],
    ArrowRight: () => buttons[index + 1],
    ArrowUp: () => inNextRow(from, buttons.slice(0, index).reverse()),
    ArrowDown: () => inNextRow(from, buttons.slice(index + 1)),
    Home: () => buttons[0],
    End: () => buttons.at(-1),
  };
  if (!Object.hasOwn(moves, event.key)) return;
  // With no tile chosen yet, the first key chooses one.
  const isFresh = !focused && from.getAttribute("aria-pressed") !== "true";
  const to = isFresh ? from : moves[event.key]?.();
  if (!to) return;
  event.preventDefault();
  to.click();
  to.focus();
});
