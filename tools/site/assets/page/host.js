// All that the page knows of where labbook runs: here, in a Web Worker of its
// own. This takes the place of the installed program's module of the same name.

import { h } from "./dom.js";
import { t } from "./language.js";
import { Link } from "./link.js";
import { site } from "./site.js";
import { filesButton, storage, whereWords } from "./storage.js";

export const open = (visit) => new Link(visit);

// A learner's own notebooks share one page, since the site's files are fixed.
export const addressOf = (chapter) => (site.chapters.includes(chapter)
  ? `${site.root}chapter/${encodeURIComponent(chapter)}/`
  : `${site.root}chapter/project/?name=${encodeURIComponent(chapter)}`);

export const controls = () => [filesButton("", { id: "files" })];

export const whereKept = () => [h("span", null, whereWords()), " ", filesButton(".outlined"), " ",
  h("a", { href: `${site.root}NOTICES.txt` }, t("Licences", "许可声明"))];

export const savedWord = () => {
  if (storage.refused) return t("Not kept", "无法保存");
  return storage.cleared ? t("Not saved", "未保存") : t("Saved", "已保存");
};

export const slowness = ({ slow, long, exercise }) => {
  if (!long || exercise) return slow && t("Can take minutes in a browser", "在浏览器中可能需要数分钟");
  return slow
    ? t("Can take minutes in a browser, and Run all skips it", "在浏览器中可能需要数分钟，“全部运行”会跳过")
    : t("A long run, which Run all skips", "耗时较长，“全部运行”会跳过");
};

export const warming = () => t("Checking… The first check waits for the Go compiler to load.", "正在检查……首次检查需要等待 Go 编译器加载完成。");

export const silent = null;

export const stopped = () => t(
  "labbook is not running in this page, and is trying to start. If this lasts, check your connection and reload. You can read meanwhile, and what you type is kept in this browser.",
  "labbook 未能在本页运行，正在重试。如果一直如此，请检查网络并刷新页面。在此期间可以继续阅读，输入的内容会保留在浏览器中。");
