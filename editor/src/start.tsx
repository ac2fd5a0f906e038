// The page that makes or opens a pack.

import type { ComponentChildren } from "preact";
import type { StartPage } from "./protocol";
import { send, update } from "./store";
import { titled } from "./widgets";

interface Props {
  page: StartPage;
  canReturn: boolean;
  children: ComponentChildren;
}

export function Start({ page, canReturn, children }: Props) {
  const create = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    const chosen = String(data.get("from"));
    const from = chosen === "empty" || chosen === "starter" ? chosen : { bundled: chosen };
    send(() => ({ ask: "create", name: String(data.get("name")), from }));
  };
  return (
    <main class="setup">
      <h1>Tilewright</h1>
      <p>Design Carcassonne tiles by pointing, play them at once, and print them.</p>
      <form class="form" onSubmit={create}>
        <h2>A new pack</h2>
        <label>
          Its name <input name="name" required maxlength={40} />
        </label>
        <label>
          Start from
          <select name="from">
            <option value="empty">Nothing</option>
            <option value="starter">Three tiles with a market</option>
            {page.bundled.map((name) => (
              <option key={name} value={name}>
                A copy of {titled(name)}
              </option>
            ))}
          </select>
        </label>
        <button type="submit" class="primary">
          Make it
        </button>
        {page.folder && <p class="hint">It gets a folder in {page.folder}</p>}
      </form>
      {children}
      {page.recent.length > 0 && <h2>Recent packs</h2>}
      <div class="recent">
        {page.recent.map((path) => (
          <button type="button" key={path} onClick={() => send(() => ({ ask: "open", path }))}>
            <b>{titled(path.split(/[\\/]/).at(-2) ?? "")}</b>
            <small>{path}</small>
          </button>
        ))}
      </div>
      {canReturn && (
        <button type="button" onClick={() => update({ start: null })}>
          Back
        </button>
      )}
    </main>
  );
}
