"""What a step found: a small table and a sentence."""

from dataclasses import dataclass, field

Row = dict[str, str | int | float]  # the keys are the JSON's, and with spaces the headings


def _cell(key: str, value: str | int | float) -> str:
    if not isinstance(value, float):
        return str(value)
    return (
        f"{100 * value:.0f}%" if key == "spread" else f"{value:.{3 if key.endswith('_ms') else 2}f}"
    )


@dataclass
class Result:
    rows: list[Row] = field(default_factory=list)
    status: str = "passed"
    note: str = ""
    picture: str = ""

    def text(self) -> str:
        columns = []
        for key in dict.fromkeys(key for row in self.rows for key in row):
            cells = [key.replace("_", " "), *(_cell(key, row.get(key, "-")) for row in self.rows)]
            columns.append([cell.rjust(max(map(len, cells))) for cell in cells])
        table = ["  ".join(line) for line in zip(*columns, strict=True)]
        verdict = f"{self.status}: {self.note}" if self.note else self.status
        return "\n".join([*self.picture.splitlines(), *table, verdict])

    def as_json(self, name: str) -> dict[str, object]:
        """A step's own time is that of its last row."""
        last = self.rows[-1] if self.rows else {}
        return {
            "name": name,
            "status": self.status,
            "median_ms": last.get("gpusteps_ms"),
            "spread": last.get("spread"),
            "rows": self.rows,
            "note": self.note,
        }


def wrong(note: str) -> Result:
    """A wrong step shows no speed."""
    return Result(status="failed", note=note)
