// Long lines wrap, and hang below their own indentation. A cell's plain text
// wraps just as its editor will, so the page does not shift when that arrives.

import { fill, h } from "./dom.js";

export function hangingStyle(line) {
  const depth = line.match(/^\s*/)[0].replaceAll("\t", "    ").length;
  return `--hang: ${Math.min(depth, 24) + 4}ch`;
}

export function plainCode(element, code) {
  fill(element, code.split("\n").map((text) => {
    const line = h("div.line", null, `${text}\n`);
    line.style.cssText = hangingStyle(text);
    return line;
  }));
}
