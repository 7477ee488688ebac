"""Loops that count and add up."""


#@ ensures result == xs.count(wanted)
def occurrences(xs: list[int], wanted: int) -> int:  # expect: proved
    n = 0
    for x in xs:
        if x == wanted:
            n += 1
    return n


#@ ensures result == sum(x * x for x in xs)
def squares(xs: list[int]) -> int:  # expect: proved
    total = 0
    for x in xs:
        total += x * x
    return total


#@ requires len(a) == len(b)
#@ ensures result == sum(a[i] * b[i] for i in range(len(a)))
def dot(a: list[int], b: list[int]) -> int:  # expect: proved
    total = 0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


#@ requires all(0 <= mark <= 100 for mark in marks)
#@ ensures 0 <= result <= 100 * len(marks)
def total_marks(marks: list[int]) -> int:  # expect: proved
    total = 0
    for mark in marks:
        total += mark
    return total


#@ requires rows >= 0 and columns >= 0
#@ ensures result == rows * columns
def cells(rows: int, columns: int) -> int:  # expect: proved
    count = 0
    for _row in range(rows):
        for _column in range(columns):
            count += 1
    return count


#@ requires n >= 0
#@ ensures 4 * result == n * n * (n + 1) * (n + 1)
def cubes(n: int) -> int:  # expect: proved
    total = 0
    for k in range(1, n + 1):
        total += k**3
    return total


#@ requires b >= 0
#@ ensures result == a * b
def by_doubling(a: int, b: int) -> int:  # expect: proved
    product = 0
    while b > 0:
        if b % 2 == 1:
            product += a
        a *= 2
        b //= 2
    return product


#@ requires a > 0 and b > 0
#@ ensures 0 < result <= min(a, b)
def common_measure(a: int, b: int) -> int:  # expect: proved
    while a != b:
        if a > b:
            a -= b
        else:
            b -= a
    return a


#@ requires n >= 1
#@ ensures 2**result <= n < 2 ** (result + 1)
def log2(n: int) -> int:  # expect: proved
    power, exponent = 1, 0
    while power * 2 <= n:
        power *= 2
        exponent += 1
    return exponent


def factorial(n: int) -> int:
    assert n >= 0
    return 1 if n == 0 else n * factorial(n - 1)


#@ requires n >= 0
#@ ensures result == factorial(n)
def arrangements(n: int) -> int:  # expect: proved
    ways = 1
    for k in range(1, n + 1):
        ways *= k
    return ways


#@ requires n >= 0
#@ ensures result >= 0
def fibonacci(n: int) -> int:  # expect: proved
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


#@ ensures 0 <= result <= len(xs)
def longest_run(xs: list[int]) -> int:  # expect: proved
    best = run = 0
    for x in xs:
        run = run + 1 if x > 0 else 0
        best = max(best, run)
    return best


#@ ensures result == sum(stock.values())
def on_hand(stock: dict[str, int]) -> int:  # expect: proved
    total = 0
    for count in stock.values():
        total += count
    return total


#@ ensures all(x in result for x in xs)
#@ ensures len(result) <= len(xs)
def distinct(xs: list[int]) -> set[int]:  # expect: proved
    seen: set[int] = set()
    for x in xs:
        seen.add(x)
    return seen
