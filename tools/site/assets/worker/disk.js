// The files that labbook sees. All are in memory. Those of the workspace are
// also in the database, where other tabs change them too.

import { random } from "./database.js";

export const parentOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";
export const failure = (code, message = code) => Object.assign(new Error(message), { code });

let inodes = 0;

// A file has data, or else load, which fetches it. stamp names the version that is in the database.
export const newFile = (facts) => ({ ino: ++inodes, size: 0, mtime: Date.now(), ...facts });

export class Disk {
  files = new Map();
  folders = new Set(["/"]);
  #workspace;
  #database; // null if the browser refuses one
  #channel;
  #report;
  #generation; // of the database, when it was last read or written
  #identity; // of the database; one that an earlier version made has ""
  #orphans = new Set(); // the paths of files that outlived the database, which the next write stores again
  #turns = Promise.resolve();
  #held; // { transaction, changed, release }, while this tab has the lock

  // report is told "stored" after each write to the workspace, or else "full" or "refused".
  // It is told "cleared" if the database has been deleted, and "displaced", with a File, if another tab has then begun anew a copy that this one still had.
  constructor(workspace, report) {
    this.#workspace = workspace;
    this.#report = report;
  }

  // attach reads the list of the workspace's files, and follows it from then on.
  async attach(database, channel) {
    this.#database = database;
    try {
      await this.#look();
    } catch {
      this.#database = null;
      return false;
    }
    this.#channel = channel;
    const look = () => this.#look().catch(() => {}); // the next write reports it
    channel.onmessage = look;
    // A database cannot be opened while it is being deleted.
    database.onclose = () => [0, 300, 3000].forEach((delay) => setTimeout(look, delay));
    return true;
  }

  put(path, file) {
    this.files.set(path, file);
    for (let folder = parentOf(path); !this.folders.has(folder); folder = parentOf(folder)) this.folders.add(folder);
  }

  // A file that is still being written has a name that ends in .tmp.
  #lasts(path) {
    return path.startsWith(`${this.#workspace}/`) && !/\/\.[^/]*\.tmp$/.test(path);
  }

  async #turn() {
    const before = this.#turns;
    let release;
    this.#turns = new Promise((resolve) => (release = resolve));
    await before;
    return release;
  }

  async #look() {
    const release = await this.#turn();
    try {
      const transaction = await this.#database.begin("readonly");
      await this.#refresh(transaction).finally(() => transaction.end());
    } finally {
      release();
    }
  }

  async #refresh(transaction) {
    const [generation = "", identity = ""] = await transaction.use((db) => [db.generation.get(""), db.generation.get("identity")]);
    if (identity !== (this.#identity ?? identity)) this.#outlive();
    this.#identity = identity;
    if (generation === this.#generation) return;
    const [paths, entries] = await transaction.use((db) => [db.entries.getAllKeys(), db.entries.getAll()]);
    const stored = new Set(paths);
    paths.forEach((path, i) => this.#orphans.delete(path) && !entries[i].outlived && this.#displace(path));
    for (const path of this.files.keys()) if (this.#lasts(path) && !stored.has(path) && !this.#orphans.has(path)) this.files.delete(path);
    paths.forEach((path, i) => {
      if (this.files.get(path)?.stamp !== entries[i].stamp) this.put(path, newFile({ ...entries[i], load: () => this.#load(path) }));
    });
    this.#generation = generation;
  }

  // outlive keeps the files that this tab has read. It does not store them unasked, since the reader may have meant them to go.
  #outlive() {
    const work = [...this.files].filter(([path]) => this.#lasts(path));
    this.#orphans = new Set(work.filter(([, file]) => file.data).map(([path]) => path));
    this.#generation = undefined;
    if (work.length) this.#report("cleared");
  }

  // The stored file must take the orphan's place, and knows nothing of it. So a learner's copy is handed to the page, to be merged later.
  #displace(path) {
    const file = this.files.get(path);
    if (!file?.data || parentOf(path) !== this.#workspace || !path.endsWith(".md")) return;
    this.#report("displaced", new File([file.data.slice(0, file.size)], path.slice(this.#workspace.length + 1)));
  }

  // storeAgain stores the files that outlived the database.
  async storeAgain() {
    await this.lock();
    for (const path of this.#orphans) this.#held.changed.add(path);
    const none = this.#orphans.size === 0; // another tab has stored them all
    await this.unlock();
    if (none) this.#report("stored");
  }

  // The entry is read again with the contents, since another tab may just have replaced both.
  async #load(path) {
    const own = !this.#held && (await this.#turn());
    try {
      const transaction = own ? await this.#database.begin("readonly") : this.#held.transaction;
      const reading = transaction.use((db) => [db.entries.get(path), db.contents.get(path)]);
      const [[entry, data]] = await Promise.all([reading, own && transaction.end()]);
      if (!entry) throw failure("ENOENT");
      return { ...entry, data };
    } finally {
      if (own) own();
    }
  }

  // lock waits for the other tabs, and brings the workspace up to date with them.
  async lock() {
    const release = await this.#turn();
    let transaction;
    try {
      transaction = await this.#database?.begin("readwrite");
      if (transaction) await this.#refresh(transaction);
      this.#held = { transaction, changed: new Set(), release };
    } catch (error) {
      transaction?.end().catch(() => {});
      release();
      throw this.#failed(error);
    }
  }

  // unlock stores all that has changed since lock. If it cannot, all of that is undone.
  async unlock() {
    const { transaction, changed, release } = this.#held;
    this.#held = null;
    const generation = random();
    const files = [...new Set(changed.size ? [...changed, ...this.#orphans] : [])].map((path) => [path, this.files.get(path)]);
    try {
      await transaction?.end((db) => {
        for (const [path, file] of files) {
          if (!file) {
            db.entries.delete(path);
            db.contents.delete(path);
            continue;
          }
          file.stamp = generation;
          db.entries.put({ size: file.size, mtime: file.mtime, stamp: file.stamp, outlived: this.#orphans.has(path) }, path);
          db.contents.put(file.data.slice(0, file.size), path);
        }
        if (files.length) db.generation.put(generation, "");
      });
    } catch (error) {
      this.#generation = undefined;
      for (const [, file] of files) if (file) file.stamp = undefined;
      release();
      await this.#look().catch(() => {}); // the next lock looks again
      throw this.#failed(error);
    }
    if (files.length) {
      this.#generation = generation;
      this.#orphans.clear();
      this.#channel?.postMessage(null);
      this.#report(transaction ? "stored" : "unkept");
    }
    release();
  }

  #failed(error) {
    const full = error.name === "QuotaExceededError";
    this.#report(full ? "full" : "refused");
    return failure(full ? "ENOSPC" : "EIO", error.name);
  }

  // change makes a change to the files at paths, and resolves when that will last.
  // One that is made under the lock lasts from unlock.
  async change(paths, action) {
    const lasting = paths.filter((path) => this.#lasts(path));
    const own = lasting.length > 0 && !this.#held;
    if (own) await this.lock();
    try {
      action();
      for (const path of lasting) this.#held.changed.add(path);
    } finally {
      if (own) await this.unlock();
    }
  }
}
