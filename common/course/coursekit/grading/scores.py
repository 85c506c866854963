"""From outcomes to marks: the instructor's points and overrides."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from coursekit.exercises import Exercise
from coursekit.grading import sheet
from coursekit.grading.marking import GRADER_FAULT, Marked, Outcome
from coursekit.grading.roster import Student
from coursekit.grading.sheet import Sheet, figure, key

TOTAL = "total"
OVERRIDE_COLUMNS = ("student", "exercise", "points", "reason")


@dataclass(frozen=True)
class Override:
    points: Decimal
    reason: str


@dataclass(frozen=True)
class Score:
    exercise: Exercise
    outcome: Outcome
    max_points: Decimal
    override: Override | None = None

    @property
    def points(self) -> Decimal | None:
        """A fault of the grader is not a zero."""
        if self.override:
            return self.override.points
        if self.outcome.status == GRADER_FAULT:
            return None
        return sheet.rounded(self.max_points * self.outcome.points / self.exercise.max_points)

    @property
    def reason(self) -> str:
        if not self.override:
            return self.outcome.reason
        return f"Set by the instructor. {self.override.reason}".strip()


@dataclass(frozen=True)
class Card:
    """One student's marks."""

    student: Student
    scores: list[Score]
    notes: list[str] = field(default_factory=list)
    override: Override | None = None  # of the total

    @property
    def total(self) -> Decimal | None:
        if self.override:
            return self.override.points
        points = [score.points for score in self.scores if score.points is not None]
        return sum(points, Decimal()) if len(points) == len(self.scores) else None

    @property
    def max_total(self) -> Decimal:
        return sum((score.max_points for score in self.scores), Decimal())


Overrides = dict[tuple[str, str], Override]  # by the student's label and the exercise


def make_card(
    marked: Marked, worth: dict[str, Decimal], chosen: Sequence[Exercise], overrides: Overrides
) -> Card:
    label = marked.student.label
    scores = [
        Score(e, marked.outcomes[e.name], worth[e.name], overrides.get((label, e.name)))
        for e in chosen
    ]
    return Card(marked.student, scores, marked.notes, overrides.get((label, TOTAL)))


def did_you_mean(word: str, choices: Sequence[str]) -> str:
    return "".join(f" (is it {close}?)" for close in difflib.get_close_matches(word, choices, 1))


def exercise_in(table: Sheet, row: int, names: Sequence[str]) -> str:
    name = key(table.get(row, table.column("exercise")))
    if name not in names:
        raise table.error(row, f"there is no exercise '{name}'{did_you_mean(name, names)}")
    return name


def points_in(table: Sheet, row: int, column: int | None) -> Decimal:
    cell = table.get(row, column)
    points = sheet.number(cell)
    if points is None:
        raise table.error(row, f"'{cell}' is not a number of points, such as 7 or 7.25")
    return sheet.rounded(points)


def read_points(path: Path | None, course: Sequence[Exercise]) -> dict[str, Decimal]:
    """What each exercise is worth."""
    worth = {exercise.name: Decimal(exercise.max_points) for exercise in course}
    changed: dict[str, Decimal] = {}
    if path:
        table = sheet.with_columns(path, "exercise", "points")
        for row in table.body():
            name = exercise_in(table, row, list(worth))
            points = points_in(table, row, table.column("points"))
            if changed.setdefault(name, points) != points:
                raise table.error(row, f"an earlier row gives {name} other points")
    return worth | changed


def named(word: str, students: Sequence[Student]) -> list[Student]:
    """By the name in grades.csv, or else by id or name alone."""
    exact = [s for s in students if word in (s.label, sheet.in_csv(s.label))]
    loose = [s for s in students if key(word) in map(key, (s.label, s.id or s.name, s.name))]
    # A spreadsheet drops the leading zeros of a folder named by student number.
    return exact or loose or [s for s in students if word and word == s.label.lstrip("0")]


class OverridesFile:
    def __init__(self, path: Path, students: Sequence[Student], course: Sequence[Exercise]):
        if not path.exists() or not path.stat().st_size:
            path.write_bytes(sheet.csv_bytes([OVERRIDE_COLUMNS]))
        self.table = table = sheet.with_columns(path, *OVERRIDE_COLUMNS[:3])
        self.students = students
        self.overrides: Overrides = {}
        self.unused: list[str] = []
        self._rows: dict[tuple[str, str], list[int]] = {}
        for row in table.body():
            name = exercise_in(table, row, [TOTAL, *(exercise.name for exercise in course)])
            points = points_in(table, row, table.column("points"))
            override = Override(points, sheet.plain(table.get(row, table.column("reason"))))
            word = table.get(row, table.column("student"))
            found = [student.label for student in named(word, students)]
            if len(found) > 1:
                raise table.error(row, f"'{word}' could be {' or '.join(found)}")
            if not found:
                advice = did_you_mean(word, [student.label for student in students])
                self.unused.append(str(table.error(row, f"no submission is from '{word}'{advice}")))
            elif self.overrides.setdefault((found[0], name), override).points != points:
                raise table.error(row, f"an earlier row gives {word} other points for {name}")
            else:
                self._rows.setdefault((found[0], name), []).append(row)

    def set(self, label: str, name: str, points: Decimal) -> None:
        if (label, name) not in self._rows:
            self._rows[label, name] = [row := self.table.add_row()]
            self._put(row, "student", sheet.in_csv(label))
            self._put(row, "exercise", name)
        for row in self._rows[label, name]:
            self._put(row, "points", figure(points))
        old = self.overrides.get((label, name))
        self.overrides[label, name] = Override(points, old.reason if old else "")

    def _put(self, row: int, heading: str, text: str) -> None:
        column = self.table.column(heading)
        assert column is not None
        self.table.set(row, column, text)

    def adopt_edits(self, edited: Path, written: Path) -> int:
        """Marks that were changed by hand in grades.csv become overrides. Gives their number."""
        new, old = (sheet.with_columns(path, "student") for path in (edited, written))
        old_rows = {old.get(row, 0): row for row in old.body()}
        count = 0
        for row in new.body():
            word = new.get(row, new.column("student"))
            found = named(word, self.students)
            label = found[0].label if len(found) == 1 else word
            old_row = old_rows.get(sheet.in_csv(label))
            if old_row is None:
                cause = f"'{word}' was not in the last run, so this row is not used"
                self.unused.append(str(new.error(row, cause)))
                continue
            marks = Decimal()
            for old_column, name in list(enumerate(old.headings))[1:]:
                column, before = new.column(name), sheet.number(old.get(old_row, old_column))
                after = points_in(new, row, column) if new.get(row, column) else before
                # A total that was only added up again must go on following its marks.
                is_sum = (name, after) == (TOTAL, marks) and (label, TOTAL) not in self.overrides
                if after is not None and after != before and not is_sum:
                    self.set(label, name, after)
                    count += 1
                marks += after or 0
        if count:
            sheet.write_whole(self.table.path, self.table.to_bytes())
        return count
