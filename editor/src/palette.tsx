// The tools beside the easel.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { MarkForm, TerrainForm } from "./declare";
import { Picture } from "./pictures";
import type { Invention, Palette, SeparatorKind } from "./protocol";
import { now } from "./store";
import { colorOf, isSame, SELECT, type Tool } from "./tools";
import { titled } from "./widgets";

const SEPARATORS: [SeparatorKind, string][] = [
  ["touch", "#8a7f70"],
  ["trees", "#2f6b2a"],
  ["bushes", "#5c8f2e"],
  ["cliff", "#8d8d92"],
  ["wall", "#cdb58a"],
];

export function Tools({ palette, tool, onTool }: { palette: Palette; tool: Tool; onTool: (tool: Tool) => void }) {
  const [form, setForm] = useState<{ is: "terrain" | "mark"; old?: Invention } | null>(null);
  const button = (own: Tool, label: string, sign: ComponentChildren) => (
    <button
      type="button"
      key={label}
      data-tool={`${own.is}:${label.toLowerCase()}`}
      aria-pressed={isSame(own, tool)}
      onClick={() => onTool(own)}
      onPointerDown={(event) => {
        // So that it can be dragged to the tile, by a finger too.
        if (event.target instanceof Element) event.target.releasePointerCapture(event.pointerId);
        onTool(own);
      }}
    >
      {sign}
      {label}
    </button>
  );
  const closeForm = () => {
    setForm(null);
    const marks = now().state?.palette.marks ?? [];
    const kind = marks.find((kind) => !palette.marks.includes(kind));
    if (kind) onTool({ is: "mark", kind });
    else if (form?.old) onTool(SELECT);
  };
  const chip = (background: string) => <span class="chip" style={{ background }} />;
  const lines = palette.terrains.filter(({ like }) => like === "road" || like === "river");
  return (
    <div class="tools">
      <section>
        <h3>Join</h3>
        {button(SELECT, "Select", <span class="sign">↖</span>)}
        {button({ is: "join", line: null }, "Join", <span class="sign">⟷</span>)}
        {lines.map((line) => button({ is: "join", line: line.id }, titled(line.id), chip(colorOf(line))))}
        <button type="button" onClick={() => setForm({ is: "terrain" })}>
          New terrain…
        </button>
      </section>
      <section>
        <h3>Part farms</h3>
        {SEPARATORS.map(([kind, color]) => button({ is: "separate", kind }, titled(kind), chip(color)))}
      </section>
      <section class="stamps">
        <h3>Sites</h3>
        {palette.sites.map((kind) =>
          button({ is: "site", kind }, titled(kind), <Picture name={`site:${kind}`} class="near" />),
        )}
      </section>
      <section class="stamps">
        <h3>Marks</h3>
        {palette.marks.map((kind) => button({ is: "mark", kind }, titled(kind), <Picture name={`mark:${kind}`} />))}
        <button type="button" onClick={() => setForm({ is: "mark" })}>
          <span class="picture sign">+</span>
          New mark…
        </button>
      </section>
      {palette.inventions.length > 0 && (
        <section>
          <h3>Change your own</h3>
          {palette.inventions.map((old) => (
            <button type="button" key={`${old.sort.is}:${old.id}`} onClick={() => setForm({ is: old.sort.is, old })}>
              {titled(old.id)}…
            </button>
          ))}
        </section>
      )}
      {form?.is === "terrain" && <TerrainForm old={form.old} onClose={closeForm} />}
      {form?.is === "mark" && <MarkForm old={form.old} palette={palette} onClose={closeForm} />}
    </div>
  );
}
