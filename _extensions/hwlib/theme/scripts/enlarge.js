// A click on a figure shows it as it now stands, large enough to read on a phone.
(() => {
  const create = (tag, fields) => Object.assign(document.createElement(tag), fields);

  function enlarge(picture) {
    const dialog = create("dialog", { className: "enlarged", ariaLabel: "Enlarged figure" });
    const view = create("div", { className: "cell-output-display", tabIndex: 0 });
    view.append(create("img", { src: picture.src, alt: picture.alt }));
    dialog.append(create("button", { type: "button", textContent: "Close" }), view);
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  }

  document.addEventListener("DOMContentLoaded", () => {
    for (const picture of document.querySelectorAll("main figure.quarto-float-fig img:not(a img)")) {
      const button = create("button", { type: "button", className: "enlarge", title: "Enlarge" });
      picture.replaceWith(button);
      button.append(picture);
      button.addEventListener("click", () => enlarge(picture));
    }
  });
})();
