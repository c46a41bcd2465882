// From the file system a browser ignores `download`, and would show a notebook as raw JSON. But it
// does load a script from there, so each notebook has a twin that hands its text to `save`.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[download][href$='.ipynb']");
  if (!link || location.protocol !== "file:") return;
  event.preventDefault();
  const twin = document.createElement("script");
  twin.src = link.href.replace(/ipynb$/, "js");
  twin.save = (text) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
    const download = decodeURIComponent(link.pathname.split("/").pop());
    Object.assign(document.createElement("a"), { href, download }).click();
    twin.remove();
  };
  document.head.append(twin);
});
