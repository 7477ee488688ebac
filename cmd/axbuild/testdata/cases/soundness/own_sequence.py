"""A class of the verified sources need not read as a list does."""

from collections.abc import Collection, Mapping, Sequence


class Hollow(Sequence[int]):
    def __len__(self) -> int:
        return 1

    def __getitem__(self, index):
        raise IndexError(index)


#@ requires len(xs) > 0
def first(xs: Sequence[int]) -> int:  # expect: not-proved; witness: first(Hollow())
    return xs[0]


#@ ensures result == len(xs)
def count(xs: Collection[int]) -> int:  # expect: not-proved; witness: count(Hollow())
    return len(list(xs))


#@ ensures result >= 0
def size(table: Mapping[str, int]) -> int:  # expect: proved; try: size({})
    return len(table)
