// A chapter's page: lays out the blocks that the server sends, and keeps those
// that have not changed, with the cursor and the undo history in them.

import { Cell, cellView } from "./cell.js";
import { drawContents } from "./contents.js";
import { drawControls, translateCopy } from "./controls.js";
import { arrange, button, h } from "./dom.js";
import { saved } from "./field.js";
import { handInPanel, refreshHandIn } from "./handin.js";
import { addressOf } from "./host.js";
import { chapterLabel, chosen, language, minutes, say, t } from "./language.js";
import { dismiss, notify } from "./notices.js";
import { arrive, currentPlace, goToPlace, lastPlace } from "./place.js";
import { prose, verbatim } from "./prose.js";
import { Question } from "./question.js";
import { ask, listen, on } from "./server.js";
import { provisional, unveiled } from "./veil.js";

const main = document.getElementById("main");
const eyebrow = h("p.eyebrow.opening"); // it stays, since taking a block out has the browser restyle all the others
let built = []; // of { key, element, life }
let latest; // the chapter as it was last sent
let drawnIn; // the language on the page
let own = false; // a chapter has come that is not provisional
let range; // { from, to }: the blocks that are on the page
let target; // the place at which it was last opened
let opening; // resolves when that is all of them

function build(block, signal, check) {
  if (block.cell) return new Cell(block.cell, signal, check).element;
  if (block.question) return new Question(block.question, signal, (inner, check) => build(inner, signal, check)).element;
  if (block.handIn) return handInPanel(block.handIn, signal);
  return block.note ? verbatim(block.note) : prose(block.html ?? "");
}

function layOut(blocks) {
  const spare = built;
  built = blocks.map((block) => {
    const key = drawnIn + JSON.stringify(block);
    const at = spare.findIndex((old) => old.key === key);
    if (at >= 0) return spare.splice(at, 1)[0];
    const life = new AbortController();
    // A block that is built after the reader has switched language, and before the translation has come, has words of both.
    return { key: language === drawnIn && key, life, element: build(block, life.signal) };
  });
  for (const { life } of spare) life.abort();
  return built.map(({ element }) => element);
}

const label = (chapter) => (chapter.number < 0 ? "" : chapterLabel(chapter.number));

function pager({ previous, next }) {
  const link = (rel, direction, chapter) => chapter && h("a", { rel, href: addressOf(chapter.name) },
    h("p.eyebrow", null, [direction, label(chapter)].filter(Boolean).join(" · ")), chapter.title);
  return h("nav.pager", null, link("prev", t("Previous", "上一章"), previous), link("next", t("Next", "下一章"), next));
}

function draw() {
  const [chapter, { from, to }] = [latest, range];
  eyebrow.textContent = [label(chapter), chapter.minutes > 0 && minutes(chapter.minutes)].filter(Boolean).join(" · ");
  arrange(main, [
    from === 0 && eyebrow,
    ...layOut([...chapter.blocks.slice(from, to), ...(to >= chapter.blocks.length ? [{ handIn: { project: chapter.project } }] : [])]),
    to >= chapter.blocks.length && pager(chapter),
  ].filter(Boolean));
  refreshHandIn();
  // The number is in the line above the title.
  const title = main.querySelector("h1")?.firstChild;
  if (title?.data && chapter.number >= 0) title.data = title.data.replace(/^(\d+\.|第 \d+ 章)\s+/, "");
}

// blockAt finds the block that is, or holds, the cell or question of a place.
function blockAt(blocks, { id }) {
  const holds = ({ cell, question: q }) => (q
    ? id === `question-${q.id}` || [...q.prompt, q.cell ?? {}, ...q.after].some(holds)
    : id === `cell-${cell?.id}`);
  return Math.max(blocks.findIndex(holds), 0);
}

const slice = 10; // blocks

// Typesetting a whole chapter takes a noticeable time. So the few blocks where the reader is
// are painted first, and the rest follow in slices, between which a cell can run.
async function open(place) {
  const at = () => blockAt(latest.blocks, place);
  const mine = (range = { from: Math.max(at() - 2, 0), to: at() + 8 });
  draw();
  goToPlace(place);
  let placed = scrollY;
  if (!document.hidden) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await unveiled;
  while (range === mine && range.to < Infinity) {
    const [stayed, anchor] = [scrollY === placed, built[0]?.element];
    const top = anchor?.getBoundingClientRect().top;
    const to = Math.max(range.to, at()) + slice;
    Object.assign(range, { from: 0, to: to < latest.blocks.length && !document.hidden ? to : Infinity });
    draw();
    if (stayed) goToPlace(place);
    else if (anchor?.isConnected && anchor.getBoundingClientRect().top !== top) scrollBy(0, anchor.getBoundingClientRect().top - top);
    if (stayed) placed = scrollY;
    if (range.to < Infinity) await new Promise((resolve) => setTimeout(resolve));
  }
}

on("chapter", async (chapter) => {
  const [first, firstOwn, translated] = [!latest, !own && !provisional, drawnIn !== language];
  [latest, drawnIn, own] = [chapter, language, own || firstOwn];
  document.title = `${chapter.title} · labbook`;
  localStorage.setItem(`${document.documentElement.dataset.scope}chapter:${chapter.workspace}`, chapter.name);
  if (translated) {
    // While the chapter is opening, the page cannot tell where in it the reader is.
    if (first || range.to === Infinity) target = first ? lastPlace() : currentPlace();
    drawControls([label(chapter), chapter.title].filter(Boolean).join(" · "), chapter.file);
    opening = open(target);
  } else {
    draw();
  }
  while (range.to < Infinity) await opening;
  drawContents();
  if (first) arrive();
  offerTranslation(latest, firstOwn);
});

// A reader who has chosen a language takes their copy with them. One who has
// only started labbook in it is asked, since their copy may be as they want it.
function offerTranslation({ lang, project }, first) {
  if (project || lang === language) return dismiss("language");
  if (first && chosen()) return translateCopy();
  notify("language", t("Your copy of this chapter is in Chinese, and so are its code’s comments and its report.", "你的本章副本是英文的，代码中的注释和实验报告也将是英文。"),
    { tone: "plain", action: button(".outlined", null, t("Switch it to English", "换成中文"), translateCopy) });
}

on("trouble", ({ message, repairable }) => {
  if (!message) return dismiss("trouble");
  if (!drawnIn) drawControls();
  notify("trouble", say(message), { action: repairable && button(".outlined", null, t("Repair", "修复"), () => ask("repair")) });
});

on("merged", (message) => {
  if (!message) return dismiss("merged");
  notify("merged", say(message), {
    action: button(".outlined", null, t("Take them out again", "撤销补回"), async () => (await saved()) && ask("undoMerge"),
      { title: t("Use the file as it came. Your changes stay under History", "按替换后的文件原样使用，你的修改仍可在“历史版本”中找回") }),
    dismissed: () => ask("keepMerge"),
  });
});

on("notice", (message) => notify("notice", say(message), { tone: "plain" }));

addEventListener("visit", ({ detail: { cell, line } }) => {
  cellView(cell)?.element.scrollIntoView({ block: "nearest" });
  cellView(cell)?.edit(line);
});

listen();
