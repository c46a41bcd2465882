import pytest

from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import read_chapter
from hwlib.publish.source.cuts import blank, key_cells, problems_only, without_extras


def chapter_of(folder, source):
    (folder / "c.qmd").write_text(source)
    return read_chapter(folder, "c.qmd")


def test_blocks_put_together_are_the_source(report):
    assert Book(report).chapter("coin").source == (report / "problems/coin.qmd").read_text()


def test_an_extra_runs_to_the_next_heading_of_its_level(tmp_path):
    source = "# T\n\n## A {.extra}\none\n\n### B\ntwo\n\n## C\nthree\n"
    assert without_extras(chapter_of(tmp_path, source)).source.split() == "# T ## C three".split()  # noqa: SIM905


def test_markup_inside_code_is_not_structure(tmp_path):
    source = "````markdown\n::: {.problem}\n```{python}\nx\n```\n````\n\n```{python}\n## a\n```\n"
    kinds = [block.kind for block in chapter_of(tmp_path, source).blocks]
    assert kinds == ["verbatim", "prose", "cell"]


def test_a_title_in_the_front_matter_counts(tmp_path):
    chapter = chapter_of(tmp_path, "---\ntitle: Mine\ntoc: false\n---\n\nText\n")
    assert (chapter.title, chapter.front_matter) == ("Mine", {"toc": False})


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("::: {.problem}\nQuestion\n\nSolution\n", "block is never closed"),
        ("```{python}\nx = 1\n", "line 1: this code block is never closed"),
        ("{{< include c.qmd >}}\n", "includes itself"),
        ("{{< include gone.qmd >}}\n", "no file .*gone.qmd"),
    ],
)
def test_broken_markup_is_refused(tmp_path, source, cause):
    with pytest.raises(ValueError, match=cause):
        chapter_of(tmp_path, source)


@pytest.mark.parametrize("cut", [problems_only, lambda chapter: blank(chapter, {})])
def test_what_a_student_gets_has_the_problems_and_no_solution(report, cut):
    source = cut(Book(report).chapter("dice")).source
    assert "Give the total." in source and "## 1(b)" in source
    assert not any(word in source for word in ("SECRET", "EXTRA", "first note"))


def test_the_key_runs_only_tagged_cells(report):
    blocks = key_cells(Book(report).chapter("coin")).blocks
    assert [block.options["tags"] for block in blocks] == [
        ["parameters"],
        ["setup"],
        ["key"],
        ["key"],
    ]


@pytest.mark.parametrize(
    ("typed", "is_picture"),
    [
        ("![A [b] `c`](a b.png){width=50%}", True),
        ('![](<a b.png> "Title")', True),
        ("![](a%20b.png)", True),
        ('<IMG width="9" src="a b.png">', True),
        ("<img src=a%20b.png/>", True),
        ("```{=html}\n<img src='a b.png'>\n```", True),
        (r"\includegraphics[width=3cm]{a b.png}", True),
        ("![][one]\n\n[one]: <a b.png>", True),
        ("`![](a b.png)`", False),
        ("```\n![](a b.png)\n```", False),
    ],
)
def test_a_picture_is_found_however_it_is_typed(tmp_path, typed, is_picture):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a b.png").touch()
    (tmp_path / "in/c.qmd").write_text(typed, encoding="utf-8")
    chapter = read_chapter(tmp_path, "in/c.qmd")
    assert (tmp_path / "in/a b.png" in chapter.files) == is_picture
    rooted = typed.replace("a b.", "/in/a b.").replace("a%20", "/in/a%20")
    assert chapter.source.strip() == (rooted if is_picture else typed)
