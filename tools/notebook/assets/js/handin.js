// The end of a chapter: the score, what is missing, who the learner is, and the files to hand in.

import { lackingLongCells } from "./cell.js";
import { checkAllButton } from "./check.js";
import { button, fill, h } from "./dom.js";
import { download } from "./download.js";
import { conflicted, saved, saving, showConflict } from "./field.js";
import { addressOf } from "./host.js";
import { icon } from "./icons.js";
import { points, say, t } from "./language.js";
import { onProgress } from "./progress.js";
import { ask, on } from "./server.js";
import { studentForm } from "./student.js";

let refresh = () => {};
// The panel names questions and long cells as the page has them, and the page is drawn in parts.
export const refreshHandIn = () => refresh();
on("cell", () => refresh());
saving.addEventListener("change", () => refresh());

export function showHandIn() {
  const panel = document.getElementById("hand-in");
  panel?.scrollIntoView({ block: "start" });
  panel?.focus({ preventScroll: true });
}
addEventListener("checked", showHandIn);

function missingLine({ id, standing }) {
  const question = document.getElementById(`question-${id}`);
  const heading = question?.querySelector("h2, h3, h4");
  const written = question?.querySelector("textarea");
  const why = {
    untouched: written ? t("blank", "还是空白") : t("not answered", "未作答"),
    answered: written ? t("says nothing yet", "还没有实质内容") : t("not checked", "未检查"),
    failed: written ? t("you marked it 0", "自评为 0 分") : t("not right yet", "未通过"),
  }[standing];
  return h("li", null, h("span.dot", { "data-standing": standing }),
    h("a", { href: `#question-${id}` }, heading ? [...heading.cloneNode(true).childNodes] : id), h("span.why", null, why));
}

function gaps({ missing, student }, long, conflicts) {
  const line = (words, action) => h("li", null, h("span.dot"), h("span", null, words), action);
  // One press of Check all deals with these, so a crowd of them takes one line.
  const unchecked = missing.filter(({ id, standing }) => standing === "answered" && !document.getElementById(`question-${id}`)?.querySelector("textarea"));
  const crowd = unchecked.length > 3 ? unchecked : [];
  return [
    crowd.length > 0 && line(t(`${crowd.length} answers are not checked yet, so the score leaves them out.`, `有 ${crowd.length} 个答案尚未检查，暂未计入得分。`)),
    ...missing.filter((question) => !crowd.includes(question)).map(missingLine),
    conflicts > 0 && line(t("Some text has two versions, and you have not chosen.", "有些内容存在两个版本，你还没有选择。"), button(".link", null, t("Show", "查看"), showConflict)),
    long.length > 0 && line(t(`The report will lack the results of these long cells: ${long.join(", ")}.`, `以下耗时单元格还没有最新结果，报告中将缺少它们：${long.join("、")}。`),
      button(".link", null, t("Run them", "运行它们"), async () => (await saved()) && ask("runLong"), { id: "run-long" })),
    !(student.Name && student.Number) && line(t("Your name or student number is not filled in.", "还没有填写姓名或学号。")),
  ].filter(Boolean);
}

function files(student) {
  const status = h("p.made", { role: "status" });
  let making = false;
  const file = (spec, id, label, op, name) => button(spec, "download", label, async () => {
    if (making) return;
    making = true;
    let words = "";
    try {
      await student.save();
      if (!(await saved())) return;
      if (name) status.textContent = t("Running the cells and making the report…", "正在运行单元格并生成报告……");
      const made = await ask(op, { name });
      download(made);
      words = [t(`${made.name} is in your browser’s downloads.`, `${made.name} 已保存到浏览器的下载目录。`), ...(made.gaps ?? []).map(say)].join("\n");
    } finally {
      making = false;
      status.textContent = words;
    }
  }, { id });
  return [
    h("div.actions.files", null,
      file(".primary", "report-docx", t("Word report", "Word 实验报告"), "report", "docx"),
      file(".outlined", "report-html", t("HTML report", "HTML 实验报告"), "report", "html"),
      file(".outlined", "download", t("Markdown copy", "Markdown 副本"), "download")),
    status,
    h("p.remark", null, t("Hand in the one that your teacher asks for. Each report carries your copy inside it, for marking.",
      "请按老师的要求提交其中一种。实验报告内附有你的副本，供评分使用。")),
  ];
}

function projectForm() {
  const title = h("input", { type: "text", required: true, maxlength: 80, placeholder: t("Its title", "笔记本的标题"), "aria-label": t("Its title", "笔记本的标题") });
  async function onsubmit(event) {
    event.preventDefault();
    if (await saved()) location.assign(addressOf(await ask("project", { name: title.value })));
  }
  return h("details.project", null, h("summary", null, t("Start a project of your own with this chapter’s functions", "用本章的函数开始一个自己的项目")),
    h("form.actions", { onsubmit }, title, h("button.outlined", null, t("Create the notebook", "创建笔记本"))));
}

export function handInPanel({ project }, signal) {
  const [score, list] = [h("div.score"), h("div.gaps")];
  const student = studentForm(signal);
  const check = checkAllButton(".outlined", signal);
  let latest, drawn;
  refresh = () => {
    if (!latest) return;
    const [long, conflicts] = [lackingLongCells(), conflicted().length];
    if (drawn === (drawn = JSON.stringify([latest, long, conflicts, document.querySelectorAll(".question").length]))) return;
    const { score: got, max, teacher } = latest;
    check.hidden = !max;
    fill(score, max > 0 && h("p.figures", null, h("b", null, String(got)), ` / ${points(max)}`),
      teacher > 0 && h("p.remark", null, t(`A person marks the other ${points(teacher)}.`, `另有 ${teacher} 分由老师评阅。`)));
    const lines = gaps(latest, long, conflicts);
    fill(list, lines.length
      ? [h("p.eyebrow", null, t("Still missing", "尚未完成")), h("ul", null, lines)]
      : h("div.note.good", null, h("p.verdict", null, icon("tick"), t("Nothing is missing.", "全部完成，可以提交了。"))));
  };
  onProgress(({ handIn }) => ((latest = handIn), refresh()), signal);
  return h("section.hand-in", { id: "hand-in", tabindex: -1, "aria-labelledby": "hand-in-title" },
    h("h2", { id: "hand-in-title" }, t("Handing in", "提交作业")),
    h("div.standing", null, score, check), list, student.element, files(student), !project && projectForm());
}
