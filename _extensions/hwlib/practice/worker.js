// Python, in a thread of its own: the page stays alive, and can end an endless loop.
// Each message to the page is a list: its kind, then its values.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const START = `
import panel_checks
from hwlib.practice.attempt import attempt

lambda code, tell: attempt(code, vars(panel_checks), tell)
`;

const tell = (...message) => postMessage(message);

async function download(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${path} is missing from the site`);
  return response.arrayBuffer();
}

async function start(chapter) {
  let done = 0;
  const counted = (step) => step.finally(() => tell("progress", ++done));
  const [python, numpy, files] = await Promise.all([
    counted(loadPyodide({ indexURL: new URL(".", import.meta.url).href, createPyodideModule })),
    counted(download("numpy.zip")),
    counted(download(`chapters/${encodeURIComponent(chapter)}.zip`)),
  ]);
  python.unpackArchive(numpy, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  python.unpackArchive(files, "zip");
  return python.runPython(START);
}

let started;

// The first message names the chapter. Each later one holds code to run.
onmessage = async ({ data: { chapter, code } }) => {
  try {
    const attempt = await (started ??= start(chapter));
    if (code === undefined) tell("ready");
    else tell("done", attempt(code, tell));
  } catch (error) {
    tell("broken", String(error.message ?? error).trim().split("\n").at(-1));
  }
};
