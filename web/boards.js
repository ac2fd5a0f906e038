// The boards, each with its diagram and its points.

/** @import { Board, Look } from "./types.js" */
import { arrange, counted, fill, find, make, setAttribute, setText } from "./dom.js";
import { showFindings, worstOf } from "./findings.js";
import { lazyImage } from "./picture.js";
import { pictureAddress } from "./server.js";

const list = find("boards", HTMLDivElement);
/** @type {Map<string, Example>} */
const examples = new Map();

class Example {
  #title = make("h3", "");
  #file = make("p", "place");
  #image = lazyImage();
  #diagram = make("div", "diagram", this.#image);
  #findings = make("div", "findings");
  #points = make("div", "points");
  #game = make("div", "game", this.#diagram, this.#points);
  element = make("article", "board", this.#title, this.#file, this.#findings, this.#game);

  /**
   * @param {Board} board
   * @param {Look} look
   */
  update({ file, game, findings, is_stale: isStale }, look) {
    const isWaiting = isStale && findings.length === 0;
    setText(this.#title, game?.title ?? file.slice(file.lastIndexOf("/") + 1));
    setText(this.#file, isWaiting ? `${file} · waits until its packs have no errors` : file);
    showFindings(this.#findings, findings);
    setAttribute(this.element, "data-worst", worstOf(findings));
    const text = [file, game?.title].join("\n").toLowerCase();
    this.element.toggleAttribute("hidden", findings.length === 0 && !text.includes(look.filter));
    this.#game.toggleAttribute("hidden", !game);
    this.#game.classList.toggle("stale", isStale);
    if (!game) return;
    setAttribute(this.#image, "alt", `The tiles and figures of "${game.title}"`);
    setAttribute(this.#image, "src", pictureAddress("boards", game.picture, look));
    // The only markup that comes from the server. Every word of the designer's in it is escaped.
    fill(this.#points, game.points, () => [...new DOMParser().parseFromString(game.points, "text/html").body.children]);
  }
}

/**
 * @param {Board[]} boards
 * @param {Look} look
 */
export function showBoards(boards, look) {
  const files = boards.map((board) => board.file);
  const shown = arrange(list, examples, files, () => new Example());
  for (const [index, board] of boards.entries()) shown[index]?.update(board, look);
  const visible = shown.filter((example) => !example.element.hidden).length;
  const link = find("to-boards", HTMLAnchorElement);
  setText(link, `${counted(visible, "board")} ↓`);
  for (const element of [link, find("boards-section", HTMLElement)]) element.hidden = visible === 0;
}
