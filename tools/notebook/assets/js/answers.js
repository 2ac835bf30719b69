// The places for answers that are not code.

import { conflictPanel } from "./conflict.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { prose } from "./prose.js";

// The field holds the ticked letters with commas between.
export function choiceInput({ id, field, options, several, title }, signal) {
  const ticked = () => inputs.filter((input) => input.checked).map((input) => input.value).join(",");
  const inputs = options.map((option) => h("input", { name: `option-${id}`, value: option.id, onchange: () => field.type(ticked()) }));
  function show() {
    const letters = field.value.split(",");
    for (const input of inputs) input.type = several || letters.length > 1 ? "checkbox" : "radio";
    for (const input of inputs) input.checked = letters.includes(input.value);
  }
  field.addEventListener("replace", show, { signal });
  show();
  return h("div", null,
    h("fieldset.options", { "aria-label": title },
      options.map((option, i) => h("label.option", null, inputs[i], h("b", null, option.id), prose(option.html)))),
    conflictPanel(field, signal));
}

export function writtenInput({ field, title }, signal) {
  const area = h("textarea.written", {
    "aria-label": title,
    placeholder: t("Write your answer here. It saves itself.", "在这里作答，内容会自动保存。"),
    oninput: () => field.type(area.value),
  });
  const show = () => (area.value = field.value);
  field.addEventListener("replace", show, { signal });
  show();
  return h("div", null, area, conflictPanel(field, signal));
}
