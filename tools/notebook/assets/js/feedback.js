// What a check said of an answer.

import { button, h } from "./dom.js";
import { problems } from "./failure.js";
import * as host from "./host.js";
import { icon } from "./icons.js";
import { points, t } from "./language.js";
import { prose } from "./prose.js";
import { ask } from "./server.js";

function verdict(status) {
  return {
    passed: ["good", "tick", t("Correct", "回答正确")],
    failed: ["bad", "close", t("Not yet", "还不对")],
    unanswered: ["plain", "wait", t("Not answered yet", "尚未作答")],
    waiting: ["warn", "wait", t("Waiting for an earlier answer", "需要先完成前面的问题")],
    answered: ["plain", "tick", t("Answered", "已作答")],
    "not-marked": ["warn", "wait", t("Not marked", "未评分")],
  }[status];
}

const usualWait = 8000; // milliseconds

function checkingNote(question, warming) {
  const words = h("p", null, warming ? host.warming() : t("Checking…", "正在检查……"));
  const explain = () => (words.textContent = t(
    "Still checking… A check that trains or searches can take a while. So does a loop that never ends, which fails at the time limit: if you suspect one, press Stop.",
    "仍在检查……需要训练或搜索的检查会比较慢。死循环也是如此，要到超时才会判为未通过；如果怀疑有死循环，可以点击“停止”。"));
  if (!warming) setTimeout(explain, usualWait);
  return h("div.note.checking", null, words,
    button(".stop", "stop", t("Stop", "停止"), ({ detail }) => detail < 2 && ask("stopCheck", { id: question.id })));
}

export function feedbackNote({ checking, feedback }, question, warming) {
  if (checking) return checkingNote(question, warming);
  if (!feedback) return null;
  const { status, score, message, detail, failure } = feedback;
  const explanation = [message && prose(message), detail && h("pre", null, detail), failure && problems(failure, question.id)].flat();
  if (feedback.outdated) {
    // What was wrong with the last answer helps with the next. That it was right says nothing of this one.
    return h("div.note.warn", { "data-status": "outdated" },
      h("p.verdict", null, icon("wait"), t("Out of date: your answer has changed, so check it again", "结果已过期：答案已修改，请重新检查")),
      status === "failed" && h("div.earlier", null, h("p", null, t("The last check said:", "上次检查的反馈：")), explanation));
  }
  const [tone, glyph, words] = verdict(status);
  const marked = (status === "passed" || status === "failed") && question.points > 0;
  return h(`div.note.${tone}`, { "data-status": status },
    h("p.verdict", null, icon(glyph), words, marked && h("span.marks", null, `${score} / ${points(question.points)}`)),
    explanation);
}
