// The previews that Quarto shows over a cross-reference, which are copies of what it refers to.
(() => {
  function tidy({ popper }) {
    for (const details of popper.querySelectorAll("details.fold")) {
      const [summary, ...body] = details.children;
      details.replaceWith(...summary.children, ...body.slice(0, 1));
    }
    for (const button of popper.querySelectorAll(".enlarge")) button.replaceWith(...button.children);
    // A copy's thumb would be where the slider began, and its reading where the slider is.
    for (const thumb of popper.querySelectorAll(".slider input")) thumb.remove();
  }

  document.addEventListener("DOMContentLoaded", () => {
    window.tippy?.setDefaultProps({ onAfterUpdate: tidy });
    if (location.protocol !== "file:") return;
    // A preview of another page is fetched, and a browser refuses that from the file system.
    for (const link of document.querySelectorAll("a.quarto-xref:not([href^='#'])")) {
      link.classList.remove("quarto-xref");
    }
  });
})();
