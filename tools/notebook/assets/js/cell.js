// A cell on the page: its editor, its controls and its output.

import { Comparison } from "./compare.js";
import { conflictPanel } from "./conflict.js";
import { button, fill, h, whenNear } from "./dom.js";
import { fieldOf, saveAndRun, saved } from "./field.js";
import { keepInView, offerUndo } from "./focus.js";
import { showHistory } from "./history.js";
import { say, t } from "./language.js";
import { Output } from "./output.js";
import { ask, on } from "./server.js";
import { statusText } from "./status.js";
import { unveiled } from "./veil.js";
import { plainCode } from "./wrapping.js";

const views = new Map();
const states = new Map();

on("cell", (state) => {
  const previous = states.get(state.id);
  // An item that has not changed since it was last sent comes as null.
  state.items = state.items.map((item, i) => item ?? previous.items[i]);
  states.set(state.id, state);
  views.get(state.id)?.update();
});

// Nothing runs while labbook is stopped, and it sends every state when it is back.
on("disconnected", () => {
  for (const [id, state] of states) {
    if (isBusy(state)) state.state = "idle";
    views.get(id)?.update();
  }
});

export const cellView = (id) => views.get(id);
export const isBusy = (state) => state?.state === "running" || state?.state === "queued";
export const lackingLongCells = () => [...views.values()]
  .filter(({ long, exercise, state }) => long && !exercise && (state?.state !== "done" || state.stale)).map(({ id }) => id);
export const anyBusy = () => [...views.keys()].some((id) => isBusy(states.get(id)));

export class Cell {
  #editor;
  #signal;
  #started = -Infinity;
  #compared; // the run that the comparison was last told of

  // cell is what the server says of it; signal ends the view's life; check, for
  // an exercise, marks it.
  constructor(cell, signal, check) {
    Object.assign(this, cell, { check });
    this.field = fieldOf(this.id);
    this.#signal = signal;
    this.output = new Output(this);
    this.placeholder = h("pre", { onpointerdown: () => this.edit() });
    this.diagnosis = h("p.diagnosis", { hidden: true });
    this.runButton = button(".run", "run", t("Run", "运行"), (event) => this.#runOrStop(event));
    this.comparison = new Comparison(this);
    this.compareButton = button(".compare", "compare", t("Compare", "对比"), () => this.#compare(),
      { title: t("Compare this cell’s runs, and pin them to the report", "对比本单元格的历次运行，并可放入报告"), "aria-expanded": "false" });
    this.status = h("span.status");
    this.restoreButton = button(".restore", "restore", t("Restore", "还原"), () => this.restore(),
      { title: t("Restore the original code", "还原为原来的代码") });
    this.element = h("div.cell", {
      id: `cell-${this.id}`, tabindex: 0, role: "group", "aria-label": t(`Cell ${this.id}`, `单元格 ${this.id}`),
      onkeydown: (event) => this.#key(event),
      onfocusin: ({ target }) => this.element.classList.toggle("editing", target.matches(".cm-content")),
      onfocusout: () => this.element.classList.remove("editing"),
    },
    h("div.source", null, this.placeholder, this.diagnosis, h("div.cell-bar", null,
      this.runButton, this.status, h("span.enter-hint", null, t("Enter to edit", "按 Enter 编辑")), this.#tools(), this.compareButton)),
    conflictPanel(this.field, signal), this.output.element, this.comparison.element);
    this.element.classList.toggle("scratch", this.scratch);

    views.set(this.id, this);
    signal.addEventListener("abort", () => views.get(this.id) === this && views.delete(this.id));
    this.field.addEventListener("edit", () => this.#edited(), { signal });
    // The build starts with the keystroke, and not with Run. Nothing is run.
    this.field.addEventListener("edit", () => this.field.dirty && ask("prepare", { id: this.id, value: this.field.value }).catch(() => {}), { signal });
    this.#edited();
    this.update();
    whenNear(this.element, () => {
      this.editor();
      if (this.interactive && !this.spoils) ask("preview", { id: this.id }).catch(() => {});
    });
  }

  get state() {
    return states.get(this.id);
  }

  #tools() {
    return h("span.tools", null,
      !this.scratch && this.restoreButton,
      button(".past.brief", "wait", t("History", "历史版本"), () => showHistory(this.id), { title: t("Earlier versions of this code", "这段代码的历史版本") }),
      !this.exercise && button(".duplicate.brief", "copy", t("Copy", "复制"), () => this.#duplicate(),
        { title: t("Copy the cell below, with the same random numbers", "在下方复制本单元格，并沿用相同的随机数") }),
      button(".format", "format", t("Format", "格式化"), () => this.format(), { title: t("Tidy the code with gofmt", "用 gofmt 整理代码") }),
      button(".add", "add", t("Scratch cell", "草稿单元格"), () => this.addBelow(), { title: t("Add a scratch cell below", "在下方添加草稿单元格") }),
      this.scratch && button(".remove", "remove", t("Delete", "删除"), () => this.remove()));
  }

  // The second click of a double one must not stop what the first began.
  #runOrStop({ detail }) {
    if (detail > 1 || performance.now() - this.#started < 400) return;
    if (isBusy(this.state)) return ask("stop", { id: this.id });
    this.#started = performance.now();
    return this.run();
  }

  async #compare() {
    this.compareButton.ariaExpanded = this.comparison.element.hidden;
    await this.comparison.toggle();
  }

  async #duplicate() {
    if (await saved()) views.get(await ask("duplicate", { id: this.id }))?.edit(2);
  }

  #edited() {
    this.status.textContent = statusText(this);
    this.restoreButton.hidden = this.field.value === this.original;
    if (this.placeholder.isConnected || !this.#editor) plainCode(this.placeholder, this.field.value);
  }

  // editor makes the editor on first need, so that the text never waits for it.
  editor() {
    this.#editor ??= unveiled.then(() => import("./editor.js")).then(({ createEditor }) => {
      const view = createEditor({
        field: this.field,
        signal: this.#signal,
        diagnosed: (problems) => this.#diagnosed(problems),
        keys: { ...this.#keys(), Escape: () => this.element.focus({ preventScroll: true }), "Shift-Alt-f": () => this.format() },
      });
      this.placeholder.replaceWith(view.dom);
      return view;
    });
    return this.#editor;
  }

