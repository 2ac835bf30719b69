// Runs before all else on a page of the site, and sends a browser that cannot run
// labbook to the plain text. So it is written in the JavaScript that any browser reads.
(function () {
  var html = document.documentElement;
  var root = document.createElement("a");
  root.href = html.getAttribute("data-root");
  html.setAttribute("data-scope", root.pathname);

  var language = /^zh/i.test(navigator.language) ? "zh" : "en";
  html.setAttribute("data-language", language);

  var needs = {
    "WebAssembly": window.WebAssembly,
    "Web Workers": window.Worker,
    "DecompressionStream": window.DecompressionStream,
    "BroadcastChannel": window.BroadcastChannel,
    "JavaScript 2023": [].toReversed,
    "http:// or https://": /^https?:$/.test(location.protocol)
  };
  var lacking = Object.keys(needs).filter(function (name) { return !needs[name]; });
  if (lacking.length) {
    html.setAttribute("data-lacking", "yes");
    return location.replace((html.getAttribute("data-chapter") === "project" ? root.href : "") + "text." + language + ".html?lacks=" + encodeURIComponent(lacking.join(", ")));
  }

  var project = new URLSearchParams(location.search).get("name");
  if (project && html.getAttribute("data-chapter") === "project") html.setAttribute("data-chapter", project);

  // A browser that refuses storage throws at the mention of it. The page then has
  // one that forgets, and says that nothing is kept when it finds the database refused too.
  try {
    localStorage.getItem("theme");
  } catch (refusal) {
    var forgetful = Object.create({
      getItem: function (key) { return Object.hasOwn(this, key) ? this[key] : null; },
      setItem: function (key, value) { this[key] = String(value); },
      removeItem: function (key) { delete this[key]; }
    });
    Object.defineProperty(window, "localStorage", { value: forgetful });
    Object.defineProperty(navigator, "locks", { value: undefined });
  }
})();
