"""`./course gradescope` writes an autograder. There, this module grades one submission."""

import io
import json
import sys
import zipfile
from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from coursekit import exercises, show
from coursekit.errors import UsageError
from coursekit.exercises import ROOT, Exercise
from coursekit.grading import archives, handout, pages
from coursekit.grading.marking import GRADER_FAULT, Marker, Outcome
from coursekit.grading.picking import Picker
from coursekit.grading.roster import Student
from coursekit.grading.sandbox import sandboxed
from coursekit.grading.scores import Score
from coursekit.grading.sheet import plain, write_whole

SCRIPTS = ROOT / "common" / "course" / "gradescope"
SETTINGS = ROOT / "autograder.json"  # in the zip's copy of the course
NOT_REACHED = Outcome(GRADER_FAULT, "The autograder was stopped before it finished this exercise.")
FAULT = "The autograder could not judge all of this. Tell your instructor: the score is not final."


def write_zip(
    path: Path, chosen: Sequence[Exercise], worth: dict[str, Decimal], seed: int, track: str | None
) -> int:
    settings = {
        "seed": seed,
        "track": track,
        "points": {e.name: str(worth[e.name]) for e in chosen},
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for script in sorted(SCRIPTS.iterdir()):
            archive.write(script, script.name)
        for file in handout.course_files([ROOT / "CMakeLists.txt", ROOT / "common"]):
            archive.write(file, Path("gpu-steps", file.relative_to(ROOT)))
        for exercise in chosen:
            for name, content in handout.exercise_files(exercise, with_solutions=True):
                archive.writestr(f"gpu-steps/{name}", content)
        archive.writestr(f"gpu-steps/{SETTINGS.name}", json.dumps(settings))
        if track in (None, "opencl"):
            archive.writestr("needs-opencl", "")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, data.getvalue())
    total = sum(worth[exercise.name] for exercise in chosen)
    show.say(f"Wrote {path}. Exercises: {len(chosen)}. Points: {total}. Seed: {seed}.")
    show.say("It holds the seed and the solutions, so give it to Gradescope alone.")
    if len({exercise.chapter for exercise in chosen}) > 1:
        show.say("Gradescope's default limits fit one chapter. Raise them, or use --only.")
    return 0


def report(scores: Sequence[Score], marker: Marker, notes: Sequence[str]) -> dict[str, Any]:
    tests = []
    for score in scores:
        lines = pages.explanation(score, marker.verdict(score.outcome.verdict))
        tests.append(
            {
                "name": score.exercise.name,
                "score": float(score.points or 0),
                "max_score": float(score.max_points),
                "status": "passed" if score.outcome.status == "passed" else "failed",
                "output": plain("\n".join([f"Status: {score.outcome.status}", *lines])),
                "output_format": "text",
            }
        )
    faults = [FAULT] if any(score.points is None for score in scores) else []
    return {
        "score": float(sum(score.points or 0 for score in scores)),
        "output": plain("\n".join([*faults, *notes])),
        "output_format": "text",
        "tests": tests,
    }


def try_solutions(marker: Marker) -> None:
    for exercise in marker.chosen:
        faults = {t: marker.fault(exercise, t) for t in marker.picker.starters[exercise.name]}
        for track, fault in faults.items():
            print(f"{exercise.name} on {track}: {fault or 'the solution passes.'}")
        if all(faults.values()):
            raise UsageError(f"{exercise.name} cannot be graded here.")


def autograde(home: Path | None) -> None:
    """Rewrites results.json after each exercise. With no `home`, it only tries the solutions."""
    settings = json.loads(SETTINGS.read_bytes())
    chosen = exercises.discover()
    picker = Picker(chosen, chosen, settings["track"])
    secrets = [SETTINGS, *(exercise.folder for exercise in chosen)]
    secrets += [home / name for name in ("source", "submission", "results")] if home else []
    with TemporaryDirectory() as cache, sandboxed(None, secrets) as sandbox:
        print(f"Sandbox: {sandbox}.")
        marker = Marker(picker, chosen, settings["seed"], Path(cache), sandbox)
        if home is None:
            try_solutions(marker)
            return
        files = partial(archives.in_folder, home / "submission", ())
        submission = picker.pick(Student("", sources=[files]))
        outcomes = dict.fromkeys((exercise.name for exercise in chosen), NOT_REACHED)
        for exercise in chosen:
            outcomes[exercise.name] = marker.outcome(exercise, submission)
            scores = [
                Score(e, outcomes[e.name], Decimal(settings["points"][e.name])) for e in chosen
            ]
            found = report(scores, marker, submission.problems)
            write_whole(home / "results" / "results.json", json.dumps(found, indent=1).encode())


if __name__ == "__main__":
    try:
        autograde(Path(sys.argv[1]) if sys.argv[1:] else None)
    except UsageError as error:
        sys.exit(f"error: {error}")
