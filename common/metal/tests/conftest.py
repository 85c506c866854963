"""Lets the tests import metal_testing.py, and the simulator's own helpers."""

import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[2] / "sim/tests")]
