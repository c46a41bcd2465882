// Quarto's controls, made to work by keyboard and named for a screen reader.
(() => {
  const all = (selector) => document.querySelectorAll(selector);

  function makeButtons() {
    for (const toggle of all(":is(.callout-header, .sidebar-item-text)[data-bs-toggle]")) {
      toggle.setAttribute("role", "button");
      toggle.tabIndex = 0;
      toggle.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        toggle.click();
      });
    }
    for (const header of all(".callout-header")) header.removeAttribute("aria-label");
    for (const callout of all(".callout[title]")) callout.removeAttribute("title");
    // These repeat a button that stands beside them.
    for (const twin of all(".sidebar-item-toggle, a.flex-grow-1[role], #quarto-sidebar-glass")) {
      twin.setAttribute("aria-hidden", "true");
    }
  }

  function addSkipLink() {
    const link = Object.assign(document.createElement("a"), {
      className: "skip-link visually-hidden-focusable",
      href: "#quarto-document-content",
      textContent: "Skip to the text",
    });
    if (document.querySelector("#quarto-sidebar")) document.body.prepend(link);
  }

  function nameControls() {
    const names = {
      "#quarto-sidebar": "Chapters",
      ".quarto-secondary-nav": "Menu and search",
      ".page-navigation": "Previous and next",
      "#TOC": "On this page",
      ".quarto-color-scheme-toggle": "Toggle dark mode",
    };
    for (const [selector, name] of Object.entries(names)) {
      document.querySelector(selector)?.setAttribute("aria-label", name);
    }
  }

  document.addEventListener("DOMContentLoaded", makeButtons);
  document.addEventListener("DOMContentLoaded", addSkipLink);
  addEventListener("load", nameControls);
})();
