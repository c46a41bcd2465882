"""One assignment set to one class, and where each student's files go."""

from dataclasses import dataclass
from pathlib import Path

from hwlib.data.roster import Student
from hwlib.marking.versions import Version, file_name
from hwlib.publish.quarto.document import Cover
from hwlib.publish.source.book import Assignment, Book


@dataclass(frozen=True)
class Course:
    book: Book
    assignment: Assignment
    seed: int
    cover: Cover
    out: Path

    def own_folder(self, student: Student | Version) -> str:
        return f"students/{file_name(student.id)}"

    def handout(self, student: Student | Version) -> str:
        return f"{self.own_folder(student)}/{self.assignment.name}.pdf"

    def report_zip(self, student: Student | Version) -> str:
        return f"{self.own_folder(student)}/{self.assignment.name}-report.zip"

    def solution(self, student: Student | Version) -> str:
        return f"instructor/{file_name(student.id)}-{self.assignment.name}-solution.pdf"

    def missing_files(self, version: Version) -> list[str]:
        report = f"{self.own_folder(version)}/report"
        names = [report, self.report_zip(version), self.handout(version), self.solution(version)]
        return [name for name in names if not (self.out / name).exists()]
