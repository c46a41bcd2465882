"""Marking a whole class, from its submissions to the files that the instructor gets."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from hwlib.marking import classmates, sheets
from hwlib.marking.class_list import ClassList
from hwlib.marking.gradebooks import Gradebook
from hwlib.marking.marks import Result, judge_student, shown
from hwlib.marking.owners import Claim, class_of_authors, group_claims, own_version_claims
from hwlib.marking.submissions import Submission
from hwlib.marking.versions import ChapterKey, Version
from hwlib.wording import quote, quote_list

Key = list[Version] | dict[str, ChapterKey]  # a version for each student, or one for all


@dataclass
class MarkedClass:
    students: ClassList
    results: dict[str, Result]
    unknown: list[Submission]
    facts: dict[str, list[str]]  # what needs a look, under headings


def mark_class(
    submissions: list[Submission], key: Key, gradebook: Gradebook | None, folder: Path
) -> MarkedClass:
    """`folder` is where the instructor's sheets are, if they exist yet."""
    chapters = {*key} if isinstance(key, dict) else {c for v in key for c in v.chapters}
    for submission in submissions:
        if not (submission.fault or chapters & submission.answers.keys()):
            submission.fault = f"it answers another assignment, {quote(submission.assignment)}"
    notes = []
    if isinstance(key, list):
        students, claims_on = ClassList(key), own_version_claims
        notes += gradebook.match(students) if gradebook else []
    else:
        students = gradebook.as_class(key) if gradebook else class_of_authors(submissions, key)
        claims_on = group_claims

    claims: dict[str, list[Claim]] = defaultdict(list)
    unknown = []
    for submission in submissions:
        found = claims_on(submission, students)
        if isinstance(key, dict) and submission.student and _changed(submission, key):
            doubt = "it has a student's own numbers; mark it with --variants"
            found = [replace(claim, doubt=doubt) for claim in found]
        for claim in found:
            claims[claim.student].append(claim)
        if not found:
            unknown.append(submission)

    results = {id: judge_student(version, claims[id]) for id, version in students.students.items()}
    for student in gradebook.late_students() if gradebook else ():
        results[student].late = True
    notes += sheets.apply_written(folder, students, results)
    sheets.apply_overrides(folder, students, results)
    facts = _facts(students, results, unknown) | {"Other": notes}
    return MarkedClass(students, results, unknown, facts)


def about_unknown(submission: Submission) -> str:
    if submission.fault:
        return f"unreadable: {submission.fault}"
    own_id = f"; its id is {quote(submission.student)}" if submission.student else ""
    return f"unknown: its authors are {quote_list(submission.authors) or 'not given'}{own_id}"


def _facts(
    students: ClassList, results: dict[str, Result], unknown: list[Submission]
) -> dict[str, list[str]]:
    everyone = list(results.values())
    sent = [(result, result.claim) for result in everyone if result.claim]
    read = [(result, claim.submission) for result, claim in sent if result.was_read]
    usual = _usual_parameters([submission for _, submission in read])
    co_authors = {
        student: f" is named as an author of {submission.file}, which counts only for {result.who}."
        for result, submission in read
        for author in submission.authors
        for student in students.named(author)
    }
    return {
        "Missing": [r.who + co_authors.get(r.student.id, "") for r in everyone if not r.claim],
        "Unreadable": [
            f"{result.who}, {claim.submission.file}: {claim.submission.fault}."
            for result, claim in sent
            if not result.was_read
        ],
        "Not matched to a student": [f"{s.file} is {about_unknown(s)}." for s in unknown],
        "Names that do not agree": [
            f"{result.who}, {claim.submission.file}: {claim.doubt or claim.note}."
            for result, best in sent
            for claim in [best, *result.others]
            if claim.doubt or claim.note
        ],
        "More than one submission": [
            f"{result.who}: {claim.submission.file} counts, and not "
            f"{', '.join(other.submission.file for other in result.others)}."
            for result, claim in sent
            if result.others
        ],
        "Values that match a classmate's version": [
            f"{result.who} gave values that are right for {results[classmate].who}: "
            f"{quote_list(labels, 3)}."
            for result, classmate, labels in classmates.matches(everyone)
        ],
        "Totals set in overrides.csv": [
            f"{result.who}: {shown(result.set_total)}"
            + (", in place of the marks of a submission." if result.was_read else ".")
            for result in everyone
            if result.set_total is not None
        ],
        "Late": [result.who for result in everyone if result.late],
        "Changed parameters": [
            f"{result.who}: {quote_list(changed)}."
            for result, submission in read
            if (changed := _changed(submission, result.student.chapters, usual))
        ],
        "Calls to hwlib's solvers": [
            f"{result.who}: {quote_list(submission.solvers)}."
            for result, submission in read
            if submission.solvers
        ],
    }


def _changed(
    submission: Submission, keys: dict[str, ChapterKey], usual: dict[str, str] | None = None
) -> list[str]:
    """The parameters that differ from the version's or, where it drew none, from the class's."""
    changed = []
    for chapter, key in keys.items():
        issued = key.parameters or {}
        for name, value in submission.parameters.get(chapter, {}).items():
            label = f"{chapter}/{name}"
            is_usual = (usual or {}).get(label, repr(value)) == repr(value)
            if not (value == issued[name] if name in issued else is_usual):
                changed.append(label)
    return changed


def _usual_parameters(submissions: list[Submission]) -> dict[str, str]:
    """The value of each parameter that more than half of the class has."""
    counts = Counter(
        (f"{chapter}/{name}", repr(value))
        for submission in submissions
        for chapter, values in submission.parameters.items()
        for name, value in values.items()
    )
    return {label: value for (label, value), n in counts.items() if 2 * n > len(submissions)}
