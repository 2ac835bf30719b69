// A host that is slow to start may first send the untouched chapter, so that the text is laid out
// meanwhile. It says "provisional" of that if the learner may have work of their own to come.

import { on } from "./server.js";

let lift = () => {};

// provisional is set until the learner's own copy has come.
export let provisional = false;

// unveiled resolves when the page shows code and answers.
export let unveiled = Promise.resolve();

function veil(veiled) {
  if (document.documentElement.classList.contains("veiled") === veiled) return;
  document.documentElement.classList.toggle("veiled", veiled);
  if (veiled) unveiled = new Promise((resolve) => (lift = resolve));
  else lift();
}

on("provisional", ({ veiled }) => {
  provisional = true;
  veil(veiled);
});

on("connected", () => (provisional = false));

// One of these ends what labbook says to a new page.
for (const news of ["chapter", "trouble"]) on(news, () => provisional || veil(false));
