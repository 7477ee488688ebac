import math


#@ requires b != 0
#@ ensures result == a // b
def divide(a: int, b: int) -> int:
    return a // b


#@ requires low <= high
#@ ensures result >= low
#@ ensures result <= high
#@ ensures value < low ==> result == low
#@ ensures value > high ==> result == high
#@ ensures value >= low and value <= high ==> result == value
def clamp(value: int, low: int, high: int) -> int:
    if low > high:
        raise ValueError("empty range")
    if value < low:
        return low
    if value > high:
        return high
    return value


#@ ensures result >= x
#@ ensures result >= 0
#@ ensures result == (-x if x < 0 else x)
def magnitude(x: int) -> int:
    return -x if x < 0 else x


#@ requires not split or people != 1
#@ ensures not split ==> result == total
#@ ensures split ==> result == total // (people - 1)
def share(total: int, people: int, split: bool) -> int:
    if not split:
        return total
    others = people - 1
    return total // others


#@ ensures result in (-1, 1, 0)
#@ ensures x < 0 ==> result == -1
#@ ensures x > 0 ==> result == 1
#@ ensures x >= 0 and x <= 0 ==> result == 0
def sign(x: int) -> int:
    if x < 0:
        return -1
    if x > 0:
        return 1
    return 0


#@ requires x >= 0
#@ ensures result >= 0
#@ ensures result == math.sqrt(x)
def root(x: float) -> float:
    return math.sqrt(x)


#@ requires b != 0
#@ requires abs(a) <= 1e+308
#@ ensures result == a / b
def ratio(a: int, b: int) -> float:
    return a / b


#@ requires by != 0
def scale(x: float, by: float) -> float:
    return x / by


#@ requires abs(x) < float("inf")
#@ ensures result == int(x)
def whole(x: float) -> int:
    return int(x)


#@ requires n >= 0
#@ ensures result >= n
#@ ensures result >= 1
#@ ensures n == 0 ==> result == 1
def factorial(n: int) -> int:
    if n == 0:
        return 1
    return n * factorial(n - 1)


#@ ensures result == (n % 2 == 0)
def is_even(n: int) -> bool:
    return n % 2 == 0


#@ requires n is not None
#@ ensures result == n + 1
def increment(n: int | None) -> int:
    return n + 1


def always_fails(n: int) -> int:
    return n // 0


def fails_either_way(n: int) -> int:
    if n > 0:
        raise ValueError
    return 1 // (n - n)


#@ requires d != 0
def collatz_open(n: int, d: int) -> int:
    steps = n // d
    while steps != 1:
        steps = steps // 2 if steps % 2 == 0 else 3 * steps + 1
    return steps


def unannotated(n):
    return 1 // n
