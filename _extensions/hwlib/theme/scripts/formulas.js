// Where a formula may break, where its number stands, and which of its atoms are digits.
(() => {
  const span = (className) => Object.assign(document.createElement("span"), { className });

  // A browser would break a line inside a short formula, or between a formula and its full stop.
  function keepTogether(formula) {
    const whole = span("text-nowrap");
    const next = formula.nextSibling;
    const marks = next instanceof Text && next.data.match(/^[.,;:!?)]+/);
    const isLong = formula.querySelector(".katex-html")?.textContent.length > 12;
    formula.classList.toggle("text-wrap", isLong);
    formula.replaceWith(whole);
    whole.append(formula);
    if (marks) {
      next.splitText(marks[0].length);
      whole.append(next);
    }
  }

  // A display that does not fit breaks at a \qquad if it can, and otherwise after a relation.
  function allowBreaks(formula) {
    if (formula.querySelector(":scope > .newline")) return;
    const add = (parent, className) => parent.appendChild(span(className));
    const bases = [...formula.querySelectorAll(":scope > .base")];
    let clause = add(formula, "clause");
    let side = add(clause, "side");
    for (const base of bases) {
      const [strut, ...nodes] = base.children;
      const begin = () => add(side, "base").append(strut.cloneNode());
      begin();
      for (const node of nodes) {
        if (node.matches(".mspace") && node.style.marginRight === "2em") {
          clause = add(formula, "clause");
          side = add(clause, "side");
          begin();
        } else {
          side.lastChild.append(node);
        }
      }
      const last = nodes.findLast((node) => !node.matches(".mspace"));
      if (last?.matches(".mrel")) side = add(clause, "side");
      base.remove();
    }
  }

  // The number leaves the box that scrolls, and so is always in sight.
  function takeOutNumber(tag) {
    const display = tag.closest(".math");
    const [row, number] = [span("numbered"), span("equation-number")];
    number.textContent = tag.textContent.replaceAll("\u200b", "");
    number.ariaHidden = "true"; // the formula's MathML has it
    tag.remove();
    display.replaceWith(row);
    row.append(display, number);
  }

  function markDigits(atom) {
    if (!atom.children.length && /^[\d.,%−]+$/.test(atom.textContent)) atom.classList.add("digits");
  }

  addEventListener("load", () => {
    document.querySelectorAll("main table .katex .mord").forEach(markDigits);
    document.querySelectorAll("main .math.inline").forEach(keepTogether);
    document.querySelectorAll("main .math .katex-html > .tag").forEach(takeOutNumber);
    document.querySelectorAll("main .katex-display .katex-html").forEach(allowBreaks);
  });
})();
