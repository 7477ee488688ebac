"""Imports and classes inside functions."""


def parsed(text: str) -> object:  # expect: refuted; witness: parsed("")
    import json

    return json.loads(text)


def quoted(text: str) -> str:  # expect: not-refuted
    import urllib.parse

    return urllib.parse.unquote(text)


def root(n: int) -> int:  # expect: refuted; witness: root(-1)
    from math import isqrt as floor_root

    return floor_root(n)


def scaled(n: int) -> int:  # expect: refuted; witness: scaled(7)
    from helpers import OFFSET, inverse

    return inverse(n - OFFSET)


def shifted(n: int) -> int:  # expect: not-refuted
    import helpers

    return helpers.OFFSET + n


def optional(n: int) -> int:  # expect: not-refuted
    try:
        import no_such_package
    except ImportError:
        return n
    return no_such_package.size(n)


def boxed(n: int) -> int:  # expect: refuted; witness: boxed(0)
    class Box:
        def __init__(self, size):
            self.size = size

        def share(self):
            return 10 // self.size

    return Box(n).share()
