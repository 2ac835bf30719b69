// The Web Worker that runs labbook for one page: tools/site/kernel, with its files.
//
// The page sends the site's description, then its visit once all has loaded, and then
// labbook's own messages, as strings. Any other message, either way, is about the worker itself.

import "./wasm_exec.js";
import { Database } from "./database.js";
import { Disk, newFile } from "./disk.js";
import { keepingFetch, load } from "./fetch.js";
import { fileSystem, resolve } from "./fs.js";
import { PageWorker } from "./workers.js";

const nextMessage = () => new Promise((resolve) => (onmessage = ({ data }) => resolve(data)));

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
  const disk = new Disk(workspace, (storage) => postMessage({ storage }));
  disk.folders.add("/tmp");
  const list = await load(root + packs, (bytes) => new Response(bytes).json());
  const fetchers = list.map((pack) => mount(disk, root, pack));
  const needed = fetchers.filter((_, i) => list[i].for.includes(chapter)).map((whole) => whole());
  const [kept] = await Promise.all([disk.attach(new Database(name), new BroadcastChannel(name)), ...needed]);
  postMessage({ storage: kept ? "open" : "none" });
  return disk;
}

async function compile({ root, kernel }, imports) {
  const { instance } = await load(root + kernel.file, (module) => WebAssembly.instantiate(module, imports),
    (done) => postMessage({ progress: { part: "labbook", done, total: kernel.size } }));
  postMessage({ progress: { part: "labbook", finished: true } });
  return instance;
}

async function start({ site, chapter }) {
  globalThis.fetch = keepingFetch(site.name);
  const go = new Go();
  // The collector has no other thread to work on, so it runs seldom while memory is plentiful.
  go.env = { LABBOOK_CACHE: "/cache", GOGC: "400", GOMEMLIMIT: "1GiB" };
  const [instance, disk] = await Promise.all([compile(site, go.importObject), prepareDisk(site, chapter)]);
  postMessage({ loaded: true });
  const { visit } = await nextMessage();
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
    send: (text) => postMessage(text),
    progress: (part, done, total, finished, failed) => postMessage({ progress: { part, done, total, finished, failed } }),
    ready: (receive, warm) => {
      onmessage = ({ data }) => (typeof data === "string" ? receive(data) : data.warm && warm());
      postMessage({ ready: true });
    },
  };
  go.exit = (status) => postMessage({ ended: `exit status ${status}` });
  await go.run(instance);
}

nextMessage().then(start).catch((error) => postMessage({ ended: String(error) }));
