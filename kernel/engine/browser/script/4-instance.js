// Runs one program. It can call only the functions that it is given here. They take and return
// numbers, and none of them touches the network, the browser's storage or the page.

class Exit {
  constructor(code) {
    this.code = code;
  }
}

class Instance {
  #stderr = [];
  #stderrRoom = 64 << 10;

  // The options are args, environment, memory (its limit in bytes), files and written (see fileCalls),
  // and the functions input, output and tick. The last is called whenever the program reads the clock.
  async start({ module, pages }, { args = [], environment = [], input = () => 0, output, tick = () => {}, ...options }) {
    const maximum = Math.max(pages, Math.min(1 << 16, Math.floor(options.memory / pageSize)));
    const memory = new WebAssembly.Memory({ initial: pages, maximum });
    const note = (bytes) => {
      if ((this.#stderrRoom -= bytes.length) + bytes.length > 0) this.#stderr.push(bytes);
    };
    const calls = {
      ...systemCalls(memory, args, environment, tick),
      ...fileCalls(memory, options.files, options.written, [input, output ?? note, note]),
    };
    const wasi = new Proxy(calls, { get: (_, name) => (Object.hasOwn(calls, name) ? calls[name] : () => errno.noSystem) });
    // With no prototypes, not even what every object inherits can be imported.
    const host = { __proto__: null, memory, multiplied: () => postMessage({ multiplied: true }) };
    const vector = new WebAssembly.Instance(vectorModule, { host }).exports;
    const imports = { __proto__: null, wasi_snapshot_preview1: wasi, host, vector };
    this.exports = (await WebAssembly.instantiate(module, imports)).exports;
    return this;
  }

  // call returns how the program ended, or nothing if it lives on.
  call(name) {
    try {
      this.exports[name]();
    } catch (thrown) {
      return {
        stderr: new TextDecoder().decode(concatenate(this.#stderr)),
        status: thrown instanceof Exit ? `exit status ${thrown.code}` : String(thrown),
        succeeded: thrown instanceof Exit && thrown.code === 0,
      };
    }
  }
}

function systemCalls(memory, args, environment, tick) {
  const view = () => new DataView(memory.buffer);
  const bytes = (at, length) => new Uint8Array(memory.buffer, at >>> 0, length >>> 0);
  const strings = (list) => {
    const encoded = list.map((text) => new TextEncoder().encode(text + "\0"));
    const sizes = (count, size) => {
      view().setUint32(count >>> 0, encoded.length, true);
      view().setUint32(size >>> 0, concatenate(encoded).length, true);
      return errno.ok;
    };
    const get = (pointers, at) => {
      for (const [i, text] of encoded.entries()) {
        view().setUint32((pointers >>> 0) + 4 * i, at, true);
        bytes(at, text.length).set(text);
        at += text.length;
      }
      return errno.ok;
    };
    return [sizes, get];
  };
  const [args_sizes_get, args_get] = strings(args), [environ_sizes_get, environ_get] = strings(environment);
  return {
    args_sizes_get, args_get, environ_sizes_get, environ_get,
    sched_yield: () => errno.ok,
    proc_exit(code) {
      throw new Exit(code);
    },
    random_get: (at, length) => (crypto.getRandomValues(bytes(at, length)), errno.ok),
    clock_time_get(_clock, _precision, at) {
      tick();
      view().setBigUint64(at >>> 0, BigInt(Math.round((performance.timeOrigin + performance.now()) * 1000)) * 1000n, true);
      return errno.ok;
    },
    // Go waits only for its next timer. A worker cannot sleep without shared memory, so it watches the clock.
    poll_oneoff(subscription, _events, _count, eventCount) {
      const timeout = Number(view().getBigUint64((subscription >>> 0) + 24, true)) / 1e6;
      for (const end = performance.now() + timeout; performance.now() < end; ) tick();
      view().setUint32(eventCount >>> 0, 0, true);
      return errno.ok;
    },
  };
}
