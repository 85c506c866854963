"""Elapsed time on the host's clock, which is the time that a Python user waits."""

import statistics
import time
from collections.abc import Callable

import gpusteps

from .report import Row

ROUNDS = 3


def _repeat(work: Callable[[], object], seconds: float) -> list[float]:
    laps: list[float] = []
    deadline = time.perf_counter() + seconds
    while not laps or time.perf_counter() < deadline:
        start = time.perf_counter()
        work()
        laps.append(1e3 * (time.perf_counter() - start))
    return laps


def race(contenders: dict[str, Callable[[], object]], seconds: float) -> Row:
    """Each one's median in ms, and the spread of ours: the middle half's range, as a share of it.

    They take turns, so that a busy moment hits them all. Each turn starts with a warm-up, which
    also lets the last one's threads go to sleep.
    """
    laps: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(ROUNDS):
        for name, work in contenders.items():
            _repeat(work, seconds)
            laps[name] += _repeat(work, seconds)
    low, middle, high = statistics.quantiles(laps["gpusteps"], n=4, method="inclusive")
    medians: Row = {f"{name}_ms": statistics.median(times) for name, times in laps.items()}
    return medians | {"spread": (high - low) / middle}


def kernel_and_copies(profile: Callable[[], gpusteps.Profile]) -> Row:
    profiles = [profile() for _ in range(ROUNDS)]
    return {
        "kernel_ms": statistics.median(p.kernel_ms for p in profiles),
        "copies_ms": statistics.median(p.copy_in_ms + p.copy_out_ms for p in profiles),
    }


def speedup(row: Row, *rivals: str) -> float:
    """Our speed as a multiple of the fastest rival's."""
    return min(float(row[f"{name}_ms"]) for name in rivals) / float(row["gpusteps_ms"])
