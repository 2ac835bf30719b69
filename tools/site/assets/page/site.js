// What the builder wrote into the page about the site, where that is, and what this browser has of it.

const { dataset } = document.documentElement;
const root = new URL(dataset.root, location).href;

export const usedKey = `${dataset.scope}used`;

// Reading navigator.serviceWorker throws where the browser refuses storage.
function controlled() {
  try {
    return navigator.serviceWorker.controller.scriptURL === `${root}offline.js`;
  } catch {
    return false;
  }
}

export const site = {
  ...JSON.parse(document.getElementById("site").textContent),
  root,
  // Its database and caches are named after its path, so that two courses on one host do not mix.
  name: `labbook:${dataset.scope}`,
  controlled: controlled(), // the site's service worker has served this page
  used: localStorage.getItem(usedKey) !== null, // the learner had work here when the page opened
};
