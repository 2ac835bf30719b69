// What the builder wrote into the page about the site, and where that is.

const { dataset } = document.documentElement;
const root = new URL(dataset.root, location).href;

export const site = {
  ...JSON.parse(document.getElementById("site").textContent),
  root,
  // Its database and caches are named after its path, so that two courses on one host do not mix.
  name: `labbook:${dataset.scope}`,
};
