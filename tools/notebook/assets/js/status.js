// The few words under a cell that say how it stands.

import { slowness } from "./host.js";
import { duration, t, when } from "./language.js";

export function statusText(cell) {
  const { state = "idle", stale, engine, seconds, elapsed, restored, failure, files } = cell.state ?? {};
  if (state === "queued") return stale ? t("Out of date: queued to run again", "结果已过期，正在排队重新运行") : t("Queued", "排队中");
  if (state === "running") return t("Running… ", "运行中… ") + (elapsed >= 1 ? duration(elapsed) : "");
  if (stale && files) return t(`Out of date: ${files} has changed`, `结果已过期：${files} 已被修改`);
  if (stale) return t("Out of date: run it again", "结果已过期，请重新运行");
  if (state === "failed" && failure.cause === "interrupted") return t("Stopped", "已停止");
  if (state === "done") {
    const prepared = elapsed - seconds > 0.5 && t(`${duration(elapsed - seconds)} to prepare`, `准备用时 ${duration(elapsed - seconds)}`);
    const kept = restored && t(`Kept from ${when(restored)}`, `${when(restored)} 的运行结果`);
    return [kept, engine === "go" ? t("Go compiler", "Go 编译器") : "yaegi", duration(seconds), !kept && prepared].filter(Boolean).join(" · ");
  }
  if (state !== "idle") return "";
  if (slowness(cell)) return slowness(cell);
  if (cell.exercise) return cell.field.value === cell.original ? t("Your code goes here", "在这里写你的代码") : "";
  if (cell.interactive) return t("Run it to use its controls", "运行后即可交互");
  return cell.printed && !cell.spoils ? t("Output as printed in the book", "以下是书中印出的结果") : "";
}
