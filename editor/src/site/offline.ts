// The service worker, which keeps the page for when there is no network.
//
// A new build takes over only once every tab of the old one is closed, so that no page meets a stranger's worker.

import { CACHE_PREFIX, isCurrent, MODULE_CACHE } from "./modules";

/** Changes when any file of the site does. The build fills this in. */
declare const BUILD: string;

/** The types of a page and of a service worker cannot be loaded together, so these are the few that it needs. */
type Happening = Event & { request: Request; waitUntil(work: unknown): void; respondWith(work: unknown): void };
declare const self: {
  addEventListener(kind: string, hear: (event: Happening) => void): void;
  clients: { claim(): unknown };
};

const PAGE = ["./", "editor.js", "editor.css", "worker.js", "icon.svg"];
const CACHE = CACHE_PREFIX + BUILD;

async function keepPage() {
  await (await caches.open(CACHE)).addAll(PAGE.map((file) => new Request(file, { cache: "no-cache" })));
}

async function clearEarlierBuilds() {
  const isEarlier = (name: string) => name.startsWith(CACHE_PREFIX) && name !== CACHE && name !== MODULE_CACHE;
  for (const name of (await caches.keys()).filter(isEarlier)) await caches.delete(name);
  const modules = await caches.open(MODULE_CACHE);
  for (const request of await modules.keys()) if (!isCurrent(request)) await modules.delete(request);
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const address = new URL(request.url);
  const file = address.origin + address.pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(file, { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepPage()));
self.addEventListener("activate", (event) => event.waitUntil(clearEarlierBuilds()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
