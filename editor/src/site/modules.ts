// The WebAssembly, fetched once and then kept for when there is no network.

export type ModuleName = "editor" | "maker" | "typesetter";

/** Each module's file, whose name changes with what it holds. The build fills this in. */
declare const MODULES: Record<ModuleName, string>;

/** Other sites can share this one's origin, and so its caches. */
export const CACHE_PREFIX = `tilewright ${new URL(".", location.href).pathname} `;
export const MODULE_CACHE = `${CACHE_PREFIX}modules`;

export const isCurrent = ({ url }: Request) => Object.values(MODULES).some((file) => url.endsWith(`/${file}`));

export async function compile(name: ModuleName): Promise<WebAssembly.Module> {
  // Without a cache, or room in it, the module still works while there is a network.
  const cache = await globalThis.caches?.open(MODULE_CACHE).catch(() => undefined);
  const kept = await cache?.match(MODULES[name]);
  const response = kept ?? (await fetch(MODULES[name]).catch(() => undefined));
  if (!response) throw new Error(`the ${name} has not been fetched yet, and needs the network once`);
  if (!response.ok) throw new Error(`the site has no ${MODULES[name]}: close all its tabs, and open it again`);
  const packed = await response.blob();
  // It is unpacked here, because a plain file server compresses nothing.
  const bytes = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(bytes).arrayBuffer());
  if (!kept) await cache?.put(MODULES[name], new Response(packed)).catch(() => undefined);
  return module;
}
