"""The steps of all the SGEMM chapters in one table."""

import math
from dataclasses import dataclass

from programs import Report

BAR_WIDTH = 40
# The first that ran is the yardstick.
VENDORS = ("cublas", "cublaslt", "clblast", "accelerate", "openblas")


@dataclass
class Rung:
    chapter: str  # its number; empty for a vendor
    name: str
    figure: float
    note: str  # such as that it ran at a smaller size


def is_sgemm(report: Report) -> bool:
    return any("gflops" in step for step in report["steps"])


def rungs(reports: list[Report], key: str) -> list[Rung]:
    """Each step with this figure that is as exact as floats, then the last chapter's vendors."""
    return [
        Rung(
            "" if step["name"] in VENDORS else report["chapter"][:2],
            step["name"],
            step[key],
            step["note"],
        )
        for report in reports
        for step in report["steps"]
        if step.get(key) is not None and step.get("extra_error") is None
        if (step["name"] not in VENDORS or report is reports[-1])
    ]


def yardstick(rows: list[Rung]) -> Rung | None:
    return next((row for name in VENDORS for row in rows if row.name == name), None)


def bar(value: float, largest: float) -> str:
    return "#" * round(BAR_WIDTH * value / largest) if largest else ""


def speed_ladder(reports: list[Report]) -> str:
    rows = rungs(reports, "gflops")
    if not rows:
        return "No step was timed, so there is no SGEMM ladder."
    fastest = max(rows, key=lambda row: row.figure)
    vendor = yardstick(rows) or fastest
    last = reports[-1]
    lines = [f"The SGEMM ladder: {last['backend']} on {last['device']}", ""]
    lines.append(f"   {'step':<12} {'GFLOP/s':>9} {'x ' + vendor.name:>11}")
    for row in rows:
        lines.append(
            f"{row.chapter:<2} {row.name:<12} {row.figure:>9.1f} "
            f"{row.figure / vendor.figure:>11.3f}  {bar(row.figure, fastest.figure)}".rstrip()
        )
    if last["device_kind"] == "cpu":
        lines += ["", "This device is a CPU, so the order of these steps is not a GPU's."]
    return "\n".join(lines)


def counter_ladder(reports: list[Report]) -> str:
    sectors = rungs(reports, "global_load_sectors")
    shared = rungs(reports, "shared_load_requests")
    conflicts = rungs(reports, "shared_bank_conflicts")
    lines = [f"The SGEMM ladder as the simulator counts it, at {reports[-1]['size']}", ""]
    lines.append(f"   {'step':<12} {'load sectors':>13} {'shared loads':>13} {'conflicts':>10}")
    for row, loads, clashes in zip(sectors, shared, conflicts, strict=True):
        lines.append(
            f"{row.chapter:<2} {row.name:<12} {row.figure:>13.0f} {loads.figure:>13.0f} "
            f"{clashes.figure:>10.0f}"
        )
    lines += ["", "The same multiplies need ever fewer loads, unless small tiles must fill a GPU."]
    return "\n".join(lines)


def estimated_ladder(reports: list[Report]) -> str:
    rows = [row for row in rungs(reports, "estimated_ms") if row.figure > 0]
    if not rows:
        return "No step was estimated, so there is no SGEMM ladder."
    size, card = reports[-1]["estimated_size"], reports[-1]["estimated_for"]
    operations = 2 * math.prod(map(int, size.split("x")))
    shortest = min(row.figure for row in rows)
    lines = [f"The SGEMM ladder at {size}: estimates for an {card}, not measurements", ""]
    lines.append(f"   {'step':<12} {'estimated ms':>12} {'GFLOP/s':>8}")
    for row in rows:
        lines.append(
            f"{row.chapter:<2} {row.name:<12} {row.figure:>12.3f} "
            f"{operations / row.figure / 1e6:>8.0f}  {bar(shortest, row.figure)}".rstrip()
        )
    return "\n".join(lines)


def ladder(reports: list[Report]) -> str:
    if "estimated_for" in reports[-1]:
        return estimated_ladder(reports)
    simulated = reports[-1]["device_kind"] == "simulated"
    return counter_ladder(reports) if simulated else speed_ladder(reports)
