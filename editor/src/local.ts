// The page that the installed program serves.

import { run } from "./app";
import { refused } from "./host";

/** It stays in the address, so that a reload keeps it. */
const token = location.hash.slice(1);

run(async (request) => {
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
  }
});
