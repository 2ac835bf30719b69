// The engine's Web Workers are made by the page, which passes their messages on,
// because Firefox can hang for good when one worker makes another.

const living = new Map();
let serial = 0;

// PageWorker has as much of Worker as the engine uses.
export class PageWorker {
  #id = ++serial;

  constructor(url) {
    living.set(this.#id, this);
    postMessage({ worker: this.#id, url });
  }

  postMessage(message, transfer = []) {
    postMessage({ worker: this.#id, message, transfer }, transfer);
  }

  terminate() {
    living.delete(this.#id);
    postMessage({ worker: this.#id });
  }
}

addEventListener("message", ({ data: { worker, type, data } }) => living.get(worker)?.[`on${type}`]?.({ type, data, preventDefault() {} }));
