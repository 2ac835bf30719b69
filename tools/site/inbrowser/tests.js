// Runs the test binary, and sends what it prints and its exit code to the server.
import "./wasm_exec.js";

let sending = Promise.resolve();
const send = (path, body) => (sending = sending.then(() => fetch(path, { method: "POST", body })));

fs.writeSync = (_, bytes) => (send("output", bytes.slice()), bytes.length);

const go = new Go();
go.argv = await (await fetch("arguments")).json();
go.env = { LABBOOK_ENGINE: new URL("engine/", location).href };
go.exit = (code) => send(`exit/${code}`);
onunhandledrejection = (e) => send("exit/1", `${e.reason}\n${e.reason?.stack}\n`);
go.run((await WebAssembly.instantiate(await (await fetch("tests.wasm")).arrayBuffer(), go.importObject)).instance);
