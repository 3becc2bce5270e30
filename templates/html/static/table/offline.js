// The runner's service worker answers from the network when it can, so a rebuilt site shows at
// once, and otherwise from what it saw last.
"use strict";

const worker = /** @type {any} */ (self);
const CACHE = `bestiary:${worker.registration.scope}`;

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(CACHE);
  const address = request.url.split("?")[0];
  try {
    const response = await fetch(request);
    // A full cache is no reason to withhold the answer.
    if (response.ok) await cache.put(address, response.clone()).catch(() => {});
    if (response.status === 404) await cache.delete(address);
    return response;
  } catch {
    return (await cache.match(address)) ?? Response.error();
  }
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  if (["document", "script", "style", "image"].includes(event.request.destination)) {
    event.respondWith(answer(event.request));
  }
});

// The page sends the addresses of what it loaded before this worker was in charge.
worker.addEventListener("message", (/** @type {any} */ event) => {
  event.waitUntil(Promise.all(event.data.map((/** @type {string} */ address) => answer(new Request(address)))));
});
