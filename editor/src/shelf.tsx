// The pack's tiles, to choose from and add to.

import { useState } from "preact/hooks";
import { worstOf } from "./findings";
import { Picture } from "./pictures";
import type { State } from "./protocol";
import { edit, update } from "./store";
import { Dialog, PictureButton, takesPictures } from "./widgets";

const SHAPES = { double: "Double", half: "Half", "2x2": "2 × 2", "3x1": "3 × 1", "3x2": "3 × 2", "3x3": "3 × 3" };
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function Shelf({ state: { view, palette }, chosen }: { state: State; chosen?: string }) {
  const [isAdding, setAdding] = useState(false);
  const step = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const buttons = [...event.currentTarget.querySelectorAll("button")];
    const next = buttons[buttons.findIndex((it) => it.matches(":focus")) + (STEPS[event.key] ?? Number.NaN)];
    if (!next) return;
    event.preventDefault();
    next.click();
    next.focus();
  };
  const total = view.tiles.reduce((sum, tile) => sum + (tile.caption?.count ?? 0), 0);
  return (
    <nav class="shelf" aria-label="Tiles" {...takesPictures(null)}>
      <div class="row">
        <button type="button" class="primary" onClick={() => edit({ do: "add", shape: "square" })}>
          New tile
        </button>
        <button type="button" onClick={() => setAdding(true)}>
          More…
        </button>
      </div>
      <div class="cards" onKeyDown={step}>
        {view.tiles.map(({ id, repeat, caption, picture, is_stale, findings }) => (
          <button
            type="button"
            key={`${id}/${repeat}`}
            aria-pressed={id === chosen}
            tabindex={id === chosen ? 0 : -1}
            data-worst={worstOf(findings)}
            onClick={() => update({ tile: id })}
            {...takesPictures(id)}
          >
            <Picture name={picture} class={is_stale ? "stale" : ""} />
            <span>
              {id} <i>×{caption?.count}</i>
            </span>
          </button>
        ))}
      </div>
      <p class="hint">{`Tiles: ${total}. Designs: ${view.tiles.length}.`}</p>
      {isAdding && (
        <Dialog title="Add tiles" onClose={() => setAdding(false)}>
          <div onChange={() => setAdding(false)}>
            <h3>From your paintings</h3>
            <PictureButton tile={null}>A scanned sheet, or one painting…</PictureButton>
          </div>
          <div
            onClick={(event) => event.target instanceof Element && event.target.closest("button") && setAdding(false)}
          >
            <h3>Of another shape</h3>
            <div class="choices">
              {Object.entries(SHAPES).map(([shape, label]) => (
                <button type="button" key={shape} onClick={() => edit({ do: "add", shape })}>
                  {label}
                </button>
              ))}
            </div>
            {palette.borrowable.length > 0 && <h3>Borrowed</h3>}
            <div class="cards">
              {palette.borrowable.map(({ name, picture }) => (
                <button
                  type="button"
                  key={name}
                  aria-label={name}
                  title={name}
                  onClick={() => edit({ do: "borrow", from: name })}
                >
                  <Picture name={picture} />
                </button>
              ))}
            </div>
          </div>
        </Dialog>
      )}
    </nav>
  );
}
