// Starts the Web Worker that runs labbook.

import { site } from "./site.js";

// startWorker returns it, with the list in which its events gather until others listen for them.
export function startWorker() {
  const [worker, events] = [new Worker(`${site.root}${site.scripts}/worker.js`), []];
  worker.onmessage = worker.onerror = (event) => events.push(event);
  worker.postMessage({ site, chapter: document.documentElement.dataset.chapter });
  return { worker, events };
}
