// The reader's place in a chapter, told in terms that hold in both languages:
// the cell or question above it, and how far it is on to the next.

const { scope, chapter } = document.documentElement.dataset;
const key = `${scope}place:${chapter}`;
const readingLine = 120; // pixels from the top of the window

function landmarks() {
  const main = document.getElementById("main");
  const top = (element) => element.getBoundingClientRect().top + scrollY;
  return [
    { id: "", y: readingLine },
    ...[...main.querySelectorAll(".cell, .question")].map((element) => ({ id: element.id, y: top(element) })),
    { y: top(main) + main.offsetHeight },
  ];
}

export function currentPlace() {
  const marks = landmarks();
  const y = scrollY + readingLine;
  const i = Math.min(Math.max(marks.findLastIndex((mark) => mark.y <= y), 0), marks.length - 2);
  return { id: marks[i].id, share: (y - marks[i].y) / (marks[i + 1].y - marks[i].y) };
}

export function goToPlace({ id, share }) {
  const marks = landmarks();
  const i = marks.findIndex((mark) => mark.id === id);
  if (i >= 0) scrollTo(0, marks[i].y + share * (marks[i + 1].y - marks[i].y) - readingLine);
}

history.scrollRestoration = "manual";
const followedLink = location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate";

// lastPlace is where the reader left off.
export function lastPlace() {
  return (!followedLink && JSON.parse(localStorage.getItem(key))) || { id: "", share: 0 };
}

// arrive is called once the whole chapter is on the page.
export function arrive() {
  if (followedLink) document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
  const keep = () => localStorage.setItem(key, JSON.stringify(currentPlace()));
  addEventListener("pagehide", keep);
  addEventListener("visibilitychange", keep);
}
