from collections.abc import Iterator

from coursekit.cases import Case, Dice, amplify_case


def cases(dice: Dice) -> Iterator[Case]:
    for count in 1, 1024, 1025, dice.size(3000, 5000):
        yield amplify_case(dice, count)


def timed(dice: Dice) -> Case:
    return amplify_case(dice, 2**18)
