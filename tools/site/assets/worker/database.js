// The workspace as it lies in IndexedDB: for each path an entry, and its contents.
//
// A transaction is also the lock between tabs. The browser grants one at a time,
// ends it if its tab dies, and needs no secure context for that, as Web Locks do.

const stores = ["entries", "contents", "generation"];

export const random = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const settled = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export class Database {
  #name;
  #connection;
  onclose = () => {}; // the browser has closed it, as it does before it deletes it

  constructor(name) {
    this.#name = name;
  }

  // begin opens the database again if it was closed, as it is when the reader clears the site's data.
  async begin(mode) {
    try {
      this.#connection ??= this.#connect();
      return new Transaction((await this.#connection).transaction(stores, mode, { durability: "strict" }));
    } catch (error) {
      this.#connection = null;
      throw error;
    }
  }

  async #connect() {
    const request = indexedDB.open(this.#name, 1);
    request.onupgradeneeded = () => {
      for (const name of stores) request.result.createObjectStore(name);
      request.transaction.objectStore("generation").put(random(), "identity"); // which tells it from one that was deleted
    };
    const db = await settled(request);
    db.onclose = db.onversionchange = () => (db.close(), (this.#connection = null), this.onclose());
    return db;
  }
}

// Transaction stays open until it is ended. A browser would end one that has no
// request pending, and takes requests only in answer to another, so it keeps asking.
class Transaction {
  #jobs = [];
  #ending = false;
  #outcome;

  constructor(transaction) {
    const named = Object.fromEntries(stores.map((name) => [name, transaction.objectStore(name)]));
    this.#outcome = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new DOMException("aborted", "AbortError"));
    });
    this.#outcome.catch(() => {}); // use and end report it
    const turn = () => {
      try {
        for (const job of this.#jobs.splice(0)) job(named);
        if (!this.#ending) named.generation.count().onsuccess = turn;
      } catch (error) {
        this.#outcome = Promise.reject(error);
        transaction.abort();
      }
    };
    named.generation.count().onsuccess = turn;
  }

  // use resolves to the results of the requests that job makes of the stores.
  use(job) {
    const results = new Promise((resolve) => this.#jobs.push((named) => resolve(Promise.all(job(named).map(settled)))));
    return Promise.race([results, this.#outcome]);
  }

  // end resolves once all that job writes is on the disk.
  async end(job = () => {}) {
    this.#jobs.push(job);
    this.#ending = true;
    await this.#outcome.catch(() => {});
    await this.#outcome;
  }
}
