"""The files that marking writes: marks.csv, feedback, the gradebook and class.html."""

from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean, median
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hwlib.marking.feedback import feedback, feedback_file, moodle_zip
from hwlib.marking.gradebooks import Gradebook
from hwlib.marking.marked_class import MarkedClass, about_unknown
from hwlib.marking.marks import Mark, Result, shown
from hwlib.spreadsheet import csv_text

MARKS = "marks.csv"
GRADEBOOK = "gradebook-to-import.csv"
MOODLE_FEEDBACK = "moodle-feedback.zip"
PAGE = "class.html"
COMMONEST = 10


def outputs(
    marked: MarkedClass, title: str, gradebook: Gradebook | None, show_key: bool
) -> dict[str, bytes]:
    """Each file's content, by its path."""
    results = list(marked.results.values())
    told = [result for result in results if result.claim or result.total is not None]
    texts = {result.student.id: feedback(result, title, show_key) for result in told}
    # With the byte-order mark, Excel and browsers read names such as Łukasz correctly.
    files = {feedback_file(r): texts[r.student.id].encode("utf-8-sig") for r in told}
    files[MARKS] = _marks_table(marked).encode("utf-8-sig")
    if participants := _participants(marked, told, by_file_name=not gradebook):
        files[MOODLE_FEEDBACK] = moodle_zip(
            [(marked.results[id].student.name, number, texts[id]) for id, number in participants]
        )
    facts = marked.facts
    if gradebook:
        table, notes = gradebook.filled(marked.results)
        files[GRADEBOOK] = table.encode()  # a byte-order mark could hide Canvas's first heading
        facts = facts | {"Other": facts["Other"] + notes}
    files[PAGE] = _page(title, results, facts).encode()
    return files


def _marks_table(marked: MarkedClass) -> str:
    labels = list(_by_question(list(marked.results.values())))
    rows = [["id", "name", "status", "total", "out_of", *labels]]
    for result in marked.results.values():
        marks = (result.marks.get(label) for label in labels)
        points = [mark.points if mark and not mark.dropped else None for mark in marks]
        numbers = map(shown, [result.total, result.out_of, *points])
        rows.append([result.student.id, result.student.name, result.status, *numbers])
    rows += [["", s.file, about_unknown(s), *[""] * (2 + len(labels))] for s in marked.unknown]
    return csv_text(rows)


def _participants(
    marked: MarkedClass, told: list[Result], by_file_name: bool
) -> list[tuple[str, str]]:
    """Each student's number in Moodle. The roster's may be from another assignment."""
    accounts = {student: account for account, student in marked.students.accounts.items()}
    for result in told if by_file_name else ():
        upload = result.claim.submission.upload if result.claim else None
        if upload and result.student.id in marked.students.named(upload.name):
            accounts[result.student.id] = upload.account
    holders = Counter(accounts.values())
    return [
        (id, account.removeprefix("Participant "))
        for id in (result.student.id for result in told)
        if (account := accounts.get(id, "")).startswith("Participant ") and holders[account] == 1
    ]


def _by_question(results: list[Result]) -> dict[str, list[Mark]]:
    marks = defaultdict(list)
    for result in results:
        for label, mark in result.marks.items():
            marks[label].append(mark)
    return marks


def _question(label: str, marks: list[Mark]) -> dict[str, Any]:
    counted = [mark for mark in marks if mark.points is not None and not mark.dropped]
    shares = [(m.points or 0) / m.out_of if m.out_of else m.is_right for m in counted]
    return {
        "label": label,
        "first": marks[0],
        "dropped": all(mark.dropped for mark in marks),
        "marked": len(counted),
        "share": round(100 * fmean(shares)) if shares else None,
    }


def _page(title: str, results: list[Result], facts: dict[str, list[str]]) -> str:
    mistakes: dict[tuple[str, str], set[str]] = defaultdict(set)
    for result in results:
        for label, mark in result.marks.items():
            if mark.mistake:
                mistakes[label.partition("/")[0], mark.mistake].add(result.student.id)
    finals = [result.total or 0 for result in results if result.state == "marked"]
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
    )
    pages.filters["points"] = shown
    return pages.get_template(PAGE).render(
        title=title,
        results=results,
        states=Counter(result.state for result in results).most_common(),
        median=median(finals) if finals else None,
        facts={heading: lines for heading, lines in facts.items() if lines},
        questions=[_question(*question) for question in _by_question(results).items()],
        mistakes=sorted(mistakes.items(), key=lambda item: -len(item[1]))[:COMMONEST],
    )
