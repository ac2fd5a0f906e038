// A module, fetched once and then kept for when there is no network.

import { XzReadableStream } from "xz-decompress";
import { fileOf, MODULE_CACHE, type ModuleName } from "./modules";

async function compile(name: ModuleName): Promise<WebAssembly.Module> {
  // Without a cache, or room in it, the module still works while there is a network.
  const cache = await globalThis.caches?.open(MODULE_CACHE).catch(() => undefined);
  const kept = await cache?.match(fileOf(name));
  const response = kept ?? (await fetch(fileOf(name)).catch(() => undefined));
  if (!response) throw new Error(`the ${name} has not been fetched yet, and needs the network once`);
  if (!response.ok) throw new Error(`the site has no ${fileOf(name)}: close all its tabs, and open it again`);
  const packed = await response.blob();
  // It is unpacked here, because a plain file server compresses nothing, and gzip leaves half as much again.
  const module = await WebAssembly.compile(await new Response(new XzReadableStream(packed.stream())).arrayBuffer());
  if (!kept) await cache?.put(fileOf(name), new Response(packed)).catch(() => undefined);
  return module;
}

export async function instantiate(name: ModuleName): Promise<WebAssembly.Instance> {
  const [module, imports]: [WebAssembly.Module, WebAssembly.Imports] = [await compile(name), {}];
  // Some libraries bring the hooks of wasm-bindgen, which we never reach. A module is given no way out.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] = {
      ...imports[from],
      [name]: () => {
        throw new WebAssembly.RuntimeError(`${name} was called`);
      },
    };
  }
  return WebAssembly.instantiate(module, imports);
}
