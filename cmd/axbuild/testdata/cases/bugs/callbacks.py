"""Parameters that are functions or iterators."""

from collections.abc import Callable, Iterable, Iterator, Sequence


def rate(weigh: Callable[[str], int], name: str) -> int:  # expect: refuted; witness: rate(lambda _: 0, "")
    return 100 // weigh(name)


def twice(step: Callable[[int], int], n: int) -> int:  # expect: not-refuted; try: twice(lambda n: n, 1)
    return step(step(n))


def wrong_arity(step: Callable[[int, int], int]) -> int:  # expect: refuted; witness: wrong_arity(lambda a, b: 0)
    return step(1)


def any_arity(make: Callable[..., str]) -> str:  # expect: not-refuted; try: any_arity(lambda *a, **k: "")
    return make(1, 2).upper()


def looked_up(find: Callable[[str], int | None]) -> int:  # expect: refuted; witness: looked_up(lambda _: None)
    return find("a") + 1


def head(items: Iterator[int]) -> int:  # expect: refuted; witness: head(iter([]))
    return next(items)


def head_or_zero(items: Iterator[int]) -> int:  # expect: not-refuted; try: head_or_zero(iter([]))
    return next(items, 0)


def spread(items: Iterable[int]) -> int:  # expect: refuted; witness: spread(iter([1]))
    if not list(items):
        return 0
    return max(items) - min(items)


def padded(items: Sequence[int]) -> Sequence[int]:  # expect: refuted; witness: padded(())
    return [*map(abs, items)] + items
