// A cell's kept runs: what changed between them, their outputs side by side or
// on common axes, and which of them go into the report.

import { button, fill, h, markup } from "./dom.js";
import { saved } from "./field.js";
import { t, when } from "./language.js";
import { verbatim } from "./prose.js";
import { ask } from "./server.js";

const bookRun = 0; // the number of the run of the book's code

const keyOf = ({ cell, number }) => `${cell}\n${number}`;

function changeList(changes, here) {
  return changes?.length > 0 && h("ul.changes", null, changes.map(({ cell, old, new: now }) => h("li", null,
    cell !== here && h("span", null, cell), old && h("del", null, old), now && h("ins", null, now))));
}

function itemView({ text, table, figure }) {
  if (table) return markup(h("div.scroller"), table);
  return figure ? markup(h("div.picture"), figure.svg) : h("pre", null, text);
}

export class Comparison {
  element = h("section.comparison", { hidden: true });
  #cell;
  #list = h("ol.runs");
  #modes = h("div.actions.modes", { role: "group" });
  #result = h("div");
  #runs = [];
  #chosen = new Set(); // keys of runs, and "book"
  #overlaid = true;
  #runningBook = false;
  #turn = 0;

  constructor(cell) {
    this.#cell = cell;
    this.element.ariaLabel = t("Runs of this cell", "本单元格的历次运行");
    fill(this.element, h("p.eyebrow", null, this.element.ariaLabel), this.#list, this.#modes, this.#result);
  }

  async toggle() {
    this.element.hidden = !this.element.hidden;
    await this.refresh();
    this.element.scrollIntoView({ block: "nearest" });
  }

  // refresh chooses the last two runs whenever there is a new one, or a new run of the book's code, and else leaves the choice alone.
  async refresh() {
    if (this.element.hidden) return;
    const runs = await ask("runs", { id: this.#cell.id });
    if (!runs.length || !this.#runs.some((run) => keyOf(run) === keyOf(runs.at(-1)))) {
      this.#chosen = new Set(["book", ...runs.map(keyOf)].slice(-2));
    } else if (runs[0].number === bookRun && runs[0].time !== this.#runs[0].time) {
      this.#chosen.add(keyOf(runs[0])).delete("book");
    }
    this.#runs = runs;
    fill(this.#list, this.#cell.printed && this.#row("book", t("The book’s result", "书中的结果")), runs.map((run, i) => this.#row(keyOf(run), run.name,
      h("span.when", null, when(run.time), run.shown && t(" · shown above", " · 即上面的结果")),
      this.#pinButton(run),
      changeList(run.changes, this.#cell.id) || (i > 0 && h("p.changes", null, t("The code is the same.", "代码没有改动。"))))));
    await this.#draw();
  }

  #row(key, name, ...rest) {
    const onchange = ({ target }) => (this.#chosen[target.checked ? "add" : "delete"](key), this.#draw());
    return h("li", null, h("label", null, h("input", { type: "checkbox", checked: this.#chosen.has(key), onchange }), name), ...rest);
  }

  #pinButton(run) {
    const pin = button(".pin", "pin", "", async () => {
      await ask(run.pinned ? "unpin" : "pin", { id: run.cell, number: run.number });
      run.pinned = !run.pinned;
      label();
    }, { "aria-label": null });
    const label = () => {
      pin.ariaPressed = run.pinned;
      pin.lastChild.textContent = run.pinned ? t("In the report", "已放入报告") : t("Pin to the report", "放入报告");
    };
    label();
    return pin;
  }

  // The book has only pictures of its curves, so its code must be run. That run is kept like any other.
  #bookButton() {
    const { id } = this.#cell;
    if (this.#runningBook) return [h("span", null, t("Running the book’s code…", "正在运行书中的代码……")), button("", "stop", t("Stop", "停止"), ({ detail }) => detail < 2 && ask("stopBook", { id }))];
    return button(".book", "run", t("Run the book’s code", "运行书中的代码"), async () => {
      if (this.#runningBook || !(await saved())) return;
      this.#runningBook = true;
      try {
        await Promise.all([ask("runBook", { id }), this.#draw()]);
      } finally {
        this.#runningBook = false;
        this.refresh();
      }
    }, { title: t("Runs the book’s code with your answers, and none of your other changes, so that you can overlay or pin its result", "用你的答案运行书中原来的代码，不含你的其他改动；其结果可以叠加，也可以放入报告") });
  }

  async #draw() {
    const turn = ++this.#turn;
    const chosen = this.#runs.filter((run) => this.#chosen.has(keyOf(run))).map(({ cell, number }) => ({ cell, number }));
    const withBook = this.#chosen.has("book") && Boolean(this.#cell.printed);
    const { runs, overlays, bookLacks } = await ask("compare", { id: this.#cell.id, runs: chosen });
    if (turn !== this.#turn) return;
    const book = withBook && Object.assign(verbatim(this.#cell.printed), { className: "printed" });
    const show = (overlaid) => {
      const column = (name, ...body) => h("div.column", null, h("p.eyebrow", null, name), ...body);
      for (const mode of this.#modes.querySelectorAll(".outlined")) mode.ariaPressed = mode.matches(".overlaid") === overlaid;
      fill(this.#result, overlaid && h("div.output.overlays", null, overlays.map(itemView)), h("div.columns", null,
        book && column(t("The book", "书中的结果"), h("div.output", null, book)),
        runs.map((run, i) => column(run.name, (i > 0 || book) && changeList(run.changes, this.#cell.id),
          h("div.output", null, (run.items ?? []).filter((item) => !(overlaid && item.figure?.curves)).map(itemView))))));
    };
    const mode = (spec, label, overlaid) => button(spec, null, label, () => show((this.#overlaid = overlaid)));
    fill(this.#modes, overlays.length > 0 && [mode(".outlined.overlaid", t("Curves overlaid", "曲线叠加"), true), mode(".outlined.beside", t("Side by side", "并排显示"), false)],
      bookLacks && this.#bookButton());
    show(this.#overlaid && overlays.length > 0);
  }
}
