// The part of CodeMirror that the notebook uses. build.js bundles it.
export { Annotation, Compartment, EditorState, Prec, StateEffect, StateField } from "@codemirror/state";
export { EditorView, highlightSpecialChars, keymap, lineNumbers, showTooltip, tooltips } from "@codemirror/view";
export { defaultKeymap, history, historyKeymap, indentLess, indentMore, insertTab } from "@codemirror/commands";
export { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting, syntaxTree } from "@codemirror/language";
export { goLanguage } from "@codemirror/lang-go";
export { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
export { setDiagnostics } from "@codemirror/lint";
export { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
