// What the page knows, and the order in which its changes go to the host.

import { useEffect, useState } from "preact/hooks";
import { ask, toBase64 } from "./host";
import type { Answer, Command, Product, Refusal, Request, SlotView, StartPage, State } from "./protocol";

const POLL_MS = 1000;
const LARGEST_PICTURE = 64 << 20;

export interface Known {
  state: State | null;
  start: StartPage | null;
  isOnline: boolean;
  /** The id of the tile on the easel. */
  tile: string | null;
  /** The name of the theme that is shown. */
  theme: string | null;
  /** What is being made for a download. */
  making: Product | null;
  notice: { text: string; isRefusal: boolean } | null;
}

let known: Known = { state: null, start: null, isOnline: true, tile: null, theme: null, making: null, notice: null };
const listeners = new Set<(known: Known) => void>();

export function update(change: Partial<Known>) {
  known = { ...known, ...change };
  for (const listener of listeners) listener(known);
}

export function useKnown(): Known {
  const [, setSeen] = useState(known);
  useEffect(() => {
    listeners.add(setSeen);
    setSeen(known);
    return () => listeners.delete(setSeen);
  }, []);
  return known;
}

export const now = () => known;

export function themeKey({ state, theme }: Known): string {
  const themes = state?.view.themes ?? [];
  return (themes.find(({ name }) => name === theme) ?? themes[0])?.key ?? "";
}

export function chosenTile({ state, tile }: Known): SlotView | undefined {
  const tiles = state?.view.tiles ?? [];
  return tiles.find(({ id }) => id === tile) ?? tiles[0];
}

export function tell(text: string, isRefusal = false) {
  update({ notice: { text: text.charAt(0).toUpperCase() + text.slice(1), isRefusal } });
}

let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;

/** Sends a request once the earlier ones are answered. It is made only then, from the state that they have left. */
export function send(make: () => Request | null): Promise<Answer | null> {
  waiting++;
  const answered = queue.then(async () => {
    const request = make();
    const answer = request && (await ask(request));
    waiting--;
    if (request) take(request, answer);
    return answer;
  });
  queue = answered;
  return answered;
}

function take(request: Request, answer: Answer | null) {
  if (known.isOnline !== (answer !== null)) update({ isOnline: answer !== null });
  if (answer?.is === "start-page") update({ start: answer.page });
  if (answer?.is === "refused" && answer.refusal.crossings.length === 0) tell(answer.refusal.reason, true);
  if (answer?.is !== "state") return;
  const isPoll = request.ask === "state";
  const { state, tile, notice } = answer;
  update({ state, tile: tile ?? known.tile, ...(isPoll ? {} : { notice: null, start: null }) });
  if (notice) tell(notice);
}

/** Gives the refusal, or null if the edit was made. */
export async function edit(command: Command): Promise<Refusal | null> {
  const seen = known.state?.version;
  const isQueued = waiting > 0;
  const answer = await send(() => {
    // A gesture names things by their order, which only the state that was on screen can vouch for.
    const isSafeLater = command.do !== "draw" || command.gesture.is === "set-side";
    const version = isQueued && isSafeLater ? known.state?.version : seen;
    return version ? { ask: "edit", version, command } : null;
  });
  if (answer?.is === "state") return null;
  return answer?.is === "refused" ? answer.refusal : { reason: "the editor cannot be reached", crossings: [] };
}

/** Without a tile, it is a sheet of new ones. */
export async function dropPicture(file: File, tile: string | null) {
  if (file.size > LARGEST_PICTURE) return tell("a picture may have up to 64 MB", true);
  tell(`Reading ${file.name}…`);
  const bytes = await toBase64(file);
  await send(() => ({ ask: "drop", tile, name: file.name, bytes }));
}

/** Shows what other programs do to the files. */
export function follow() {
  const poll = () => {
    if (waiting === 0 && !(known.start && known.state)) send(() => ({ ask: "state", seen: known.state?.version }));
  };
  poll();
  setInterval(poll, POLL_MS);
}
