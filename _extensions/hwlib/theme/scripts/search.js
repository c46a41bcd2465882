// Quarto's search, with the section that teaches a term first, and results that a screen reader
// can follow.
(() => {
  // Fuse favours short texts, and so a passing mention. A teacher names a term, and repeats it.
  function relevance({ item }, query) {
    const stem = query.trim().toLowerCase().replace(/(?<=\w{5})(ation|able|ing|ed|s)$/, "");
    const count = (text) => (text ?? "").toLowerCase().split(stem).length - 1;
    const isNamed = count(item.section || item.title) > 0;
    const weight = item.href.startsWith("problems/") ? 1 : 0.3;
    return weight * (5 * isNamed + Math.min(count(item.text), 10));
  }

  // Quarto would put a page's opening, which has no anchor, before its better sections.
  function withAnchor({ item }) {
    const href = item.href.includes("#") ? item.href : `${item.href}#`;
    return { item: { ...item, href } };
  }

  function rankResults() {
    window.Fuse = class extends window.Fuse {
      search(query, { limit }) {
        const ranked = super.search(query).map((found) => [found, relevance(found, query)]);
        ranked.sort(([, first], [, second]) => second - first);
        return ranked.slice(0, limit).map(([found]) => withAnchor(found));
      }
    };
  }

  // An option of a list box may not hold a link, but a cell of a grid may.
  function makeGrid() {
    const change = (selector, name, value) => {
      for (const element of document.querySelectorAll(selector)) element.setAttribute(name, value);
    };
    change(".aa-List[role=listbox]", "role", "grid");
    change(".aa-Item[role=option]", "role", "row");
    change(".aa-Item > :not([role])", "role", "gridcell");
    change(".aa-Autocomplete[aria-haspopup=listbox]", "aria-haspopup", "grid");
  }

  document.addEventListener("DOMContentLoaded", () => {
    if (!window.Fuse) return;
    rankResults();
    new MutationObserver(makeGrid).observe(document.body, { childList: true, subtree: true });
  });
})();
