"""A base may go by another name."""

from collections.abc import Sequence

Numbers = Sequence[int]


class Hollow(Numbers):
    def __len__(self) -> int:
        return 1

    def __getitem__(self, index):
        raise IndexError(index)


#@ requires len(xs) > 0
def first(xs: Sequence[int]) -> int:  # expect: not-proved; witness: first(Hollow())
    return xs[0]
