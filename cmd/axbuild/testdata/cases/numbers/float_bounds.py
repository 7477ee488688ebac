"""Bounds that survive rounding, and some that do not."""

import math


#@ requires 0.0 <= celsius <= 100.0
#@ ensures 32.0 <= result <= 212.0
def fahrenheit(celsius: float) -> float:  # expect: proved
    return celsius * 1.8 + 32


#@ requires 0.0 <= celsius <= 100.0
#@ ensures 32.0 <= result < 212.0
def fahrenheit_below_boiling(celsius: float) -> float:  # expect: refuted; witness: fahrenheit_below_boiling(100.0)
    return celsius * 9 / 5 + 32


#@ requires math.isfinite(price) and price >= 0 and 0 <= rate <= 1
#@ ensures 0 <= result <= price
def discounted(price: float, rate: float) -> float:  # expect: proved
    return price * (1 - rate)


#@ requires math.isfinite(price) and price >= 0 and 0 <= percent <= 100
#@ ensures 0 <= result <= price
def less_percent(price: float, percent: float) -> float:  # expect: proved
    return price - price * (percent / 100)


#@ requires price >= 0 and 0 <= rate <= 1
#@ ensures 0 <= result <= price
def discounted_any(price: float, rate: float) -> float:  # expect: refuted; witness: discounted_any(math.inf, 1.0)
    return price * (1 - rate)


#@ requires 0 <= width <= 1000 and 0 <= height <= 500
#@ ensures 0 <= result <= 500_000
def area(width: float, height: float) -> float:  # expect: proved
    return width * height


#@ requires -1e300 <= low <= high <= 1e300
#@ ensures low <= result <= high
def midpoint(low: float, high: float) -> float:  # expect: proved
    return (low + high) / 2


#@ requires 0 <= low <= high <= 1e6 and 0 <= t <= 1
#@ ensures result >= low
def blend(low: float, high: float, t: float) -> float:  # expect: proved
    return low + (high - low) * t


#@ requires -1e6 <= low < high <= 1e6 and low <= x <= high
#@ ensures 0 <= result <= 1
def normalised(x: float, low: float, high: float) -> float:  # expect: proved
    return (x - low) / (high - low)


#@ requires 0 <= a <= b <= 1e9 and 0 <= rate <= 10
#@ ensures result
def tax_is_monotone(a: float, b: float, rate: float) -> bool:  # expect: proved
    return a * rate <= b * rate


#@ requires 0 <= a < b <= 1e9
#@ ensures result
def tax_is_strictly_monotone(a: float, b: float) -> bool:  # expect: refuted; witness: tax_is_strictly_monotone(0.0, 5e-324)
    return a * 0.2 < b * 0.2


#@ requires 20 <= kilos <= 300 and 1 <= metres <= 2.5
#@ ensures 3 <= result <= 300
def body_mass_index(kilos: float, metres: float) -> float:  # expect: proved
    return kilos / metres**2


#@ requires kilos > 0 and metres > 0
def body_mass_index_any(kilos: float, metres: float) -> float:  # expect: refuted; witness: body_mass_index_any(1.0, 1e-200)
    return kilos / (metres * metres)


#@ requires math.isfinite(a) and math.isfinite(b)
#@ ensures result
def commutes(a: float, b: float) -> bool:  # expect: proved
    return a + b == b + a and a * b == b * a


#@ requires 0 <= a <= 1 and 0 <= b <= 1 and 0 <= c <= 1
#@ ensures result
def associates(a: float, b: float, c: float) -> bool:  # expect: refuted; witness: associates(0.1, 0.2, 0.3)
    return (a + b) + c == a + (b + c)


#@ requires -1e300 <= x <= 1e300
#@ ensures result == x
def doubled_and_halved(x: float) -> float:  # expect: proved
    return x * 2 / 2


#@ requires math.isfinite(angle)
#@ ensures 0 <= result <= 360
def heading(angle: float) -> float:  # expect: proved
    return angle % 360


#@ requires math.isfinite(angle)
#@ ensures 0 <= result < 360
def heading_below_full_turn(angle: float) -> float:  # expect: refuted; witness: heading_below_full_turn(-1e-20)
    return angle % 360


#@ requires 0 <= seconds < 3600
#@ ensures 0 <= result[0] <= 59 and 0 <= result[1] < 60
def minutes_and_seconds(seconds: float) -> tuple[float, float]:  # expect: proved
    return divmod(seconds, 60)


#@ requires all(x >= 0 for x in readings)
#@ ensures result >= 0
def total(readings: list[float]) -> float:  # expect: proved
    so_far = 0.0
    for x in readings:
        #@ invariant so_far >= 0
        so_far += x
    return so_far


#@ requires len(readings) > 0 and all(math.isfinite(x) for x in readings)
#@ ensures all(x <= result for x in readings)
def peak(readings: list[float]) -> float:  # expect: proved
    best = readings[0]
    for i in range(len(readings)):
        #@ invariant math.isfinite(best) and all(readings[k] <= best for k in range(i))
        if readings[i] > best:
            best = readings[i]
    return best


#@ requires len(readings) > 0
#@ ensures all(x <= result for x in readings)
def peak_of_any(readings: list[float]) -> float:  # expect: refuted; witness: peak_of_any([math.nan])
    best = readings[0]
    for x in readings:
        if x > best:
            best = x
    return best


#@ requires 0 < base <= 60 and attempts >= 0
#@ ensures 0 < result <= 60
def backoff(base: float, attempts: int) -> float:  # expect: proved
    delay = base
    for _ in range(attempts):
        #@ invariant 0 < delay <= 60
        delay = min(delay * 1.5, 60.0)
    return delay


#@ requires 0 <= x <= 1e9
#@ ensures result != 1234.5
def hits_one_value(x: float) -> float:  # expect: refuted; witness: hits_one_value(411.0)
    return x * 3 + 1.5
