"""What `make bench` counts and draws. No speed is asserted."""

import importlib.util
import json

import bench
import measure
import pytest
from gpusteps_testing import BUILD, ROOT, missing, require_backend

PUBLISHED = json.loads((ROOT / "docs" / "images" / "measured-cuda.json").read_text())
PRODUCTS = measure.without_tensor_cores(PUBLISHED["chapters"])


@pytest.mark.slow
def test_operations_per_byte():
    require_backend("cuda-sim")
    counted = measure.intensities(BUILD, PRODUCTS)
    assert counted["coalesced"] == pytest.approx(64 / (5 * 32))  # a warp's FMA takes five sectors
    assert (counted["tiled-16"], counted["tiled-32"], counted["pipeline"]) == (4, 8, 32)
    assert counted == PUBLISHED["intensities"]


@pytest.mark.parametrize(("patience_ms", "sides"), [(float("inf"), [8, 16]), (-1, [8])])
def test_a_curve_ends_with_its_first_slow_product(monkeypatch, patience_ms, sides):
    require_backend("opencl")
    monkeypatch.setattr(measure, "SIDES", [8, 16])
    monkeypatch.setattr(measure, "PATIENCE_MS", patience_ms)
    curves = measure.sweep(BUILD / "bin" / f"{PRODUCTS[0]['chapter']}-opencl", ["coalesced"])
    assert [side for side, _ in curves["coalesced"]] == sides


def test_a_chapter_that_was_left_out_has_no_script_run(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "06_register_tiling-opencl").touch()
    scripts = bench.chapter_scripts(tmp_path, "opencl")
    assert [script.name for script in scripts] == ["shapes.py", "techniques.py"]


@pytest.fixture
def draw(tmp_path):
    if not importlib.util.find_spec("matplotlib"):
        missing("matplotlib")
    from plots import draw_all

    def pictures_of(measured):
        draw_all(measured, tmp_path)
        return {path.stem: path.read_text() for path in tmp_path.iterdir()}

    return pictures_of


def test_the_plots_name_the_device_and_the_steps(draw):
    pictures = draw(PUBLISHED)
    assert all(PRODUCTS[0]["device"] in picture for picture in pictures.values())
    fastest = max(step["gflops"] for step in PRODUCTS[-1]["steps"])
    assert f">{fastest:,.0f}<" in pictures["ladder-cuda"]
    assert all(f"{name}<" in pictures["sizes-cuda"] for name in PUBLISHED["curves"])
    assert all(f">{name}<" in pictures["roofline-cuda"] for name in PUBLISHED["intensities"])


def test_with_no_counters_only_the_roofline_is_left_out(draw, capsys):
    assert sorted(draw({**PUBLISHED, "intensities": {}})) == ["ladder-cuda", "sizes-cuda"]
    assert "Left out: the roofline" in capsys.readouterr().out
