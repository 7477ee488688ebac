"""Floats in containers, fields and calls."""

import math
from dataclasses import dataclass

RATES = (0.2, 0.05, 0.0)
EPSILON = 1e-9


@dataclass(frozen=True)
class Tank:
    level: float
    capacity: float


#@ requires 0 <= tank.level <= tank.capacity <= 1e6 and tank.capacity > 0
#@ ensures 0 <= result <= 100
def fullness(tank: Tank) -> float:  # expect: proved
    return round(tank.level / tank.capacity * 100, 1)


#@ requires 0 <= tank.level <= tank.capacity and tank.capacity > 0
#@ ensures 0 <= result <= 1
def fullness_of_any(tank: Tank) -> float:  # expect: refuted; witness: fullness_of_any(Tank(math.inf, math.inf))
    return tank.level / tank.capacity


#@ requires 0 <= band < 3 and 0 <= net <= 1e9
#@ ensures net <= result <= 2 * net
def gross(net: float, band: int) -> float:  # expect: proved
    return net + net * RATES[band]


#@ requires all(0 <= x <= 1 for x in levels)
#@ ensures len(result) == len(levels) and all(0 <= n <= 255 for n in result)
def quantised(levels: list[float]) -> list[int]:  # expect: proved
    return [round(x * 255) for x in levels]


#@ requires all(x >= 0 for x in weights) and 0 < factor < math.inf
#@ ensures all(x >= 0 for x in result)
def scaled(weights: list[float], factor: float) -> list[float]:  # expect: proved
    return [x * factor for x in weights]


#@ requires all(x > 0 for x in weights) and 0 < factor < math.inf
#@ ensures all(x > 0 for x in result)
def scaled_stay_positive(weights: list[float], factor: float) -> list[float]:  # expect: refuted; witness: scaled_stay_positive([1e-200], 1e-200)
    return [x * factor for x in weights]


#@ ensures all(math.isfinite(x) for x in result)
def cleaned(readings: list[float]) -> list[float]:  # expect: proved
    return [x for x in readings if not math.isnan(x) and not math.isinf(x)]


#@ requires len(scores) > 0 and all(0 <= s <= 100 for s in scores)
#@ ensures result >= 0
def mean_score(scores: list[int]) -> float:  # expect: proved
    return sum(scores) / len(scores)


#@ requires len(readings) > 0 and all(x >= 0 for x in readings)
#@ ensures result >= 0
def mean_reading(readings: list[float]) -> float:  # expect: proved
    return sum(readings) / len(readings)


#@ ensures 0 <= result <= 1
def share_positive(numbers: list[int]) -> float:  # expect: proved
    if not numbers:
        return 0.0
    count = 0
    for i in range(len(numbers)):
        #@ invariant 0 <= count <= i
        if numbers[i] > 0:
            count += 1
    return count / len(numbers)


#@ requires low <= high and not math.isnan(x)
#@ ensures low <= result <= high
def clamp(x: float, low: float, high: float) -> float:  # expect: proved
    return max(low, min(x, high))


#@ requires math.isfinite(x)
#@ ensures 0 <= result <= 10
def rating(x: float) -> int:  # expect: proved
    return math.ceil(clamp(x, 0.0, 1.0) * 10)


def safe_ratio(a: float, b: float) -> float | None:  # expect: proved
    return None if abs(b) < EPSILON else a / b


#@ requires 0 <= size <= 10**6
#@ ensures result >= 0
def doubled(size: int | float) -> int | float:  # expect: proved
    return size * 2


#@ requires 0 <= attempt <= 20
#@ ensures 0.1 <= result <= 30
def delay(attempt: int) -> float:  # expect: proved
    return min(30.0, 0.1 * 2**attempt)


#@ requires attempt >= 0
def delay_of_any(attempt: int) -> float:  # expect: refuted; witness: delay_of_any(1024)
    return min(30.0, 0.1 * 2**attempt)


#@ requires len(weights) > 0 and all(0 < w <= 1e6 for w in weights)
#@ ensures all(0 <= share <= 1 for share in result)
def shares(weights: list[float]) -> list[float]:  # expect: proved
    total = sum(weights)
    return [w / total for w in weights]


#@ requires len(readings) > 0 and all(0 <= x <= 1 for x in readings)
#@ ensures result == sum(readings)
def added(readings: list[float]) -> float:  # expect: proved
    return sum(readings)


#@ requires len(readings) > 0 and all(math.isfinite(x) for x in readings)
#@ ensures math.isfinite(result)
def added_stays_finite(readings: list[float]) -> float:  # expect: not-proved; witness: added_stays_finite([1e308, 1e308])
    return sum(readings)


#@ requires 0 <= seconds <= 86400
#@ ensures 0 <= result <= 24
def hours(seconds: float) -> int:  # expect: proved
    return int(seconds // 3600)


#@ requires 0 <= value < 100
#@ ensures 0 <= result < 10
def bucket(value: float) -> int:  # expect: proved
    return int(value / 10)


#@ requires 0 <= previous <= 100 and 0 <= sample <= 100
#@ ensures 0 <= result <= 100
def smoothed(previous: float, sample: float) -> float:  # expect: proved
    return 0.9 * previous + 0.1 * sample


#@ requires 0 <= cents <= 10**9 and 0 <= percent <= 100
#@ ensures 0 <= result <= cents
def share(cents: int, percent: float) -> int:  # expect: proved
    return round(cents * percent / 100)


#@ requires 0 <= a <= 1e6 and 0 <= b <= 1e6
#@ ensures min(a, b) <= result <= max(a, b)
def average(a: float, b: float) -> float:  # expect: proved
    return (a + b) / 2


#@ requires 0 <= distance <= 1e5 and 1 <= seconds <= 1e5
#@ ensures 0 <= result <= 360_000
def kilometres_an_hour(distance: float, seconds: float) -> float:  # expect: proved
    return distance / seconds * 3.6
