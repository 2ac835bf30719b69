// Go counts a text's bytes, and JavaScript its UTF-16 units.

const encoder = new TextEncoder();

export const toBytes = (text, index) => encoder.encode(text.slice(0, index)).length;
export const fromBytes = (text, bytes) => new TextDecoder().decode(encoder.encode(text).subarray(0, bytes)).length;

// culprit is the stretch of a line to underline for an error at a column that
// counts bytes from 1: the word there, or all the line if the column is unknown.
export function culprit(line, column) {
  if (column < 1) return [line.length - line.trimStart().length, line.length];
  const from = Math.min(fromBytes(line, column - 1), Math.max(line.length - 1, 0));
  const [word] = line.slice(from).match(/^(?:[\p{L}\p{N}_]+|.?)/u);
  return [from, from + word.length];
}
