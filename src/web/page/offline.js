// The copy of the site in the browser's cache, which the page and the service worker share. Every
// file but index.html has its contents' hash in its name, so a copy is never stale.

/** Each site on a host has its own. @param {string} address Of any of its files. */
export function openCache(address) {
  return caches.open(`ringbound ${new URL(".", address).pathname}`);
}
