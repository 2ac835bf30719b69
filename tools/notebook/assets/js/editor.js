// A CodeMirror editor bound to a field.

import * as cm from "../../bundle/codemirror/codemirror.js";
import { assistance } from "./assist.js";
import { t } from "./language.js";
import { hangingStyle } from "./wrapping.js";

const { tags } = cm;

// The classes are those that kernel/render gives to code in the text.
const highlighter = cm.tagHighlighter([
  { tag: tags.keyword, class: "tok-keyword" },
  { tag: [tags.string, tags.character], class: "tok-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "tok-number" },
  { tag: tags.typeName, class: "tok-builtin" },
  { tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))], class: "tok-function" },
  { tag: tags.comment, class: "tok-comment" },
]);

const hangingIndent = cm.EditorView.decorations.compute(["doc"], ({ doc }) => cm.Decoration.set(
  Array.from({ length: doc.lines }, (_, i) => doc.line(i + 1))
    .filter((line) => line.length > 32)
    .map((line) => cm.Decoration.line({ attributes: { style: hangingStyle(line.text) } }).range(line.from))));

// Left to itself, Chromium types over a coloured selection with a style
// attribute, which the content security policy refuses and reports.
const typeOverSelection = cm.EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { from, to, empty } = view.state.selection.main;
    if (inputType !== "insertText" || !data || empty || view.composing) return false;
    const typing = () => view.state.update(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    if (!view.state.facet(cm.EditorView.inputHandler).some((handle) => handle(view, from, to, data, typing))) view.dispatch(typing());
    return true;
  },
});

const fromField = cm.Annotation.define();

// createEditor makes the editor for a cell. keys maps key names to actions,
// and diagnosed is told the cell's errors whenever they are known.
export function createEditor({ field, keys, diagnosed, signal }) {
  const view = new cm.EditorView({
    doc: field.value,
    extensions: [
      cm.EditorView.cspNonce.of(document.querySelector("script[nonce]").nonce),
      // Tab indents, so the tab order passes through the cell and not its editor.
      cm.EditorView.contentAttributes.of({ tabindex: "-1", "aria-label": t(`Code of cell ${field.id}`, `单元格 ${field.id} 的代码`) }),
      cm.EditorView.scrollMargins.of(() => ({ top: 72, bottom: 48 })),
      cm.goLanguage,
      cm.syntaxHighlighting(highlighter),
      cm.indentUnit.of("\t"),
      cm.indentOnInput(),
      cm.lineNumbers(),
      cm.EditorView.lineWrapping,
      hangingIndent,
      typeOverSelection,
      cm.highlightSpecialChars(),
      cm.history(),
      cm.bracketMatching(),
      cm.closeBrackets(),
      assistance(field.id, diagnosed),
      cm.keymap.of([
        ...Object.entries(keys).map(([key, action]) => ({ key, run: () => (action(), true) })),
        { key: "Tab", run: (view) => cm.acceptCompletion(view) || cm.insertTab(view), shift: cm.indentLess },
        ...cm.closeBracketsKeymap,
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
      ]),
      cm.EditorView.updateListener.of((update) => {
        if (update.docChanged && !update.transactions.some((change) => change.annotation(fromField))) {
          field.type(update.state.doc.toString());
        }
      }),
    ],
  });
  field.addEventListener("replace", () => {
    view.dispatch({ changes: difference(view.state.doc.toString(), field.value), annotations: fromField.of(true) });
  }, { signal });
  signal.addEventListener("abort", () => view.destroy());
  return view;
}

// difference leaves alone the ends that two texts share, and so the cursor.
function difference(before, after) {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
