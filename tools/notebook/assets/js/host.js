// All that the page knows of where labbook runs: here, as a program on this
// computer. The static site has a module of its own in place of this one.

import { h } from "./dom.js";
import { t } from "./language.js";

// The token lets its holder run code. It moves from the address, which is easy
// to share by accident, to storage that no other port can read.
const address = new URL(location);
if (address.searchParams.has("token")) {
  localStorage.setItem("token", address.searchParams.get("token"));
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

// open connects to labbook, for a visit that is { chapter, lang, narrow }.
export const open = (visit) => new WebSocket(`ws://${location.host}/socket?${new URLSearchParams({ token: localStorage.getItem("token"), ...visit })}`);

export const addressOf = (chapter) => `/chapter/${encodeURIComponent(chapter)}/`;

// controls are the host's own, for the bar of every page.
export const controls = () => [];

export const whereKept = (workspace) => [t("Your work saves itself, one Markdown file a chapter, in ", "你的作答会自动保存，每章一个 Markdown 文件，位于 "), h("code", null, workspace)];

export const savedWord = () => t("Saved", "已保存");

// slowness is what to say of a cell that is slow here, if it is.
export const slowness = ({ long, exercise }) => long && !exercise && t("A long run, which Run all skips", "耗时较长，“全部运行”会跳过");

export const warming = () => t("Checking… The first check on a computer is slow, while Go builds its libraries.", "正在检查……首次检查时 Go 需要编译所用的库，会慢一些。");

// silent explains a labbook that does not answer. A host that cannot be paused has null here.
export const silent = () => t(
  "labbook is not answering. It may be paused in its terminal: type “fg” there or, on Windows, press Esc. What you type meanwhile is kept in this browser.",
  "labbook 没有响应，可能在终端中被暂停了：请在终端中输入 fg；如果是 Windows，请在其窗口中按 Esc。在此期间输入的内容会保留在浏览器中。");

export const stopped = () => t(
  "labbook has stopped. Run “labbook” again in the same folder and open the address it prints. What you type meanwhile is kept in this browser.",
  "labbook 已停止运行。请在原来的目录下重新运行 labbook，并打开它给出的网址。在此期间输入的内容会保留在浏览器中。");
