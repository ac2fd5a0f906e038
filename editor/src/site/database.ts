// The packs that this browser knows, and the files of those that it holds.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { checkUnchanged, type Keeper, type Stamps } from "./keeper";

export interface Entry {
  id: string;
  name: string;
  /** When it was last changed, in milliseconds. */
  changed: number;
  /** The same, as it was when its zip was last made. */
  zipped?: number;
  /** The link that it came from, until it is changed. */
  link?: string;
  /** If it has one, its files are there and not here. */
  folder?: FileSystemDirectoryHandle;
  stamps: Stamps;
}

/** Every later release must read this, or migrate it. */
interface Schema extends DBSchema {
  packs: { key: string; value: Entry };
  files: { key: [pack: string, path: string]; value: ArrayBuffer };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function database() {
  opening ??= Promise.resolve()
    .then(() =>
      openDB<Schema>("tilewright", 1, {
        upgrade(made) {
          made.createObjectStore("packs", { keyPath: "id" });
          made.createObjectStore("files");
        },
        terminated() {
          opening = undefined;
        },
      }),
    )
    .catch((error: Error) => {
      opening = undefined;
      throw new Error(`this browser lets the site keep nothing (${error.name}): allow it to store data`);
    });
  return opening;
}

const unique = () => crypto.getRandomValues(new BigUint64Array(1)).join();

export class Gone extends Error {}

export async function entries(): Promise<Entry[]> {
  const all = await (await database()).getAll("packs");
  // One with no files was never finished.
  return all
    .filter(({ stamps, folder }) => folder || stamps.size > 0)
    .sort((one, other) => other.changed - one.changed);
}

function found(entry: Entry | undefined): Entry {
  if (!entry) throw new Gone("this browser does not have that pack. To show yours to others, use Share.");
  return entry;
}

export const entryOf = async (id: string) => found(await (await database()).get("packs", id));

export async function addEntry(folder?: FileSystemDirectoryHandle): Promise<Entry> {
  const entry = { id: unique(), name: folder?.name ?? "", changed: Date.now(), folder, stamps: new Map() };
  await (await database()).add("packs", entry);
  return entry;
}

export async function amend(id: string, change: Partial<Entry>) {
  const { store, done } = (await database()).transaction("packs", "readwrite");
  await Promise.all([done, store.get(id).then((entry) => entry && store.put({ ...entry, ...change }))]);
}

export async function forget(id: string) {
  const transaction = (await database()).transaction(["packs", "files"], "readwrite");
  await Promise.all([
    transaction.objectStore("packs").delete(id),
    // A list sorts after every text.
    transaction.objectStore("files").delete(IDBKeyRange.bound([id], [id, []])),
    transaction.done,
  ]);
}

export const inBrowser = (id: string): Keeper => ({
  list: async () => (await entryOf(id)).stamps,

  read: async (path) => new Blob([(await (await database()).get("files", [id, path])) ?? ""]),

  /** All or nothing, and on the disk before it is shown. */
  async write(changes, seen) {
    const files = await Promise.all(
      [...changes].map(async ([path, file]) => [path, await file?.arrayBuffer()] as const),
    );
    const transaction = (await database()).transaction(["packs", "files"], "readwrite", { durability: "strict" });
    const [packs, store, stamp] = [transaction.objectStore("packs"), transaction.objectStore("files"), unique()];
    const restamp = (stamps: Stamps) => {
      for (const [path, bytes] of files) bytes ? stamps.set(path, stamp) : stamps.delete(path);
    };
    const put = async () => {
      const entry = found(await packs.get(id));
      checkUnchanged(changes, seen, entry.stamps);
      restamp(entry.stamps);
      await Promise.all([
        ...files.map(([path, bytes]) => (bytes ? store.put(bytes, [id, path]) : store.delete([id, path]))),
        packs.put({ ...entry, changed: Date.now(), link: undefined }),
      ]);
    };
    await Promise.all([put(), transaction.done]).catch((error) => {
      throw transaction.error ?? error;
    });
    restamp(seen);
  },
});
