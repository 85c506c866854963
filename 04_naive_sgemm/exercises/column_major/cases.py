from collections.abc import Iterator

from coursekit.cases import Budget, Case, Dice, coalesced_stores
from coursekit.products import Product

PRODUCT = Product(a_transposed=True, b_transposed=True, c_transposed=True)
timed = PRODUCT.timed


def cases(dice: Dice) -> Iterator[Case]:
    yield from PRODUCT.cases(dice)
    warp_turns = 64 * 64 * 32 / 32
    yield PRODUCT.case(dice, 64, 64, 32).within(
        Budget(
            "sectors loaded per 32 multiply-adds", "global_load_sectors", warp_turns, at_most=10
        ),
        coalesced_stores(64 * 64),
    )
