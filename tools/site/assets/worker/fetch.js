// Fetching the site's large files, whose names change with their contents.

// keepingFetch is fetch, but takes a file from the named cache, and puts there
// what it had to download. So the service worker, which starts later, finds them.
export function keepingFetch(cacheName) {
  const plain = fetch.bind(globalThis);
  // There is no cache over plain HTTP, or where the browser refuses storage.
  const opened = Promise.resolve(globalThis.caches?.open(cacheName)).catch(() => {});
  return async (url, options) => {
    const cache = await opened;
    const kept = await cache?.match(url).catch(() => {});
    if (kept) return kept;
    const response = await plain(url, options);
    if (response.ok) cache?.put(url, response.clone()).catch(() => {}); // the file is fetched again next time
    return response;
  };
}

// unpacked returns the contents of a gzipped file as a stream. A host may have
// told the browser to unpack it already. progress is given the bytes that have come.
export async function unpacked(url, progress = () => {}) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} ${url}`);
  const reader = response.body.getReader();
  let next = await reader.read();
  let done = 0;
  const gzipped = next.value?.[0] === 0x1f;
  const body = new ReadableStream({
    async pull(stream) {
      if (next.done) return stream.close();
      progress((done += next.value.length));
      stream.enqueue(next.value);
      next = await reader.read();
    },
  });
  return gzipped ? body.pipeThrough(new DecompressionStream("gzip")) : body;
}
