"""Kernels with little work for each byte that they move: when they pay, and how fusing helps."""

import functools
import math

import gpusteps
import numpy as np
from gpusteps import In, Out, index
from numpy.typing import NDArray

from .options import Options
from .report import Result, Row, wrong
from .timing import kernel_and_copies, race, speedup

MOST_ELEMENTS = {"gpu": 1 << 24, "cpu": 1 << 20, "simulated": 1 << 10}


def sine(x: In[np.float32], y: Out[np.float32]) -> None:
    y[index()] = math.sin(x[index()])


def scale(a: float, x: In[np.float32], y: Out[np.float32]) -> None:
    y[index()] = a * x[index()]


def shift(b: float, x: In[np.float32], y: Out[np.float32]) -> None:
    y[index()] = x[index()] + b


def square(x: In[np.float32], y: Out[np.float32]) -> None:
    y[index()] = x[index()] ** 2


def fused(a: float, b: float, x: In[np.float32], y: Out[np.float32]) -> None:
    y[index()] = (a * x[index()] + b) ** 2


def is_close(result: NDArray[np.float32], expected: NDArray[np.float64]) -> bool:
    return np.allclose(result, expected, rtol=1e-5, atol=1e-5)  # NaN never is


def find_crossover(engine: gpusteps.Engine, options: Options) -> Result:
    on_device = gpusteps.kernel(engine=engine)(sine)
    random = np.random.default_rng(options.seed)
    most = options.elements(MOST_ELEMENTS[engine.device.kind])
    result = Result()
    for count in [*(4**power for power in range(5, 13) if 4**power < most), most]:
        x, y = random.standard_normal(count, np.float32), np.full(count, np.nan, np.float32)
        on_device(x, y)
        if not is_close(y, np.sin(x, dtype=np.float64)):
            return wrong(f"sin of {count} elements differs from float64's")
        row: Row = {"elements": count}
        if engine.device.kind != "simulated":
            ours, theirs = functools.partial(on_device, x, y), functools.partial(np.sin, x, y)
            row |= race({"numpy": theirs, "gpusteps": ours}, 0.01)
            row |= kernel_and_copies(functools.partial(on_device.profile, x, y))
            row["x_numpy"] = speedup(row, "numpy")
        result.rows.append(row)

    if engine.device.kind != "simulated":
        last_loss = max(
            (i for i, r in enumerate(result.rows) if speedup(r, "numpy") <= 1), default=-1
        )
        wins = result.rows[last_loss + 1 :]
        result.note = (
            f"in elapsed time, the device wins from {wins[0]['elements']} elements on"
            if wins
            else f"in elapsed time, the device has not overtaken the CPU by {most} elements"
        )
    return result


def fuse(engine: gpusteps.Engine, options: Options) -> Result:
    kernel = gpusteps.kernel(engine=engine)
    first, second, third, whole = kernel(scale), kernel(shift), kernel(square), kernel(fused)
    count = options.elements(MOST_ELEMENTS[engine.device.kind])
    x = np.random.default_rng(options.seed).standard_normal(count, np.float32)
    y = np.empty_like(x)

    def three_calls() -> None:
        first(1.5, x, y)
        second(0.5, y, y)
        third(y, y)

    one_call = functools.partial(whole, 1.5, 0.5, x, y)
    expected = (1.5 * x.astype(np.float64) + 0.5) ** 2
    for work in three_calls, one_call:
        y.fill(np.nan)
        work()
        if not is_close(y, expected):
            return wrong("(1.5 * x + 0.5) ** 2 differs from float64's")

    row: Row = {"elements": count}
    if engine.device.kind == "simulated":
        return Result([row])
    row |= race(
        {"numpy": lambda: (1.5 * x + 0.5) ** 2, "three_calls": three_calls, "gpusteps": one_call},
        0.02,
    )
    gain = speedup(row, "three_calls")
    return Result([row], note=f"one fused kernel runs at {gain:.1f}x the speed of three calls")
