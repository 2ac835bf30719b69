// The page's icons, each one path on a 16 by 16 grid.

const paths = {
  run: "M4.5 3v10l8-5z",
  all: "M2.5 3.5v9L8 8zM8.5 3.5v9L14 8z",
  stop: "M4.2 4.2h7.6v7.6H4.2z",
  format: "M2.5 3.5h11M6 6.5h7.5M6 9.5h5M2.5 12.5h8",
  restore: "M2.8 2.8v3.2H6M3 6a5.3 5.3 0 1 1-.2 3.3",
  add: "M8 3v10M3 8h10",
  remove: "M2.8 4.3h10.4M6.3 4.3V2.6h3.4v1.7M4.2 4.3l.6 9h6.4l.6-9",
  download: "M8 2.3v8M4.8 7.3 8 10.5l3.2-3.2M2.8 13.5h10.4",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  dark: "M13.5 9.6A5.8 5.8 0 0 1 6.4 2.5a5.8 5.8 0 1 0 7.1 7.1z",
  light: "M8 5.2a2.8 2.8 0 1 0 0 5.6 2.8 2.8 0 0 0 0-5.6zM8 1.5v1.2M8 13.3v1.2M1.5 8h1.2M13.3 8h1.2M3.4 3.4l.9.9M11.7 11.7l.9.9M3.4 12.6l.9-.9M11.7 4.3l.9-.9",
  keys: "M1.5 4h13v8.5h-13zM4.2 6.8h.1M6.7 6.8h.1M9.2 6.8h.1M11.7 6.8h.1M5 9.8h6",
  close: "M4 4l8 8M12 4l-8 8",
  tick: "M3 8.5l3.3 3.3L13 4.5",
  hint: "M6.2 14h3.6M6 11.5C6 9.6 3.8 9 3.8 6.2a4.2 4.2 0 0 1 8.4 0C12.2 9 10 9.6 10 11.5z",
  wait: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 4.8V8l2.2 1.4",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  copy: "M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3",
  compare: "M2 2.5v11h12M4.5 4.5c1.5 5 4 6.5 9 6.5M6.5 3c1.5 3 3.5 4.3 7 4.5",
  pin: "M5.5 2.5h5l-.6 4 2.1 2.5H4l2.1-2.5zM8 9v4.5",
  folder: "M1.8 3.5h4.4l1.5 1.7h6.5v7.6H1.8z",
  next: "M2.5 8h11M9.5 4l4 4-4 4",
};

export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", paths[name]);
  return svg;
}
