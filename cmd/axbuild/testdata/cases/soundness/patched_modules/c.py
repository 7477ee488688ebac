import math
import b as bee
from b import TABLE as T

LIMIT = 2


def len(x: object) -> int:
    return 5


bee.helper = lambda: 2
m = bee
m.OTHER = 2


def poke() -> None:
    import b

    b.low = 2


poke()
T.append(1)
math.gcd = lambda a, b: 0


class Sub(bee.Base):
    def f(self) -> int:
        return 2
