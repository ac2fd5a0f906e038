// Runs the module that this worker is named for, so that the page never waits for it.

import { fromBase64, toBase64 } from "../bytes";
import type { Call, Reply } from "../protocol";
import type { Changes, Outcome, Task } from "./engine";
import { instantiate } from "./instance";
import type { ModuleName } from "./modules";

/** As `site/src` has them. */
interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  exchange(): number;
}

let instance: WebAssembly.Instance | undefined;

function exchange(exports: Exports, call: Call): Reply {
  const buffer = (length: number) => {
    // Asked first, since it may replace the memory with a larger one.
    const start = exports.buffer(length) >>> 0;
    return new Uint8Array(exports.memory.buffer, start, length);
  };
  const bytes = new TextEncoder().encode(JSON.stringify(call));
  buffer(bytes.length).set(bytes);
  return JSON.parse(new TextDecoder().decode(buffer(exports.exchange() >>> 0)));
}

async function carryOut({ changes, errand }: Task): Promise<Outcome> {
  instance ??= await instantiate(self.name as ModuleName);
  const files: Call["files"] = [];
  for (const [path, file] of changes) files.push([path, file && (await toBase64(file))]);
  const reply = exchange(instance.exports as unknown as Exports, { files, errand });
  const made: Changes = new Map();
  for (const [path, bytes] of reply.files) made.set(path, bytes === null ? null : await fromBase64(bytes));
  return { answer: reply.answer, changes: made };
}

self.onmessage = ({ data, ports: [port] }: MessageEvent<Task>) =>
  carryOut(data).then(
    (outcome) => port?.postMessage(outcome),
    (error: Error) =>
      port?.postMessage(
        error instanceof WebAssembly.RuntimeError
          ? `Tilewright has run out of memory, or met a fault of its own (${error.message}). No file was changed.`
          : error.message,
      ),
  );
