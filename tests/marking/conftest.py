"""A small class with versions, whose submissions are built by hand."""

import csv
import io
import json
import zipfile
from dataclasses import replace

import pytest

from hwlib.marking.versions import KEY, KEY_COLUMNS, ChapterKey, Version
from hwlib.publish.commands.mark import mark
from hwlib.publish.files import write_whole
from hwlib.publish.source.book import Book, bundled_report
from hwlib.spreadsheet import csv_text

NAMES = {
    "007": "Ann Lee",
    "12": "Bo Ng",
    "13": "Łukasz Müller",
    "14": "Di Ross",
    "15": "Ed Fox",
    "16": "=1+1 <b>Flo</b>",
}


def zipped(files, method=zipfile.ZIP_DEFLATED, time=(2026, 1, 1, 0, 0, 0)):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, time), content, method)
    return buffer.getvalue()


class Course:
    """The chapter `toss` has three answers worth 2, 3 and 1, and may have a written part."""

    zipped = staticmethod(zipped)

    def __init__(self, folder):
        self.folder, self.out, self.inbox = folder, folder / "marks", folder / "inbox"
        self.issue()

    def issue(self, names=NAMES, written=0):
        self.names = names
        self.right = {
            id: {"share": 0.4123 + n / 97, "slopes": [1.5 + n, -2.25], "side": "heads"}
            for n, id in enumerate(names)
        }
        rows = [KEY_COLUMNS]
        for n, (id, name) in enumerate(names.items()):
            right = self.right[id]
            answers = {
                name: {"value": right[name], "tolerance": tolerance, "asks": "", "points": points}
                for name, tolerance, points in [
                    ("share", 1e-3, 2),
                    ("slopes", 0.01, 3),
                    ("side", 0, 1),
                ]
            }
            mistakes = [{"answer": "share", "value": 100 * right["share"], "feedback": "A sum."}]
            key = ChapterKey(answers, {}, mistakes, {"seed": n})
            if written:
                key = replace(key, written={"why": {"asks": "Why?", "points": written}})
            version = Version(id, name, {"toss": key})
            write_whole(self.folder / version.record, version.to_json())
            rows += version.key_rows()
        write_whole(self.folder / KEY, "\ufeff" + csv_text(rows))
        write_whole(self.folder / "instructor/.progress/.course", '["tosses", 0]')

    def record(self, id, changes=(), **fields):
        return json.dumps(
            {
                "format": 1,
                "assignment": "tosses",
                "student": id,
                "authors": [self.names[id]],
                "answers": {"toss": self.right[id] | dict(changes)},
            }
            | fields
        )

    def work(self, id, changes=(), **fields):
        """The zip that this student would submit, all right but for `changes`."""
        return zipped({"submission.json": self.record(id, changes, **fields), "_quarto.yml": ""})

    def hand_in(self, files):
        for name, content in files.items():
            (self.inbox / name).parent.mkdir(parents=True, exist_ok=True)
            (self.inbox / name).write_bytes(content)

    def download(self, files):
        self.inbox = self.folder / "STAT_101_2026_all.zip"
        self.inbox.write_bytes(zipped(files))

    def mark(self, gradebook=None, item="", show_key=False, book=None):
        """The rows of marks.csv, by id or else by name. With a `book`, no versions are used."""
        variants = None if book else self.folder
        book = book or Book(bundled_report())
        mark(book, self.inbox, variants, gradebook, item, show_key, self.out)
        rows = csv.DictReader(io.StringIO(self.read("marks.csv")))
        return {row["id"] or row["name"]: row for row in rows}

    def read(self, name):
        return (self.out / name).read_text(encoding="utf-8-sig")

    def write(self, name, text, encoding="utf-8"):
        self.out.mkdir(exist_ok=True)
        (self.out / name).write_bytes(text.encode(encoding))


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.fixture
def book(tmp_path):
    """An instructor's report whose one chapter has the answers of the first version."""
    root = tmp_path / "report"
    write_whole(
        root / "_quarto.yml",
        "book:\n  chapters:\n    - part: Tosses\n      chapters: [problems/toss.qmd]\n",
    )
    write_whole(
        root / "problems/toss.qmd",
        "# Toss\n\n```{python}\n#| tags: [parameters]\nseed = 1\n```\n\n"
        "```{python}\n#| tags: [key]\nfrom hwlib.report import answer, written\n"
        'answer("share", 0.4123, 1e-3, points=4)\nanswer("slopes", [1.5, -2.25], 0.01, points=5)\n'
        'written("why", "Why?", points=1)\n```\n',
    )
    return Book(root)