  #keys() {
    return {
      "Shift-Enter": () => this.runAndMoveOn(),
      "Mod-Enter": () => this.run(),
      "Mod-Shift-Enter": () => (this.check ?? (() => this.run()))(),
      "Alt-Enter": () => this.addBelow(),
    };
  }

  // key handles the keyboard while the cell has the focus and its editor does not.
  #key(event) {
    if (event.target !== this.element) return;
    const name = [(event.ctrlKey || event.metaKey) && "Mod", event.altKey && "Alt", event.shiftKey && "Shift", event.key].filter(Boolean).join("-");
    const action = {
      ...this.#keys(),
      Enter: () => this.edit(),
      j: () => this.#neighbour(1)?.element.focus(),
      k: () => this.#neighbour(-1)?.element.focus(),
    }[name];
    if (!action) return;
    event.preventDefault();
    action();
  }

  #neighbour(step) {
    const all = [...document.querySelectorAll(".cell")];
    return views.get(all[all.indexOf(this.element) + step]?.id.slice("cell-".length));
  }

  async edit(line) {
    const view = await this.editor();
    view.focus();
    if (!line) return;
    const { doc } = view.state;
    view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).to }, scrollIntoView: true });
  }

  run() {
    return saveAndRun(this.field);
  }

  // runAndMoveOn scrolls no further than it must to show the cursor, so that as
  // much as possible of the output, and of the text that explains it, stays in view.
  async runAndMoveOn() {
    const next = this.#neighbour(1);
    const view = next && this.element.matches(".editing") && (await next.editor());
    if (view) view.focus();
    else next?.element.focus({ preventScroll: true });
    keepInView(this.element, () => {
      if (view?.hasFocus) view.dispatch({ scrollIntoView: true });
      else if (next?.element === document.activeElement) next.element.querySelector(".cm-line, .line")?.scrollIntoView({ block: "nearest" });
    });
    await this.run();
  }

  async format() {
    const { value } = this.field;
    const tidy = await ask("format", { value });
    if (this.field.value === value) this.field.replace(tidy);
  }

  async restore() {
    const mine = this.field.value;
    await this.field.replaceWithBackup(this.original);
    offerUndo(this.element, t("The original code is back. Yours is under History.", "已还原为原来的代码。你的代码可在“历史版本”中找回。"), () => this.field.replace(mine));
  }

  async addBelow() {
    views.get(await ask("insert", { id: this.id }))?.edit(1);
  }

  async remove() {
    const [above, below] = [this.#neighbour(-1), this.#neighbour(1)];
    const { value } = this.field;
    if (!(await saved())) return;
    await ask("remove", { id: this.id });
    const home = views.get((above ?? below)?.id)?.element ?? document.getElementById("main");
    home.focus({ preventScroll: true });
    if (!value.trim()) return;
    offerUndo(home, t("The scratch cell is deleted. It is kept under History.", "草稿单元格已删除，可在“历史版本”中找回。"),
      () => ask("insert", { name: this.id, id: above?.id, value }));
  }

  #diagnosed([first]) {
    this.diagnosis.hidden = !first;
    if (first) fill(this.diagnosis, t(`Line ${first.line}: `, `第 ${first.line} 行：`), say(first.message));
  }

  update() {
    const { state } = this;
    const busy = isBusy(state);
    if (busy !== isBusy(this.element.dataset)) {
      const label = busy ? t("Stop", "停止") : t("Run", "运行");
      fill(this.runButton, [...button("", busy ? "stop" : "run", label).childNodes]);
      this.runButton.setAttribute("aria-label", label);
    }
    this.element.dataset.state = state?.state ?? "idle";
    this.element.classList.toggle("stale", Boolean(state?.stale));
    this.status.textContent = statusText(this);
    this.output.show(state);
    this.compareButton.hidden = !state?.kept && !(state?.state === "done" && state.items.length);
    if (state?.number && this.#compared !== (this.#compared = state.number)) this.comparison.refresh();
  }
}
