// The chosen tile, large and in words.

/** @import { Caption, Look, Spot, Tile, Words } from "./types.js" */
import { counted, fill, find, make, setText } from "./dom.js";
import { Picture } from "./picture.js";

const picture = new Picture();
find("chosen-picture", HTMLDivElement).append(picture.element);
const text = find("chosen-words", HTMLDivElement);

/**
 * @param {Tile | undefined} tile
 * @param {Look} look
 */
export async function inspect(tile, look) {
  find("welcome", HTMLDivElement).hidden = Boolean(tile);
  find("chosen", HTMLDivElement).hidden = !tile;
  document.body.classList.toggle("inspecting", Boolean(tile));
  if (!tile) return;
  const { id, caption, is_stale: isStale } = tile;
  setText(find("chosen-name", HTMLHeadingElement), caption?.name ?? id);
  setText(find("chosen-facts", HTMLParagraphElement), caption ? facts(id, caption) : "");
  picture.update(tile, look);
  const words = await picture.words();
  if (tile.picture && !words) return;
  const stale = words ? "This is the tile as it last was without errors." : "Mend the tile's errors to see it.";
  fill(text, [isStale, caption?.note, words], () => [
    ...(isStale ? [make("p", "outdated", stale)] : []),
    ...(caption?.note ? [make("p", "note", caption.note)] : []),
    ...(words ? inWords(words) : []),
  ]);
}

/**
 * @param {string} id
 * @param {Caption} caption
 */
function facts(id, { name, count, shape, edges, is_start: isStart }) {
  const all = [name && id, counted(count, "copy", "copies"), shape, edges, isStart && "start tile"];
  return all.filter(Boolean).join(" · ");
}

/** @param {Words} words */
function inWords({ sentences, spots, wagon }) {
  /** @type {[string, HTMLElement[]][]} */
  const sections = [
    ["On this tile", spots.map(spotEntry)],
    ["A wagon may move between", wagon.map((pair) => make("li", "", pair))],
  ];
  return [
    make("p", "sentences", sentences.join(" ")),
    ...sections.flatMap(([title, items]) => (items.length ? [make("h3", "", title), make("ul", "", ...items)] : [])),
  ];
}

/** @param {Spot} spot */
function spotEntry(spot) {
  const button = make("button", "spot", make("code", "", spot.name), " ", make("span", "", spot.words));
  for (const event of ["pointerenter", "focus"]) button.addEventListener(event, () => picture.light(spot));
  for (const event of ["pointerleave", "blur"]) button.addEventListener(event, () => picture.light(null));
  return make("li", "", button);
}
