"""What holds of every outcome."""

#@ raises ValueError: exclusive_upper_bound <= 0
#@ modifies none
#@ ensures 0 <= result < exclusive_upper_bound
def randbelow(exclusive_upper_bound: int) -> int: ...
