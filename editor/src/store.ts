// What the page knows, and the order in which its changes go to the host.

import { toBase64 } from "./bytes";
import { ask, awaiting } from "./host";
import type { Answer, Command, Product, Refusal, Request, SlotView, StartPage, State, Target } from "./protocol";
import { watched } from "./watched";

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

const NOTHING: Known = {
  state: null,
  start: null,
  isOnline: true,
  tile: null,
  theme: null,
  making: null,
  notice: null,
};

export const { now, update, listen, useValue: useKnown } = watched(NOTHING);

export function shownTheme({ state, theme }: Known): { name: string; key: string } {
  const themes = state?.view.themes ?? [];
  return themes.find(({ name }) => name === theme) ?? themes[0] ?? { name: "", key: "" };
}

export function chosenTile({ state, tile }: Known): SlotView | undefined {
  const tiles = state?.view.tiles ?? [];
  return tiles.find(({ id }) => id === tile) ?? tiles[0];
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function tell(text: string, isRefusal = false) {
  update({ notice: { text: capitalised(text), isRefusal } });
}

let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;

/** Sends a request once the earlier ones are answered. It is made only then, from the state that they have left. */
export function send(make: () => Request | null): Promise<Answer | null> {
  const work = async () => {
    const request = make();
    return request && take(await ask(request));
  };
  return awaiting(inTurn(work));
}

/** `work` must not fail. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  waiting++;
  const answered = queue.then(work).finally(() => waiting--);
  queue = answered;
  return answered;
}

/** Shows an answer, and gives it back. */
export function take(answer: Answer | null, isPoll = false): Answer | null {
  if (now().isOnline !== (answer !== null)) update({ isOnline: answer !== null });
  if (answer?.is === "start-page") update({ start: answer.page });
  if (answer?.is === "refused" && answer.refusal.crossings.length === 0) tell(answer.refusal.reason, true);
  if (answer?.is === "state") {
    const { state, tile, notice } = answer;
    update({ state, tile: tile ?? now().tile, ...(isPoll ? {} : { notice: null, start: null }) });
    if (notice) tell(notice);
  }
  return answer;
}

/** Gives the refusal, or null if the edit was made. */
export async function edit(command: Command): Promise<Refusal | null> {
  const seen = now().state?.version;
  const isQueued = waiting > 0;
  const answer = await send(() => {
    // A gesture names things by their order, which only the state that was on screen can vouch for.
    const isSafeLater = command.do !== "draw" || command.gesture.is === "set-side";
    const version = isQueued && isSafeLater ? now().state?.version : seen;
    return version ? { ask: "edit", version, command } : null;
  });
  if (answer?.is === "state") return null;
  return answer?.is === "refused" ? answer.refusal : { reason: "the editor cannot be reached", crossings: [] };
}

export async function dropPicture(file: File, onto: Target) {
  if (file.size > LARGEST_PICTURE) return tell("a picture may have up to 64 MB", true);
  tell(`Reading ${file.name}…`);
  const bytes = await toBase64(file);
  await send(() => ({ ask: "drop", onto, name: file.name, bytes }));
}

/** Shows what other programs do to the files. */
export function follow() {
  const poll = () => {
    if (waiting > 0 || now().start) return;
    inTurn(async () => take(await ask({ ask: "state", seen: now().state?.version }), true));
  };
  poll();
  setInterval(poll, POLL_MS);
}
