// The book's text: HTML from the server, with its formulas typeset.

import { h, markup } from "./dom.js";
import { language } from "./language.js";
import { narrow } from "./server.js";

export function prose(rendered) {
  const element = verbatim(rendered);
  if (language === "en") curlQuotes(element);
  return element;
}

// Lessons are typed with straight quotation marks, which no book prints.
function curlQuotes(element) {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let before = " ", text; (text = texts.nextNode()); before = text.data.at(-1)) {
    if (!/['"]/.test(text.data) || text.parentElement.closest("code, .math")) continue;
    text.data = text.data.replace(/['"]/g, (mark, at, all) => (mark === "'" ? "‘’" : "“”")[/[\s([]/.test(all[at - 1] ?? before) ? 0 : 1]);
  }
}

// verbatim is for a cell's printed output, in which no character may change.
export function verbatim(rendered) {
  const element = markup(h("div.prose"), rendered);
  for (const link of element.querySelectorAll("a[href^='http']")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  for (const link of element.querySelectorAll("a[href^='#']")) link.hash = `section-${link.hash.slice(1)}`;
  // The server empties a link to a file that it does not serve.
  for (const link of element.querySelectorAll("a[href='']")) link.replaceWith(...link.childNodes);
  for (const table of element.querySelectorAll("table")) {
    const scroller = h("div.scroller");
    table.replaceWith(scroller);
    scroller.append(table);
  }
  for (const formula of element.querySelectorAll(".math")) {
    window.katex.render(formula.textContent, formula, { displayMode: formula.matches(".display"), throwOnError: false, strict: false });
  }
  for (const picture of element.querySelectorAll("img[src*='.svg#']")) {
    picture.dataset.link = picture.getAttribute("src");
    layOut(picture);
  }
  return element;
}

// The server adds a figure's size to its link, so that the text does not jump as it loads,
// and then the size of its narrow layout, if the chapter has that.
function layOut(picture) {
  const [, stem, wide, small] = picture.dataset.link.match(/^(.*)\.svg#(\d+x\d+)(?:\/(\d+x\d+))?$/) ?? [];
  if (!wide) return;
  const [ending, size] = narrow.matches && small ? [".narrow.svg", small] : [".svg", wide];
  const [width, height] = size.split("x");
  Object.assign(picture, { width, height, loading: "lazy", src: `${stem}${ending}#${size}` });
}

narrow.addEventListener("change", () => document.querySelectorAll("img[data-link]").forEach(layOut));
