// The forms for a new terrain and a new mark.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Picture } from "./pictures";
import type { Command, Look, Palette, Texture } from "./protocol";
import { capitalised, edit } from "./store";
import { Dialog, titled } from "./widgets";

const TEXTURES: Texture[] = ["trees", "waves", "rocks", "reeds", "dunes", "crops", "ruts", "plain"];

type Field = (name: string) => string;

function Form(props: {
  title: string;
  unit: string;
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
          Name <input name="id" required data-first />
        </label>
        {props.children}
        <label>
          Points for each {props.unit} when completed{" "}
          <input name="completed" type="number" min="0" max="99" defaultValue="2" />
        </label>
        <label>
          And if incomplete at the end <input name="at_the_end" type="number" min="0" max="99" defaultValue="1" />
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

export function DeclareTerrain({ onClose }: { onClose: () => void }) {
  const command = (field: Field): Command => ({
    do: "declare-terrain",
    id: field("id"),
    like: field("like"),
    color: field("color"),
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
      <label>
        Colour <input name="color" type="color" defaultValue="#3f7a35" />
      </label>
    </Form>
  );
}

export function DeclareMark({ palette, onClose }: { palette: Palette; onClose: () => void }) {
  const command = (field: Field): Command => ({
    do: "declare-mark",
    id: field("id"),
    on: field("on"),
    look: field("look") as Look,
    color: field("tinted") ? field("color") : null,
    points: points(field),
  });
  const terrains = palette.terrains.filter(({ like }) => like !== "field" && like !== "abbey").map(({ id }) => id);
  return (
    <Form title="A new mark" unit="one" command={command} onClose={onClose}>
      <label>
        It goes on a
        <select name="on">
          {["city", ...terrains.filter((id) => id !== "city"), "farm", "monastery"].map((id) => (
            <option key={id}>{id}</option>
          ))}
        </select>
      </label>
      <div class="looks" role="radiogroup" aria-label="Its picture">
        {palette.looks.map((look, index) => (
          <label key={look}>
            <input type="radio" name="look" value={look} defaultChecked={index === 0} />
            <Picture name={`look:${look}`} />
            {titled(look)}
          </label>
        ))}
      </div>
      <label>
        <span>
          <input name="tinted" type="checkbox" /> Tint it
        </span>
        <input name="color" type="color" defaultValue="#c8281e" aria-label="Tint" />
      </label>
    </Form>
  );
}
