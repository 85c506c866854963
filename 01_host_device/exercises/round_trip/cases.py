from collections.abc import Iterator

import numpy as np
from coursekit.cases import Budget, Case, Dice, amplified, blank


def case(dice: Dice, head_count: int, tail_count: int) -> Case:
    head, tail = dice.reals(head_count), dice.reals(tail_count)
    count = head_count + tail_count
    arguments = {"head": head, "head_count": head_count, "tail": tail, "tail_count": tail_count}
    return Case(
        f"head_count = {head_count}, tail_count = {tail_count}",
        {**arguments, "out": blank(count)},
        {"out": amplified(dice, np.concatenate([head, tail]))},
        suspects={"The values came back as they went: did the kernel run?": np.append(head, tail)},
    )


def cases(dice: Dice) -> Iterator[Case]:
    for counts in (1, 1), (3, 5), (256, 1), (dice.size(300, 900), dice.size(300, 900)):
        yield case(dice, *counts)
    yield case(dice, 1000, 3000).within(
        Budget("bytes sent per value", "bytes_host_to_device", 4000, at_most=4),
        Budget("bytes fetched per value", "bytes_device_to_host", 4000, at_most=4),
    )
    too_large = {**case(dice, 1, 1).arguments, "head_count": 2**46}
    yield Case("head_count = 2^46, too much to allocate", too_large, {}, outcome="an error")


def timed(dice: Dice) -> Case:
    return case(dice, 2**21, 2**21)
