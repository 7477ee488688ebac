import math

LIMIT = 1
OTHER = 1
low = 1
TABLE = [1]


def helper() -> int:
    return 1


def three() -> int:
    return math.gcd(3, 6)


class Base:
    def f(self) -> int:
        return 1
