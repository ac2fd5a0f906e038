// The browser as the editor's host: which pack is open, and the ways to another.

import { toBase64 } from "../bytes";
import { awaiting, download, type Host, refused } from "../host";
import type { Answer, Errand } from "../protocol";
import { inTurn, take, update } from "../store";
import { watched } from "../watched";
import { addEntry, amend, type Entry, entries, entryOf, forget, Gone, inBrowser } from "./database";
import { Engine, once } from "./engine";
import { askLeave, inFolder, MOST_BYTES, namesIn, pickFolder } from "./folder";
import { changesSince } from "./keeper";
import { linkedZip, remember, rememberedPack } from "./links";
import { OpenPack } from "./open";

const START_PAGE: Errand = { to: "answer", request: { ask: "start-page" } };
const STATE: Errand = { to: "answer", request: { ask: "state" } };
const FULL =
  "this browser's storage is full, so that was not done. Download the zip, and delete a pack or free some disk space.";
/** The first tiles have come by then. */
const PREFETCH_AFTER_MS = 3000;

export const keeping = watched<{ entry?: Entry; isFull: boolean }>({ isFull: false });

let open: OpenPack | undefined;
/** The worker that answered for the start page, which the next pack takes over. */
let spare: Engine | undefined;
let [hasArrived, hasPrefetched, hasAskedToPersist] = [false, false, false];

async function startPage(): Promise<Answer> {
  spare ??= new Engine("editor");
  try {
    return (await spare.call(START_PAGE)).answer;
  } catch (error) {
    spare.stop();
    throw error;
  }
}

/** Makes a pack the open one, unless it refuses its first errand. */
async function enter({ id, folder }: Entry, first: Errand): Promise<Answer> {
  if (folder) await askLeave(folder);
  const pack = new OpenPack(id, folder ? inFolder(folder) : inBrowser(id), spare ?? new Engine("editor"));
  spare = undefined;
  const answer = await pack.call(first).catch(refusal);
  if (answer.is !== "state") {
    pack.close();
    return answer;
  }
  open?.close();
  open = pack;
  remember(id);
  update({ tile: null });
  // So that sheets and exports work offline too. If it fails now, the first job tries again and says why.
  if (!hasPrefetched) setTimeout(() => once("maker", START_PAGE).catch(() => undefined), PREFETCH_AFTER_MS);
  hasPrefetched = true;
  return answer;
}

/** A new pack in this browser, with the files that its first errand makes, or else one file. */
async function begin(first: Errand, packFile?: Blob): Promise<Answer> {
  const entry = await addEntry();
  if (packFile) await inBrowser(entry.id).write(new Map([["pack.toml", packFile]]), new Map());
  const answer = await enter(entry, first);
  if (answer.is !== "state") await forget(entry.id);
  return answer;
}

/** What the address asks for. A link's pack is always a new one, or its own unchanged copy. */
async function arrive(): Promise<Answer> {
  const [zip, id] = [linkedZip(), rememberedPack()];
  if (zip === undefined) return id ? enter(await entryOf(id), STATE) : startPage();
  const copy = (await entries()).find(({ link }) => link === zip);
  if (copy) return enter(copy, STATE);
  const answer = await begin({ to: "unzip", name: "the link", bytes: zip });
  if (answer.is === "refused")
    return refused(`this link cannot be opened, and may be cut short: ${answer.refusal.reason}`);
  if (open) await amend(open.id, { link: zip });
  return answer;
}

function refusal(error: Error): Answer {
  if (error.name !== "QuotaExceededError") return refused(error.message);
  keeping.update({ isFull: true });
  return refused(FULL);
}

/** Gives a failure as a refusal, and after a new state brings the pack's entry up to date. */
async function guarded(work: Promise<Answer>): Promise<Answer> {
  try {
    const answer = await work;
    if (answer.is === "state" && open) await refresh(open.id, answer.state.view.pack.name);
    return answer;
  } catch (error) {
    // It was deleted in another tab.
    if (error instanceof Gone) leave();
    return refusal(error as Error);
  }
}

