// vectorModule has the loops of kernel/guest/blas in vector instructions, and works on a program's memory. The builder of this
// script adds vectorLoops, which has it in base64: first with relaxed instructions, which not every browser knows, and then without.
const vectorModule = (() => {
  const decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const [relaxed, strict] = vectorLoops(), bytes = decode(relaxed);
  return new WebAssembly.Module(WebAssembly.validate(bytes) ? bytes : decode(strict));
})();
