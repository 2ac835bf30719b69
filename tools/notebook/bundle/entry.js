// The part of CodeMirror that the notebook uses. build.js bundles it.
export { Annotation, StateEffect, StateField } from "@codemirror/state";
export { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers, showTooltip } from "@codemirror/view";
export { defaultKeymap, history, historyKeymap, indentLess, insertTab } from "@codemirror/commands";
export { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting, syntaxTree } from "@codemirror/language";
export { goLanguage } from "@codemirror/lang-go";
export { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
export { setDiagnostics } from "@codemirror/lint";
export { tagHighlighter, tags } from "@lezer/highlight";
