// Serves the hosted page from one whole version at a time, with or without a network.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Caches are shared by the whole origin, which may host this page under several paths.
const { scope } = worker.registration;
const PREFIX = `take-ten ${scope} `;
const CACHE = PREFIX + SITE_VERSION;

const isHashed = (/** @type {string} */ path) => path.startsWith("engine/");

/** @param {string} path */
async function fetchFile(path) {
  // A name with no hash in it may be stale in any cache on the way.
  const response = await fetch(isHashed(path) ? path : `${path}?v=${SITE_VERSION}`);
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  // Rebuilt, since a host may redirect index.html, and a redirected response cannot open a page.
  return new Response(await response.blob(), {
    headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
  });
}

/** Store all of this version or none of it; until then, the old version stays in use. */
async function install() {
  const responses = await Promise.all(SITE_FILES.map(fetchFile));
  const script = await responses[SITE_FILES.indexOf("main.js")].clone().text();
  if (!SITE_FILES.filter(isHashed).every((path) => script.includes(path))) {
    throw new Error("The site is only partly uploaded.");
  }
  const cache = await caches.open(CACHE);
  await Promise.all(SITE_FILES.map((path, at) => cache.put(path, responses[at])));
}

/** The version before this one stays, for tabs that are still running it. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request @param {string} path */
async function respond(request, path) {
  return (await caches.match(path, isHashed(path) ? {} : { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (SITE_FILES.includes(path) || isHashed(path)) event.respondWith(respond(event.request, path));
});
