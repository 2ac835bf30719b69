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

export function feedbackNote({ checking, feedback }, question, warming) {
  if (checking) {
    return h("div.note.checking", null, h("p", null, warming ? host.warming() : t("Checking…", "正在检查……")),
    button(".stop", "stop", t("Stop", "停止"), ({ detail }) => detail < 2 && ask("stopCheck", { id: question.id })));
  }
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
