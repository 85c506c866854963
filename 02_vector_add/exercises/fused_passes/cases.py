from collections.abc import Iterator

import numpy as np
from coursekit.cases import Budget, Case, Dice, blank, coalesced_stores


def case(dice: Dice, count: int) -> Case:
    scale, a, b = dice.factor(), dice.reals(count), dice.reals(count)
    scaled = scale * (a.astype(float) - b)
    return Case(
        f"count = {count}, scale = {scale}",
        {"count": count, "scale": scale, "a": a, "b": b, "out": blank(count)},
        {"out": np.maximum(scaled, 0)},
        suspects={"Negative values are not set to 0.": scaled},
    )


def cases(dice: Dice) -> Iterator[Case]:
    for count in 1, 7, 256, 257, dice.size(1000, 3000):
        yield case(dice, count)
    traffic = "global_load_bytes + global_store_bytes"
    yield case(dice, 8192).within(
        Budget("bytes of global traffic per element", traffic, 8192, at_most=12),
        coalesced_stores(8192),
    )


def timed(dice: Dice) -> Case:
    return case(dice, 2**23)
