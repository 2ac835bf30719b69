// What kernel/engine/browser can ask of this Web Worker. It is used for one purpose: unpacking a file, a cell's program, the tools or timing.

const files = new Map();
const unread = [];
const output = new Output();
let serving;

const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

function takeInput(into) {
  if (unread.length === 0) return 0;
  const part = unread[0].subarray(0, into.length);
  into.set(part);
  unread[0] = unread[0].subarray(part.length);
  if (unread[0].length === 0) unread.shift();
  return part.length;
}

function callServing(name) {
  const ending = serving?.call(name);
  output.flush();
  if (ending) {
    serving = undefined;
    postMessage(ending);
  }
}

const operations = {
  async unpack({ blob, isModule, keeps }) {
    // Some hosts take ".gz" for an encoding, and then the browser has unzipped it.
    const [first, second] = await bytesOf(blob.slice(0, 2));
    const zipped = first === 0x1f && second === 0x8b;
    const content = new Response(zipped ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob);
    if (!isModule) return postMessage({ file: await content.blob() });
    const changed = importingMemory(await bytesOf(content));
    postMessage({ file: await compileProgram(changed), ...(keeps && changed) }, [changed.bytes.buffer]);
  },

  async serve({ program, memory }) {
    serving = await new Instance().start(program, {
      memory, files, input: takeInput, output: (bytes) => output.write(bytes), tick: () => output.flushIfAllowed(),
    });
    callServing("_initialize");
    callServing("serve");
  },

  input({ data }) {
    unread.push(data);
    callServing("serve");
  },

  async addFile({ name, blob }) {
    files.set("/" + name, new MemoryFile(await bytesOf(blob)));
  },

  async addArchive({ blob }) {
    for (const [path, data] of untar(await bytesOf(blob))) files.set(path, new MemoryFile(data));
  },

  readFile({ name }) {
    postMessage({ data: files.get("/" + name).data.slice() });
  },

  async runTool({ program, args, files: given }) {
    const written = new Map();
    const instance = await new Instance().start(program, {
      // The tools end too soon to gain from collecting garbage.
      args, environment: ["GOGC=off", "GOMEMLIMIT=256MiB"], memory: 1 << 30, written,
      files: new Map([...files, ...Object.entries(given).map(([path, data]) => [path, new MemoryFile(data)])]),
    });
    const ending = instance.call("_start");
    postMessage({ ...ending, written: [...written].map(([path, file]) => [path, file.data]) }, [...written.values()].map((file) => file.room.buffer));
  },

  pace() {
    postMessage({ milliseconds: timePlainLoops() });
  },

  async compileModule({ data }) {
    postMessage({ program: await compileProgram(importingMemory(data)) });
  },
};

// Each message waits for the one before it.
let last = Promise.resolve();
onmessage = ({ data }) => {
  last = last.then(() => operations[data.op](data)).catch((error) => postMessage({ error: String(error) }));
};
