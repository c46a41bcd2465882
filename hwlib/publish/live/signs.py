"""What a preview adds to each page: a script that reloads it, and shows errors and progress."""

import json

WAITING_PAGE = (
    '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>hwlib preview</title>'
    '<meta name="viewport" content="width=device-width"><meta name="color-scheme" '
    'content="light dark"><body style="font: 1rem system-ui; margin: 45vh 2rem; '
    'text-align: center"><p>%s</p></body></html>'
)

_SIGNS = """
<style>
#hwlib-error, #hwlib-sign { position: fixed; z-index: 9999; font: 15px/1.5 system-ui, sans-serif; }
#hwlib-error { inset: 0; padding: 8vh 16px; background: #0008; overflow: auto; text-align: left; }
#hwlib-error > div { max-width: 46rem; margin: auto; padding: 16px 20px; border-radius: 6px;
  border-top: 5px solid #b3261e; background: #fff; color: #222; overflow-wrap: anywhere; }
#hwlib-error b { color: #b3261e; font-size: 17px; }
#hwlib-error p, #hwlib-error pre { margin: 8px 0; white-space: pre-wrap; }
#hwlib-error pre { padding: 8px 12px; background: #f3f3f3; color: #222; font: 14px monospace; }
#hwlib-error :empty { display: none; }
#hwlib-error small { color: #555; }
#hwlib-sign { right: 16px; bottom: 16px; margin-left: 16px; padding: 6px 14px; border-radius: 6px;
  background: #222; color: #fff; border: 1px solid #999; }
</style>
<div id="hwlib-error" role="alert" hidden><div>
<b></b><p></p><pre></pre><small>Mend it and save; this page will then refresh.</small>
</div></div>
<div id="hwlib-sign" role="status" hidden></div>
<script>
(() => {
  const first = STATUS;
  const [panel, sign] = ["error", "sign"].map((name) => document.getElementById(`hwlib-${name}`));
  const put = (node, text) => { if (node.textContent !== text) node.textContent = text; };
  function show({ error, busy }) {
    panel.hidden = !error;
    sign.hidden = !busy;
    put(sign, busy);
    error?.forEach((text, index) => put(panel.firstElementChild.children[index], text));
  }
  async function ask() {
    try {
      const status = await (await fetch("/.status")).json();
      if (status.version !== first.version) return location.reload();
      show(status);
    } catch {
      show({ busy: "The preview has stopped. Run hwlib preview again." });
    }
    setTimeout(ask, 100);
  }
  show(first);
  ask();
})();
</script>
"""


def with_signs(page: str, status: dict[str, object]) -> str:
    signs = _SIGNS.replace("STATUS", json.dumps(status).replace("<", "\\u003c"))
    before, end, after = page.rpartition("</body>")
    return before + signs + end + after if end else page + signs
