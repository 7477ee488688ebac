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


class Bag:
    #@ ensures len(self.items) == 0
    def __init__(self) -> None:  # expect: proved
        self.items: list[int] = []

    #@ modifies self.items
    #@ ensures len(self.items) == 0
    def empty(self) -> None:  # expect: proved
        self.items = []


#@ modifies none
#@ ensures result == 0
def bags_are_apart() -> int:  # expect: proved
    one, other = Bag(), Bag()
    one.empty()
    one.items.append(1)
    return len(other.items)


#@ ensures len(result) == len(cards)
def copied(cards: list[int]) -> list[int]:  # expect: proved
    return cards[:]


#@ ensures len(result) == len(cards)
def borrowed(cards: list[int]) -> list[int]:  # expect: proved
    return cards


#@ ensures len(cards) == old(len(cards))
def grow_a_copy(cards: list[int]) -> None:  # expect: proved
    copied(cards).append(1)


#@ ensures len(cards) == old(len(cards))
def grow_a_loan(cards: list[int]) -> None:  # expect: refuted; witness: grow_a_loan([])
    borrowed(cards).append(1)


#@ ensures result >= 0
def share(cards: list[int]) -> float:  # expect: proved
    return 0.5 if cards else 0


#@ ensures result
def share_is_a_float(cards: list[int]) -> bool:  # expect: refuted; witness: share_is_a_float([])
    return isinstance(share(cards), float)
