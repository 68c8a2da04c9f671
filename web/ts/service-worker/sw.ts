/** Keeps one whole build in a cache of its own, so that old scripts never meet new WebAssembly. */

declare const self: ServiceWorkerGlobalScope;

/** Defined by the build. `script` is the file that this build's `index.html` starts. */
declare const BUILD: { id: string; script: string; files: string[] };

const scope = self.registration.scope;
// Caches belong to the whole origin, where other apps, and other copies of this one, may live.
const prefix = `vmsslint ${scope} `;
const cacheName = prefix + BUILD.id;
const pageUrl = `${scope}index.html`;
const fileUrls = BUILD.files.map((file) => scope + file);

self.addEventListener("install", (event) => event.waitUntil(storeBuild()));
self.addEventListener("activate", (event) => event.waitUntil(replaceOlderBuilds()));

self.addEventListener("message", (event) => {
  if (event.data === "activate") event.waitUntil(self.skipWaiting());
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname === scope ? pageUrl : origin + pathname;
  if (event.request.method !== "GET") return;
  const isOwn = url === pageUrl || fileUrls.includes(url);
  // A tab that still runs an earlier build asks for that build's files, whose names are unique.
  if (!isOwn && !url.startsWith(`${scope}assets/`)) return;
  if (url === pageUrl) event.waitUntil(dropOlderBuilds(0));
  const stored = caches.match(url, { ignoreVary: true, ...(isOwn && { cacheName }) });
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
});

async function storeBuild(): Promise<void> {
  const page = await fetch(pageUrl, { cache: "no-cache" });
  const html = await page.text();
  // During a deployment, or behind a login, the server may answer with some other page.
  if (!html.includes(BUILD.script)) throw new Error("index.html is not from this build.");
  const cache = await caches.open(cacheName);
  await cache.addAll(fileUrls.map((url) => new Request(url, { cache: "no-cache" })));
  // Some hosts redirect `index.html`, and a redirected response may not answer a navigation.
  await cache.put(pageUrl, new Response(html, { headers: page.headers }));
}

async function replaceOlderBuilds(): Promise<void> {
  // The tab that took this build is about to reload.
  await dropOlderBuilds(1);
  await self.clients.claim();
}

/** Does nothing while more than `tabs` tabs are open, as one may run an earlier build. */
async function dropOlderBuilds(tabs: number): Promise<void> {
  const open = await self.clients.matchAll({ includeUncontrolled: true });
  if (open.filter(({ url }) => url.startsWith(scope)).length > tabs) return;
  const names = await caches.keys();
  // Caches are listed from the oldest, and a later build may be waiting in its own.
  const older = tabs > 0 ? names : names.slice(0, Math.max(names.indexOf(cacheName), 0));
  const stale = older.filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(stale.map((name) => caches.delete(name)));
}
