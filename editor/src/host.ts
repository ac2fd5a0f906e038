// The one way to the program behind the page.

import type { Answer, Request } from "./protocol";

/** It stays in the address, so that a reload keeps it. */
const token = location.hash.slice(1);

export function refused(reason: string): Answer {
  return { is: "refused", refusal: { reason, crossings: [] } };
}

let unanswered = 0;

function countWork(change: number) {
  unanswered += change;
  document.body.ariaBusy = String(unanswered > 0);
}

/** Null if the program cannot be reached. */
export async function ask(request: Request): Promise<Answer | null> {
  // Looking for changes goes on all the time, and is no work to wait for.
  const work = request.ask === "state" ? 0 : 1;
  countWork(work);
  try {
    const response = await fetch("ask", {
      method: "POST",
      headers: { "X-Token": token },
      // The page sends no referrer, and then a browser may hide its origin too.
      referrerPolicy: "same-origin",
      body: JSON.stringify(request),
    });
    if (response.status === 403) return null;
    return response.ok ? await response.json() : refused(await response.text());
  } catch {
    return null;
  } finally {
    countWork(-work);
  }
}

export function toBase64(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export function download(name: string, base64: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
