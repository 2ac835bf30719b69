// Compiles Go's modules so that each instance can be given a memory of limited size.
"use strict";

const pageSize = 1 << 16;

// compileProgram returns the module, changed to import its memory, and the pages that this needs at the start.
// Go's linker has no flag for it. The format is at https://webassembly.github.io/spec/core/binary/modules.html.
async function compileProgram(bytes) {
  const importSection = 2, memorySection = 5, memoryKind = 2;
  const encodeName = (name) => [name.length, ...new TextEncoder().encode(name)];
  const encodeNumber = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...encodeNumber(n >>> 7)]);
  let at = 8;
  const readNumber = () => (bytes[at] < 128 ? bytes[at++] : (bytes[at++] & 127) + 128 * readNumber());

  const sections = new Map();
  while (at < bytes.length && !sections.has(memorySection)) {
    const start = at, id = bytes[at++], size = readNumber(), end = at + size, count = readNumber();
    sections.set(id, { start, count, entries: at, end });
    at = end;
  }
  const imports = sections.get(importSection), memory = sections.get(memorySection);
  if (!imports || !memory) throw new Error("it is not a program in WebAssembly");
  at = memory.entries + 1;
  const pages = readNumber();
  const entries = [
    ...encodeNumber(imports.count + 1), ...bytes.subarray(imports.entries, imports.end),
    ...encodeName("host"), ...encodeName("memory"), memoryKind, ...bytes.subarray(memory.entries, memory.end),
  ];
  const changed = concatenate([
    bytes.subarray(0, imports.start), [importSection, ...encodeNumber(entries.length), ...entries],
    bytes.subarray(imports.end, memory.start), bytes.subarray(memory.end),
  ]);
  return { module: await WebAssembly.compile(changed), pages };
}

function concatenate(parts) {
  const whole = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}
