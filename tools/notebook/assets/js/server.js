// The page's one connection to labbook: requests with replies, and news that
// comes unasked. It is made again by itself when labbook comes back.

import { open, silent, stopped } from "./host.js";
import { language, say } from "./language.js";
import { dismiss, notify } from "./notices.js";

const listeners = new Map();
const awaited = new Map();
let socket;
let serial = 0;
let lost = false;

// answering is false while labbook is there but silent. The news "answering" tells of a change.
export let answering = true;
const patience = 4000; // milliseconds
let heard = 0; // when labbook last spoke, or was first waited for

// Figures are laid out anew for a phone.
export const narrow = matchMedia("screen and (max-width: 36rem)");

// on sets what is done with each kind of news. "connected" and "disconnected"
// are news too.
export function on(kind, listener) {
  listeners.set(kind, [...(listeners.get(kind) ?? []), listener]);
}

// The page connects while the rest of its code is loading, so news is kept
// until listen says that all the listeners are in place.
let backlog = [];

export function listen() {
  const kept = backlog;
  backlog = null;
  for (const [kind, body] of kept) tell(kind, body);
}

function tell(kind, body) {
  if (backlog) return backlog.push([kind, body]);
  for (const listener of listeners.get(kind) ?? []) listener(body);
}

function connect() {
  const { chapter } = document.documentElement.dataset;
  socket = open({ chapter, lang: language, narrow: narrow.matches });
  socket.onopen = () => {
    lost = false;
    dismiss("server");
    tell("connected");
  };
  socket.onmessage = ({ data }) => {
    hear();
    const { kind, serial, body, error } = JSON.parse(data);
    if (kind !== "reply") return tell(kind, body);
    const { resolve, reject } = awaited.get(serial);
    awaited.delete(serial);
    if (error) reject(new Refusal(say(error)));
    else resolve(body);
  };
  socket.onclose = () => {
    for (const { reject } of awaited.values()) reject(new Offline());
    awaited.clear();
    hear();
    // Leaving the page closes the socket too, and is no cause for alarm.
    if (!lost) setTimeout(explainOffline, 600);
    setTimeout(connect, lost ? 1000 : 100);
    lost = true;
    tell("disconnected");
  };
}

// Refusal is labbook's own word on why it did not do something.
export class Refusal extends Error {}
export class Offline extends Error {}

export function ask(op, args) {
  return new Promise((resolve, reject) => {
    if (socket.readyState !== WebSocket.OPEN) return reject(new Offline());
    if (!awaited.size) heard = performance.now();
    awaited.set(++serial, { resolve, reject });
    socket.send(JSON.stringify({ serial, op, ...args }));
  });
}

function hear() {
  heard = performance.now();
  if (answering) return;
  answering = true;
  dismiss("silence");
  tell("answering");
}

// A suspended labbook keeps its socket open. A busy one still answers a ping.
let pinged = 0;
setInterval(() => {
  const now = performance.now();
  if (!silent || !awaited.size || !answering || now - heard < 1000) return;
  if (pinged < heard) {
    pinged = now;
    ask("ping").catch(() => {});
  } else if (now - pinged > patience) {
    answering = false;
    notify("silence", silent(), { tone: "bad" });
    tell("answering");
  }
}, 500);

function explainOffline() {
  if (!lost) return;
  notify("server", stopped(), { tone: "bad" });
}

// A failed request ends the action that made it, and is explained here, once.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Offline) explainOffline();
  else if (event.reason instanceof Refusal) notify("refusal", event.reason.message, { tone: "bad", passing: true });
  else return;
  event.preventDefault();
});

connect();
