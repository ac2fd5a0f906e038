// The forms for a new terrain and a new mark.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Picture } from "./pictures";
import type { Command, Look, Palette, Texture } from "./protocol";
import { capitalised, edit } from "./store";
import { Dialog, titled } from "./widgets";

const TEXTURES: Texture[] = ["trees", "waves", "rocks", "reeds", "dunes", "crops", "ruts", "plain"];

type Field = (name: string) => string;

function Form(props: {
  title: string;
  unit: string;
  /** As a farm does. */
  scoresOnlyAtTheEnd?: boolean;
  onName?: (name: string) => void;
  command: (field: Field) => Command;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const [refusal, setRefusal] = useState("");
  const submit = async (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    const refused = await edit(props.command((name) => String(data.get(name) ?? "")));
    if (refused) setRefusal(capitalised(refused.reason));
    else props.onClose();
  };
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <form class="form" onSubmit={submit}>
        <label>
          Name{" "}
          <input name="id" required data-first onInput={({ currentTarget }) => props.onName?.(currentTarget.value)} />
        </label>
        {props.children}
        {!props.scoresOnlyAtTheEnd && (
          <label>
            Points for each {props.unit} when completed{" "}
            <input name="completed" type="number" min="0" max="99" defaultValue="2" />
          </label>
        )}
        <label>
          {props.scoresOnlyAtTheEnd ? `Points for each ${props.unit} at the end` : "And if incomplete at the end"}{" "}
          <input name="at_the_end" type="number" min="0" max="99" defaultValue="1" />
        </label>
        <p role="alert">{refusal}</p>
        <button type="submit" class="primary">
          Add it
        </button>
      </form>
    </Dialog>
  );
}

const points = (field: Field) => ({ completed: Number(field("completed")), at_the_end: Number(field("at_the_end")) });

/** Choosing a colour ticks its box. */
function Color({ label, usual }: { label: string; usual: string }) {
  const [isChosen, setChosen] = useState(false);
  return (
    <label>
      <span>
        <input name="colored" type="checkbox" checked={isChosen} onChange={() => setChosen(!isChosen)} /> {label}
      </span>
      <input name="color" type="color" defaultValue={usual} aria-label="Colour" onInput={() => setChosen(true)} />
    </label>
  );
}

const color = (field: Field) => (field("colored") ? field("color") : null);

export function DeclareTerrain({ onClose }: { onClose: () => void }) {
  const command = (field: Field): Command => ({
    do: "declare-terrain",
    id: field("id"),
    like: field("like"),
    color: color(field),
    texture: field("texture") as Texture,
    points: points(field),
  });
  return (
    <Form title="A new terrain" unit="space" command={command} onClose={onClose}>
      <label>
        It lies like
        <select name="like">
          <option value="city">A city, covering sides</option>
          <option value="road">A road</option>
          <option value="river">A river</option>
        </select>
      </label>
      <label>
        Landscape
        <select name="texture">
          {TEXTURES.map((texture) => (
            <option key={texture} value={texture}>
              {titled(texture)}
            </option>
          ))}
        </select>
      </label>
      <Color label="Give it another colour" usual="#9a93a8" />
    </Form>
  );
}

export function DeclareMark({ palette, onClose }: { palette: Palette; onClose: () => void }) {
  const command = (field: Field): Command => ({
    do: "declare-mark",
    id: field("id"),
    on: field("on"),
    look: field("look") as Look,
    color: color(field),
    points: points(field),
  });
  const [[bearer, setBearer], [look, setLook]] = [useState("city"), useState(palette.looks[0])];
  const suggestLook = (name: string) => setLook(palette.looks.find((it) => it === name.trim().toLowerCase()) ?? look);
  useEffect(
    () => document.querySelector(".looks :checked")?.parentElement?.scrollIntoView({ block: "nearest" }),
    [look],
  );
  const terrains = palette.terrains.filter(({ like }) => like !== "field" && like !== "abbey").map(({ id }) => id);
  return (
    <Form
      title="A new mark"
      unit="one"
      scoresOnlyAtTheEnd={bearer === "farm"}
      onName={suggestLook}
      command={command}
      onClose={onClose}
    >
      <label>
        It goes on a
        <select name="on" onChange={({ currentTarget }) => setBearer(currentTarget.value)}>
          {["city", ...terrains.filter((id) => id !== "city"), "farm", "monastery"].map((id) => (
            <option key={id}>{id}</option>
          ))}
        </select>
      </label>
      <div class="looks" role="radiogroup" aria-label="Its picture">
        {palette.looks.map((name) => (
          <label key={name}>
            <input type="radio" name="look" value={name} checked={name === look} onChange={() => setLook(name)} />
            <Picture name={`look:${name}`} />
            {titled(name)}
          </label>
        ))}
      </div>
      <Color label="Tint it" usual="#c8281e" />
    </Form>
  );
}
