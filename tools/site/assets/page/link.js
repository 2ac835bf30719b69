// Link is what the page takes for its socket: the way to a Web Worker that runs labbook.
//
// That takes megabytes and a moment to start. Until it has, requests wait, and
// the page is told what labbook said of an untouched copy when the site was built.

import { load } from "../../worker/fetch.js";
import { language, t } from "./language.js";
import { showProgress } from "./loading.js";
import { dismiss, notify } from "./notices.js";
import { keepOffline } from "./offline.js";
import { Relay } from "./relay.js";
import { site } from "./site.js";
import { noteStorage, storage } from "./storage.js";
import { startWorker } from "./worker.js";

const patience = 3000; // milliseconds for which a learner with work here is not shown an untouched copy
// The first cells have the network and the processor to themselves. The rest is fetched once the
// interpreter has come and labbook has been silent for a while, or at the latest some time after that.
const [quiet, latest] = [2000, 15_000]; // milliseconds
let shown = false; // the page has had a chapter or the contents
let started = false; // labbook has run in this page, so the untouched copy is of no more use
let failures = 0;

// A page that is kept for the Back button would hold on to its workers' memory, and
// come back behind the other tabs' work. Holding a lock asks a browser not to keep it.
navigator.locks?.request(site.name, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

export class Link {
  readyState = WebSocket.OPEN;
  #visit;
  #worker;
  #waiting = []; // requests that were made before labbook was ready
  #ready = false;
  #relay;
  #heard; // when the worker last spoke
  #contents; // the home page’s, as the site was built

  constructor(visit) {
    this.#visit = visit;
    if (failures) return void setTimeout(() => this.#start(), Math.min(1000 * 2 ** (failures - 1), 30_000));
    // The home page has little to lay out, and what it shows is the learner's progress.
    const shows = visit.chapter || !storage.used ? this.#showBook() : setTimeout(() => this.#showBook(), patience);
    if (window.earlyWorker || storage.used) queueMicrotask(() => this.#start()); // once the page has set its handlers
    else shows.finally(() => this.#start());
  }

  async #showBook() {
    const wanted = language;
    if (started || (this.#visit.chapter && !site.chapters.includes(this.#visit.chapter))) return;
    const messages = await load(site.root + site.book[wanted], (bytes) => new Response(bytes).json()).catch(() => []); // labbook says it all again
    if (started || wanted !== language || !messages.length) return;
    if (!this.#visit.chapter) this.#contents = { lang: wanted, body: messages[0].body };
    if (!shown || !this.#visit.chapter) this.onopen();
    shown = true;
    if (storage.used) this.#veil();
    if (this.#visit.chapter) for (const message of messages) this.onmessage({ data: JSON.stringify(message) });
  }

  // veil has the page hide the untouched copy's code and answers, unless the learner's own are long in coming.
  #veil() {
    const tell = (body) => this.onmessage({ data: JSON.stringify({ kind: "provisional", body }) });
    tell({ veiled: true });
    setTimeout(() => {
      if (started) return;
      tell({ veiled: false });
      notify("book", t("Your answers are still loading. Until they come, this is the course as it began.", "你的作答仍在加载，加载完成之前显示的是课程的初始内容。"), { tone: "plain" });
    }, patience - performance.now());
  }

  #start() {
    const { worker, events } = window.earlyWorker ?? startWorker();
    delete window.earlyWorker;
    this.#worker = worker;
    this.#relay = new Relay(this.#worker);
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => this.#end(message);
    addEventListener("pagehide", () => this.#relay.terminate());
    this.#sendVisit();
    // The reader may switch language while labbook is on its way.
    new MutationObserver(() => this.#ready || this.#sendVisit()).observe(document.documentElement, { attributeFilter: ["lang"] });
    for (const event of events) worker[`on${event.type}`](event);
  }

  #sendVisit() {
    this.#worker.postMessage({ visit: { ...this.#visit, lang: language } });
  }

  #hear(data) {
    this.#heard = performance.now();
    if (typeof data === "string") return this.onmessage({ data });
    if (data.worker) return this.#relay.manage(data);
    if (data.storage) return noteStorage(data, () => this.#worker.postMessage({ storeAgain: true }));
    if (data.ended) return this.#end(data.ended);
    if (data.progress) return this.#progress(data.progress);
    [this.#ready, started, failures] = [true, true, 0];
    for (const request of this.#waiting.splice(0)) this.#worker.postMessage(JSON.stringify(request));
    dismiss("book");
    this.onopen();
  }

  #warmWhenQuiet(deadline) {
    setTimeout(() => (performance.now() - this.#heard < quiet && performance.now() < deadline ? this.#warmWhenQuiet(deadline) : this.#warm()), quiet / 4);
  }

  #warm() {
    if (this.#visit.chapter) this.#worker.postMessage({ warm: true });
    else keepOffline();
  }

  #progress(progress) {
    showProgress(progress);
    if (progress.part === "interpreter" && progress.finished) this.#warmWhenQuiet(performance.now() + latest);
    if (progress.part !== "compiler") return;
    if (progress.failed) addEventListener("online", () => this.#warm(), { once: true });
    else if (progress.finished) keepOffline();
  }

  #end(why) {
    if (this.readyState === WebSocket.CLOSED) return;
    console.warn("labbook ended:", why);
    this.readyState = WebSocket.CLOSED;
    this.#relay.terminate();
    failures++;
    showProgress(null);
    this.onclose();
  }

  #reply(serial, body) {
    this.onmessage({ data: JSON.stringify({ kind: "reply", serial, body }) });
  }

  send(text) {
    if (this.#ready) return this.#worker.postMessage(text);
    const request = JSON.parse(text);
    if (!started && request.op === "contents" && this.#contents?.lang === request.lang) return this.#reply(request.serial, this.#contents.body);
    if (request.op === "contents" || request.op === "language") this.#showBook();
    else if (this.#worker && !this.#waiting.length) return this.#worker.postMessage(text); // it is then there the moment that labbook is
    // Only the last choice of language counts, or the page would pass through each when labbook comes.
    const earlier = request.op === "language" ? this.#waiting.findIndex(({ op }) => op === "language") : -1;
    if (earlier >= 0) this.#reply(this.#waiting.splice(earlier, 1)[0].serial);
    this.#waiting.push(request);
  }
}
