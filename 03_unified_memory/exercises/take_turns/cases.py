from collections.abc import Iterator

from coursekit.cases import Budget, Case, Dice, amplified, blank


def case(dice: Dice, count: int, rounds: int) -> Case:
    start = values = dice.reals(count)
    for _ in range(rounds):
        values = amplified(dice, values)
        values[[0, -1]] = values[[-1, 0]]
    return Case(
        f"count = {count}, rounds = {rounds}",
        {"in": start, "out": blank(count), "count": count, "rounds": rounds},
        {"out": values},
        passes=rounds,
        suspects={"The host's swap is missing or lost.": amplified(dice, start, rounds)},
    )


def cases(dice: Dice) -> Iterator[Case]:
    for sizes in (1, 1), (5, 1), (6, 2), (257, 3), (dice.size(500, 900), dice.size(4, 6)):
        yield case(dice, *sizes)
    yield case(dice, 1024, 5).within(Budget("copy calls", "copies", at_most=0))


def timed(dice: Dice) -> Case:
    return case(dice, 2**16, 5)
