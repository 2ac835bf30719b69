// What must be settled before the first paint, and so is a plain script and not
// a module: the theme, and whether to show the opening that came with the page.
{
  const { dataset, classList } = document.documentElement;
  // Several courses may share an origin, and so its storage. A site's keys begin with its scope.
  dataset.scope ??= "";
  const system = matchMedia("(prefers-color-scheme: dark)");
  const applyTheme = () => (dataset.theme = localStorage.getItem("theme") ?? (system.matches ? "dark" : "light"));
  system.addEventListener("change", applyTheme);
  addEventListener("storage", applyTheme);
  applyTheme();

  // The keys are those of js/place.js and js/language.js.
  const language = localStorage.getItem(`language:${dataset.language}`) ?? dataset.language;
  const elsewhere = location.hash || localStorage.getItem(`${dataset.scope}place:${dataset.chapter}`) || language !== dataset.language;
  classList.toggle("returning", Boolean(elsewhere));
}
