// A chapter's page: lays out the blocks that the server sends, and keeps those
// that have not changed, with the cursor and the undo history in them.

import { Cell, cellView } from "./cell.js";
import { drawContents } from "./contents.js";
import { drawControls } from "./controls.js";
import { arrange, button, h } from "./dom.js";
import { chapterLabel, language, minutes, say, t } from "./language.js";
import { dismiss, notify } from "./notices.js";
import { currentPlace, goToPlace, resume } from "./place.js";
import { prose } from "./prose.js";
import { Question } from "./question.js";
import { ask, connect, on } from "./server.js";

const main = document.getElementById("main");
let built = []; // of { key, element, life }
let drawnIn;

function build(block, signal, check) {
  if (block.cell) return new Cell(block.cell, signal, check).element;
  if (block.question) return new Question(block.question, signal, (inner, check) => build(inner, signal, check)).element;
  return prose(block.html ?? "");
}

function layOut(blocks) {
  const spare = built;
  built = blocks.map((block) => {
    const key = language + JSON.stringify(block);
    const at = spare.findIndex((old) => old.key === key);
    if (at >= 0) return spare.splice(at, 1)[0];
    const life = new AbortController();
    return { key, life, element: build(block, life.signal) };
  });
  for (const { life } of spare) life.abort();
  return built.map(({ element }) => element);
}

const label = (chapter) => (chapter.number < 0 ? "" : chapterLabel(chapter.number));

function pager({ previous, next }) {
  const link = (rel, direction, chapter) => chapter && h("a", { rel, href: `../${encodeURIComponent(chapter.name)}/` },
    h("p.eyebrow", null, [direction, label(chapter)].filter(Boolean).join(" · ")), chapter.title);
  return h("nav.pager", null, link("prev", t("Previous", "上一章"), previous), link("next", t("Next", "下一章"), next));
}

on("chapter", (chapter) => {
  const place = drawnIn && drawnIn !== language && currentPlace();
  const opening = [label(chapter), chapter.minutes > 0 && minutes(chapter.minutes)].filter(Boolean).join(" · ");
  arrange(main, [h("p.eyebrow.opening", null, opening), ...layOut(chapter.blocks), pager(chapter)]);
  // The number is in the line above the title.
  const title = main.querySelector("h1")?.firstChild;
  if (title?.data && chapter.number >= 0) title.data = title.data.replace(/^(\d+\.|第 \d+ 章)\s+/, "");
  document.title = `${chapter.title} · labbook`;
  localStorage.setItem(`chapter:${chapter.workspace}`, chapter.name);
  drawControls([label(chapter), chapter.title].filter(Boolean).join(" · "), chapter.file);
  if (!drawnIn) resume();
  if (place) goToPlace(place);
  drawnIn = language;
  drawContents();
});

on("trouble", ({ message, repairable }) => {
  if (!message) return dismiss("trouble");
  if (!drawnIn) drawControls();
  notify("trouble", say(message), { action: repairable && button(".outlined", null, t("Repair", "修复"), () => ask("repair")) });
});

on("notice", (message) => notify("notice", say(message), { tone: "plain" }));

addEventListener("visit", ({ detail: { cell, line } }) => {
  cellView(cell)?.element.scrollIntoView({ block: "nearest" });
  cellView(cell)?.edit(line);
});

connect();
