"""The versions that a folder already holds, and adding to them without losing one."""

import json
import shutil
import time
from dataclasses import replace
from pathlib import Path

from hwlib.marking.key import read_key
from hwlib.marking.versions import KEY, KEY_COLUMNS, Version, from_key_rows, read_records
from hwlib.publish.commands.variants.course import Course
from hwlib.publish.deliver import check_free, deliver, is_edited, replace_together
from hwlib.publish.files import copy_files, files_under, scratch_folder, write_whole
from hwlib.publish.workers import say
from hwlib.spreadsheet import csv_text

PROGRESS = "instructor/.progress"


def claim_folder(course: Course) -> None:
    """Refuse to mix in another assignment or seed, as a forgotten --seed would."""
    record, wanted = course.out / PROGRESS / ".course", [course.assignment.name, course.seed]
    name, seed = json.loads(record.read_text(encoding="utf-8")) if record.exists() else wanted
    if [name, seed] != wanted:
        if any(course.out.glob("instructor/[!.]*")):
            raise ValueError(
                f"{course.out} holds the variants of {name} with --seed {seed}, which this would "
                "replace; use that assignment and seed, or choose another folder with --out"
            )
        shutil.rmtree(record.parent)
    write_whole(record, json.dumps(wanted))


def issued_versions(course: Course) -> dict[str, Version]:
    """Everyone who has a version, by id in lower case, in the key's order."""
    versions = recorded_versions(course.out)
    if (course.out / KEY).exists():
        versions, _ = read_key(course.out, versions)
    return {version.id.casefold(): version for version in versions}


def recorded_versions(folder: Path) -> list[Version]:
    """The versions that are known without key.csv."""
    # hwlib 0.1 kept a student's rows here, even if a shorter roster took them from the key.
    earlier = [
        version
        for file in sorted((folder / PROGRESS).glob("[!.]*.json"))
        if (folder / "students" / file.stem).is_dir()
        for version in from_key_rows(json.loads(file.read_text(encoding="utf-8"))["result"])
    ]
    return list({version.id: version for version in [*earlier, *read_records(folder)]}.values())


def save(course: Course, issued: dict[str, Version], made: list[Version], replacing: bool) -> None:
    """Record the versions just `made`, and write the key to them and to all that were `issued`."""
    if not replacing:
        check_free(
            course.out, [name for v in made for name in (course.handout(v), course.solution(v))]
        )
    aside = Path(course.out, "instructor", f"replaced-{time.strftime('%Y-%m-%d-%H%M%S')}")
    _set_aside(course, [issued.get(v.id.casefold(), replace(v, chapters={})) for v in made], aside)
    for version in made:
        write_whole(course.out / version.record, version.to_json())
    everyone = issued | {version.id.casefold(): version for version in made}
    rows = [row for version in everyone.values() for row in version.key_rows()]
    if is_edited(course.out, KEY):  # its values are in `issued`, but it may hold notes too
        copy_files([course.out / KEY], course.out, aside)
    with scratch_folder() as folder:
        # With the byte-order mark, Excel reads names such as Łukasz correctly.
        write_whole(folder / KEY, "\ufeff" + csv_text([KEY_COLUMNS, *rows]))
        deliver(folder, course.out, overwrite=True)
    if aside.exists():
        say(f"What this replaces is kept in {aside}")


def _set_aside(course: Course, earlier: list[Version], aside: Path) -> None:
    """Move away what these students had, so that no old handout stands beside a new key."""
    had = [v for v in earlier if v.chapters or (course.out / course.handout(v)).exists()]
    folders = [course.out / course.own_folder(version) for version in had]
    files = [file for folder in folders for file in files_under(folder)]
    files += filter(Path.exists, (course.out / course.solution(version) for version in had))
    copies = {aside / file.relative_to(course.out): file for file in files}
    replace_together({**copies, **dict.fromkeys(files)})
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
    for version in had:
        write_whole(aside / version.record, version.to_json())
