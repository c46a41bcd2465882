"""The "Try it" panels in a real browser, served under a sub-path with every other host blocked."""

import importlib
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hwlib.practice.stubs import with_expression

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
ENDLESS = 'print("looping")\nwhile True:\n    pass\n'
LONG_ENOUGH = 300_000  # milliseconds, for a busy machine

# A number that the panel prints, and that the chapter's text must show too.
NUMBERS = {
    "monte-carlo-area": r"B = 1,000,000: (\S+)",
    "satellite-navigation": r"X = (\S+)",
    "cauchit-titanic": r"(?s)cauchit.*log-likelihood -(\S+)",
    "xor-network": r"falls from (\S+)",
    "logistic-newton": r"Penalised objective: (\S+)",
    "forest-types": r"Penalised objective: (\S+)",
    "descent-methods": r"Descent: loss ([\d.]+)",
    "condition-number": r"kappa (\S+)",
    "softmax-family": r"log-likelihood -(\S+)",
    "spiral-network": r"Step 500: f = (\S+)",
}


class Panel:
    def __init__(self, page):
        page.set_default_timeout(LONG_ENOUGH)
        self.page, self.box = page, page.locator(".practice")
        self.editor = self.box.get_by_role("textbox")

    def part(self, name):
        return self.box.locator(f".practice-{name}")

    def press(self, name):
        self.box.get_by_role("button", name=name).click()

    def type(self, code):
        self.editor.focus()
        self.box.locator(".cm-focused").wait_for()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def run(self):
        self.press("Run")
        return self.outcome()

    def outcome(self):
        self.page.wait_for_selector(".practice:is([data-state=passed], [data-state=failed])")
        return self.box.get_attribute("data-state")

    def stop_an_endless_loop(self):
        self.type(ENDLESS)
        self.press("Run")
        self.part("output").get_by_text("looping").wait_for()
        assert self.box.get_attribute("data-state") == "running"
        self.press("Stop")
        assert self.box.get_attribute("data-state") == "idle"

    def assert_accessible(self):
        findings = Axe().run(self.page, context=".practice", options={"preload": False})
        assert [finding["id"] for finding in findings.response["violations"]] == []
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"]


def is_shown(number, text):
    """Whether `text` has the number, to as many decimals as both give if that is two or more."""
    for shown in re.findall(r"\d+(?:\.\d+)?", text):
        places = min(len(digits.partition(".")[2]) for digits in (shown, number))
        if abs(float(shown) - float(number)) <= (0.51 * 10**-places if places >= 2 else 1e-9):
            return True
    return False


@pytest.mark.parametrize("name", NUMBERS)
def test_stub_solution_mistake_and_endless_loop(visit, name):
    panel = Panel(visit(f"problems/{name}.html", "served", **DESKTOP))
    text = panel.page.text_content("main")
    assert panel.run() == "failed"
    assert "still to write" in panel.part("verdicts").inner_text()

    panel.press("Show solution")
    assert panel.run() == "passed"
    assert is_shown(re.search(NUMBERS[name], panel.part("numbers").inner_text())[1], text)
    panel.press("Show solution")

    chapter = importlib.import_module(f"problems.code.{name.replace('-', '_')}.practice")
    key, expression, words = chapter.panel.wrong[0]
    panel.type(with_expression(panel.box.get_attribute("data-solution"), key, expression))
    assert panel.run() == "failed"
    assert words in panel.part("verdicts").inner_text()
    expect(panel.part("numbers")).to_be_empty()

    panel.stop_an_endless_loop()


def test_a_reader_works_through_a_panel(visit):
    page = visit("problems/condition-number.html", "served", color_scheme="dark", **PHONE)
    panel, fetched = Panel(page), []
    panel.box.scroll_into_view_if_needed()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert [Path(url).name for url in loaded if "/practice/" in url] == ["panel.js"]
    page.on("request", lambda request: fetched.append(Path(request.url).name))

    panel.type('print("<b>bold</b>")\nfor i in range(10**5):\n    print(i)\n1 / 0')
    page.keyboard.type("  # s/f")  # Quarto's keys for its search
    assert fetched == ["editor.js"]
    page.keyboard.press("Control+Enter")
    assert panel.outcome() == "failed" and "pyodide.asm.wasm" in fetched
    output = panel.part("output").inner_text()
    assert output.startswith("<b>bold</b>") and output.endswith("after 10,000 characters.]")
    assert "Line 4: ZeroDivisionError" in panel.part("verdicts").inner_text()
    panel.assert_accessible()
    page.keyboard.press("Tab")
    expect(panel.box.get_by_role("button", name="Run")).to_be_focused()
    panel.press("Line 4")
    expect(panel.editor).to_be_focused()

    panel.press("Show solution")
    expect(panel.editor).to_contain_text("np.sort")
    page.reload()
    assert panel.editor.input_value().endswith("1 / 0  # s/f")
    panel.press("Reset")
    expect(panel.editor).to_contain_text("return ...")
    panel.editor.press("ControlOrMeta+z")
    expect(panel.editor).to_contain_text("1 / 0")

    panel.stop_an_endless_loop()
    panel.type(panel.box.get_attribute("data-solution").replace("epsilon = 0.1", "epsilon = 0.5"))
    assert panel.run() == "passed" and "kappa 3.0" in panel.part("numbers").inner_text()
    page.evaluate("quartoToggleColorScheme()")
    expect(page.locator("body.quarto-light")).to_be_attached()
    panel.assert_accessible()


def test_from_a_file_the_panel_says_how_to_serve_the_site(visit):
    panel = Panel(visit("problems/condition-number.html", "file", **DESKTOP))
    panel.press("Run")
    expect(panel.box.get_by_text("python -m http.server")).to_be_visible()
    link = panel.box.get_by_role("link", name="the notebook")
    assert link.get_attribute("href").endswith("notebooks/condition-number.ipynb")
    assert panel.box.get_attribute("data-state") == "idle"


def test_the_runtime_comes_with_its_licences_and_the_pdf_has_no_panel(site, pdf_text):
    licences = (site / "assets/practice/LICENSES.txt").read_text(encoding="utf-8")
    for words in ("Mozilla Public License", "PYTHON SOFTWARE", "NumPy Developers", "Haverbeke"):
        assert words in licences
    assert "press Run" not in pdf_text(site / "hwlib.pdf")
