// A field is one thing that the learner may change in their file: a cell's
// code, a choice or a written answer. It saves itself, follows changes made
// elsewhere, and never overwrites a version that this page has not seen.

import { keepDrafts, keepDraftsOf } from "./drafts.js";
import { t } from "./language.js";
import { dismiss, notify } from "./notices.js";
import { answering, ask, Offline, on } from "./server.js";

const pause = 250; // milliseconds without typing before a save
const longest = 1 << 20; // characters in a field; both the socket and the drafts have limits
const fields = new Map();

// saving announces "change" whenever saveState() may have changed.
export const saving = new EventTarget();

// Field announces "edit" for any change of value, "replace" for one that the
// learner did not type, and "conflict" when its conflict may have changed.
class Field extends EventTarget {
  failed = false;
  #base; // the file's version, which the file may have tidied
  #clean; // the value that #base stands for
  #sent; // the value of a save that has had no answer, which the file may have by now
  #revision = 0;
  #latest; // the arguments of the last call to follow
  #refused = null; // the value of this page's that met a conflict, which the server keeps
  #theirs; // the file's version, while there is such a value
  #waiting = []; // every version that the server keeps for a choice
  #timer;
  #queue = Promise.resolve();

  constructor(id, stored) {
    super();
    this.id = id;
    this.value = this.#base = this.#clean = stored;
  }

  get dirty() {
    return this.value !== this.#clean;
  }

  // unkept is set while this page is the only place that has the value.
  get unkept() {
    return this.dirty && this.value !== this.#refused;
  }

