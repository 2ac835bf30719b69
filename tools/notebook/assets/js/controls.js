// A chapter's part of the top bar, and the keys that work anywhere on its page.

import { drawBar } from "./bar.js";
import { anyBusy, cellView } from "./cell.js";
import { toggleContents } from "./contents.js";
import { button, h, iconButton } from "./dom.js";
import { saveAll, saved, saveState, saving, showConflict } from "./field.js";
import { showHandIn } from "./handin.js";
import { showHistory } from "./history.js";
import { savedWord } from "./host.js";
import { language, t } from "./language.js";
import { dismiss, notify } from "./notices.js";
import { ask, narrow, on } from "./server.js";
import { showShortcuts } from "./shortcuts.js";

let edited = false;
let runningAll = false;
let asking = false; // about a conflict

export function drawControls(heading, file) {
  drawBar({
    heading,
    menu: iconButton("menu", t("Contents", "本章目录"), () => toggleContents(), { id: "menu", "aria-controls": "contents", "aria-expanded": "false" }),
    controls: [
      h("span", { id: "saved", title: file }),
      button("", "stop", t("Stop", "停止"), () => ask("stop"), { id: "stop", hidden: !anyBusy() }),
      button("", "all", t("Run all", "全部运行"), runAll, { id: "run-all" }),
      button("", "wait", t("History", "历史版本"), () => showHistory(), { id: "history", title: t("Earlier versions of your code and answers", "代码和答案的历史版本") }),
      button("", "download", t("Hand in", "提交作业"), showHandIn, { id: "to-hand-in" }),
      h("span.divider"),
      iconButton("keys", t("Keyboard", "快捷键"), showShortcuts, { id: "keys" }),
    ],
    translated: translateCopy,
  });
  showSaveState();
}

// translateCopy has the learner's file follow the page's language, with all that they have typed in it.
export async function translateCopy() {
  await saveAll();
  await ask("language", { lang: language, narrow: narrow.matches });
}

// Most of a run happens out of sight, so it ends with a word on how it went.
async function runAll() {
  if (runningAll) return;
  runningAll = true;
  try {
    dismiss("run");
    if (await saved()) sumUp(await ask("runAll"));
  } finally {
    runningAll = false;
  }
}

function sumUp({ ran, failed, long, waiting, stopped, first }) {
  const counts = [
    t(`Cells run: ${ran}.`, `已运行 ${ran} 个单元格。`),
    failed > 0 && t(` Failed: ${failed}.`, `${failed} 个出错。`),
    waiting > 0 && t(` Waiting for an answer or another cell: ${waiting}.`, `${waiting} 个在等待答案或其他单元格。`),
    long > 0 && t(` Skipped as long: ${long}.`, `${long} 个因耗时较长而跳过。`),
    stopped > 0 && t(` Stopped or not begun: ${stopped}.`, `${stopped} 个被停止或未开始。`),
  ];
  const cell = cellView(first)?.element;
  const show = () => (cell.scrollIntoView({ block: "center" }), cell.focus());
  notify("run", counts.filter(Boolean).join(""), {
    tone: first || stopped ? "plain" : "good", passing: true, action: cell && button(".outlined", null, t("Show the first", "查看第一个"), show),
  });
}

function showSaveState() {
  const label = document.getElementById("saved");
  if (!label) return;
  const state = (label.dataset.state = saveState());
  edited ||= state !== "saved";
  label.textContent = {
    saved: edited ? savedWord() : "", saving: t("Saving…", "保存中…"), unsaved: t("Not saved", "未保存"), conflict: t("Choose a version", "请选择版本"),
  }[state];
  // The conflict may be far from where the learner is reading.
  if (asking === (asking = state === "conflict")) return;
  if (!asking) return dismiss("conflict");
  notify("conflict", t("Something was changed in two places at once. Both versions are safe: choose which to keep.", "有一处内容在两个地方同时被修改。两个版本都还在，请选择保留哪一个。"),
    { action: button(".outlined", null, t("Show", "查看"), showConflict) });
}

saving.addEventListener("change", showSaveState);
for (const news of ["cell", "disconnected"]) on(news, () => document.getElementById("stop")?.toggleAttribute("hidden", !anyBusy()));
narrow.addEventListener("change", () => ask("look", { lang: language, narrow: narrow.matches }).catch(() => {}));

addEventListener("keydown", (event) => {
  const command = event.ctrlKey || event.metaKey;
  const typing = event.target.closest("textarea, input[type=text], [contenteditable], dialog");
  if (event.isComposing) return;
  if (command && event.key === ".") ask("stop");
  else if (command && event.key === "s") saveAll();
  else if (event.key === "?" && !typing) showShortcuts();
  else return;
  event.preventDefault();
});
