// What is too wide scrolls in a box of its own, which takes the focus so that a keyboard can too.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const BOXES = ".math, .table-scroller, div.sourceCode, pre, .cell-output-display";

  function wrap(table) {
    const box = Object.assign(document.createElement("div"), { className: "table-scroller" });
    table.replaceWith(box);
    box.append(table);
  }

  function isTooWide(formula) {
    const room = formula.parentElement.closest("p, li, dd, div, figcaption").clientWidth;
    return [...formula.querySelectorAll(".base")].some((piece) => piece.offsetWidth > room);
  }

  function scrolls(box) {
    return box.scrollWidth > box.clientWidth && getComputedStyle(box).overflowX !== "visible";
  }

  // Everything is measured before anything is changed, so that the page is laid out only twice.
  function mark() {
    const inline = all("main .math.inline").map((formula) => [formula, isTooWide(formula)]);
    for (const [formula, wide] of inline) formula.classList.toggle("too-wide", wide);
    for (const [box, wide] of all(`main :is(${BOXES})`).map((box) => [box, scrolls(box)])) {
      box.classList.toggle("scrolls", wide);
      if (wide) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  }

  document.addEventListener("DOMContentLoaded", () => all("main table").forEach(wrap));
  addEventListener("load", () => {
    mark();
    document.fonts.ready.then(mark);
    addEventListener("resize", mark);
    addEventListener("shown.bs.collapse", mark);
    addEventListener("toggle", mark, { capture: true });
  });
})();
