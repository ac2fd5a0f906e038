// A pack in a real folder, where the browser allows that.

import { checkUnchanged, type Keeper, type Stamps } from "./keeper";

type Access = { mode: "readwrite" };

declare global {
  var showDirectoryPicker: ((options: Access) => Promise<FileSystemDirectoryHandle>) | undefined;
  interface FileSystemHandle {
    requestPermission?(options: Access): Promise<PermissionState>;
  }
}

export const MOST_BYTES = 256 << 20;
const MOST_FILES = 10_000;

export const hasFolders = globalThis.showDirectoryPicker !== undefined;

/** Undefined if none is chosen. */
export const pickFolder = () =>
  showDirectoryPicker?.({ mode: "readwrite" }).catch((error: Error) => {
    if (error.name !== "AbortError") throw error;
  });

export async function askLeave(folder: FileSystemDirectoryHandle) {
  // A browser refuses even to ask, unless something has just been clicked.
  const leave = await folder.requestPermission?.({ mode: "readwrite" }).catch(() => "denied");
  if (leave && leave !== "granted") throw new Error(`the browser needs your leave for ${folder.name}: choose it again`);
}

const stampOf = ({ lastModified, size }: File) => `${lastModified} ${size}`;

/** Without hidden ones, or those that the browser is writing. */
async function* filesIn(folder: FileSystemDirectoryHandle, above = ""): AsyncGenerator<[string, File]> {
  for await (const [name, child] of folder) {
    if (name.startsWith(".") || name.endsWith(".crswap")) continue;
    if (child instanceof FileSystemDirectoryHandle) yield* filesIn(child, `${above}${name}/`);
    else if (child instanceof FileSystemFileHandle) yield [above + name, await child.getFile()];
  }
}

export async function namesIn(folder: FileSystemDirectoryHandle): Promise<string[]> {
  const names = [];
  for await (const name of folder.keys()) names.push(name.toLowerCase());
  return names;
}

export function inFolder(top: FileSystemDirectoryHandle): Keeper {
  const place = async (path: string, create: boolean) => {
    const steps = path.split("/");
    let folder = top;
    for (const step of steps.slice(0, -1)) folder = await folder.getDirectoryHandle(step, { create });
    return [folder, steps.at(-1) ?? ""] as const;
  };
  const list = async () => {
    const stamps: Stamps = new Map();
    let bytes = 0;
    for await (const [path, file] of filesIn(top)) {
      stamps.set(path, stampOf(file));
      bytes += file.size;
      if (bytes > MOST_BYTES || stamps.size > MOST_FILES) {
        throw new Error(`${top.name} has over 256 MB or 10,000 files: move out what the pack does not use`);
      }
    }
    return stamps;
  };
  return {
    list,
    async read(path) {
      const [folder, name] = await place(path, false);
      return (await folder.getFileHandle(name)).getFile();
    },
    async write(changes, seen) {
      checkUnchanged(changes, seen, await list());
      for (const [path, file] of changes) {
        const [folder, name] = await place(path, true);
        if (file) {
          const handle = await folder.getFileHandle(name, { create: true });
          await file.stream().pipeTo(await handle.createWritable());
          seen.set(path, stampOf(await handle.getFile()));
        } else {
          await folder.removeEntry(name);
          seen.delete(path);
        }
      }
    },
  };
}
