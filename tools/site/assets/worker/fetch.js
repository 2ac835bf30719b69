// Fetching the site's large files, whose names change with their contents.

// keepingFetch is fetch, but takes a file from the named cache, and puts there
// what it had to download. So the service worker, which starts later, finds them.
// With { cache: "reload" } it replaces what is kept, which is how a damaged file is put right.
export function keepingFetch(cacheName) {
  const plain = fetch.bind(globalThis);
  // There is no cache over plain HTTP, or where the browser refuses storage.
  const opened = Promise.resolve(globalThis.caches?.open(cacheName)).catch(() => {});
  // A network that wants a sign-in, or a host that lacks a file, may send a page of its own and call that success.
  const download = async (url, options) => {
    const response = await plain(url, options);
    const { ok, headers } = response;
    if (!ok || !(headers.get("Content-Type")?.startsWith("text/html") || headers.get("Content-Length") === "0")) return response;
    if (options?.cache !== "reload") return download(url, { cache: "reload" });
    throw new Error("the host sent something else in its place");
  };
  return async (url, options) => {
    const cache = await opened;
    if (!cache) return download(url, options);
    // The lock, which the service worker takes too, keeps a file from being downloaded twice at once.
    return new Promise((resolve, reject) => navigator.locks.request(url, async () => {
      const kept = options?.cache !== "reload" && await cache.match(url, { ignoreVary: true }).catch(() => {});
      if (kept) return resolve(kept);
      const response = await download(url, options);
      const keeping = response.ok && cache.put(url, response.clone());
      resolve(response);
      await keeping; // if it fails, the file is fetched again next time
    }).catch(reject));
  };
}

// load returns what use makes of a file's contents. If that fails, the file may have been
// kept while the host had only part of it, so it is downloaded anew. progress is given the bytes that have come.
export function load(url, use, progress = () => {}) {
  const attempt = async (cache) => use(await unpacked(await fetch(url, { cache }), progress));
  return attempt("default").catch(() => attempt("reload"));
}

// unpacked returns the contents of a file that may be gzipped. A host may have told the browser to unpack it already.
//
// It is not passed on as a stream: Chromium's tab crashes if the reader leaves while WebAssembly is compiled from a script's stream.
async function unpacked(response, progress) {
  if (!response.ok) throw new Error(`${response.status} ${response.url}`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let done = 0, next; !(next = await reader.read()).done; chunks.push(next.value)) progress((done += next.value.length));
  const whole = new Blob(chunks);
  const [first, second] = new Uint8Array(await whole.slice(0, 2).arrayBuffer());
  return new Response(first === 0x1f && second === 0x8b ? whole.stream().pipeThrough(new DecompressionStream("gzip")) : whole).arrayBuffer();
}
