// A field is one thing that the learner may change in their file: a cell's
// code, a choice or a written answer. It saves itself, follows changes made
// elsewhere, and never overwrites a version that this page has not seen.

import { t } from "./language.js";
import { dismiss, notify } from "./notices.js";
import { ask, Offline, on } from "./server.js";

const pause = 250; // milliseconds without typing before a save
const longest = 1 << 20; // characters in a field; both the socket and the drafts have limits
const fields = new Map();

// saving announces "change" whenever saveState() may have changed.
export const saving = new EventTarget();
const announce = () => saving.dispatchEvent(new Event("change"));

// Field announces "edit" for any change of value, "replace" for one that the
// learner did not type, and "conflict" when a conflict begins or ends.
class Field extends EventTarget {
  theirs = null; // the other version, during a conflict
  failed = false;
  #base; // the file's version, which the file may have tidied
  #clean; // the value that #base stands for
  #revision = 0;
  #latest; // the arguments of the last call to follow
  #refused; // the value that met a conflict, which the server has backed up
  #timer;
  #queue = Promise.resolve();

  constructor(id, stored, draft) {
    super();
    this.id = id;
    this.value = this.#base = this.#clean = stored;
    if (draft) {
      this.#base = this.#clean = draft.base;
      this.value = draft.value;
    }
  }

  get dirty() {
    return this.value !== this.#clean;
  }

  get draft() {
    return { base: this.#base, value: this.value };
  }

  type(value) {
    this.value = value;
    keepDrafts();
    this.dispatchEvent(new Event("edit"));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), pause);
    announce();
  }

  replace(value) {
    this.type(value);
    this.dispatchEvent(new Event("replace"));
  }

  // replaceWithBackup has the server keep a copy of the file as it was.
  async replaceWithBackup(value) {
    await this.save();
    this.replace(value);
    await this.save(true);
  }

  // follow takes the version that the file has at some revision.
  follow(stored, revision) {
    this.#latest = [stored, revision];
    if (revision < this.#revision) return;
    if (this.dirty) {
      if (this.failed) this.save();
    } else if (stored !== this.#base) {
      this.#base = this.#clean = stored;
      this.replace(stored);
    }
  }

  reconnected() {
    this.#revision = 0;
    this.#latest = null;
  }

  // save resolves when the value is in the file, or is known not to be.
  save(backUp = false) {
    clearTimeout(this.#timer);
    this.#queue = this.#queue.then(() => this.#send(backUp));
    return this.#queue;
  }

  // settle ends a conflict. The server keeps a backup of the losing version.
  async settle(keepMine) {
    if (!keepMine && this.value !== this.#refused) {
      this.theirs = null;
      await this.save();
      if (this.theirs === null) return this.dispatchEvent(new Event("conflict"));
    }
    this.#base = this.#clean = this.theirs;
    this.theirs = null;
    if (!keepMine) this.replace(this.#base);
    this.dispatchEvent(new Event("conflict"));
    return this.save(true);
  }

  async #send(backUp) {
    if (this.dirty && this.theirs === null) {
      const { value } = this;
      try {
        if (value.length > longest) throw new Error(t("That is too long to save. Undo it, or put the data in a file in your workspace.", "内容过长，无法保存。请撤销，或把数据放到工作区的文件中。"));
        const reply = await ask("save", { id: this.id, base: this.#base, value, backUp });
        this.failed = false;
        this.#revision = reply.revision;
        dismiss("save");
        if (reply.conflict) {
          this.theirs = reply.stored;
          this.backups = reply.backups;
          this.#refused = value;
          this.dispatchEvent(new Event("conflict"));
        } else {
          this.#base = reply.stored;
          this.#clean = value;
        }
      } catch (error) {
        this.failed = true;
        if (!(error instanceof Offline)) notify("save", error.message, { tone: "bad" });
      }
    }
    // Typing that was undone before it was saved may have hidden a change.
    if (!this.dirty && this.#latest) this.follow(...this.#latest);
    if (!this.dirty && this.failed) {
      this.failed = false;
      dismiss("save");
    }
    keepDrafts();
    announce();
  }
}

// Drafts are what has been typed and not yet saved. They outlive a reload, and
// a labbook that was killed before it could save them.
let draftsKey;
let mine = new Set(); // other tabs keep their drafts under the same key
const readDrafts = () => JSON.parse(localStorage.getItem(draftsKey) ?? "{}");

function keepDrafts() {
  const drafts = new Map(Object.entries(readDrafts()).filter(([id]) => !mine.has(id)));
  mine = new Set();
  for (const field of fields.values()) {
    if (!field.dirty || field.value.length > longest) continue;
    drafts.set(field.id, field.draft);
    mine.add(field.id);
  }
  if (drafts.size) localStorage.setItem(draftsKey, JSON.stringify(Object.fromEntries(drafts)));
  else localStorage.removeItem(draftsKey);
}

on("fields", ({ file, revision, values }) => {
  draftsKey = `drafts:${file}`;
  const drafts = new Map(Object.entries(readDrafts()));
  for (const [id, stored] of Object.entries(values)) {
    if (fields.has(id)) {
      fields.get(id).follow(stored, revision);
      continue;
    }
    fields.set(id, new Field(id, stored, drafts.get(id)));
    if (drafts.has(id)) {
      mine.add(id);
      fields.get(id).save();
    }
  }
  for (const [id, field] of fields) if (!Object.hasOwn(values, id) && !field.dirty) fields.delete(id);
});

on("connected", () => fields.forEach((field) => field.reconnected()));

export const fieldOf = (id) => fields.get(id);
export const saveAll = () => Promise.all([...fields.values()].filter((field) => field.dirty).map((field) => field.save()));

export function saveState() {
  const dirty = [...fields.values()].filter((field) => field.dirty);
  if (dirty.some((field) => field.failed || field.theirs !== null)) return "unsaved";
  return dirty.length ? "saving" : "saved";
}

// saved resolves once the file holds all that is on the page, so that what is
// run, marked or handed in is what the learner sees.
export async function saved() {
  await saveAll();
  if (saveState() !== "unsaved") return true;
  const conflict = document.querySelector(".conflict:not([hidden])");
  conflict?.querySelector("button").focus();
  if (!conflict) await ask("ping");
  return false;
}

addEventListener("visibilitychange", saveAll);
addEventListener("beforeunload", (event) => {
  if (saveState() === "unsaved") event.preventDefault();
});
