"""Ints that become floats, and floats that become ints."""

import math


#@ requires 0 <= done <= total and total > 0
#@ ensures 0.0 <= result <= 100.0
def percent_done(done: int, total: int) -> float:  # expect: proved
    return done / total * 100


#@ requires 0 <= done <= total and total > 0
#@ ensures 0 <= result <= 100
def whole_percent(done: int, total: int) -> int:  # expect: proved
    return round(100 * done / total)


#@ requires 0 <= done < total
#@ ensures result < 1.0
def share_below_one(done: int, total: int) -> float:  # expect: refuted; witness: share_below_one(2**60, 2**60 + 1)
    return done / total


#@ requires 0 <= cents <= 10**12
#@ ensures 0 <= result <= cents
def fee(cents: int) -> int:  # expect: proved
    return int(cents * 0.029)


#@ requires 0 <= cents <= 10**12
#@ ensures result == cents
def through_dollars(cents: int) -> int:  # expect: proved
    return round(cents / 100 * 100)


#@ requires 0 <= cents <= 10**12
#@ ensures result == cents
def through_dollars_cut(cents: int) -> int:  # expect: not-proved; witness: through_dollars_cut(29)
    return int(cents / 100 * 100)


#@ requires 0 <= items <= 10**9
#@ ensures result == (items + 19) // 20
def pages(items: int) -> int:  # expect: proved
    return math.ceil(items / 20)


#@ requires 0 <= items <= 10**9 and 1 <= size <= 1000
#@ ensures 0 <= result <= items
def pages_of_size(items: int, size: int) -> int:  # expect: proved
    return math.ceil(items / size)


#@ requires 0 <= items <= 10**9 and 1 <= size <= 1000
#@ ensures result * size >= items
def pages_hold_all(items: int, size: int) -> int:  # expect: proved
    return math.ceil(items / size)


#@ requires abs(n) <= 2**53
#@ ensures result == n
def exact_up_to_53_bits(n: int) -> float:  # expect: proved
    return float(n)


#@ requires abs(n) <= 2**53 + 1
#@ ensures result == n
def inexact_after(n: int) -> float:  # expect: refuted; witness: inexact_after(2**53 + 1)
    return float(n)


#@ ensures result
def below_infinity(n: int) -> bool:  # expect: proved
    return -math.inf < n < float("inf")


#@ requires 0 <= n <= 1000
#@ ensures result % 2 == 0
def half_goes_even(n: int) -> int:  # expect: proved
    return round(n + 0.5)


#@ requires 0 <= a <= 10**6 and 0 <= b <= 10**6
#@ ensures result == a + b
def small_sum_is_exact(a: int, b: int) -> float:  # expect: proved
    return float(a) + b


#@ requires len(readings) > 0
def spread_over(amount: float, readings: list[int]) -> float:  # expect: proved
    return amount / len(readings)


#@ requires len(word) > 0
def per_letter(amount: float, word: str) -> float:  # expect: proved
    return amount / len(word)


#@ requires len(values) > 0 and 0 <= q < 1
def quantile(values: list[int], q: float) -> int:  # expect: not-refuted
    return values[int(q * (len(values) - 1))]


#@ requires 0 < len(values) <= 10**6 and 0 <= q <= 1
def quantile_of_few(values: list[int], q: float) -> int:  # expect: proved
    return values[int(q * (len(values) - 1))]


#@ requires len(values) > 0 and 0 <= q <= 1
def quantile_past_end(values: list[int], q: float) -> int:  # expect: refuted; witness: quantile_past_end([0], 1.0)
    return values[int(q * len(values))]


#@ requires 0 <= level <= 1
#@ ensures 0 <= result <= 255
def channel(level: float) -> int:  # expect: proved
    return int(level * 255 + 0.5)


#@ requires 0 <= amount <= 100
#@ ensures 0 <= result <= 100 and abs(result - amount) <= 0.0051
def to_cents(amount: float) -> float:  # expect: proved
    return round(amount, 2)


#@ ensures result == 2.68
def tie_that_is_none() -> float:  # expect: refuted; witness: tie_that_is_none()
    return round(2.675, ndigits=2)


#@ requires 0 <= amount <= 100 and places >= 0
#@ ensures 0 <= result <= 100
def to_places(amount: float, places: int) -> float:  # expect: proved
    return round(amount, places)


#@ ensures result % 100 == 0 and abs(result - n) <= 50
def to_hundreds(n: int) -> int:  # expect: proved
    return round(n, -2)


#@ requires x.is_integer()
#@ ensures result == x
def whole(x: float) -> int:  # expect: proved
    return int(x)


#@ ensures result >= 1
def power_of_two(n: int) -> int:  # expect: refuted; witness: power_of_two(-1)
    return 2**n


#@ requires -10 <= n < 0
#@ ensures 0 < result <= 1
def reciprocal_power(n: int) -> float:  # expect: proved
    return 2**n


#@ requires m > 0 and e >= 0
#@ ensures 0 <= result < m
def modular_power(b: int, e: int, m: int) -> int:  # expect: proved
    return pow(b, e, m)


#@ raises ValueError
#@ ensures result >= 0
def parsed_size(text: str) -> float:  # expect: refuted; witness: parsed_size("nan")
    return abs(float(text))


#@ ensures result >= 0
def parsed_or_zero(text: str) -> float:  # expect: proved
    try:
        value = float(text)
    except ValueError:
        return 0.0
    return value if value > 0 else 0.0
