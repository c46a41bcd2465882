import json
import re

import pytest
from bs4 import BeautifulSoup

from hwlib.publish.deliver import deliver
from hwlib.publish.files import write_whole
from hwlib.rrandom import RRandom


def test_answers_equal_the_direct_computation(report, hwlib, tmp_path, snapshot, pdf_text):
    sources = snapshot(report)
    hwlib(report, "rerun", "coin", "-P", "seed=3", "-P", "n=2e2", "--out", tmp_path)
    share = (RRandom(3).runif(200) < 0.5).mean()
    assert json.loads((tmp_path / "answers.json").read_text()) == {
        "format": 1,
        "chapter": "coin",
        "parameters": {"seed": 3, "n": 200},
        "answers": {"share": {"value": share, "tolerance": 1e-6}},
    }
    text = pdf_text(tmp_path / "coin.pdf")
    assert f"{share:.3f}" in text and "seed = 3" in text and re.search(r"numpy \d", text)
    page = BeautifulSoup((tmp_path / "coin.html").read_text(), "html.parser")
    loaded = [tag.get("src") or tag["href"] for tag in page.select("[src], link[href]")]
    assert all(address.startswith("data:") for address in loaded)
    assert snapshot(report) == sources


def test_reruns_into_one_folder_lose_nothing(report, hwlib, edit, tmp_path):
    out, earlier = tmp_path / "out", {"format": 1, "parameters": {}, "answers": {}}
    write_whole(tmp_path / "old/answers.json", json.dumps(earlier))
    deliver(tmp_path / "old", out)
    kind = 'from hwlib.report.parameters import File\nlabel: File("plain") = "plain"'
    edit(report / "problems/dice.qmd", 'label = "plain"', kind)
    hwlib(report, "rerun", "coin", "--out", out)
    hwlib(report, "rerun", "dice", "-P", "label=own/../private.txt", "--out", out)
    found = {file.name: json.loads(file.read_text()) for file in out.glob("*answers.json")}
    assert found["earlier.answers.json"] == earlier
    assert "share" in found["coin.answers.json"]["answers"]
    assert found["answers.json"] == found["dice.answers.json"]
    assert found["answers.json"]["parameters"]["label"] == "own/../private.txt"


def test_a_users_text_stays_text(report, hwlib, tmp_path, hostile, pdf_text):
    hwlib(report, "rerun", "dice", "-P", f"label={hostile}", "--out", tmp_path)
    page = BeautifulSoup((tmp_path / "dice.html").read_text(), "html.parser").main.get_text()
    for text in (page, pdf_text(tmp_path / "dice.pdf")):
        assert f"rolls called {hostile}." in text
        assert text.count("env HOME") == 4  # the opening line, the problem, the print, the table
        assert "elsewhere" not in text and "Compare “Tossing a coin”" in text


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["coin", "-P", "sede=3"], "no parameter 'sede'; its parameters are: seed, n"),
        (["coin", "-P", "seed=abc"], "seed must be a whole number from 0 to 2147483647, not 'abc'"),
        (["coin", "-P", "seed=1.5"], "seed must be a whole number"),
        (["coin", "-P", "n=1e30"], "n must be a whole number from 10 to 1000000"),
        (["coin", "-P", "seed:3"], "needs name=value"),
        (["coin", "-P", "n=10", "-P", "n=20"], "set twice"),
        (["dice", "-P", "offset=nan"], "offset must be a whole number"),
        (["cion"], "no chapter 'cion'; choose from coin, dice"),
    ],
)
def test_bad_settings_are_refused_in_one_line(report, hwlib, arguments, error):
    assert error in hwlib(report, "rerun", *arguments, fails=True)


def test_the_listing_shows_parameters_and_defaults(report, hwlib):
    assert "Assignment dice-games" in hwlib(report / "problems", "list")
    assert re.search(r"n=1000\s+number of tosses\s+takes a whole", hwlib(report, "list", "coin"))
