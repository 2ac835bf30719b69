// Hands a file that labbook has made to the browser’s downloads.

import { h } from "./dom.js";

export function download({ name, data }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
