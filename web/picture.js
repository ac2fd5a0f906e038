// A tile's picture, which lights up and names whatever is under the pointer.

/** @import { Look, Spot, Tile, Words } from "./types.js" */
import { fill, find, make, setAttribute } from "./dom.js";
import { fetchWords, pictureAddress, whyUndrawn, wordsAddress } from "./server.js";

/** The outlines have this many units to a side. */
const UNIT = 1000;
const TIP_GAP = 16;

const tip = find("tip", HTMLDivElement);
const geometry = document.createElement("canvas").getContext("2d");

/** An image that says why if it cannot be drawn. It is fetched only when it comes near the window. */
export function lazyImage() {
  const image = make("img", "");
  image.loading = "lazy";
  image.draggable = false;
  image.addEventListener("load", () => image.parentElement?.removeAttribute("data-undrawn"));
  image.addEventListener("error", async () => {
    const address = image.src;
    const reason = await whyUndrawn(address);
    if (image.src === address) image.parentElement?.setAttribute("data-undrawn", reason);
  });
  return image;
}

/**
 * @param {string} tag
 * @param {string} className
 */
function makeSvg(tag, className) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.setAttribute("class", className);
  return element;
}

export class Picture {
  #image = lazyImage();
  element = make("span", "picture", this.#image);
  #columns = 1;
  #rows = 1;
  /** @type {string | null} */
  #address = null;
  /** @type {Promise<Words | null> | null} */
  #words = null;
  /** @type {PointerEvent | null} */
  #pointer = null;
  /** @type {Spot | null} */
  #lit = null;

  constructor() {
    this.element.addEventListener("pointermove", (event) => this.#point(event));
    this.element.addEventListener("pointerdown", (event) => this.#point(event));
    this.element.addEventListener("pointerleave", () => this.#point(null));
  }

  /**
   * @param {Tile} tile
   * @param {Look} look
   */
  update(tile, look) {
    this.#columns = tile.caption?.columns ?? 1;
    this.#rows = tile.caption?.rows ?? 1;
    this.element.style.aspectRatio = `${this.#columns} / ${this.#rows}`;
    setAttribute(this.element, "data-shape", tile.caption?.shape ?? "square");
    this.element.classList.toggle("stale", tile.is_stale);
    this.element.classList.toggle("empty", !tile.picture);
    const edges = tile.caption ? ` with the edges ${tile.caption.edges}` : "";
    setAttribute(this.#image, "alt", tile.is_stale ? "The last good picture" : `A tile${edges}`);
    setAttribute(this.#image, "src", tile.picture && pictureAddress("tiles", tile.picture, look));
    const address = tile.picture && wordsAddress(tile.picture, look);
    if (address === this.#address) return;
    this.#address = address;
    this.#words = null;
    this.light(null);
    if (this.#pointer) this.#point(this.#pointer);
  }

  /** The words of what is shown. They are fetched when first needed. */
  async words() {
    const address = this.#address;
    if (!address) return null;
    this.#words ??= fetchWords(address);
    const words = await this.#words;
    if (address !== this.#address) return null;
    if (!words) this.#words = null;
    return words;
  }

  /** @param {Spot | null} spot */
  light(spot) {
    if (spot === this.#lit) return;
    this.#lit = spot;
    this.element.querySelector("svg")?.remove();
    if (!spot?.outline) return;
    const [width, height] = [UNIT * this.#columns, UNIT * this.#rows];
    const [svg, shade, edge] = [makeSvg("svg", "highlight"), makeSvg("path", "shade"), makeSvg("path", "edge")];
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    svg.setAttribute("aria-hidden", "true");
    shade.setAttribute("d", `M0 0H${width}V${height}H0Z${spot.outline}`);
    edge.setAttribute("d", spot.outline);
    svg.append(shade, edge);
    this.element.append(svg);
  }

  /** @param {PointerEvent | null} pointer */
  async #point(pointer) {
    this.#pointer = pointer;
    const words = pointer && (await this.words());
    if (pointer !== this.#pointer) return;
    const spot = pointer && words ? this.#spotAt(pointer, words.spots) : null;
    this.light(spot);
    tip.hidden = !spot;
    if (spot && pointer) showTip(spot, pointer);
  }

  /**
   * @param {PointerEvent} pointer
   * @param {Spot[]} spots
   */
  #spotAt({ clientX, clientY }, spots) {
    const { left, top, height } = this.element.getBoundingClientRect();
    const side = height / this.#rows;
    const [x, y] = [((clientX - left) / side) * UNIT, ((clientY - top) / side) * UNIT];
    const under = spots.filter((spot) => geometry?.isPointInPath(new Path2D(spot.outline), x, y, "evenodd"));
    return under.sort((a, b) => a.layer - b.layer).pop() ?? null;
  }
}

/**
 * @param {Spot} spot
 * @param {PointerEvent} pointer
 */
function showTip({ name, words }, { clientX, clientY }) {
  fill(tip, [name, words], () => [make("code", "", name), make("span", "", words)]);
  const { clientWidth, clientHeight } = document.documentElement;
  const below = clientY + TIP_GAP;
  tip.style.left = `${Math.max(0, Math.min(clientX + TIP_GAP, clientWidth - tip.offsetWidth - TIP_GAP))}px`;
  tip.style.top = `${below + tip.offsetHeight > clientHeight ? clientY - TIP_GAP - tip.offsetHeight : below}px`;
}

// A picture that is removed or covered while the pointer is on it never hears the pointer leave.
document.addEventListener("pointerover", ({ target }) => {
  if (!(target instanceof Element && target.closest(".picture"))) tip.hidden = true;
});
