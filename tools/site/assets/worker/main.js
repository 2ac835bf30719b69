// The Web Worker that runs labbook for one page: tools/site/kernel, with its files.
//
// The page sends the site's description, its visit, of which the last counts, and
// labbook's own messages, as strings. Any other message, either way, is about the worker itself.

import "./wasm_exec.js";
import { Database } from "./database.js";
import { Disk, newFile } from "./disk.js";
import { keepingFetch, load } from "./fetch.js";
import { fileSystem, resolve } from "./fs.js";
import { KeptModules } from "./modules.js";
import { PageWorker } from "./workers.js";

const firstMemory = 64 << 20; // bytes; growing to that in Go's small steps takes longer

const requests = []; // those that came before labbook was ready
let visit, visited;
const visiting = new Promise((resolve) => (visited = resolve));

// A pack is several of the course's files end to end. It is fetched when one of them is first read.
function mount(disk, root, { file, contents }) {
  let fetching;
  const whole = () => (fetching ??= load(root + file, (bytes) => bytes).catch((error) => {
    fetching = null;
    throw error;
  }));
  let offset = 0;
  for (const [path, size] of contents) {
    const at = offset;
    disk.put(path, newFile({ size, mtime: 0, load: async () => ({ data: new Uint8Array(await whole(), at, size) }) }));
    offset += size;
  }
  return whole;
}

async function prepareDisk({ root, name, workspace, packs }, chapter) {
  const disk = new Disk(workspace, (storage, file) => postMessage({ storage, file }));
  disk.folders.add("/tmp");
  const list = await load(root + packs, (bytes) => new Response(bytes).json());
  const fetchers = list.map((pack) => mount(disk, root, pack));
  const needed = fetchers.filter((_, i) => list[i].for.includes(chapter)).map((whole) => whole());
  const [kept] = await Promise.all([disk.attach(new Database(name), new BroadcastChannel(name)), ...needed]);
  postMessage({ storage: kept ? "open" : "none" });
  return disk;
}

async function compile({ root, kernel }, modules) {
  const url = root + kernel.file;
  const kept = await modules.get(url);
  if (kept) return kept.module;
  const module = await load(url, (bytes) => WebAssembly.compile(bytes).then((compiled) => (modules.put(url, bytes), compiled)),
    (done) => postMessage({ progress: { part: "labbook", done, total: kernel.size } }));
  postMessage({ progress: { part: "labbook", finished: true } });
  return module;
}

async function start({ site, chapter }) {
  const modules = new KeptModules(site.name, site.controlled);
  globalThis.fetch = keepingFetch(site.name);
  const go = new Go();
  go.env = { LABBOOK_CACHE: "/cache", GOMEMLIMIT: "1GiB", GOGC: "1600" }; // main lowers the last
  const instantiating = compile(site, modules).then((module) => WebAssembly.instantiate(module, go.importObject));
  // Once Go runs, this thread has no time to read a module.
  const [instance, disk, interpreter] = await Promise.all([instantiating, prepareDisk(site, chapter), chapter && modules.get(site.root + site.interpreter)]);
  await visiting;
  instance.exports.mem.grow(firstMemory >> 16);
  globalThis.fs = fileSystem(disk);
  globalThis.Worker = PageWorker;
  globalThis.path = { resolve };
  globalThis.process.cwd = () => "/";
  globalThis.host = {
    ...visit,
    course: site.course,
    workspace: site.workspace,
    outline: `${site.outlines}/${visit.chapter}`,
    engine: site.root + site.engine,
    interpreter: interpreter || undefined,
    keepInterpreter: (bytes, facts) => void modules.put(site.root + site.interpreter, bytes, facts),
    send: (text) => postMessage(text),
    progress: (part, done, total, finished, failed) => postMessage({ progress: { part, done, total, finished, failed } }),
    ready: (receive, warm) => {
      queueMicrotask(() => requests.splice(0).forEach((request) => receive(request))); // Go is in the middle of this call
      onmessage = ({ data }) => {
        if (typeof data === "string") receive(data);
        else if (data.warm) warm();
        else if (data.storeAgain) disk.storeAgain().catch(() => {}); // the disk reports it
      };
      postMessage({ ready: true });
    },
  };
  go.exit = (status) => postMessage({ ended: `exit status ${status}` });
  await go.run(instance);
}

onmessage = ({ data }) => {
  if (typeof data === "string") requests.push(data);
  else if (data.visit) visited((visit = data.visit));
  else if (data.site) start(data).catch((error) => postMessage({ ended: String(error) }));
};
