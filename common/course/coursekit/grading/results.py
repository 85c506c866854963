"""The folder that `grade` writes. It also holds the instructor's overrides and secret seed."""

import contextlib
import fcntl
import json
import secrets
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

from coursekit.errors import UsageError
from coursekit.exercises import Exercise
from coursekit.grading import pages, sheet
from coursekit.grading.marking import GRADER_FAULT, Record
from coursekit.grading.roster import Student
from coursekit.grading.scores import TOTAL, Card, OverridesFile
from coursekit.grading.sheet import figure, plain, write_whole
from coursekit.workspace import keep_as_backup

FORMAT_VERSION = 1
OWN_FILES = ("grades.csv", "details.csv", "junit.xml", "index.html", "gradebook.csv", "feedback")


def new_seed() -> int:
    return secrets.randbits(63)


def grades_csv(cards: Sequence[Card]) -> bytes:
    header = ["student", *(score.exercise.name for score in cards[0].scores), TOTAL]
    rows = (
        [card.student.label, *(figure(score.points) for score in card.scores), figure(card.total)]
        for card in cards
    )
    return sheet.csv_bytes([header, *rows])


def details_csv(cards: Sequence[Card]) -> bytes:
    header = ["student", "late", "exercise", "status", "points", "max_points", "file", "reason"]
    rows = (
        [
            *(card.student.label, "late" * card.student.is_late, score.exercise.name),
            *(score.outcome.status, figure(score.points), figure(score.max_points)),
            *(score.outcome.file, score.reason),
        ]
        for card in cards
        for score in card.scores
    )
    return sheet.csv_bytes([header, *rows])


def junit(cards: Sequence[Card]) -> bytes:
    """A suite per student. Lost points are a failure, and a fault of the grader an error."""
    root = ElementTree.Element("testsuites")
    for card in cards:
        label = plain(card.student.label)
        suite = ElementTree.SubElement(root, "testsuite", name=label)
        properties = ElementTree.SubElement(suite, "properties")
        facts = {TOTAL: figure(card.total), "late": str(card.student.is_late).lower()}
        for name, value in facts.items():
            ElementTree.SubElement(properties, "property", name=name, value=value)
        for score in card.scores:
            case = ElementTree.SubElement(
                suite, "testcase", classname=label, name=score.exercise.name
            )
            if score.points is None or score.points < score.max_points:
                kind = "error" if score.points is None else "failure"
                ElementTree.SubElement(case, kind, type=score.outcome.status, message=score.reason)
            points = f"{figure(score.points) or GRADER_FAULT} of {figure(score.max_points)} points"
            ElementTree.SubElement(case, "system-out").text = points
    for element in [root, *root]:
        for count, child in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"):
            element.set(count, str(len(element.findall(f".//{child}"))))
    ElementTree.indent(root)
    data: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return data


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.grades = folder / "grades.csv"
        self.state = folder / ".state"
        self.cache = self.state / "cache"
        # Copies of grades.csv, against which the instructor's edits show.
        self._written, self._writing = self.state / "written.csv", self.state / "writing.csv"

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        taken = [name for name in OWN_FILES if (self.folder / name).exists()]
        if taken and not self.state.exists():
            cause = f"{self.folder / taken[0]} would be overwritten, and is not from `grade`."
            raise UsageError(f"{cause} Move it, or choose another --out.")
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.state.mkdir(mode=0o700, exist_ok=True)
        with (self.state / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise UsageError(f"another `grade` is writing to {self.folder}.") from None
            yield

    def seed(self, given: int | None) -> int:
        """The one given, or else the last one, or else a new secret."""
        path = self.state / "settings.json"
        settings = {"version": FORMAT_VERSION, "seed": new_seed()}
        try:
            settings |= json.loads(path.read_bytes()) if path.exists() else {}
        except (ValueError, TypeError) as error:
            raise UsageError(f"{path} is damaged. Delete it, and give --seed.") from error
        if settings["version"] != FORMAT_VERSION:
            raise UsageError(f"{self.folder} is from a newer course. Update this copy.")
        settings["seed"] = settings["seed"] if given is None else given
        write_whole(path, json.dumps(settings).encode())
        return settings["seed"]

    def overrides(
        self, students: Sequence[Student], course: Sequence[Exercise]
    ) -> tuple[OverridesFile, list[str]]:
        """With any edits of grades.csv taken in, and a note of those."""
        file = OverridesFile(self.folder / "overrides.csv", students, course)
        if not self.grades.exists():
            return file, []
        current = self.grades.read_bytes()
        if self._writing.exists() and self._writing.read_bytes() == current:  # killed in between
            self._writing.replace(self._written)
        if self._written.exists() and self._written.read_bytes() == current:
            return file, []
        count = file.adopt_edits(self.grades, self._written) if self._written.exists() else 0
        backup = keep_as_backup(self.grades)
        note = f"Your edited grades.csv is kept as {backup.name}."
        return file, [f"{note} Changed marks copied to overrides.csv: {count}."]

    def write(
        self,
        cards: Sequence[Card],
        attention: Sequence[str],
        verdict: Callable[[str], Record | None],
    ) -> None:
        feedback = self.folder / "feedback"
        feedback.mkdir(exist_ok=True)
        for card in cards:
            write_whole(feedback / pages.page_name(card.student), pages.feedback(card, verdict))
        write_whole(self.folder / "index.html", pages.index(cards, attention))
        write_whole(self.folder / "details.csv", details_csv(cards))
        write_whole(self.folder / "junit.xml", junit(cards))
        for path in self._writing, self.grades:
            write_whole(path, grades_csv(cards))
        self._writing.replace(self._written)
