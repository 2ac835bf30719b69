// Fetching the site's large files, whose names change with their contents.

// keepingFetch is fetch, but takes a file from the named cache, and puts there
// what it had to download. So the service worker, which starts later, finds them.
export function keepingFetch(cacheName) {
  const plain = fetch.bind(globalThis);
  // There is no cache over plain HTTP, or where the browser refuses storage.
  const opened = Promise.resolve(globalThis.caches?.open(cacheName)).catch(() => {});
  return async (url, options) => {
    const cache = await opened;
    if (!cache) return plain(url, options);
    // The lock, which the service worker takes too, keeps a file from being downloaded twice at once.
    return new Promise((resolve, reject) => navigator.locks.request(url, async () => {
      const kept = await cache.match(url, { ignoreVary: true }).catch(() => {});
      if (kept) return resolve(kept);
      const response = await plain(url, options);
      const keeping = response.ok && cache.put(url, response.clone());
      resolve(response);
      await keeping; // if it fails, the file is fetched again next time
    }).catch(reject));
  };
}

// unpacked returns the contents of a gzipped file. A host may have told the
// browser to unpack it already. progress is given the bytes that have come.
//
// It is not passed on as a stream: Chromium's tab crashes if the reader leaves while WebAssembly is compiled from one.
export async function unpacked(url, progress = () => {}) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} ${url}`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let done = 0, next; !(next = await reader.read()).done; chunks.push(next.value)) progress((done += next.value.length));
  const whole = new Blob(chunks);
  const [first, second] = new Uint8Array(await whole.slice(0, 2).arrayBuffer());
  return new Response(first === 0x1f && second === 0x8b ? whole.stream().pipeThrough(new DecompressionStream("gzip")) : whole).arrayBuffer();
}
