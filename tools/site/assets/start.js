// The first of the site's scripts to do any work. It fetches the page's code, which comes
// zipped. On a later visit it starts labbook meanwhile, since that is what takes longest.

import { site } from "./assets/js/site.js";
import { startWorker } from "./assets/js/worker.js";
import { load } from "./worker/fetch.js";

const { dataset } = document.documentElement;

async function runPage() {
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const script = load(`${site.root}${site.scripts}/${dataset.chapter ? "chapter" : "home"}.js.gz`, (bytes) => new Blob([bytes], { type: "text/javascript" }));
  // A font that comes after the text has been set has it set again.
  if (dataset.chapter) parsed.then(() => ["1em KaTeX_Main", "italic 1em KaTeX_Math"].forEach((font) => document.fonts.load(font).catch(() => {})));
  const [blob] = await Promise.all([script.catch(() => null), parsed]);
  if (blob) document.body.append(Object.assign(document.createElement("script"), { type: "module", src: URL.createObjectURL(blob) }));
  else document.getElementById("main").textContent = "This page could not be loaded: check the network, and reload. 无法加载本页：请检查网络，然后刷新页面。";
}

if (!dataset.lacking) {
  // On a first visit the text has the network to itself.
  if (site.controlled || site.used) window.earlyWorker = startWorker();
  runPage();
}
