// Relay makes the Web Workers that run cells and the compiler, for the worker
// that owns them. Its other half is worker/workers.js.
export class Relay {
  #owner;
  #workers = new Map(); // by the number that the owner gave them

  constructor(owner) {
    this.#owner = owner;
  }

  // manage starts a worker, passes it a message, or ends it.
  manage({ worker: id, url, message, transfer }) {
    if (message) return this.#workers.get(id)?.postMessage(message, transfer);
    this.#workers.get(id)?.terminate();
    if (!url) return this.#workers.delete(id);
    const worker = new Worker(url);
    worker.onmessage = worker.onmessageerror = worker.onerror = (event) => {
      event.preventDefault();
      this.#owner.postMessage({ worker: id, type: event.type, data: event.data });
    };
    this.#workers.set(id, worker);
  }

  // terminate ends the owner too.
  terminate() {
    for (const worker of [this.#owner, ...this.#workers.values()]) worker.terminate();
  }
}
