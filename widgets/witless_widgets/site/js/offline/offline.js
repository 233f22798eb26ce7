// The service worker. The build puts `BUILD` and `FILES` (each path with its hash) above this line.
//
// Pages come from the network while there is one, so a new build shows at once. Otherwise they come
// from a cache that holds one whole build: a new one takes over only when every file has arrived.

const ROOT = self.registration.scope;
const FAMILY = `witless-site:${ROOT}:`;
const PATIENCE_MS = 3000;

const addressOf = (path) => ROOT + path.split("/").map(encodeURIComponent).join("/");

async function store(cache, path) {
  const [url, integrity] = [addressOf(path), FILES[path]];
  const earlier = await caches.match(url);
  if (earlier?.headers.get("Witless-Hash") === integrity) return cache.put(url, earlier);
  const response = await fetch(url, { cache: "no-cache", integrity });
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "", "Witless-Hash": integrity };
  return cache.put(url, new Response(await response.blob(), { headers }));
}

async function install() {
  const cache = await caches.open(FAMILY + BUILD);
  const paths = Object.keys(FILES);
  const lane = async () => {
    while (paths.length) await store(cache, paths.pop());
  };
  await Promise.all([lane(), lane(), lane()]);
  await self.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + BUILD);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request, path) {
  const cached = await caches.match(addressOf(path), { cacheName: FAMILY + BUILD });
  if (!cached) return fetch(request);
  // These are named by their contents, and never change.
  if (path.startsWith("_runtime/")) return cached;
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status < 500 ? response : cached),
    () => cached,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, cached))]);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const named = decodeURIComponent(address.slice(ROOT.length)).replace(/(^|\/)$/, "$1index.html");
  const path = [named, `${named}.html`].find((each) => each in FILES);
  if (event.request.method === "GET" && address.startsWith(ROOT) && path) event.respondWith(answer(event.request, path));
});
