// The innermost loop of kernel/guest/blas's product, in vector instructions, as a module that works on a program's memory.
// The encodings are at https://webassembly.github.io/spec/core/binary/instructions.html.

// addTerms assembles func(c, panels, rows, values, count) total, which adds values[i] times row rows[i]
// of the panels to so many columns of c. count is at least 1, and total is the sum of those columns.
function addTerms(columns) {
  const panelSize = 256 * 8 * 8, rowShift = 6;
  const [c, panels, rows, values, count, row, factor, firstSum] = Array(8).keys();
  const get = (local) => [0x20, local], set = (local) => [0x21, local], tee = (local) => [0x22, local];
  const constant = (n) => [0x41, n], add = 0x6a, subtract = 0x6b, shift = 0x74, loadByte = [0x2d, 0, 0];
  const increase = (local, n) => [get(local), constant(n), add, set(local)];
  const loop = (...body) => [0x03, 0x40, body, 0x0d, 0, 0x0b]; // again, if the body leaves a number that is not 0
  const vector = (code, ...rest) => [0xfd, encodeNumber(code), rest];
  const load = (offset) => vector(0, 3, encodeNumber(offset)), store = (offset) => vector(11, 3, encodeNumber(offset));
  const loadTwice = vector(10, 3, 0), addPairs = vector(240), multiplyPairs = vector(242), lane = (i) => vector(33, i), addNumbers = 0xa0;
  const eachPair = (code) => Array.from({ length: columns / 2 }, (_, pair) => code(firstSum + pair, pair));
  return [
    encodeList([1, valueType.i32], [1 + columns / 2, valueType.v128]),
    eachPair((sum, pair) => [get(c), load(16 * pair), set(sum)]),
    loop(
      [get(panels), get(rows), loadByte, constant(rowShift), shift, add, set(row)],
      [get(values), loadTwice, set(factor)],
      eachPair((sum, pair) => [get(sum), get(factor), get(row), load((pair >> 2) * panelSize + 16 * (pair & 3)), multiplyPairs, addPairs, set(sum)]),
      [increase(rows, 1), increase(values, 8), get(count), constant(1), subtract, tee(count)],
    ),
    eachPair((sum, pair) => [get(c), get(sum), store(16 * pair)]),
    eachPair((sum, pair) => [get(sum), pair > 0 ? addPairs : []]),
    [tee(factor), lane(0), get(factor), lane(1), addNumbers, 0x0b],
  ];
}

const valueType = { i32: 0x7f, f64: 0x7c, v128: 0x7b };

// productFunctions returns add8 and add16.
function productFunctions(memory) {
  const sized = (content) => encodeList(...content.flat(Infinity));
  const section = (id, ...entries) => [id, sized(encodeList(...entries))];
  const widths = [8, 16];
  const bytes = [
    [0, ...new TextEncoder().encode("asm"), 1, 0, 0, 0],
    section(sectionID.type, [0x60, encodeList(...Array(5).fill(valueType.i32)), encodeList(valueType.f64)]),
    section(sectionID.import, [memoryImport, 0, 0]),
    section(sectionID.function, ...widths.map(() => 0)),
    section(sectionID.export, ...widths.map((width, i) => [encodeName(`add${width}`), 0, i])),
    section(sectionID.code, ...widths.map((width) => sized(addTerms(width)))),
  ];
  return new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes.flat(Infinity))), { host: { memory } }).exports;
}
