// `deno run katex.js KATEX`: reads [[formula, is it a display], …] as JSON, and prints for each
// formula {error} or, as a tree of [tag, attributes, children…], {mathml}.

const module = { exports: {} };
new Function("module", "exports", Deno.readTextFileSync(Deno.args[0]))(module, module.exports);

function tree(node) {
  if ("text" in node) return node.text;
  if ("width" in node) return ["mspace", { width: `${node.width}em` }];
  return [node.type ?? "mrow", node.attributes ?? {}, ...node.children.map(tree)];
}

function trust({ command }) {
  throw new Error(`${command} cannot stand in a formula`);
}

function parse([formula, displayMode]) {
  try {
    const options = { displayMode, trust, strict: false, output: "htmlAndMathml" };
    let node = module.exports.__renderToDomTree(formula, options);
    while (node.type !== "semantics") node = node.children[0];
    return { mathml: tree(node.children[0]) };
  } catch (error) {
    return { error: error.rawMessage ?? error.message };
  }
}

console.log(JSON.stringify((await new Response(Deno.stdin.readable).json()).map(parse)));
