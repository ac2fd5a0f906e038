// The forms for a pack's own terrains and marks.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Picture } from "./pictures";
import type { Command, Invention, Palette, Sort, Texture } from "./protocol";
import { capitalised, edit, update } from "./store";
import { Dialog, titled } from "./widgets";

const TEXTURES: Texture[] = ["trees", "waves", "rocks", "reeds", "dunes", "crops", "ruts", "plain"];
const MOST_POINTS = 1000;
const USUAL_POINTS = { completed: 2, at_the_end: 1 };
const WORDS = {
  terrain: { unit: "space", tint: "Give it another colour", color: "#9a93a8" },
  mark: { unit: "one", tint: "Tint it", color: "#c8281e" },
};

interface Props {
  /** Without it, the form is for a new one. */
  old?: Invention;
  onClose: () => void;
}

/** `children` are the fields that give its `sort`. */
function Form(props: Props & { sort: Sort; onName?: (name: string) => void; children: ComponentChildren }) {
  const { old, sort } = props;
  const [words, points] = [WORDS[sort.is], old ? old.points : USUAL_POINTS];
  const isOnAFarm = sort.is === "mark" && sort.on === "farm";
  const [refusal, setRefusal] = useState("");
  const [isColored, setColored] = useState(Boolean(old?.color));

  const carryOut = async (command: Command) => {
    const refused = await edit(command);
    // The form tells it, and a notice would stay to cover the palette.
    update({ notice: null });
    if (refused) setRefusal(capitalised(refused.reason));
    else props.onClose();
  };
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    const invention = {
      id: old?.id ?? String(data.get("id")),
      sort,
      color: isColored ? String(data.get("color")) : null,
      points: points && { completed: Number(data.get("completed")), at_the_end: Number(data.get("at_the_end")) },
    };
    carryOut({ do: old ? "redeclare" : "declare", invention });
  };
  const pointsField = (name: keyof typeof USUAL_POINTS, label: string) => (
    <label>
      {label} <input name={name} type="number" min="0" max={MOST_POINTS} defaultValue={String(points?.[name])} />
    </label>
  );

  return (
    <Dialog title={old ? titled(old.id) : `A new ${sort.is}`} onClose={props.onClose}>
      <form class="form" onSubmit={submit}>
        {!old && (
          <label>
            Name{" "}
            <input name="id" required data-first onInput={({ currentTarget }) => props.onName?.(currentTarget.value)} />
          </label>
        )}
        {props.children}
        <label>
          <span>
            <input type="checkbox" checked={isColored} onChange={() => setColored(!isColored)} /> {words.tint}
          </span>
          <input
            name="color"
            type="color"
            defaultValue={old?.color ?? words.color}
            aria-label="Colour"
            onInput={() => setColored(true)}
          />
        </label>
        {!points && <p class="hint">Its points are more than this form can say. Change them in the text.</p>}
        {points && !isOnAFarm && pointsField("completed", `Points for each ${words.unit} when completed`)}
        {points &&
          pointsField("at_the_end", isOnAFarm ? "Points for each one at the end" : "And if incomplete at the end")}
        <p role="alert">{refusal}</p>
        <button type="submit" class="primary">
          {old ? "Change it" : "Add it"}
        </button>
        {old && (
          <button type="button" onClick={() => carryOut({ do: "undeclare", invention: old })}>
            Delete it
          </button>
        )}
      </form>
    </Dialog>
  );
}

export function TerrainForm({ old, onClose }: Props) {
  const [sort, setSort] = useState<Sort & { is: "terrain" }>(
    old?.sort.is === "terrain" ? old.sort : { is: "terrain", like: "city", texture: "trees" },
  );
  return (
    <Form old={old} sort={sort} onClose={onClose}>
      <label>
        It lies like
        <select
          name="like"
          value={sort.like}
          disabled={Boolean(old)}
          onChange={({ currentTarget }) => setSort({ ...sort, like: currentTarget.value })}
        >
          <option value="city">A city, covering sides</option>
          <option value="road">A road</option>
          <option value="river">A river</option>
        </select>
      </label>
      <label>
        Landscape
        <select
          name="texture"
          value={sort.texture}
          onChange={({ currentTarget }) => setSort({ ...sort, texture: currentTarget.value as Texture })}
        >
          {TEXTURES.map((texture) => (
            <option key={texture} value={texture}>
              {titled(texture)}
            </option>
          ))}
        </select>
      </label>
    </Form>
  );
}

export function MarkForm({ old, palette, onClose }: Props & { palette: Palette }) {
  const { looks } = palette;
  const [sort, setSort] = useState<Sort & { is: "mark" }>(
    old?.sort.is === "mark" ? old.sort : { is: "mark", on: "city", look: looks[0] },
  );
  const suggestLook = (name: string) =>
    setSort({ ...sort, look: looks.find((look) => look === name.trim().toLowerCase()) ?? sort.look });
  useEffect(
    () => document.querySelector(".looks :checked")?.parentElement?.scrollIntoView({ block: "nearest" }),
    [sort.look],
  );
  const terrains = palette.terrains.filter(({ like }) => like !== "field" && like !== "abbey").map(({ id }) => id);
  const bearers = old ? [sort.on] : [...new Set(["city", ...terrains, "farm", "monastery"])];
  return (
    <Form old={old} sort={sort} onName={suggestLook} onClose={onClose}>
      <label>
        It goes on a
        <select
          name="on"
          value={sort.on}
          disabled={Boolean(old)}
          onChange={({ currentTarget }) => setSort({ ...sort, on: currentTarget.value })}
        >
          {bearers.map((id) => (
            <option key={id}>{id}</option>
          ))}
        </select>
      </label>
      <div class="looks" role="radiogroup" aria-label="Its picture">
        {looks.map((look) => (
          <label key={look}>
            <input
              type="radio"
              name="look"
              value={look}
              checked={look === sort.look}
              onChange={() => setSort({ ...sort, look })}
            />
            <Picture name={`look:${look}`} />
            {titled(look)}
          </label>
        ))}
      </div>
    </Form>
  );
}
