"""Uses `postage.py`, which the build generates from `postage.csv`."""

from arith.bounds import clamp
from codegen.postage import MAX_GRAMS, price


#@ requires goods >= 0
#@ ensures goods < result <= goods + 1000
def total(goods: int, grams: int) -> int:
    """Postage is never free and never more than ten euros, whatever the table comes to say."""
    return goods + price(clamp(grams, 1, MAX_GRAMS))
