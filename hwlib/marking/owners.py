"""Whose each submission is: by the platform's file name, the id inside it, and its authors."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import takewhile
from pathlib import PurePosixPath

from hwlib.marking.class_list import ClassList, spellings
from hwlib.marking.submissions import Submission, Upload
from hwlib.marking.versions import ChapterKey, Version
from hwlib.wording import quote, quote_list

LARGEST_GROUP = 5


@dataclass(frozen=True)
class Claim:
    """A submission, as one student's."""

    student: str
    submission: Submission
    is_sender: bool
    doubt: str = ""  # why the mark waits for the instructor
    note: str = ""

    @property
    def rank(self) -> tuple[object, ...]:
        """Of a student's submissions, the one that ranks highest is marked."""
        file, upload = self.submission.file, self.submission.upload
        return (
            not self.submission.fault,
            not self.doubt,
            self.is_sender,
            upload.order if upload else 0,
            self.submission.made,
            [int(digits) for digits in re.findall(r"\d+", file)],  # x-2.zip follows x.zip
        )


def own_version_claims(submission: Submission, students: ClassList) -> list[Claim]:
    """Where each student has a version, a submission is one student's, or nobody's."""
    inside = students.with_id(submission.student) if submission.student else set()
    authors = set().union(*map(students.named, submission.authors))
    senders = _senders(submission, students)
    # The platform knows who sent a file. Failing that, the id counts unless the authors deny it.
    owners = senders or (inside if inside & authors or not authors else authors)
    owners = owners & inside or owners & authors or owners
    if len(owners) != 1:
        return []
    (owner,) = owners
    doubt = note = ""
    if submission.student and owner not in inside:
        doubt = f"the report is the one issued to id {quote(submission.student)}"
    elif authors and owner not in authors:
        doubt = f"the authors are {quote_list(submission.authors)}"
    elif not senders and submission.upload and submission.upload.name:
        doubt = f"it was sent by {quote(submission.upload.name)}, who is not in the class list"
    elif len(submission.authors) > 1:
        note = f"the authors are {quote_list(submission.authors)}; only this student is marked"
    elif submission.authors and not authors:
        note = f"the author, {quote(submission.authors[0])}, is not a name in the class list"
    return [Claim(owner, submission, bool(senders), doubt, note)]


def group_claims(submission: Submission, students: ClassList) -> list[Claim]:
    """Where all have the same numbers, a submission is its authors' and its sender's."""
    senders = _senders(submission, students)
    inside = students.with_id(submission.student) if submission.student else set()
    authors, strangers = set(), []
    for name in submission.authors:
        found = students.named(name)
        found = found & senders or found & inside or found
        if len(found) == 1:
            authors |= found
        else:
            strangers.append(name)
    senders = senders & authors or senders
    owners = authors | (senders if len(senders) == 1 else set()) or inside
    doubt = note = ""
    if len(submission.authors) > LARGEST_GROUP:
        doubt = f"it names more than {LARGEST_GROUP} authors"
    elif authors and senders and not (senders & authors or strangers):
        doubt = f"its sender is not among its authors, {quote_list(submission.authors)}"
    elif strangers:
        note = f"no one student in the class list is called {quote_list(strangers)}"
    elif not senders and submission.upload and submission.upload.name:
        note = f"it was sent by {quote(submission.upload.name)}, which is no author's name"
    return [Claim(owner, submission, owner in senders, doubt, note) for owner in sorted(owners)]


def class_of_authors(submissions: list[Submission], key: dict[str, ChapterKey]) -> ClassList:
    """With no list of the class, the authors are the class, and a name serves as an id."""
    senders: dict[str, dict[str, str]] = defaultdict(dict)
    for submission in submissions:
        for name in submission.authors:
            if (upload := submission.upload) and spellings(name) & spellings(upload.name):
                senders[min(spellings(name))][upload.account] = name
    students = ClassList()
    for accounts in senders.values():
        for account, name in accounts.items():
            student_id = name if len(accounts) == 1 else f"{name} ({account})"
            students.add(Version(student_id, name, key))
            students.accounts[account] = student_id
    for submission in submissions:
        for name in submission.authors:
            if not students.named(name):
                alone = submission.student if len(submission.authors) == 1 else ""
                students.add(
                    Version(name if not alone or students.with_id(alone) else alone, name, key)
                )
    return students


def _senders(submission: Submission, students: ClassList) -> set[str]:
    """Who the file's name says handed it in; several if they share a name."""
    if (upload := submission.upload) and (found := _uploaders(upload, students)):
        return found
    outer = takewhile(lambda part: not Upload.of(part), submission.file.split("/"))
    for part in map(PurePosixPath, outer):
        first_word = re.split(r"[\s_.-]", part.name)[0]
        for word in filter(None, (part.name, part.stem, first_word)):
            if found := students.with_id(word) or students.named(word):
                return found
    return set()


def _uploaders(upload: Upload, students: ClassList) -> set[str]:
    named = students.named(upload.name) if upload.name else set()
    holder = students.accounts.get(upload.account)
    # Moodle numbers participants afresh for each assignment, and gives groups numbers too.
    is_sure = upload.account.startswith("Canvas") or not upload.name or holder in named
    return {holder} if holder is not None and is_sure else named
