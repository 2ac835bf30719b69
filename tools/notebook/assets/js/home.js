// The home page: the chapters, how far each has come, and where to go on.

import { drawBar } from "./bar.js";
import { fill, h } from "./dom.js";
import "./drafts.js";
import { addressOf, whereKept } from "./host.js";
import { icon } from "./icons.js";
import { chapterLabel, language, minutes, t } from "./language.js";
import { ask, listen, on } from "./server.js";

const address = (chapter) => addressOf(chapter.name);
const finished = (chapter) => chapter.standings.length > 0 && chapter.done === chapter.standings.length;

// The way on is the chapter last open or worked in, or the next unfinished one.
function wayOn({ chapters, workspace }) {
  const worked = chapters.filter((chapter) => chapter.changed).sort((a, b) => Date.parse(b.changed) - Date.parse(a.changed));
  const last = chapters.find((chapter) => chapter.name === localStorage.getItem(`${document.documentElement.dataset.scope}chapter:${workspace}`)) ?? worked[0];
  const chapter = [...chapters.slice(Math.max(chapters.indexOf(last), 0)), ...chapters].find((chapter) => !finished(chapter));
  if (!chapter) return h("p.note.good", null, t("You have finished every chapter.", "你已完成全部章节。"));
  const name = chapter.number < 0 ? chapter.title : chapterLabel(chapter.number).toLowerCase();
  return h("a.button.primary", { id: "continue", href: address(chapter) },
    last ? t(`Continue with ${name}`, `继续学习${name}`) : t(`Begin with ${name}`, `从${name}开始`), icon("next"));
}

function line(chapter) {
  const { number, title, summary, standings, done, trouble, conflicts } = chapter;
  const begun = standings.some((standing) => standing !== "untouched");
  const progress = finished(chapter) ? t("Finished", "已完成") : t(`${done} of ${standings.length} done`, `已完成 ${done} / ${standings.length}`);
  return h("li", null, h("a", { href: address(chapter) },
    h("span.number", null, number >= 0 && String(number)),
    h("div", null, h("h2", null, title), h("p.summary", null, summary), trouble && h("p.note.bad", null, trouble),
      conflicts > 0 && h("p.note.warn", null, t("Some of your text here has two versions. Open the chapter to choose.", "本章有些内容存在两个版本，请打开本章进行选择。"))),
    h("div.standing", null,
      h("span", null, begun ? progress : chapter.minutes > 0 && minutes(chapter.minutes)),
      h("div.dots", null, standings.map((standing) => h("span.dot", { "data-standing": standing }))))));
}

async function draw() {
  drawBar({ translated: draw });
  const course = await ask("contents", { lang: language });
  const title = course.builtIn ? t("Computational Intelligence", "计算智能") : course.name;
  document.title = `${title} · labbook`;
  fill(document.getElementById("main"),
    h("header.title-page", null,
      h("p.eyebrow", null, t("A course that you run", "一门边读边运行的课程")),
      h("h1", null, title),
      h("p.lead", null, course.builtIn && t(
        "Build perceptrons, neural networks, fuzzy systems, genetic algorithms and swarms in Go. Every cell runs, and every exercise answers back.",
        "用 Go 亲手实现感知机、神经网络、模糊系统、遗传算法和群体智能。每段代码都能运行，每道练习都有反馈。")),
      wayOn(course)),
    h("p.eyebrow", null, t("Contents", "目录")),
    h("ol.chapters", null, course.chapters.map(line)),
    course.projects.length > 0 && [
      h("p.eyebrow.projects", null, t("Your projects", "我的项目")),
      h("ol.chapters", null, course.projects.map((project) => line({ ...project, standings: [] }))),
    ],
    h("p.colophon", null, whereKept(course.workspace)));
}

on("connected", draw);
addEventListener("rescued", draw);
addEventListener("visibilitychange", () => document.hidden || draw());
listen();
