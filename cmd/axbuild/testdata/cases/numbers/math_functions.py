"""The math module's domains and ranges."""

import math


#@ requires all(abs(v) <= 1e100 for v in (dx, dy))
#@ ensures result >= 0 and math.isfinite(result)
def distance(dx: float, dy: float) -> float:  # expect: proved
    return math.sqrt(dx**2 + dy**2)


def distance_of_any(dx: float, dy: float) -> float:  # expect: refuted; witness: distance_of_any(1e200, 0.0)
    return math.sqrt(dx**2 + dy**2)


def distance_by_products(dx: float, dy: float) -> float:  # expect: proved
    return math.sqrt(dx * dx + dy * dy)


#@ requires 0 <= area <= 10_000
#@ ensures 0 <= result <= 100
def side(area: float) -> float:  # expect: proved
    return math.sqrt(area)


#@ requires 0 <= n <= 10**6
#@ ensures 0 <= result <= min(n, 1000)
def trial_limit(n: int) -> int:  # expect: proved
    return int(n**0.5)


def root_of_discriminant(a: float, b: float, c: float) -> float:  # expect: refuted; witness: root_of_discriminant(1.0, 0.0, 1.0)
    return math.sqrt(b * b - 4 * a * c)


#@ requires 0 <= radius <= 1000
#@ ensures 0 <= result <= 3_141_593
def disc(radius: float) -> float:  # expect: proved
    return math.pi * radius**2


#@ requires 0 <= principal <= 1e9 and 0 <= rate <= 1 and 0 <= years <= 100
#@ ensures result >= principal
def compounded(principal: float, rate: float, years: int) -> float:  # expect: proved
    return principal * (1 + rate) ** years


#@ requires x >= -700
#@ ensures 0 <= result <= 1
def sigmoid(x: float) -> float:  # expect: proved
    return 1 / (1 + math.exp(-x))


#@ requires math.isfinite(x)
def sigmoid_of_any(x: float) -> float:  # expect: refuted; witness: sigmoid_of_any(-1000.0)
    return 1 / (1 + math.exp(-x))


#@ requires 0 < p <= 1
#@ ensures result >= 0
def surprise(p: float) -> float:  # expect: proved
    return -p * math.log2(p)


#@ requires 0 <= p <= 1
def surprise_at_zero(p: float) -> float:  # expect: refuted; witness: surprise_at_zero(0.0)
    return -p * math.log(p)


#@ requires n >= 1
#@ ensures result >= 1
def digits(n: int) -> int:  # expect: proved
    return int(math.log10(n)) + 1


#@ requires n >= 1
#@ ensures result >= 0
def levels(n: int) -> int:  # expect: proved
    return math.ceil(math.log(n, 2))


#@ requires 0 <= amplitude <= 10 and -360 <= degrees <= 360
#@ ensures -amplitude <= result <= amplitude
def wave(amplitude: float, degrees: int) -> float:  # expect: proved
    return amplitude * math.sin(math.radians(degrees))


#@ requires not math.isnan(x) and not math.isnan(y)
#@ ensures -180 <= result <= 180
def bearing(x: float, y: float) -> float:  # expect: proved
    return math.degrees(math.atan2(y, x))


def angle_of(cosine: float) -> float:  # expect: refuted; witness: angle_of(2.0)
    return math.acos(cosine)


def clamped_angle_of(cosine: float) -> float:  # expect: proved
    return math.acos(max(-1.0, min(1.0, cosine)))


#@ requires 1 <= x <= 1e6
#@ ensures math.isclose(result, x)
def there_and_back(x: float) -> float:  # expect: proved
    return x * 2.54 / 2.54


#@ ensures math.isclose(result, 0.0)
def nothing_is_close_to_zero() -> float:  # expect: refuted; witness: nothing_is_close_to_zero()
    return 0.1 + 0.2 - 0.3


#@ ensures math.isclose(result, 0.0, abs_tol=1e-12)
def but_for_a_tolerance() -> float:  # expect: proved
    return 0.1 + 0.2 - 0.3


#@ requires x == 0
#@ ensures result == 1
def sign_of_zero(x: float) -> float:  # expect: refuted; witness: sign_of_zero(-0.0)
    return math.copysign(1, x)


#@ requires math.isfinite(x)
#@ ensures -1 < result < 1
def fraction(x: float) -> float:  # expect: proved
    return math.fmod(x, 1)


def zero_to_minus_infinity() -> float:  # expect: not-proved; why: it raises ValueError on 3.10
    return math.pow(0.0, -math.inf)
