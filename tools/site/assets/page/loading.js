// A line under the bar that says what is being fetched, and how far that has come.

import { fill, h } from "./dom.js";
import { t } from "./language.js";

const element = h("div", { id: "loading", role: "status", hidden: true });
const parts = new Map();
const delay = 300; // milliseconds; what is kept from an earlier visit is there sooner
let timer;

const nameOf = (part) => ({
  labbook: t("Loading labbook", "正在加载 labbook"),
  interpreter: t("Loading the interpreter", "正在加载解释器"),
  compiler: t("Loading the Go compiler", "正在加载 Go 编译器"),
  mnist: t("Loading MNIST", "正在加载 MNIST"),
  offline: t("Keeping the course for use offline", "正在保存课程，供离线使用"),
})[part];

export const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

// showProgress takes { part, done, total, finished, failed }, or null if all has stopped.
export function showProgress(progress) {
  if (!progress) parts.clear();
  else if (progress.finished || progress.failed) parts.delete(progress.part);
  else parts.set(progress.part, progress);
  if (!element.isConnected) document.body.append(element);
  fill(element, [...parts.values()].map(({ part, done, total }) => h("p", { "data-part": part },
    h("span", null, nameOf(part)),
    h("progress", { max: total || 1, value: done, "aria-label": nameOf(part) }),
    h("span", { "aria-hidden": "true" }, `${megabytes(Math.min(done, total))} / ${megabytes(total)} MB`))));
  if (parts.size) {
    timer ??= setTimeout(() => (element.hidden = false), delay);
  } else {
    clearTimeout(timer);
    [timer, element.hidden] = [null, true];
  }
}
