// The two modules of WebAssembly that every visit needs are also kept unpacked, beside their zipped files.
//
// That spares a later visit the unpacking. It also lets Chromium keep the machine code that it has made
// of them, which it does only for a module that is compiled straight from the answer to a request.

const room = 500e6; // bytes that must be free, so that these never take the room of the learner's work

export class KeptModules {
  #cache;
  #request;

  // controlled says that the service worker will answer a request from the cache.
  constructor(cacheName, controlled) {
    this.#cache = Promise.resolve(globalThis.caches?.open(cacheName)).catch(() => {});
    this.#request = controlled && fetch.bind(globalThis);
  }

  #key = (url) => url.replace(/\.gz$/, "");

  // get resolves to { module } and the facts that were put with it, or to null if that cannot be had.
  async get(url) {
    try {
      const kept = await (await this.#cache).match(this.#key(url));
      const facts = JSON.parse(kept.headers.get("Facts"));
      return { ...facts, module: await WebAssembly.compileStreaming(this.#request ? this.#request(this.#key(url)) : kept) };
    } catch {
      return null;
    }
  }

  // put takes the bytes of a module that has compiled. If they cannot be kept, they are unpacked again next time.
  async put(url, bytes, facts = {}) {
    try {
      const { quota, usage } = await navigator.storage.estimate();
      const headers = { "Content-Type": "application/wasm", Facts: JSON.stringify(facts) };
      if (quota - usage > room) await (await this.#cache).put(this.#key(url), new Response(bytes, { headers }));
    } catch {
      // There is no cache, or no room.
    }
  }
}
