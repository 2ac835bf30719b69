// Compiles Go's modules so that each instance can be given a memory of limited size.
"use strict";

const pageSize = 1 << 16;
const sectionID = { type: 1, import: 2, function: 3, memory: 5, export: 7, code: 10 };

const encodeNumber = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...encodeNumber(n >>> 7)]);
const encodeList = (...entries) => [...encodeNumber(entries.length), ...entries];
const encodeName = (name) => encodeList(...new TextEncoder().encode(name));
const memoryImport = [...encodeName("host"), ...encodeName("memory"), 2]; // which its limits must follow

// compileProgram takes what importingMemory returns.
const compileProgram = async ({ bytes, facts }) => ({ ...facts, module: await WebAssembly.compile(bytes) });

// importingMemory changes a module to import its memory. Its facts are the pages that this needs at the start.
// Go's linker has no flag for it. The format is at https://webassembly.github.io/spec/core/binary/modules.html.
function importingMemory(bytes) {
  let at = 8;
  const readNumber = () => (bytes[at] < 128 ? bytes[at++] : (bytes[at++] & 127) + 128 * readNumber());

  const sections = new Map();
  while (at < bytes.length && !sections.has(sectionID.memory)) {
    const start = at, id = bytes[at++], size = readNumber(), end = at + size, count = readNumber();
    sections.set(id, { start, count, entries: at, end });
    at = end;
  }
  const imports = sections.get(sectionID.import), memory = sections.get(sectionID.memory);
  if (!imports || !memory) throw new Error("it is not a program in WebAssembly");
  at = memory.entries + 1;
  const pages = readNumber();
  const entries = [
    ...encodeNumber(imports.count + 1), ...bytes.subarray(imports.entries, imports.end),
    ...memoryImport, ...bytes.subarray(memory.entries, memory.end),
  ];
  const changed = concatenate([
    bytes.subarray(0, imports.start), [sectionID.import, ...encodeNumber(entries.length), ...entries],
    bytes.subarray(imports.end, memory.start), bytes.subarray(memory.end),
  ]);
  return { bytes: changed, facts: { pages } };
}

function concatenate(parts) {
  const whole = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}
