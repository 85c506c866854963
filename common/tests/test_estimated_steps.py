"""The chapters' estimates, against the times that a GPU measured for the same steps."""

import json
import subprocess
from itertools import permutations

import pytest
from gpusteps_testing import BUILD, ROOT

MEASURED = json.loads((ROOT / "docs/images/measured-cuda.json").read_text())["chapters"]
ESTIMATED = [report for report in MEASURED if "python" not in report["chapter"]]  # 07 has none


@pytest.mark.parametrize("measured", ESTIMATED, ids=lambda report: report["chapter"])
def test_estimates_match_the_measured_times(measured, tmp_path):
    program = BUILD / "bin" / f"{measured['chapter']}-cuda-sim"
    if not program.exists():
        pytest.skip("cuda-sim is not built")
    command = [program, "--json", "--size", "8", "--estimate-size", measured["size"]]
    report = json.loads(subprocess.check_output(command, cwd=tmp_path))
    assert report["estimated_size"] == measured["size"]
    assert {step["median_ms"] for step in report["steps"]} == {None}
    estimates = {step["name"]: step["estimated_ms"] for step in report["steps"]}
    times = [
        (step["name"], step["median_ms"], estimates[step["name"]])
        for step in measured["steps"]
        if estimates.get(step["name"]) and "run at" not in step["note"]
    ]
    assert len(times) >= 2
    out_of_order = [
        (fast, slow)
        for fast, slow in permutations(times, 2)
        if slow[1] >= 1.3 * fast[1] and slow[2] <= fast[2]
    ]
    assert out_of_order == []
    if "x" in measured["size"]:  # a product; some other chapters also time the host's own work
        limit = 1.5 if "tensor" in measured["chapter"] else 1.4
        assert [step for step in times if not 1 / limit <= step[2] / step[1] <= limit] == []
