// A chapter's part of the top bar, and the keys that work anywhere on its page.

import { drawBar } from "./bar.js";
import { anyBusy, cellsThatAre } from "./cell.js";
import { toggleContents } from "./contents.js";
import { button, h, iconButton } from "./dom.js";
import { saveAll, saved, saveState, saving } from "./field.js";
import { language, t } from "./language.js";
import { notify } from "./notices.js";
import { ask, on } from "./server.js";
import { showShortcuts } from "./shortcuts.js";

let edited = false;

export function drawControls(heading, file) {
  drawBar({
    heading,
    menu: iconButton("menu", t("Contents", "本章目录"), () => toggleContents(), { id: "menu", "aria-controls": "contents", "aria-expanded": "false" }),
    controls: [
      h("span", { id: "saved", title: file }),
      button("", "stop", t("Stop", "停止"), () => ask("stop"), { id: "stop", hidden: !anyBusy() }),
      button("", "all", t("Run all", "全部运行"), runAll, { id: "run-all" }),
      button("", "download", t("Download", "下载作业"), download, { id: "download", title: t("Download the file to hand in", "下载要提交的文件") }),
      h("span.divider"),
      iconButton("keys", t("Keyboard", "快捷键"), showShortcuts, { id: "keys" }),
    ],
    translated: () => ask("language", { lang: language }),
  });
  showSaveState();
}

// Most of a run happens out of sight, so it ends with a word on how it went.
async function runAll() {
  if (!(await saved())) return;
  await ask("runAll");
  const [done, failed, waiting] = ["done", "failed", "waiting"].map(cellsThatAre);
  const [first] = [...failed, ...waiting];
  const counts = [
    t(`Cells run: ${done.length}.`, `已运行 ${done.length} 个单元格。`),
    failed.length > 0 && t(` Not finished: ${failed.length}.`, `${failed.length} 个未能完成。`),
    waiting.length > 0 && t(` Skipped as long, or waiting for an answer: ${waiting.length}.`, `${waiting.length} 个因耗时较长或尚未作答而跳过。`),
  ];
  const show = () => (first.scrollIntoView({ block: "center" }), first.focus());
  notify("run", counts.filter(Boolean).join(""), {
    tone: first ? "plain" : "good", passing: true, action: first && button(".outlined", null, t("Show the first", "查看第一个"), show),
  });
}

async function download() {
  if (!(await saved())) return;
  const { name, data } = await ask("download");
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], { type: "text/markdown" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function showSaveState() {
  const label = document.getElementById("saved");
  if (!label) return;
  const state = (label.dataset.state = saveState());
  edited ||= state !== "saved";
  label.textContent = { saved: edited ? t("Saved", "已保存") : "", saving: t("Saving…", "保存中…"), unsaved: t("Not saved", "未保存") }[state];
}

saving.addEventListener("change", showSaveState);
for (const news of ["cell", "disconnected"]) on(news, () => document.getElementById("stop")?.toggleAttribute("hidden", !anyBusy()));

addEventListener("keydown", (event) => {
  const command = event.ctrlKey || event.metaKey;
  const typing = event.target.closest("textarea, [contenteditable], dialog");
  if (command && event.key === ".") ask("stop");
  else if (command && event.key === "s") saveAll();
  else if (event.key === "?" && !typing) showShortcuts();
  else return;
  event.preventDefault();
});
