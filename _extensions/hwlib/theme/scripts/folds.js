// Each `.extra` section is folded. Done here, so that a page without scripts shows everything.
(() => {
  function fold(section) {
    const details = Object.assign(document.createElement("details"), { className: "fold" });
    const [heading, ...body] = section.children;
    details.append(document.createElement("summary"), ...body);
    details.firstChild.append(heading);
    heading.classList.remove("anchored"); // a link inside a button cannot be reached
    heading.querySelector(".anchorjs-link")?.remove();
    section.append(details);
  }

  function unfold(hash) {
    const target = document.getElementById(decodeURIComponent(hash.slice(1)));
    const details = target?.closest("section.extra")?.querySelector("details.fold:not([open])");
    if (!details) return;
    details.open = true;
    target.scrollIntoView();
  }

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelectorAll("main section.extra").forEach(fold);
    unfold(location.hash);
  });
  addEventListener("hashchange", () => unfold(location.hash));
  // Following a link to where the address already points changes no hash.
  document.addEventListener("click", (event) => {
    if (event.target.closest("a")?.href === location.href) unfold(location.hash);
  });
  addEventListener("beforeprint", () => {
    for (const details of document.querySelectorAll("details.fold")) details.open = true;
  });
})();
