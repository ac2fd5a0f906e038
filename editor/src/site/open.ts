// An open pack: its worker, kept in step with the place that holds its files.

import type { Answer, Errand, Job } from "../protocol";
import { type Engine, once } from "./engine";
import { changesSince, type Keeper, type Stamps } from "./keeper";

const TYPESET: Job["make"][] = ["rulebook", "release"];
/** These show what the last state named, and so need no look at the files. */
const SHOWING = ["picture", "scene", "play"];

export class OpenPack {
  /** Undefined while the worker has no files. */
  #seen: Stamps | undefined;
  readonly #waiting: { isPicture: boolean; run: () => Promise<void> }[] = [];
  #isBusy = false;

  constructor(
    readonly id: string,
    readonly keeper: Keeper,
    readonly engine: Engine,
  ) {}

  /** A change is answered only once it is kept. Pictures wait for all else. */
  call(errand: Errand): Promise<Answer> {
    const isPicture = errand.to === "answer" && errand.request.ask === "picture";
    return new Promise((resolve, reject) => {
      this.#waiting.push({ isPicture, run: () => this.#carryOut(errand).then(resolve, reject) });
      this.#next();
    });
  }

  /** A job has a worker of its own, so that editing goes on. */
  async make(job: Job): Promise<Answer> {
    const [[files], module] = [
      await changesSince(this.keeper),
      TYPESET.includes(job.make) ? "typesetter" : "maker",
    ] as const;
    return (await once(module, { to: "answer", request: { ask: "make", job } }, files)).answer;
  }

  /** Once all that was asked of it is answered. */
  close() {
    this.#waiting.push({ isPicture: true, run: async () => this.engine.stop() });
    this.#next();
  }

  async #next() {
    if (this.#isBusy) return;
    const urgent = this.#waiting.findIndex(({ isPicture }) => !isPicture);
    const [task] = this.#waiting.splice(Math.max(urgent, 0), 1);
    if (!task) return;
    this.#isBusy = true;
    await task.run();
    this.#isBusy = false;
    this.#next();
  }

  async #carryOut(errand: Errand): Promise<Answer> {
    const isShowing = errand.to === "answer" && SHOWING.includes(errand.request.ask);
    const [news, seen] =
      isShowing && this.#seen ? [undefined, this.#seen] : await changesSince(this.keeper, this.#seen);
    try {
      const { answer, changes } = await this.engine.call(errand, news);
      if (changes.size > 0) await this.keeper.write(changes, seen);
      this.#seen = seen;
      return answer;
    } catch (error) {
      // The worker may now hold what was not kept, so it begins again from what was.
      this.engine.stop();
      this.#seen = undefined;
      throw error;
    }
  }
}
