// Everything that the page asks of the server.

/** @import { Look, State, Words } from "./types.js" */

const RETRY_MS = 500;

/**
 * @param {"tiles" | "boards"} shelf
 * @param {string} key
 * @param {Look} look
 */
export function pictureAddress(shelf, key, look) {
  return `/${shelf}/${key}/${look.theme}/${look.overlay ? "overlay" : "picture"}.svg`;
}

/**
 * @param {string} key
 * @param {Look} look
 */
export function wordsAddress(key, look) {
  return `/tiles/${key}/${look.theme}/words.json`;
}

/**
 * @param {string} address
 * @returns {Promise<Words | null>} Null if the tile has changed since, or the server has gone.
 */
export function fetchWords(address) {
  return fetch(address)
    .then((response) => response.json())
    .catch(() => null);
}

/** @param {string} address That of a picture that did not load. */
export async function whyUndrawn(address) {
  const response = await fetch(address).catch(() => null);
  return response?.status === 409 ? response.text() : "No picture";
}

/**
 * Reports each new state for as long as the page is open.
 * @param {(state: State) => void} onState
 * @param {(isOnline: boolean) => void} onContact
 */
export async function follow(onState, onContact) {
  let seen = "";
  let request = new AbortController();
  // A browser makes few connections to one server, so a tab that is out of sight must not hold one.
  document.addEventListener("visibilitychange", () => request.abort());
  for (;;) {
    if (document.hidden && seen) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    }
    request = new AbortController();
    /** @type {{version: string, state: State} | null} */
    const news = await fetch(seen ? `/state/${seen}` : "/state", { signal: request.signal })
      .then((response) => response.json())
      .catch(() => null);
    if (news) {
      onContact(true);
      if (news.version !== seen) onState(news.state);
      seen = news.version;
    } else if (!request.signal.aborted) {
      onContact(false);
      seen = "";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
