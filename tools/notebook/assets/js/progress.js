// How each question of the chapter stands, for whoever shows it.

import { on } from "./server.js";

const news = new EventTarget();
let latest = { questions: {}, done: 0, total: 0 };

on("progress", (progress) => {
  latest = progress;
  news.dispatchEvent(new Event("change"));
});

// onProgress calls listener now, and after each change until signal ends.
export function onProgress(listener, signal) {
  listener(latest);
  news.addEventListener("change", () => listener(latest), { signal });
}
