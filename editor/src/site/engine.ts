// A worker, as the page sees it.

import type { Answer, Errand } from "../protocol";
import type { ModuleName } from "./modules";

/** By their paths. Null is a file that is gone. */
export type Changes = Map<string, Blob | null>;

export interface Task {
  changes: Changes;
  errand: Errand;
}

export interface Outcome {
  answer: Answer;
  changes: Changes;
}

export class Engine {
  #worker: Worker | undefined;

  constructor(readonly name: ModuleName) {}

  /** One at a time. After a failure, this engine must be stopped. */
  async call(errand: Errand, changes: Changes = new Map()): Promise<Outcome> {
    const { port1, port2 } = new MessageChannel();
    const worker = this.#worker ?? new Worker("worker.js", { name: this.name });
    this.#worker = worker;
    worker.postMessage({ changes, errand } satisfies Task, [port2]);
    const outcome = await new Promise<Outcome | string>((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve("a part of the site cannot be loaded: reload the page");
    });
    port1.close();
    if (typeof outcome === "string") throw new Error(outcome);
    return outcome;
  }

  /** The next call begins afresh, with no files. */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}

/** One errand, in a worker of its own. */
export function once(name: ModuleName, errand: Errand, changes?: Changes): Promise<Outcome> {
  const engine = new Engine(name);
  return engine.call(errand, changes).finally(() => engine.stop());
}
