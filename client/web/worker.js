// The service worker: keeps one whole release, so that the game starts with no network.

/** The build fills these in: a hash of the release, and each file's own. */
const RELEASE = "{{release}}";
/** @type {Record<string, string>} */
const FILES = JSON.parse(`{{files}}`);

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `${scope} ${RELEASE}`;

/** It fails, and the release before it stays, unless every file is the one that was built. */
async function download() {
  const files = Object.entries(FILES).map(async ([name, integrity]) => [name, await fetch(name, { cache: "no-cache", integrity })]);
  const responses = /** @type {[string, Response][]} */ (await Promise.all(files));
  // A server writes its own address into the page, which therefore has no fixed hash.
  const page = await fetch(scope, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("the page is of another release");
  const cache = await caches.open(CACHE);
  await Promise.all([cache.put(scope, page), ...responses.map(([name, response]) => cache.put(name, response))]);
}

async function forgetOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

worker.addEventListener("install", (event) => event.waitUntil(download()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOtherReleases()));
// A page says when it is not in a match, and then reloads.
worker.addEventListener("message", () => worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  const name = event.request.url.split(/[?#]/)[0].replace(scope, "").replace(/^index\.html$/, "");
  if (name !== "" && !Object.hasOwn(FILES, name)) return;
  event.respondWith(caches.match(scope + name, { cacheName: CACHE, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)));
});
