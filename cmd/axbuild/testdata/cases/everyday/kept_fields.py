"""A callee that only changes a field's container leaves the field holding it."""

from dataclasses import dataclass


class Pile:
    def __init__(self) -> None:
        self.cards: list[int] = []

    #@ modifies self.cards
    #@ ensures len(self.cards) == old(len(self.cards)) + 1
    def put(self, card: int) -> None:  # expect: proved
        self.cards.append(card)

    #@ modifies self.cards
    #@ ensures len(self.cards) == len(cards)
    def adopt(self, cards: list[int]) -> None:  # expect: proved
        self.cards = cards


#@ modifies pile.cards
#@ ensures len(pile.cards) == old(len(pile.cards)) + 2
def put_pair(pile: Pile) -> None:  # expect: proved
    pile.put(1)
    pile.put(2)


#@ modifies pile.cards
def adopt_and_put(pile: Pile, cards: list[int]) -> None:  # expect: refuted; witness: adopt_and_put(Pile(), [])
    pile.adopt(cards)
    pile.put(1)


@dataclass(frozen=True)
class Bounds:
    low: int
    high: int


PERCENT = Bounds(0, 100)


#@ ensures result == 100
def span(bounds: Bounds = PERCENT) -> int:  # expect: refuted; witness: span(Bounds(0, 1))
    return bounds.high - bounds.low


#@ ensures result == 100
def percent_span() -> int:  # expect: proved
    return PERCENT.high - PERCENT.low
