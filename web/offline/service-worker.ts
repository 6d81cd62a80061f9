/** Serves one version of the site from the cache. A newer one waits until this one is not in use. */
import { openCache } from "./cache";

export type Question = "complete" | "takeOver";

interface Lasting extends MessageEvent<Question> {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

// TypeScript's own types for a service worker cannot be loaded beside those for a page.
declare const self: {
  __WB_MANIFEST: { url: string; revision: string | null; integrity?: string }[];
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: Lasting) => void): void;
};

const here = (path: string) => new URL(path, location.href).href;
const fileOf = (url: string) => url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");

// Most names hold a hash of their content. The others get one added, so versions never collide.
const files = self.__WB_MANIFEST.map(({ url, revision, integrity }) => ({
  url: here(url),
  key: here(revision ? `${url}?${revision}` : url),
  integrity,
}));

/** Fetches what is missing, so an interrupted download goes on from where it stopped. */
async function complete() {
  const cache = await openCache();
  for (const { url, key, integrity } of files) {
    // The page stores the 60,000 digits itself, if they are ever used.
    if (/\/mnist-[^/]*$/.test(url) || (await cache.match(key))) continue;
    // The hash keeps out another version's file, and a network's log-in page.
    const response = await fetch(url, { integrity, cache: url === key ? "default" : "reload" });
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    // As a new response, because browsers refuse a stored page that came by a redirect.
    const headers = { "content-type": response.headers.get("content-type") ?? "" };
    await cache.put(key, new Response(await response.blob(), { headers }));
  }
  return true;
}

async function dropOtherVersions() {
  const cache = await openCache();
  for (const { url } of await cache.keys()) {
    if (!files.some(({ key }) => key === url)) await cache.delete(url);
  }
}

/** Only for a tab that is alone: any other still needs the old version's files. */
async function takeOver() {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => fileOf(url) === here("index.html")).length > 1) return false;
  await self.skipWaiting();
  return true;
}

self.addEventListener("install", (event) => event.waitUntil(complete()));

self.addEventListener("activate", (event) =>
  event.waitUntil(dropOtherVersions().then(() => self.clients.claim())),
);

self.addEventListener("message", (event) => {
  const done = { complete, takeOver }[event.data]().catch(() => false);
  event.waitUntil(done.then((answer) => event.ports[0].postMessage(answer)));
});

self.addEventListener("fetch", (event) => {
  const file = files.find(({ url }) => url === fileOf(event.request.url));
  if (!file) return;
  const stored = openCache().then((cache) => cache.match(file.key));
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
});
