// A question: its prompt, the place for the answer, hints, marks and the key.

import { choiceInput, writtenInput } from "./answers.js";
import { button, fill, h } from "./dom.js";
import { feedbackNote } from "./feedback.js";
import { fieldOf, saved } from "./field.js";
import { showHistory } from "./history.js";
import { points, t } from "./language.js";
import { onProgress } from "./progress.js";
import { prose } from "./prose.js";
import { ask } from "./server.js";

const kindName = (kind) => ({ code: t("Exercise", "编程题"), choice: t("Choice", "选择题"), written: t("Written answer", "简答题") })[kind];

export class Question {
  #standing = {};
  #shown;
  #asked = false;

  // build makes the element of a block of prose or a cell.
  constructor(question, signal, build) {
    Object.assign(this, question);
    this.field = fieldOf(`?${this.id}`); // an exercise's is its cell's
    this.dot = h("span.dot");
    this.feedback = h("div.feedback", { "aria-live": "polite" });
    this.opened = h("div", { "aria-live": "polite" });
    this.answerKey = h("div.aside.key", { hidden: true });
    this.checkButton = button(".primary.check", null, t("Check", "检查"), () => this.check());
    this.hintButton = button(".outlined.hint", "hint", t("Hint", "提示"), () => ask("hint", { id: this.id }));
    this.keyButton = button(".reveal", null, this.#keyLabel(), () => this.#toggleKey(), { "aria-expanded": "false", "aria-label": null });
    const worth = [this.optional && t("optional", "选做"), this.points > 0 && points(this.points)].filter(Boolean).join(" · ");
    const actions = [this.type !== "written" && this.keyed && this.checkButton, this.hints.length > 0 && this.hintButton,
      this.type === "written" && button(".past", "wait", t("History", "历史版本"), () => showHistory(this.field.id)), this.worked && this.keyButton];
    this.element = h("section.question", { id: `question-${this.id}`, "aria-label": this.title },
      h("header", null, this.dot, h("p.eyebrow", null, kindName(this.type)), h("p.eyebrow", null, worth)),
      this.prompt.map((block) => build(block)),
      this.type === "code" && build(this.cell, () => this.check()),
      this.type === "choice" && choiceInput(this, signal),
      this.type === "written" && writtenInput(this, signal),
      actions.some(Boolean) && h("div.actions", null, actions),
      this.feedback, this.opened, this.answerKey,
      this.after.map((block) => build(block)));
    onProgress((progress) => this.#update(progress), signal);
  }

  // The button never turns into Stop, so a second click is harmless.
  async check() {
    if (this.#asked || this.#standing.checking) return;
    this.#asked = true;
    try {
      if (!(await saved())) return;
      await ask("check", { id: this.id });
      this.feedback.scrollIntoView({ block: "nearest" });
    } finally {
      this.#asked = false;
    }
  }

  #update({ questions, warming }) {
    const standing = (this.#standing = questions[this.id] ?? {});
    this.dot.dataset.standing = standing.standing;
    this.checkButton.ariaDisabled = Boolean(standing.checking);

    // Drawing the same feedback again would have a screen reader repeat it.
    const shown = JSON.stringify([standing.checking, standing.checking && warming, standing.feedback]);
    if (shown !== this.#shown) fill(this.feedback, feedbackNote(standing, this, warming));
    this.#shown = shown;

    for (const hint of this.hints.slice(this.opened.children.length, standing.hints ?? 0)) {
      this.opened.append(h("div.aside", null, h("p.eyebrow", null, hint.summary), prose(hint.html)));
    }
    const count = this.opened.children.length;
    this.hintButton.ariaDisabled = count === this.hints.length;
    this.hintButton.lastChild.textContent = this.hintButton.ariaLabel = count === this.hints.length
      ? t("No more hints", "没有更多提示了")
      : count ? t(`Next hint (${this.hints.length - count} left)`, `下一条提示（还剩 ${this.hints.length - count} 条）`) : t("Hint", "提示");
    this.#showOwnMark();
  }

  #keyLabel(open) {
    if (open) return t("Hide the answer", "收起参考答案");
    return this.type === "written" ? t("Model answer", "参考答案") : t("Worked answer", "参考答案");
  }

  async #toggleKey() {
    const open = this.answerKey.hidden;
    if (open) {
      const { worked, rubric } = await ask("key", { id: this.id });
      fill(this.answerKey,
        h("p.eyebrow", null, this.#keyLabel()), prose(worked),
        rubric && [h("p.eyebrow", null, t("Rubric", "评分要点")), prose(rubric)],
        this.type === "written" && this.points > 0 && this.#ownMark());
      this.#showOwnMark();
    }
    this.answerKey.hidden = !open;
    this.keyButton.ariaExpanded = open;
    this.keyButton.lastChild.textContent = this.#keyLabel(open);
  }

  #ownMark() {
    const scores = [...new Set([...Array(Math.min(Math.ceil(this.points), 20)).keys(), this.points])];
    return h("div.actions.own-mark", { role: "group" }, t("Mark your own answer:", "给自己的答案打分："),
      scores.map((number) => button(".outlined", null, String(number), async () => (await saved()) && ask("selfMark", { id: this.id, number }))));
  }

  #showOwnMark() {
    for (const choice of this.answerKey.querySelectorAll(".own-mark button")) choice.ariaPressed = choice.textContent === String(this.#standing.score);
  }
}
