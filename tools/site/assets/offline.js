// The service worker. The builder puts a constant above this text:
// version = { id, files }, where files is all that is kept at once, as [path, size].
//
// What is under static/ changes its name with its contents, so it is never asked
// for twice. Pages are asked for first, so that a new version shows at once, and
// those that are kept are replaced only when all of their version has come.

const root = new URL("./", location);
const shared = `labbook:${root.pathname}`;
const pages = `${shared} ${version.id}`;
const patience = 3000; // milliseconds that a network has to answer, if the page is kept

const isStatic = (url) => url.startsWith(`${root}static/`);
const urlOf = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), root).href;
const folderOf = (url) => url.slice(root.href.length).split("/")[1];

// What is static is never asked for again, so a half-published file or a network's sign-in page must not be kept as it.
async function isWhole(url, response, size) {
  if (!response.ok || !isStatic(url)) return response.ok;
  const received = (await response.clone().blob()).size;
  return received === size || (url.endsWith(".gz") && response.headers.has("Content-Encoding") && received > size); // the browser has unzipped it
}

async function keep(url, size) {
  const cache = await caches.open(isStatic(url) ? shared : pages);
  if (await cache.match(url, { ignoreVary: true })) return;
  let response = await fetch(url, { cache: isStatic(url) ? "default" : "no-cache" });
  if (!(await isWhole(url, response, size))) {
    response = await fetch(url, { cache: "reload" });
    if (!(await isWhole(url, response, size))) throw new Error(`${response.status} ${url} is missing or damaged`);
  }
  // A browser shows no page that came by a redirect, as index.html does from some hosts.
  await cache.put(url, response.redirected ? new Response(response.body, response) : response);
}

async function install() {
  const queue = [...version.files];
  const total = queue.reduce((sum, [, size]) => sum + size, 0);
  let done = 0;
  await Promise.all(Array.from({ length: 4 }, async () => {
    while (queue.length) {
      const [path, size] = queue.shift();
      await navigator.locks.request(urlOf(path), () => keep(urlOf(path), size)); // a page may be fetching it
      done += size;
      for (const client of await clients.matchAll({ includeUncontrolled: true })) if (client.url.startsWith(root)) client.postMessage({ done, total });
    }
  }));
  await (await caches.open(pages)).put(urlOf("folders.json"), Response.json(version.files.map(([path]) => urlOf(path)).filter(isStatic).map(folderOf)));
  await skipWaiting();
}

// The files of the version before stay, since a tab that is still open may want them.
async function activate() {
  const versions = (await caches.keys()).filter((name) => name.startsWith(`${shared} `));
  const wanted = new Set();
  for (const name of versions) {
    const folders = await caches.match(urlOf("folders.json"), { cacheName: name });
    for (const folder of (await folders?.json()) ?? []) wanted.add(folder);
    if (name !== pages) await caches.delete(name);
  }
  const cache = await caches.open(shared);
  for (const { url } of await cache.keys()) if (!wanted.has(folderOf(url))) await cache.delete(url);
  await clients.claim();
}

async function page(request) {
  const url = new URL(request.url);
  const kept = await caches.match(url.origin + url.pathname.replace(/\/$/, "/index.html"), { cacheName: pages, ignoreVary: true });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const usable = fresh.then((response) => (response.status < 400 ? response : kept), () => kept);
  return Promise.race([usable, new Promise((resolve) => setTimeout(resolve, patience, kept))]);
}

async function file(request) {
  const kept = await caches.match(request.url, { cacheName: shared, ignoreVary: true });
  if (!kept) return fetch(request);
  return request.cache === "reload" ? fetch(request).catch(() => kept) : kept;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(root)) event.respondWith(isStatic(request.url) ? file(request) : page(request));
});
