// A "Try it" panel: its buttons, the reader's saved code, and what the worker reports.
// The editor loads when the panel is first used, and Python at the first Run.
(() => {
  const beside = ((script) => (name) => new URL(name, script.src))(document.currentScript);
  const panel = document.querySelector(".practice");
  const { chapter, stub, solution } = panel.dataset;
  const part = (name) => panel.querySelector(`.practice-${name}`);
  const button = (name) => panel.querySelector(`button[name=${name}]`);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const progress = panel.querySelector("progress");
  const isServed = location.protocol !== "file:";

  // The reader's code

  const key = `hwlib-practice:${location.pathname}`;
  const textarea = part("code");
  const write = (text) => (textarea.value = text);
  let editor = { read: () => textarea.value, open: write, replace: write, goTo: () => textarea.focus() };
  let own = stub; // kept here while the solution is shown
  let editorLoaded;

  // A browser may forbid storage. Edits then last as long as the page.
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {}
  }

  const showsSolution = () => button("solution").getAttribute("aria-pressed") === "true";

  function save() {
    if (showsSolution()) return;
    own = editor.read();
    withStorage((storage) => (own === stub ? storage.removeItem(key) : storage.setItem(key, own)));
  }

  function loadEditor() {
    if (!isServed) return Promise.resolve();
    return (editorLoaded ??= import(beside("editor.js")).then((module) => {
      editor = module.replaceTextarea(textarea, save);
    }));
  }

  function showSolution(shown) {
    button("solution").setAttribute("aria-pressed", shown);
    editor.open(shown ? solution : own);
    clear("idle", shown ? "This is the solution. Your code is safe: press Show solution again for it." : "");
  }

  function reset() {
    if (showsSolution()) showSolution(false);
    editor.replace(stub);
    save();
    clear("idle", isServed ? "Back to the start. Undo in the editor brings your code back." : "");
  }

  // The results

  function setState(state, words) {
    panel.dataset.state = state;
    part("status").textContent = words;
    button("run").setAttribute("aria-disabled", state === "running");
    button("stop").setAttribute("aria-disabled", state !== "running");
    progress.hidden = true;
  }

  function clear(state, words) {
    stop();
    for (const name of ["output", "verdicts", "numbers"]) part(name).replaceChildren();
    setState(state, words);
  }

  function print(box, text) {
    box.append(text);
    requestAnimationFrame(() => (box.scrollTop = box.scrollHeight));
  }

  function addVerdict(state, name, why) {
    const item = make("li", { className: state });
    const [, line, rest] = why.match(/^(?:Line (\d+))?(.*)/s);
    if (name) item.append(make("code", { textContent: name }), " ");
    if (line) {
      const onclick = () => editor.goTo(Number(line));
      item.append(make("button", { type: "button", textContent: `Line ${line}`, onclick }));
    }
    item.append(rest);
    part("verdicts").append(item);
  }

  function finish(hasPassed) {
    if (hasPassed) return setState("passed", "Every check passes. Change the last block, and run again.");
    setState("failed", "Not yet. ");
    // A screen reader hears the status, and so the first fault with it.
    const { textContent } = part("verdicts").querySelector("li:not(.passed)");
    part("status").append(make("span", { className: "visually-hidden", textContent }));
  }

  // Python

  let worker;
  let isReady = false;

  const onMessage = {
    progress: (steps) => (progress.value = steps),
    ready() {
      isReady = true;
      if (panel.dataset.state === "running") setState("running", "Running…");
    },
    output: (text) => print(part("output"), text),
    numbers: (text) => print(part("numbers"), text),
    verdict: addVerdict,
    error: (why) => addVerdict("failed", "", why),
    done: finish,
    broken(cause) {
      endWorker();
      setState("failed", `Python stopped working (${cause}). Press Run to start it again.`);
    },
  };

  function startWorker() {
    worker = new Worker(beside("worker.js"), { type: "module" });
    worker.onmessage = ({ data: [kind, ...values] }) => onMessage[kind](...values);
    worker.onerror = (event) => onMessage.broken(event.message ?? "it could not be loaded");
    worker.postMessage({ chapter });
    progress.value = 0;
  }

  function endWorker() {
    if (!worker) return;
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    worker = undefined;
    isReady = false;
  }

  function run() {
    if (panel.dataset.state === "running") return;
    if (!isServed) return clear("idle", "Python cannot start here. See how to serve the site, below.");
    clear("running", isReady ? "Running…" : "Starting Python. The first time, this fetches 19 MB.");
    if (!worker) startWorker();
    progress.hidden = isReady;
    worker.postMessage({ code: editor.read() });
  }

  // Only ending the worker can end a loop. Its successor starts at once, to be ready in time.
  function stop() {
    if (panel.dataset.state !== "running") return;
    const wasReady = isReady;
    endWorker();
    if (wasReady) startWorker();
    setState("idle", "Stopped.");
  }

  withStorage((storage) => (own = storage.getItem(key) ?? stub));
  write(own);
  part("unserved").hidden = isServed;
  textarea.addEventListener("input", save);
  for (const use of ["focusin", "click"]) panel.addEventListener(use, loadEditor);
  panel.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run();
  });
  // Quarto would take "f", "s" or "/", typed in the editor, as a call for its search.
  panel.addEventListener("keyup", (event) => event.stopPropagation());
  button("run").onclick = run;
  button("stop").onclick = stop;
  button("solution").onclick = () => showSolution(!showsSolution());
  button("reset").onclick = () => loadEditor().finally(reset);
})();
