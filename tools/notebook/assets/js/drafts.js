// Drafts are what has been typed and not yet saved. They outlive a reload, a
// closed tab and a labbook that was stopped.
//
// Each tab keeps its own, under a key that it also holds as a lock. So any
// other page, of any chapter, gets the lock just when the drafts are left over.

import { button, h } from "./dom.js";
import { addressOf } from "./host.js";
import { language, t } from "./language.js";
import { dismiss, notify } from "./notices.js";
import { ask, on } from "./server.js";

const { scope } = document.documentElement.dataset;
const prefix = `${scope}drafts:`;
const tab = crypto.getRandomValues(new Uint32Array(4)).join("-");
let ownKey;

// A page from another computer has no locks over plain HTTP. It takes the drafts
// that are there when it connects; if their tab still lives, both versions are kept.
const withLock = (key, action) => (navigator.locks ? navigator.locks.request(key, action) : action());

const allKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

export function keepDraftsOf(file) {
  if (ownKey) return;
  ownKey = `${prefix}${file}\n${tab}`;
  withLock(ownKey, () => new Promise(() => {}));
}

// keepDrafts replaces this tab's drafts, which are { base, sent, value } by field.
// They are stranded if labbook cannot be expected to take them in a moment.
export function keepDrafts(drafts, stranded) {
  try {
    store(ownKey, drafts);
  } catch {
    return; // The storage is full. The text is still in the page, which asks before it closes.
  }
  if (stranded && Object.keys(drafts).length) signpost(location.port, true);
}

function store(key, drafts) {
  if (Object.keys(drafts).length) return localStorage.setItem(key, JSON.stringify(drafts));
  if (localStorage.getItem(key) === null) return;
  localStorage.removeItem(key);
  if (!allKeys().length) signpost(location.port, false);
}

// A browser keeps storage by port but cookies by host, so a cookie can tell a
// labbook on another port where the text is. It holds none of the text.
function signpost(port, standing) {
  if (scope) return; // a site has one address
  document.cookie = `labbook-unsaved-${port}=1; path=/; samesite=strict; max-age=${standing ? 180 * 24 * 3600 : 0}`;
}

// fetchDrafts moves another port's drafts to this one's storage, through a frame
// that labbook serves there. It resolves to false if that port cannot be had.
async function fetchDrafts(port) {
  const handover = await ask("handover", { number: Number(port) });
  if (!handover) return false;
  const origin = `http://${location.hostname}:${port}`;
  const frame = h("iframe", { hidden: true, src: origin + handover.path });
  const life = new AbortController();
  const moved = await new Promise((resolve) => {
    setTimeout(resolve, 30_000, false);
    addEventListener("message", ({ source, data }) => {
      if (source !== frame.contentWindow || data.proof !== handover.proof) return;
      if (!data.drafts) return resolve(true);
      // The frame deletes its copy only when it is told that there is one here.
      for (const [key, text] of data.drafts) localStorage.setItem(key, text);
      if (data.drafts.length) signpost(location.port, true);
      source.postMessage("taken", origin);
      awaitDrafts();
    }, { signal: life.signal });
    document.body.append(frame);
  });
  life.abort();
  frame.remove();
  return moved;
}

async function visitOtherPorts() {
  for (const [, port] of document.cookie.matchAll(/labbook-unsaved-(\d+)=/g)) {
    if (port === location.port) continue;
    const topic = `port-${port}`;
    if (await fetchDrafts(port)) {
      signpost(port, false);
      dismiss(topic);
      continue;
    }
    notify(topic, t(
      `This browser has text of yours that was never saved, from when labbook was on port ${port}. To save it, close the program that has that port now and reload this page, or start labbook with “labbook --port ${port}”.`,
      `浏览器中还有一些未保存的内容，是 labbook 使用端口 ${port} 时输入的。请退出现在占用该端口的程序并刷新本页，或运行“labbook --port ${port}”，即可把它们存入文件。`),
    { action: button(".outlined", null, t("Stop reminding me", "不再提醒"), () => (signpost(port, false), dismiss(topic))) });
  }
}

async function rescue(key) {
  const [file] = key.slice(prefix.length).split("\n");
  const drafts = JSON.parse(localStorage.getItem(key) ?? "{}");
  for (const [id, { base, sent, value }] of Object.entries(drafts)) {
    const reply = await ask("rescue", { file, id, base, sent, value, lang: language });
    if (!reply) {
      return notify(`elsewhere-${file}`, t(`Text that you typed for ${file} is not saved yet. Start labbook with that workspace to save it.`,
        `你为 ${file} 输入的内容尚未保存。请在那个工作区启动 labbook，即可保存。`));
    }
    delete drafts[id];
    store(key, drafts);
    const { name, title } = reply.chapter;
    const here = name === document.documentElement.dataset.chapter;
    const words = reply.homeless
      ? t(`Text that you typed in “${title}” has lost its place in the file. It is under History.`, `你在“${title}”中输入的内容在文件中已没有对应位置，可在“历史版本”中找回。`)
      : t(`Text that you had typed in “${title}” is now safe.`, `你此前在“${title}”中输入的内容已经找回。`);
    notify(`rescued-${name}`, words, { tone: "plain", action: !here && h("a.button.outlined", { href: addressOf(name) }, t("Open", "打开")) });
    dispatchEvent(new Event("rescued"));
  }
}

const awaited = new Set();

// Once the site's data has been cleared, Chromium gives new tabs other locks than the old ones have.
// So drafts that were seen to change are taken as left over only when they have lain still.
async function lieStill(key) {
  for (let last; last !== (last = localStorage.getItem(key)) && last; ) await new Promise((resolve) => setTimeout(resolve, 2000));
}

function awaitDrafts(wait = async () => {}) {
  for (const key of allKeys().filter((key) => key !== ownKey && !awaited.has(key))) {
    awaited.add(key);
    withLock(key, () => wait(key).then(() => rescue(key)).finally(() => awaited.delete(key)));
  }
}

on("connected", () => (awaitDrafts(), scope || withLock("other ports", visitOtherPorts)));
addEventListener("storage", ({ key, newValue }) => navigator.locks && key?.startsWith(prefix) && newValue && awaitDrafts(lieStill));
