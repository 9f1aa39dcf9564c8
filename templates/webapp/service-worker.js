// Shows a friendly page when the site is out of reach. It stores that page and its files as it
// installs, and nothing afterwards: never a table, a fragment or anybody's own page.
// It also shows push messages.
const CACHE = "offline-{{ edition }}";
const PAGE = "{{ page }}";
const ASSETS = "{{ assets | join(' ') }}".split(" ");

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

// A proxy or tunnel that cannot reach the site answers for it, without the site's header.
// Its other refusals, such as a request for a password, are for the person to see.
const isFromGateway = ({ status, headers }) =>
  (status === 404 || status >= 500) && !headers.has("Hokm-Site");

async function fromNetwork(event, standIn) {
  const response = await Promise.resolve(event.preloadResponse)
    .then((preloaded) => preloaded ?? fetch(event.request))
    .catch(() => Response.error());
  // Where other browsers reject a failed preload, Firefox resolves it to an error response.
  if (response.type !== "error" && !isFromGateway(response)) return response;
  return (await caches.match(standIn, { ignoreVary: true })) ?? response;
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

// A browser ends a subscription whose messages show nothing, so every one is shown.
addEventListener("push", (event) => {
  const { title, path, ...options } = event.data.json();
  const more = { icon: "{{ icon }}", renotify: true, data: path };
  event.waitUntil(registration.showNotification(title, { ...options, ...more }));
});

async function openPage(path) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : clients.openWindow(path);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});