  get draft() {
    return { base: this.#base, sent: this.#sent, value: this.value };
  }

  // conflict is null, or the other version and whether that is the file's.
  get conflict() {
    if (this.#refused !== null) return { other: this.#theirs, inFile: true };
    return this.#waiting.length ? { other: this.#waiting[0], inFile: false } : null;
  }

  type(value) {
    this.value = value;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), pause);
    this.dispatchEvent(new Event("edit"));
    changed();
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

  // follow takes the version that the file has at some revision, and those that wait.
  follow(stored, waiting, revision) {
    this.#latest = [stored, waiting, revision];
    if (revision < this.#revision) return;
    const before = JSON.stringify(this.conflict);
    [this.#theirs, this.#waiting] = [stored, waiting];
    if (this.#refused === this.value && !waiting.includes(this.value)) {
      this.#adopt(stored); // the choice was made elsewhere
    } else if (this.dirty) {
      if (this.failed) this.save();
    } else if (stored !== this.#base) {
      this.#adopt(stored);
    }
    if (before !== JSON.stringify(this.conflict)) this.dispatchEvent(new Event("conflict"));
  }

  #adopt(stored) {
    this.#refused = null;
    this.#base = this.#clean = stored;
    this.replace(stored);
  }

  reconnected() {
    this.#revision = 0;
    this.#latest = null;
  }

  // save resolves when the value is in the file, or is known not to be.
  // With thenRun, it resolves to true if the server has also queued the cell.
  save(backUp = false, thenRun = false) {
    clearTimeout(this.#timer);
    this.#queue = this.#queue.then(() => this.#send(backUp, thenRun));
    return this.#queue;
  }

  // settle ends a conflict. The version that loses is in the history.
  async settle(keepMine) {
    await this.save();
    if (this.failed) return ask("ping"); // which explains why
    if (!this.conflict) return;
    const mine = this.#refused ?? this.#waiting[0];
    this.#adopt(this.#theirs);
    if (keepMine) this.replace(mine);
    await this.save(true);
    if (!this.dirty) await ask("settle", { id: this.id, value: mine });
    this.dispatchEvent(new Event("conflict"));
  }

  async #send(backUp, thenRun) {
    let queued = false;
    if (this.unkept) {
      const { value } = this;
      try {
        if (value.length > longest) throw new Error(t("That is too long to save. Undo it, or put the data in a file in your workspace.", "内容过长，无法保存。请撤销，或把数据放到工作区的文件中。"));
        const { sent } = this.draft;
        this.#sent = value;
        const reply = await ask("save", { id: this.id, base: this.#base, sent, value, backUp, thenRun, earlier: this.#refused });
        this.#sent = undefined;
        this.failed = false;
        [this.#revision, queued] = [reply.revision, reply.queued];
        dismiss("save");
        if (reply.homeless) {
          notify("homeless", t("The place where you were typing is no longer in the file. What you typed is under History.", "你正在编辑的部分已不在文件中。刚才输入的内容可在“历史版本”中找回。"));
        }
        this.#refused = reply.conflict ? value : null;
        this.#theirs = reply.stored;
        if (!reply.conflict) [this.#base, this.#clean] = [reply.stored, value];
        this.dispatchEvent(new Event("conflict"));
      } catch (error) {
        this.failed = true;
        if (!(error instanceof Offline)) notify("save", error.message, { tone: "bad" });
      }
    }
    if (!this.dirty) {
      // Typing that was undone before it was saved may have hidden a change.
      this.#refused = null;
      if (this.#latest) this.follow(...this.#latest);
      this.dispatchEvent(new Event("conflict"));
      if (this.failed) dismiss("save");
      this.failed = false;
    }
    changed();
    return queued;
  }
}

const all = () => [...fields.values()];

function changed(leaving = false) {
  const drafts = all().filter((field) => field.unkept && field.value.length <= longest).map((field) => [field.id, field.draft]);
  keepDrafts(Object.fromEntries(drafts), leaving || saveState() === "unsaved");
  saving.dispatchEvent(new Event("change"));
}

on("fields", ({ file, revision, values, conflicts }) => {
  keepDraftsOf(file);
  for (const [id, stored] of Object.entries(values)) {
    if (!fields.has(id)) fields.set(id, new Field(id, stored));
    fields.get(id).follow(stored, conflicts && Object.hasOwn(conflicts, id) ? conflicts[id] : [], revision);
  }
  for (const [id, field] of fields) {
    if (Object.hasOwn(values, id)) continue;
    if (field.unkept) field.save();
    else fields.delete(id);
  }
  changed();
});

on("connected", () => fields.forEach((field) => field.reconnected()));
on("answering", () => fields.size && changed());

export const fieldOf = (id) => fields.get(id);
export const unsaved = () => Object.fromEntries(all().filter((field) => field.unkept).map((field) => [field.id, field.value]));
export const conflicted = () => all().filter((field) => field.conflict);
export const saveAll = () => Promise.all(all().filter((field) => field.dirty).map((field) => field.save()));

export function saveState() {
  const unkept = all().filter((field) => field.unkept);
  if (unkept.some((field) => field.failed || !answering)) return "unsaved";
  if (conflicted().length) return "conflict";
  return unkept.length ? "saving" : "saved";
}

// saveAndRun runs a cell once the file holds all that is on the page. If only that cell is still to be saved, one request does both.
export async function saveAndRun(field) {
  const alone = all().every((other) => !other.conflict && (other === field || !other.dirty));
  if (alone && (await field.save(false, true))) return;
  if (await saved()) await ask("run", { id: field.id });
}

// saved resolves once the file holds all that is on the page, so that what is
// run, marked or handed in is what the learner sees.
export async function saved() {
  await saveAll();
  if (all().some((field) => field.conflict?.inFile)) {
    showConflict();
    return false;
  }
  if (saveState() !== "unsaved") return true;
  await ask("ping");
  return false;
}

export function showConflict() {
  const panel = document.querySelector(".conflict:not([hidden])");
  panel?.scrollIntoView({ block: "center" });
  panel?.focus({ preventScroll: true });
}

addEventListener("visibilitychange", saveAll);
addEventListener("pagehide", () => fields.size && changed(true));
addEventListener("beforeunload", (event) => {
  if (saveState() === "unsaved") event.preventDefault();
});
