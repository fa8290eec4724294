// Answers from the cache when there is no network.

// @ts-expect-error The build makes it.
import names from "built:names.json";

import { openCache } from "./offline.js";

/** @type {any} */
const worker = self;
const front = new URL(".", location.href).href;
/** @type {string[]} */
const addresses = names.map((/** @type {string} */ name) => new URL(name, front).href);

// The front page comes last, so that the cache always has all the files of the one that it holds.
async function fill() {
  const cache = await openCache(front);
  for (const address of addresses) {
    if (!(await cache.match(address))) {
      await cache.add(address);
    }
  }
  const page = await fetch(new URL("index.html", front), { cache: "no-cache" });
  if (!page.ok) {
    throw new Error("there is no front page");
  }
  // A response that was redirected may not be given to a navigation.
  await cache.put(front, new Response(await page.blob(), { headers: page.headers }));
  await worker.skipWaiting();
}

async function dropOlderFiles() {
  const cache = await openCache(front);
  const older = (await cache.keys()).filter(({ url }) => ![front, ...addresses].includes(url));
  await Promise.all(older.map((request) => cache.delete(request)));
  await worker.clients.claim();
}

/** A newer front page is taken if it comes soon. @param {Request} request */
async function frontPage(request) {
  const kept = await (await openCache(front)).match(front);
  const fresh = fetch(request).then((page) => (page.status < 400 ? page : (kept ?? page)));
  const patience = new Promise((resolve) => setTimeout(resolve, 3000, kept));
  return kept ? Promise.race([fresh.catch(() => kept), patience]) : fresh;
}

/** @param {Request} request */
async function keptFile(request) {
  return (await (await openCache(front)).match(request.url)) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(fill());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOlderFiles());
worker.onfetch = (/** @type {any} */ event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (address === front || address === `${front}index.html`) {
    event.respondWith(frontPage(event.request));
  } else if (addresses.includes(address)) {
    event.respondWith(keptFile(event.request));
  }
};
