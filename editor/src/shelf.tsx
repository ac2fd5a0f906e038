// The pack's tiles, to choose from and add to.

import { useEffect, useRef, useState } from "preact/hooks";
import { worstOf } from "./findings";
import { Picture } from "./pictures";
import type { State } from "./protocol";
import { edit, update } from "./store";
import { Dialog, PictureButton, takesPictures } from "./widgets";

const SHAPES = { double: "Double", half: "Half", "2x2": "2 × 2", "3x1": "3 × 1", "3x2": "3 × 2", "3x3": "3 × 3" };
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function FromPaintings({ onChosen }: { onChosen: () => void }) {
  const [[columns, setColumns], [rows, setRows]] = [useState(0), useState(0)];
  const count = (label: string, set: (count: number) => void) => (
    <input
      type="number"
      min="1"
      max="40"
      aria-label={label}
      placeholder={label}
      onInput={({ currentTarget }) => set(currentTarget.validity.valid ? Number(currentTarget.value) : 0)}
    />
  );
  return (
    <div>
      <h3>From your paintings</h3>
      <div class="row" onChange={onChosen}>
        <PictureButton onto={{ is: "sheet", grid: columns && rows ? [columns, rows] : null }}>
          A scanned sheet, or one painting…
        </PictureButton>
        <PictureButton onto={{ is: "back" }}>Their back…</PictureButton>
      </div>
      <p class="hint">If a sheet's tiles lie edge to edge, first say how many there are:</p>
      <div class="row grid">
        {count("Columns", setColumns)} × {count("Rows", setRows)}
      </div>
    </div>
  );
}

export function Shelf({ state: { view, palette, doubts }, chosen }: { state: State; chosen?: string }) {
  const [isAdding, setAdding] = useState(false);
  const cards = useRef<HTMLDivElement>(null);
  useEffect(() => cards.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" }), [chosen]);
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
    <nav class="shelf" aria-label="Tiles" {...takesPictures({ is: "sheet" })}>
      <div class="row">
        <button type="button" class="primary" onClick={() => edit({ do: "add", shape: "square" })}>
          New tile
        </button>
        <button type="button" onClick={() => setAdding(true)}>
          More…
        </button>
      </div>
      <div ref={cards} class="cards" onKeyDown={step}>
        {view.tiles.map(({ id, repeat, caption, picture, is_stale, findings }) => (
          <button
            type="button"
            key={`${id}/${repeat}`}
            aria-pressed={id === chosen}
            tabindex={id === chosen ? 0 : -1}
            data-worst={worstOf(findings) ?? (doubts.some(({ tile }) => tile === id) ? "warning" : undefined)}
            onClick={() => update({ tile: id })}
            {...takesPictures({ is: "tile", tile: id })}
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
          <FromPaintings onChosen={() => setAdding(false)} />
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
