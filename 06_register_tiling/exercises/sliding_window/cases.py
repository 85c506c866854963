from collections.abc import Iterator

import numpy as np
from coursekit.cases import Budget, Case, Dice, blank, many_threads
from coursekit.products import rounding

TAPS = 16


def case(dice: Dice, count: int) -> Case:
    taps, signal = dice.reals(TAPS), dice.reals(count + TAPS - 1)
    return Case(
        f"count = {count}",
        {"count": count, "taps": taps, "in": signal, "out": blank(count)},
        {"out": np.correlate(signal.astype(float), taps)},
        tolerance=rounding(np.correlate(abs(signal), abs(taps))),
        suspects={"The taps are taken backwards.": np.convolve(signal, taps, "valid")},
    )


def cases(dice: Dice) -> Iterator[Case]:
    for count in 1, 5, 256, 1027, dice.size(2050, 2500):
        yield case(dice, count)
    loads = "global_load_bytes + shared_load_bytes"
    yield case(dice, 4096).within(
        Budget("bytes loaded per multiply-add", loads, 4096 * TAPS, at_most=4.25),
        many_threads(4096),
    )


def timed(dice: Dice) -> Case:
    return case(dice, 2**22)
