// Shows a friendly page when the site is out of reach. It stores that page and its files as it
// installs, and nothing afterwards: never a table, a fragment or anybody's own page.
const CACHE = "offline-{{ edition }}";
const PAGE = {{ page | tojson }};
const ASSETS = {{ assets | tojson }};

async function store() {
  const fresh = (url) => new Request(url, { credentials: "omit", cache: "no-cache" });
  await (await caches.open(CACHE)).addAll([PAGE, ...ASSETS].map(fresh));
  await skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await registration.navigationPreload?.enable();
  await clients.claim();
}

async function fromNetwork(event, standIn) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(standIn, { ignoreVary: true })) ?? Response.error();
  }
}

addEventListener("install", (event) => {
  // Where the browser can, a move goes out without waiting for this worker to wake.
  event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" });
  event.waitUntil(store());
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(fromNetwork(event, PAGE));
  else if (ASSETS.some((path) => url === origin + path)) event.respondWith(fromNetwork(event, url));
});
