// What a place that holds a pack's files can do.

import type { Changes } from "./engine";

/** For each path, a text that changes when its file does. */
export type Stamps = Map<string, string>;

export interface Keeper {
  list(): Promise<Stamps>;
  read(path: string): Promise<Blob>;
  /** Fails if any of the files is not as it was `seen`, and otherwise brings that up to date. */
  write(changes: Changes, seen: Stamps): Promise<void>;
}

export function checkUnchanged(changes: Changes, seen: Stamps, now: Stamps) {
  const path = [...changes.keys()].find((path) => seen.get(path) !== now.get(path));
  if (path) throw new Error(`${path} has been changed elsewhere meanwhile: look at it, and try again`);
}

/** What has become of the files since they were `seen`, and their stamps now. */
export async function changesSince(keeper: Keeper, seen: Stamps = new Map()): Promise<[Changes, Stamps]> {
  const [stamps, changes]: [Stamps, Changes] = [await keeper.list(), new Map()];
  for (const path of seen.keys()) if (!stamps.has(path)) changes.set(path, null);
  for (const [path, stamp] of stamps) if (seen.get(path) !== stamp) changes.set(path, await keeper.read(path));
  return [changes, stamps];
}
