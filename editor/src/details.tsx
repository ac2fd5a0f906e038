// What can be said of the tile on the easel, and of the thing that is selected on it.

import { useState } from "preact/hooks";
import type { Crossing, Gesture, Scene, SlotView, TerrainView, ThingView } from "./protocol";
import { edit } from "./store";
import { colorOf } from "./tools";
import { Dialog, PictureButton, titled } from "./widgets";

export const CROSSINGS: Record<Crossing, string> = {
  bridge: "On a bridge",
  tunnel: "In a tunnel",
  through: "Straight through",
  viaduct: "On a viaduct",
};

export function TileDetails({ tile: { id: tile, caption }, scene }: { tile: SlotView; scene: Scene | null }) {
  const [name, note] = [caption?.name ?? "", caption?.note ?? ""];
  const field = (label: string, value: string | number, change: (value: string) => void) => (
    <label>
      {label}
      <input
        // A new value replaces what was typed, and nothing else does.
        key={`${tile}/${value}`}
        {...(typeof value === "number" ? ({ type: "number", min: 0 } as const) : ({ type: "text" } as const))}
        name={label.toLowerCase()}
        defaultValue={String(value)}
        onChange={({ currentTarget }) => change(currentTarget.value)}
      />
    </label>
  );
  return (
    <div class="details">
      {field("Id", tile, (id) => edit({ do: "rename", tile, id }))}
      {field("Copies", caption?.count ?? 1, (count) =>
        edit({ do: "count", tile, count: Math.max(0, Math.round(Number(count))) }),
      )}
      {field("Name", name, (name) => edit({ do: "describe", tile, name, note }))}
      {field("Note", note, (note) => edit({ do: "describe", tile, name, note }))}
      <div class="row">
        {(["copy", "mirror", "delete"] as const).map((verb) => (
          <button type="button" key={verb} onClick={() => edit({ do: verb, tile })}>
            {titled(verb)}
          </button>
        ))}
        <PictureButton onto={{ is: "tile", tile }}>Painting…</PictureButton>
        {scene?.is_painted && (
          <button type="button" onClick={() => edit({ do: "remove-painting", tile })}>
            Remove painting
          </button>
        )}
      </div>
    </div>
  );
}

export function Selection({ view, onGesture }: { view: ThingView; onGesture: (gesture: Gesture) => void }) {
  const { thing, segment } = view;
  const levels: Crossing[] = segment?.is_line ? ["bridge", "tunnel", "through", "viaduct"] : ["viaduct"];
  const level = (crossing: Crossing | null) => (
    <button
      type="button"
      key={crossing}
      aria-pressed={(segment?.crossing ?? null) === crossing}
      onClick={() => onGesture({ is: "set-level", segment: thing.index, crossing })}
    >
      {crossing ? CROSSINGS[crossing] : "On the ground"}
    </button>
  );
  return (
    <div class="selection">
      <b>{view.title}</b>
      {segment && [null, ...levels].map(level)}
      {segment && (
        <label>
          <input
            type="checkbox"
            checked={segment.is_claimable}
            onClick={(event) => {
              event.preventDefault();
              onGesture({ is: "set-claimable", segment: thing.index, claimable: !segment.is_claimable });
            }}
          />
          Followers may stand here, if a rule scores it
        </label>
      )}
      {view.is_moved && (
        <button type="button" onClick={() => onGesture({ is: "straighten", thing })}>
          Put back
        </button>
      )}
      {thing.is !== "farm" && segment?.sides !== 1 && (
        <button type="button" onClick={() => onGesture({ is: "remove", thing })}>
          {segment?.sides ? "Cut apart" : "Remove"}
        </button>
      )}
    </div>
  );
}

export function SideMenu(props: {
  side: Scene["sides"][number];
  terrains: TerrainView[];
  onChoose: (parts: string[]) => void;
  onClose: () => void;
}) {
  const { side, terrains, onChoose } = props;
  const isLine = (id?: string) => terrains.some((it) => it.id === id && (it.like === "road" || it.like === "river"));
  const grounds = terrains.filter(({ like }) => like === "field" || like === "city").map(({ id }) => id);
  const ground = (id?: string) => (id && grounds.includes(id) ? id : "field");
  const [mixed, setMixed] = useState([ground(side.parts[0]), side.parts.find(isLine) ?? "", ground(side.parts.at(-1))]);
  const part = (label: string, index: number, choices: string[]) => (
    <label>
      {label}
      <select value={mixed[index]} onChange={({ currentTarget }) => setMixed(mixed.with(index, currentTarget.value))}>
        {choices.map((id) => (
          <option key={id} value={id}>
            {id || "nothing"}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <Dialog title={`Side ${side.name}`} onClose={props.onClose}>
      <div class="choices">
        {terrains.map((terrain, index) => (
          <button
            type="button"
            key={terrain.id}
            data-first={index === 0 || undefined}
            onClick={() => onChoose([terrain.id])}
          >
            <span class="chip" style={{ background: colorOf(terrain) }} />
            {titled(terrain.id)}
          </button>
        ))}
      </div>
      <details open={side.parts.length > 1}>
        <summary>A mixed side, such as a coast</summary>
        <div class="form">
          {part("First half, going clockwise", 0, grounds)}
          {part("In the middle", 1, ["", ...terrains.map(({ id }) => id).filter(isLine)])}
          {part("Second half", 2, grounds)}
          <button type="button" onClick={() => onChoose(mixed.filter(Boolean))}>
            Set
          </button>
        </div>
      </details>
    </Dialog>
  );
}
