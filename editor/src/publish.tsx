// The page from which the pack is printed, tested and exported.

import { useState } from "preact/hooks";
import { Findings } from "./findings";
import { ask, download } from "./host";
import { Picture } from "./pictures";
import type { About, Product, State, TextFile } from "./protocol";
import { edit, now, send, tell, update } from "./store";

const PRODUCTS: [Product, string, string][] = [
  ["sheets", "Sheets", "The tiles and pieces at true size. Print at 100%."],
  ["rulebook", "Rulebook", "A booklet to print, from rules.md."],
  ["playtest", "Playtest", "What 500 games between computers say of the pack."],
  ["release", "Everything", "One zip, with rules, sheets, pictures and exports."],
  ["page", "Web page", "The rulebook as one HTML file."],
  ["jcloisterzone", "JCloisterZone", "An add-on."],
  ["tts", "Tabletop Simulator", "A saved object, with pictures to upload."],
  ["tiled", "Tiled", "A tileset."],
  ["json", "JSON", "For a program of your own."],
];

function RulebookButton({ board, rulebook }: { board: string; rulebook?: TextFile }) {
  const line = `![](board:${board.replace(/^(.*\/)?boards\//i, "").replace(/\.toml$/i, "")})`;
  if (!rulebook || rulebook.text.includes(line.slice("![]".length))) return <code>{line}</code>;
  const { path, version, text } = rulebook;
  // After the paragraph with the last example or the table of points, or else at the end.
  const last = [...text.matchAll(/\((board:|pack:scoring\)).*(\n.+)*\n?/g)].at(-1);
  const at = last ? last.index + last[0].length : text.length;
  const added = `${text.slice(0, at)}\n${line}\n${text.slice(at)}`;
  return (
    <button type="button" onClick={() => send(() => ({ ask: "type", file: path, version, text: added }))}>
      Add to the rulebook
    </button>
  );
}

function Credits({ pack }: { pack: About }) {
  const save = ({ currentTarget }: { currentTarget: HTMLFormElement }) => {
    const field = (name: string) => String(new FormData(currentTarget).get(name));
    edit({
      do: "credit",
      name: field("name"),
      description: field("description"),
      authors: field("authors").split(";"),
    });
  };
  const [authors, description] = [pack.authors.join("; "), pack.description ?? ""];
  // A new value replaces what was typed, and nothing else does.
  return (
    <form class="credits" onChange={save}>
      <label>
        The pack's name <input key={pack.name} name="name" defaultValue={pack.name} />
      </label>
      <label>
        Authors, with ; between them <input key={authors} name="authors" defaultValue={authors} />
      </label>
      <label>
        What it is <textarea key={description} name="description" defaultValue={description} />
      </label>
    </form>
  );
}

export function Publish({ state: { view, palette, files }, theme }: { state: State; theme: string }) {
  const busy = now().making;
  const [remarks, setRemarks] = useState<string[]>([]);
  const make = async (make: Product, form: HTMLFormElement | null) => {
    if (!form || busy) return;
    const field = (name: string) => String(new FormData(form).get(name) ?? "");
    const [paper, language, backs] = [field("paper"), field("language"), field("backs") !== ""];
    update({ making: make });
    const answer = await ask({
      ask: "make",
      job: { make, theme, paper, language, backs, base_url: field("url") || null },
    });
    update({ making: null });
    setRemarks(answer?.is === "file" ? answer.remarks : []);
    if (answer?.is === "refused") tell(answer.refusal.reason, true);
    if (answer?.is !== "file") return;
    await download(answer.name, answer.bytes);
    tell(`Made ${answer.name}. It is among your downloads.`);
  };
  return (
    <main class="publish">
      <Credits pack={view.pack} />
      <form onSubmit={(event) => event.preventDefault()}>
        <div class="row">
          <label>
            Paper
            <select name="paper">
              <option value="a4">A4</option>
              <option value="letter">Letter</option>
              <option value="a3">A3</option>
            </select>
          </label>
          <label>
            Language
            <select name="language">
              {[...new Set([...palette.languages, "en", "de", "cs"])].map((code) => (
                <option key={code}>{code}</option>
              ))}
            </select>
          </label>
          <label>
            <input type="checkbox" name="backs" /> Backs, for two-sided printing
          </label>
          <input name="url" type="url" aria-label="Web folder" placeholder="Web folder for Tabletop Simulator" />
        </div>
        <div class="products">
          {PRODUCTS.map(([product, title, words]) => (
            <button
              type="button"
              key={product}
              aria-busy={busy === product}
              onClick={(event) => make(product, event.currentTarget.form)}
            >
              <b>{title}</b>
              {busy === product ? "Working…" : words}
            </button>
          ))}
        </div>
      </form>
      {remarks.map((remark) => (
        <p key={remark} class="finding warning">
          {remark}
        </p>
      ))}
      <h3>Examples</h3>
      <div class="examples">
        {view.boards.map(({ file, game, findings }) => (
          <figure key={file}>
            <Picture name={game?.picture} />
            <figcaption>
              <b>{game?.title ?? file.split("/").at(-1)}</b>
              <RulebookButton board={file} rulebook={files.find(({ path }) => path.toLowerCase() === "rules.md")} />{" "}
              <button type="button" onClick={() => send(() => ({ ask: "delete-board", file }))}>
                Delete
              </button>
            </figcaption>
            <Findings findings={findings} />
          </figure>
        ))}
      </div>
      <p class="hint">Save one from the table.</p>
    </main>
  );
}
