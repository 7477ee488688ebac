"""What holds of every outcome. The state of the generator is not modelled."""

from typing import TypeVar, overload

T = TypeVar("T")

#@ modifies none
def seed(a: int) -> None: ...

#@ modifies none
#@ ensures 0.0 <= result < 1.0
def random() -> float: ...

#@ modifies none
#@ ensures -1e300 <= a <= b <= 1e300 ==> a <= result
#@ ensures a == 0.0 and 0.0 <= b <= 1e300 ==> result <= b
def uniform(a: float, b: float) -> float: ...

#@ raises ValueError: a > b
#@ modifies none
#@ ensures a <= result <= b
def randint(a: int, b: int) -> int: ...

#@ raises ValueError: stop <= 0
#@ modifies none
#@ ensures 0 <= result < stop
@overload
def randrange(stop: int, /) -> int: ...

#@ raises ValueError: start >= stop
#@ modifies none
#@ ensures start <= result < stop
@overload
def randrange(start: int, stop: int) -> int: ...

#@ raises IndexError: len(seq) == 0
#@ modifies none
#@ ensures result in seq
@overload
def choice(seq: list[int]) -> int: ...

#@ raises IndexError: len(seq) == 0
#@ modifies none
#@ ensures result in seq
@overload
def choice(seq: list[str]) -> str: ...

#@ raises IndexError: len(seq) == 0
#@ modifies none
#@ ensures len(result) == 1 and result in seq
@overload
def choice(seq: str) -> str: ...

#@ raises IndexError: len(seq) == 0
#@ modifies none
#@ ensures any(item is result for item in seq)
@overload
def choice(seq: list[T]) -> T: ...

#@ modifies x
#@ ensures len(x) == old(len(x)) and sum(x) == old(sum(x))
#@ ensures all(item in old(x) for item in x)
@overload
def shuffle(x: list[int]) -> None: ...

#@ modifies x
#@ ensures len(x) == old(len(x))
@overload
def shuffle(x: list[T]) -> None: ...

#@ raises ValueError: not 0 <= k <= len(population)
#@ modifies none
#@ ensures fresh(result) and len(result) == k <= len(population)
#@ ensures all(item in population for item in result)
@overload
def sample(population: list[int], k: int) -> list[int]: ...

#@ raises ValueError: not 0 <= k <= len(population)
#@ modifies none
#@ ensures fresh(result) and len(result) == k <= len(population)
#@ ensures all(item in population for item in result)
@overload
def sample(population: list[str], k: int) -> list[str]: ...
