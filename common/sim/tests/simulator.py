"""Builds and runs programs with simcc, and reads their findings."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from gpusteps_testing import BUILD

TESTS = Path(__file__).resolve().parent
SIMCC = BUILD / "bin" / "simcc"
FINDING = re.compile(r"^(.+):(\d+): (error|warning): ([a-z-]+): (.*)$", re.MULTILINE)
MARK = re.compile(r"// <- ([\w, ]+): (error|warning) ([a-z-]+): (.+?)(?= // <-|$)")

# clang repeats what GCC's run already shows, so it is left to the full suite.
COMPILERS = ["g++", pytest.param("clang++", marks=pytest.mark.slow)]


@dataclass
class Finding:
    file: str
    line: int
    severity: str
    kind: str
    message: str


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def findings(self):
        return [Finding(f, int(n), s, k, m) for f, n, s, k, m in FINDING.findall(self.err)]


def lacks(what):
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def require(tool):
    if not shutil.which(tool):
        lacks(tool)


def run(*command, cwd=None, timeout=120, **variables):
    environment = {k: v for k, v in os.environ.items() if not k.startswith("SIMCC_")}
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=environment | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=timeout,
        check=False,
    )
    return Run(done.returncode, done.stdout, done.stderr)


def build(folder, source, *flags, compiler="g++"):
    """`source` is a path, or the text of a program."""
    require(compiler)
    if isinstance(source, str):
        (folder / "program.cu").write_text(source)
        source = folder / "program.cu"
    built = run(SIMCC, "-ccbin", compiler, source, *flags, "-o", folder / "program")
    assert (built.status, built.err) == (0, "")
    return folder / "program"


def launches(folder, program, **variables):
    result = run(program, SIMCC_COUNTERS=folder / "counters", **variables)
    assert result.status == 0, result.err
    return result, [json.loads(line) for line in (folder / "counters").read_text().splitlines()]


def marked_lines(text):
    return [number for number, line in enumerate(text.splitlines(), 1) if "// <- here" in line]


def expectations(path):
    lines = enumerate(path.read_text().splitlines(), 1)
    return {
        name: (number, severity, kind, words)
        for number, line in lines
        for names, severity, kind, words in MARK.findall(line)
        for name in names.split(", ")
    }
