// The bar at the top of every page.

import { fill, h, iconButton } from "./dom.js";
import * as host from "./host.js";
import { icon } from "./icons.js";
import { followLanguage, switchLanguage, t } from "./language.js";

const root = document.documentElement;
let redraw = () => {};
followLanguage(() => redraw());

function themeButton() {
  const other = () => (root.dataset.theme === "dark" ? "light" : "dark");
  const toggle = iconButton(other(), t("Switch between light and dark", "切换浅色与深色"), () => {
    root.dataset.theme = other();
    localStorage.setItem("theme", root.dataset.theme);
    fill(toggle, icon(other()));
  }, { id: "theme" });
  return toggle;
}

// drawBar puts a page's own controls into the bar. translated is called once
// the reader has switched language.
export function drawBar({ menu, heading, controls = [], translated }) {
  redraw = translated;
  const bar = document.getElementById("bar");
  const focused = bar.contains(document.activeElement) && document.activeElement.id;
  fill(bar,
    h("a.skip.button.primary", { href: "#main" }, t("Skip to the text", "跳到正文")),
    menu,
    h("a.wordmark", { href: root.dataset.root, title: t("All chapters", "全部章节") }, "lab", h("span", null, "book")),
    h("span.running-head", null, heading),
    controls,
    host.controls(),
    h("button", { id: "language", type: "button", lang: t("zh-Hans", "en"), onclick: () => (switchLanguage(), translated()) }, t("中文", "English")),
    themeButton());
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
