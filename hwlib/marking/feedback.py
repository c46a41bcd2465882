"""What each student is told: plain text, with nothing of anyone else's."""

import io
import json
import re
import zipfile

from hwlib.marking.marks import Mark, Result, shown
from hwlib.marking.versions import file_name

_UNFINISHED = {
    "held": "Your instructor has yet to confirm this mark.",
    "awaiting written marks": "The written parts are not all marked, so this is not final.",
}


def feedback_file(result: Result) -> str:
    return f"feedback/{file_name(result.student.id)}.txt"


def feedback(result: Result, title: str, show_key: bool) -> str:
    lines = [title, result.who, ""]
    if not result.claim:
        lines.append("No submission of yours was found.")
    elif fault := result.claim.submission.fault:
        lines.append(f"Your submission could not be marked automatically: {fault}.")
    if result.total is not None:
        lines.append(f"Total: {shown(result.total)} of {shown(result.out_of)}")
    if result.set_total is not None:
        lines.append("Your instructor set this total.")
    if result.state in _UNFINISHED:
        lines.append(_UNFINISHED[result.state])
    lines += result.comments
    if result.has_marks:
        for label, mark in result.marks.items():
            remarks = filter(None, [mark.asks, *_remarks(mark, show_key), mark.comment])
            lines += ["", f"{label}: {_score(mark)}", *(f"    {remark}" for remark in remarks)]
    return "\n".join(lines) + "\n"


def moodle_zip(texts: list[tuple[str, str, str]]) -> bytes:
    """For "Upload multiple feedback files in a zip": each student's name, number and feedback."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as bundle:
        for name, participant, text in texts:
            path = f"{moodle_folder(name, participant)}/feedback.txt"
            bundle.writestr(zipfile.ZipInfo(path), text.encode("utf-8-sig"))
    return buffer.getvalue()


def moodle_folder(name: str, participant: str) -> str:
    """Moodle finds the number after the first underscore, and ignores the name."""
    plain = re.sub(r"[\W_]+", " ", name).strip() or "Participant"
    return f"{plain}_{participant}_assignsubmission_file"


def _score(mark: Mark) -> str:
    if mark.dropped:
        return "not counted"
    if not mark.out_of:
        return "no points"
    if mark.is_awaited:
        return f"not yet marked, out of {shown(mark.out_of)}"
    return f"{shown(mark.points or 0)} of {shown(mark.out_of)}"


def _remarks(mark: Mark, show_key: bool) -> list[str]:
    if mark.by_instructor:
        return ["Your instructor set this mark."]
    if not mark.key or mark.points is None:
        return []
    if mark.is_right:
        return ["Right."]
    if mark.mistake:
        verdict = f"Not right, and it matches a known mistake. {mark.mistake}"
    else:
        verdict = f"This {mark.fault}." if mark.fault else "Not right."
    if show_key:
        return [verdict, f"The right value is {json.dumps(mark.key['value'])}."]
    return [verdict]
