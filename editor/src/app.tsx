// The editor as a whole.

import { type ComponentChildren, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Design } from "./design";
import { allFindings, worstOf } from "./findings";
import { connect, type Host } from "./host";
import type { FindingView, State } from "./protocol";
import { Publish } from "./publish";
import { Start } from "./start";
import { chosenTile, follow, type Known, send, shownTheme, update, useKnown } from "./store";
import { type Game, Table } from "./table";
import { Text } from "./text";
import { useKeys } from "./widgets";
import "./style.css";

const PAGES = ["Design", "Play", "Publish"] as const;
type Page = (typeof PAGES)[number];
/** A narrower window begins without the text. */
const ROOM_FOR_TEXT = 1250;

/** What a host adds to the page. */
interface Additions {
  /** Says where the open pack is kept. */
  keeping?: ComponentChildren;
  /** Other ways to a pack, on the start page. */
  ways?: ComponentChildren;
}

function Workshop({ known, state, children }: { known: Known; state: State; children: ComponentChildren }) {
  const [page, setPage] = useState<Page>("Design");
  const [showsText, setShowsText] = useState(innerWidth >= ROOM_FOR_TEXT);
  const [showsFarms, setShowsFarms] = useState(true);
  const [game, setGame] = useState<Game | null>(null);
  const { pack, tiles, boards, themes, findings } = state.view;
  const theme = shownTheme(known).key;
  useEffect(() => {
    document.title = `${pack.name} · Tilewright`;
  }, [pack.name]);
  // At the table, Undo would be taken to mean a move, and would change a file unseen.
  const hasUndo = page !== "Play";
  useEffect(() => update({ notice: null }), [page]);
  useKeys((event) => {
    const key = event.key.toLowerCase();
    if (!hasUndo || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    send(() => ({ ask: key === "y" || event.shiftKey ? "redo" : "undo" }));
  });

  const all = allFindings(state.view);
  const count = all.length + state.doubts.length;
  /** Goes to the next tile or page that has something to mend. While there are errors, only those count. */
  const visitMistake = () => {
    const hasWorst = (found: FindingView[]) => found.some(({ severity }) => severity === worstOf(all));
    const isDoubted = (id: string) => worstOf(all) !== "error" && state.doubts.some(({ tile }) => tile === id);
    const shown = chosenTile(known)?.id ?? null;
    const stops: [Page, string | null][] = tiles
      .filter(({ id, findings }) => hasWorst(findings) || isDoubted(id))
      .map(({ id }) => ["Design", id]);
    if (stops.length === 0 && hasWorst(findings)) stops.push(["Design", shown]);
    if (boards.some((board) => hasWorst(board.findings))) stops.push(["Publish", shown]);
    const here = stops.findIndex(([at, tile]) => at === page && tile === shown);
    const [next, tile] = stops[(here + 1) % stops.length] ?? [page, shown];
    update({ tile });
    setPage(next);
  };
  return (
    <>
      <header class="top">
        <button
          type="button"
          class="home"
          title="Make or open another pack"
          onClick={() => send(() => ({ ask: "start-page" }))}
        >
          <img src="icon.svg" alt="" /> {pack.name}
        </button>
        <div class="tabs">
          {PAGES.map((name) => (
            <button type="button" key={name} aria-pressed={name === page} onClick={() => setPage(name)}>
              {name}
            </button>
          ))}
        </div>
        <button type="button" disabled={!hasUndo || !state.can_undo} onClick={() => send(() => ({ ask: "undo" }))}>
          Undo
        </button>
        <button type="button" disabled={!hasUndo || !state.can_redo} onClick={() => send(() => ({ ask: "redo" }))}>
          Redo
        </button>
        <button
          type="button"
          id="verdict"
          data-worst={worstOf(all) ?? (count > 0 ? "warning" : undefined)}
          disabled={count === 0}
          onClick={visitMistake}
        >
          {count === 0 ? "All is well" : `${count} to mend`}
        </button>
        <select aria-label="Theme" onChange={({ currentTarget }) => update({ theme: currentTarget.value })}>
          {themes.map(({ name, key }) => (
            <option key={name} value={name} selected={key === theme}>
              {name.split("/").at(-1)}
            </option>
          ))}
        </select>
        <button type="button" aria-pressed={showsFarms} onClick={() => setShowsFarms(!showsFarms)}>
          Farms
        </button>
        <button type="button" aria-pressed={showsText} onClick={() => setShowsText(!showsText)}>
          Text
        </button>
      </header>
      {children}
      <div class="panels">
        {page === "Design" && <Design known={known} state={state} showsFarms={showsFarms} />}
        {page === "Play" && <Table state={state} theme={theme} game={game} onGame={setGame} />}
        {page === "Publish" && <Publish state={state} theme={shownTheme(known).name} />}
        {showsText && page !== "Play" && <Text state={state} tile={chosenTile(known)?.id} />}
      </div>
    </>
  );
}

function Editor({ keeping, ways }: Additions) {
  const known = useKnown();
  const { state, start, notice, isOnline } = known;
  return (
    <>
      {!isOnline && (
        <p class="offline" role="alert">
          Tilewright cannot be reached, so nothing more is saved. Start it again, and use the page that it opens.
        </p>
      )}
      {start && (
        <Start page={start} canReturn={state !== null}>
          {ways}
        </Start>
      )}
      {!start && !state && isOnline && <p class="empty">Opening…</p>}
      {!start && state && (
        <Workshop key={state.files[0]?.name} known={known} state={state}>
          {keeping}
        </Workshop>
      )}
      <div role="status">
        {notice && (
          <button
            type="button"
            class={notice.isRefusal ? "notice refusal" : "notice"}
            onClick={() => update({ notice: null })}
          >
            {notice.text}
          </button>
        )}
      </div>
    </>
  );
}

export function run(host: Host, additions: Additions = {}) {
  connect(host);
  // A file that misses its place would otherwise take that of the page.
  for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());
  document.body.replaceChildren();
  render(<Editor {...additions} />, document.body);
  follow();
}
