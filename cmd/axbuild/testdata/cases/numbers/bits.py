"""Bit operations on unbounded ints."""


#@ ensures 0 <= result <= 255
def low_byte(n: int) -> int:  # expect: proved
    return n & 0xFF


#@ requires 0 <= r < 256 and 0 <= g < 256 and 0 <= b < 256
#@ ensures 0 <= result < 1 << 24
#@ ensures result >> 16 == r and (result >> 8) & 0xFF == g and result & 0xFF == b
def colour(r: int, g: int, b: int) -> int:  # expect: proved
    return (r << 16) | (g << 8) | b


#@ requires 0 <= high < 256 and 0 <= low <= 256
#@ ensures result & 0xFF == low
def overlapping(high: int, low: int) -> int:  # expect: refuted; witness: overlapping(0, 256)
    return high << 8 | low


#@ ensures result & 2 and result & 4 == mode & 4
def writable(mode: int) -> int:  # expect: proved
    return mode | 2


#@ ensures result & flags == flags
def granted(mode: int, flags: int) -> int:  # expect: proved
    return mode | flags


#@ ensures result & flags == 0
def revoked(mode: int, flags: int) -> int:  # expect: proved
    return mode & ~flags


#@ ensures result & flags == 0
def revoked_by_toggling(mode: int, flags: int) -> int:  # expect: refuted; witness: revoked_by_toggling(0, 1)
    return mode ^ flags


#@ requires a & 8
#@ ensures result & 8
def merged(a: int, b: int) -> int:  # expect: proved
    return a | b


#@ ensures result == (b, a)
def swapped(a: int, b: int) -> tuple[int, int]:  # expect: proved
    a ^= b
    b ^= a
    a ^= b
    return a, b


#@ requires 0 <= a < 256 and 0 <= b < 256
#@ ensures 0 <= result < 256
def mixed(a: int, b: int) -> int:  # expect: proved
    return a ^ b


#@ requires 0 <= a < 1024 and 0 <= b < 1024
#@ ensures 0 <= result < 1024
def mixed_wider(a: int, b: int) -> int:  # expect: proved
    return a ^ b


#@ ensures result % 8 == 0 and n <= result < n + 8
def aligned(n: int) -> int:  # expect: proved
    return (n + 7) & ~7


#@ requires size > 0
#@ ensures 0 <= result < size
def slot(key: int, size: int) -> int:  # expect: proved
    return key & (size - 1)


#@ requires 0 <= position < 32
#@ ensures 1 <= result <= 0x8000_0000
def flag(position: int) -> int:  # expect: proved
    return 1 << position


def flag_anywhere(position: int) -> int:  # expect: refuted; witness: flag_anywhere(-1)
    return 1 << position


#@ requires position >= 0
#@ ensures result & (1 << position) != 0
def with_bit(n: int, position: int) -> int:  # expect: proved
    return n | (1 << position)


#@ requires n >= 0 and places >= 0
#@ ensures 0 <= result <= n
def shifted(n: int, places: int) -> int:  # expect: proved
    return n >> places


#@ ensures abs(result) * 2 <= abs(n)
def halved(n: int) -> int:  # expect: refuted; witness: halved(-1)
    return n >> 1


#@ requires n >= 0
#@ ensures result >= 0
def ones(n: int) -> int:  # expect: proved
    count = 0
    while n:
        #@ invariant n >= 0 and count >= 0
        #@ decreases n
        n &= n - 1
        count += 1
    return count


#@ requires n >= 0
#@ ensures result == n.bit_count()
def ones_by_shifting(n: int) -> int:  # expect: proved
    count, rest = 0, n
    while rest:
        #@ invariant rest >= 0 and count + rest.bit_count() == n.bit_count()
        #@ decreases rest
        count += rest & 1
        rest >>= 1
    return count


#@ requires n >= 1
#@ ensures n <= result < 2 * n
def capacity(n: int) -> int:  # expect: proved
    return 1 << (n - 1).bit_length()


#@ requires 0 <= n < 65536
#@ ensures 0 <= result <= 2
def bytes_needed(n: int) -> int:  # expect: proved
    return (n.bit_length() + 7) // 8


#@ ensures result >= 0
def zigzag(n: int) -> int:  # expect: refuted; witness: zigzag(2**31)
    return (n << 1) ^ -(n >> 31)


#@ requires -(2**31) <= n < 2**31
#@ ensures 0 <= result < 2**32
def zigzag_32(n: int) -> int:  # expect: proved
    return (n << 1) ^ (n >> 31)


#@ ensures result is (a != b)
def either(a: bool, b: bool) -> bool:  # expect: proved
    return a ^ b


def flipped(a: bool) -> bool:  # expect: refuted; witness: flipped(True)
    return a ^ 1
