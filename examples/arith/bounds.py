"""Keep numbers within limits. The contracts are `#@` comments."""


#@ requires low <= high
#@ ensures low <= result <= high
#@ ensures low <= value <= high ==> result == value
#@ ensures value < low ==> result == low
#@ ensures value > high ==> result == high
def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


#@ requires low < high
#@ ensures low <= result < high
def midpoint(low: int, high: int) -> int:
    return low + (high - low) // 2


#@ requires divisor > 0
#@ ensures (result - 1) * divisor < dividend <= result * divisor
def ceil_div(dividend: int, divisor: int) -> int:
    return (dividend + divisor - 1) // divisor