async function refresh(id: string, name: string) {
  const [entry, earlier] = [await entryOf(id), keeping.now().entry];
  // The name is only for the list, and a full store must not keep a pack from opening.
  if (entry.name !== name) await amend(id, { name }).catch(() => undefined);
  const hasChanged = entry.id === earlier?.id && entry.changed !== earlier.changed;
  // Without this, a browser may clear the store when the disk is nearly full.
  if (hasChanged && !hasAskedToPersist) navigator.storage?.persist();
  hasAskedToPersist ||= hasChanged;
  keeping.update({ entry, isFull: keeping.now().isFull && !hasChanged && !entry.folder });
}

function leave() {
  open?.close();
  open = undefined;
  remember();
  update({ state: null });
}

export const host: Host = async (request) => {
  if (request.ask === "start-page") return guarded(startPage());
  if (request.ask === "create") return guarded(begin({ to: "answer", request }));
  if (request.ask === "open") return guarded(entryOf(request.path).then((entry) => enter(entry, STATE)));
  if (open) return guarded(request.ask === "make" ? open.make(request.job) : open.call({ to: "answer", request }));
  // If the address cannot be followed, the next look for changes gets the start page.
  const answer = await guarded(hasArrived ? startPage() : arrive());
  hasArrived = true;
  return answer;
};

/** Does something between the editor's own requests, and shows what comes of it. */
const act = (work: () => Promise<Answer>) => awaiting(inTurn(async () => take(await guarded(work()))));

export const openFile = (file: File) =>
  act(async () => {
    if (file.size > MOST_BYTES) return refused("a pack in the browser may have up to 256 MB");
    if (/\.toml$/i.test(file.name)) return begin(STATE, file);
    return begin({ to: "unzip", name: file.name, bytes: await toBase64(file) });
  });

async function enterFolder(folder: FileSystemDirectoryHandle): Promise<Answer> {
  for (const entry of await entries()) if (await entry.folder?.isSameEntry(folder)) return enter(entry, STATE);
  return enter(await addEntry(folder), STATE);
}

export const openFolder = () =>
  act(async () => {
    const folder = await pickFolder();
    if (!folder) return { is: "unchanged" };
    if ((await namesIn(folder)).includes("pack.toml")) return enterFolder(folder);
    return refused(`${folder.name} has no pack.toml: choose the folder that has`);
  });

/** Goes on in a copy of the pack, in a new folder inside the one that is chosen. */
export const saveToFolder = (name: string) =>
  act(async () => {
    const chosen = await pickFolder();
    if (!chosen || !open) return { is: "unchanged" };
    if ((await namesIn(chosen)).includes(name.toLowerCase())) return refused(`${chosen.name} has a ${name} already`);
    const [folder, [files]] = [
      await chosen.getDirectoryHandle(name, { create: true }),
      await changesSince(open.keeper),
    ];
    await inFolder(folder).write(files, new Map());
    return enterFolder(folder);
  });

export const downloadZip = () =>
  act(async () => {
    if (!open) return { is: "unchanged" };
    const [{ id, changed }, answer] = [await entryOf(open.id), await open.call({ to: "zip" })];
    if (answer.is !== "file") return answer;
    await download(answer.name, answer.bytes);
    // A full store cannot note it, and then goes on warning.
    await amend(id, { zipped: changed }).catch(() => undefined);
    keeping.update({ entry: await entryOf(id) });
    return answer;
  });

/** Without a tile, it is of the whole pack. */
export const share = (tile: string | null) =>
  awaiting(inTurn(async () => open && guarded(open.call({ to: "share", tile }))));

export const deletePack = (id: string) =>
  act(async () => {
    if (open?.id === id) leave();
    await forget(id);
    keeping.update({ isFull: false });
    return startPage();
  });
