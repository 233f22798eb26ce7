// The service worker. The build puts `BUILD` and `FILES` (each path with its hash or stamp) above this line.
//
// Pages come from the network while there is one, so a new build shows at once. Otherwise they come
// from a cache that holds one whole build: a new one takes over only when every file has arrived.

const ROOT = self.registration.scope;
const FAMILY = `witless-site:${ROOT}:`;
const PATIENCE_MS = 3000;

const addressOf = (path) => ROOT + path.split("/").map(encodeURIComponent).join("/");

// A host may redirect every address to lower case.
const PATHS = new Map(Object.keys(FILES).map((path) => [path.toLowerCase(), path]));
// Pages listen here, as they do not yet know the worker that is installing.
const news = new BroadcastChannel(FAMILY);

// Whether `bytes` are this build's version of a file. See `_check_for` in ship/offline.py.
async function isCurrent(bytes, check) {
  if (check.startsWith("stamp-")) return new TextDecoder().decode(bytes).includes(check.slice("stamp-".length));
  const isText = !bytes.subarray(0, 8000).includes(0) && bytes.includes(13);
  const hash = await crypto.subtle.digest("SHA-256", isText ? bytes.filter((byte) => byte !== 13) : bytes);
  return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(check);
}

async function store(cache, path) {
  const [url, check] = [addressOf(path), FILES[path]];
  const earlier = await caches.match(url);
  if (earlier?.headers.get("Witless-Hash") === check) return cache.put(url, earlier);
  const unreachable = () => Promise.reject(new Error(`${path} could not be fetched`));
  const response = await fetch(url, { cache: "no-cache" }).catch(unreachable);
  // A picture or a download that the host changes, or does not serve, is kept as the reader would get it.
  const isEssential = /^_(runtime|code)\//.test(path) || check.startsWith("stamp-");
  if (!response.ok && (isEssential || response.status >= 500)) throw new Error(`the host answers ${response.status} for ${path}`);
  const bytes = new Uint8Array(await response.arrayBuffer().catch(unreachable));
  const current = await isCurrent(bytes, check);
  if (isEssential && !current) throw new Error(`the host’s ${path} is not the one that was built`);
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "", "Witless-Hash": current ? check : "" };
  return cache.put(url, new Response(bytes, { headers, status: response.status }));
}

// Fetches whatever the cache lacks: all of it at first, and again after anything has cleared it.
async function fill() {
  const cache = await caches.open(FAMILY + BUILD);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const paths = Object.keys(FILES).filter((path) => !held.has(addressOf(path)));
  if (paths.length) news.postMessage({ state: "saving" });
  const lane = async () => {
    while (paths.length) await store(cache, paths.pop());
  };
  await Promise.all([lane(), lane(), lane()]).catch((error) => {
    paths.length = 0;
    news.postMessage({ state: "failed", cause: error.name === "QuotaExceededError" ? "this browser’s storage is full" : error.message });
    throw error;
  });
  // A cache that was deleted meanwhile still takes files, and loses them.
  if ((await (await caches.open(FAMILY + BUILD)).keys()).length < Object.keys(FILES).length) await fill();
}

let filling;

function refill() {
  const ready = () => news.postMessage({ state: "ready" });
  return (filling ??= fill().then(ready, () => {}).finally(() => (filling = undefined)));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + BUILD);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request, path) {
  const cached = await caches.match(addressOf(path), { cacheName: FAMILY + BUILD });
  if (!cached?.ok) return fetch(request);
  // These are named by their contents, and never change.
  if (path.startsWith("_runtime/")) return cached;
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status < 500 ? response : cached),
    () => cached,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, cached))]);
}

addEventListener("install", (event) => event.waitUntil(fill().then(() => self.skipWaiting())));
addEventListener("message", (event) => event.waitUntil(refill()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const named = decodeURIComponent(address.slice(ROOT.length)).replace(/(^|\/)$/, "$1index.html");
  const path = named in FILES ? named : [named, `${named}.html`].map((each) => PATHS.get(each.toLowerCase())).find(Boolean);
  if (event.request.method === "GET" && address.startsWith(ROOT) && path) event.respondWith(answer(event.request, path));
});
