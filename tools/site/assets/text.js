// On a plain page: names what the browser lacks, and typesets the formulas if it can.
(function () {
  var lacks = /[?&]lacks=([^&]*)/.exec(location.search);
  if (lacks) {
    document.getElementById("lacks").textContent = decodeURIComponent(lacks[1]);
    document.getElementById("lacks").parentNode.hidden = false;
  }
  if (!window.katex) return;
  [].forEach.call(document.querySelectorAll(".math"), function (formula) {
    katex.render(formula.textContent, formula, { displayMode: /\bdisplay\b/.test(formula.className), throwOnError: false, strict: false });
  });
})();
