// The one way to the program behind the page, wherever that runs.

import { fromBase64 } from "./bytes";
import type { Answer, Request } from "./protocol";

/** Null if the program cannot be reached. */
export type Host = (request: Request) => Promise<Answer | null>;

let host: Host;
let unanswered = 0;

export function connect(to: Host) {
  host = to;
}

export function refused(reason: string): Answer {
  return { is: "refused", refusal: { reason, crossings: [] } };
}

/** Says that the page is busy until some work is done. */
export async function awaiting<T>(work: Promise<T>): Promise<T> {
  document.body.ariaBusy = String(++unanswered > 0);
  try {
    return await work;
  } finally {
    document.body.ariaBusy = String(--unanswered > 0);
  }
}

export const ask: Host = (request) =>
  // Looking for changes goes on all the time, and is no work to wait for.
  request.ask === "state" && request.seen ? host(request) : awaiting(host(request));

export async function download(name: string, base64: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await fromBase64(base64));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
