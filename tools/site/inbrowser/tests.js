// Runs the test binary on the site's file system, and sends what it prints and its exit code to the server.
import "./wasm_exec.js";
import { Disk, newFile } from "./worker/disk.js";
import { fileSystem, resolve } from "./worker/fs.js";
import { PageWorker } from "./worker/workers.js";

// A test may replace the global one, to have no network.
const fetch = globalThis.fetch.bind(globalThis);
let sending = Promise.resolve();
const send = (path, body) => (sending = sending.then(() => fetch(path, { method: "POST", body })));
const bytesAt = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
// An error after the exit, as from a worker's last message, waits its turn and so changes nothing.
const fail = (error) => send("exit/1", `${error}\n${error?.stack}\n`);
addEventListener("unhandledrejection", (e) => fail(e.reason));
addEventListener("error", (e) => (e.preventDefault(), fail(e.error)));

const { args, sizes, folder } = await (await fetch("setup")).json();
const disk = new Disk("/nowhere", () => {});
disk.folders.add("/tmp");
for (const [path, size] of Object.entries(sizes)) disk.put(path, newFile({ size, load: async () => ({ data: await bytesAt(path) }) }));

fs.writeSync = (_, bytes) => (send("output", bytes.slice()), bytes.length);
globalThis.fs = fileSystem(disk);
globalThis.Worker = PageWorker;

// The site has no working folder, but tests start in their package's.
const absolute = (path) => (typeof path === "string" && !path.startsWith("/") ? `${folder}/${path}` : path);
for (const name of ["open", "stat", "lstat", "readdir"]) {
  const call = fs[name];
  fs[name] = (path, ...rest) => call(absolute(path), ...rest);
}
globalThis.path = { resolve: (path) => resolve(absolute(path)) };
process.cwd = () => folder;

const go = new Go();
go.argv = args;
go.env = { LABBOOK_CACHE: "/cache", LABBOOK_ENGINE: new URL("engine/", location).href };
go.exit = (code) => send(`exit/${code}`);
go.run((await WebAssembly.instantiate(await bytesAt("tests.wasm"), go.importObject)).instance);
