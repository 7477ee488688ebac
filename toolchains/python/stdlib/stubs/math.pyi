"""The functions of `math` that have no built-in model."""

from typing import overload

#@ modifies none
#@ ensures result >= 0 and (result == 0) == (a == 0 and b == 0)
#@ ensures result > 0 ==> a % result == 0 and b % result == 0
#@ ensures a != 0 ==> result <= abs(a)
#@ ensures b != 0 ==> result <= abs(b)
#@ ensures a == 0 ==> result == abs(b)
#@ ensures b == 0 ==> result == abs(a)
@overload
def gcd(a: int, b: int, /) -> int: ...

#@ modifies none
#@ ensures result >= 0 and (result == 0) == (a == 0 and b == 0 and c == 0)
#@ ensures result > 0 ==> a % result == 0 and b % result == 0 and c % result == 0
@overload
def gcd(a: int, b: int, c: int, /) -> int: ...

#@ modifies none
#@ ensures result >= 0 and (result == 0) == (a == 0 or b == 0)
#@ ensures result > 0 ==> result % a == 0 and result % b == 0
#@ ensures result > 0 ==> abs(a) <= result and abs(b) <= result and result <= abs(a * b)
def lcm(a: int, b: int, /) -> int: ...

#@ raises ValueError: n < 0
#@ modifies none
#@ ensures 0 <= result <= n
#@ ensures result * result <= n < (result + 1) * (result + 1)
def isqrt(n: int, /) -> int: ...

#@ raises ValueError: n < 0
#@ raises OverflowError: n > 2147483647
#@ modifies none
#@ ensures n >= 0 and result >= 1 and result >= n
#@ ensures n <= 1 ==> result == 1
def factorial(n: int, /) -> int: ...

#@ raises ValueError: n < 0 or k < 0
#@ raises OverflowError: k > 2147483647 and n - k > 2147483647
#@ modifies none
#@ ensures n >= 0 and k >= 0 and result >= 0 and (result == 0) == (k > n)
#@ ensures k == 0 or k == n ==> result == 1
#@ ensures k == 1 ==> result == n
#@ ensures k == 2 ==> 2 * result == n * (n - 1)
def comb(n: int, k: int, /) -> int: ...

#@ raises ValueError: n < 0 or k < 0
#@ raises OverflowError: 2147483647 < k <= n
#@ modifies none
#@ ensures n >= 0 and k >= 0 and result >= 0 and (result == 0) == (k > n)
#@ ensures k == 0 ==> result == 1
#@ ensures k == 1 ==> result == n
def perm(n: int, k: int, /) -> int: ...

#@ modifies none
#@ ensures len(iterable) == 0 ==> result == 1
#@ ensures (result == 0) == (0 in iterable)
#@ ensures all(item > 0 for item in iterable) ==> result > 0
def prod(iterable: list[int], /) -> int: ...

#@ raises ValueError: x <= 0
#@ modifies none
#@ ensures x > 0 and result >= 0.0
@overload
def log(x: int, /) -> float: ...

#@ raises ValueError: x <= 0.0
#@ modifies none
#@ ensures not x <= 0.0
#@ ensures x >= 1.0 ==> result >= 0.0
#@ ensures x <= 1.0 ==> result <= 0.0
@overload
def log(x: float, /) -> float: ...

#@ raises ValueError: x <= 0
#@ modifies none
#@ ensures x > 0 and result >= 0.0
@overload
def log2(x: int, /) -> float: ...

#@ raises ValueError: x <= 0.0
#@ modifies none
#@ ensures not x <= 0.0
#@ ensures x >= 1.0 ==> result >= 0.0
#@ ensures x <= 1.0 ==> result <= 0.0
@overload
def log2(x: float, /) -> float: ...

#@ raises ValueError: x <= 0
#@ modifies none
#@ ensures x > 0 and result >= 0.0
@overload
def log10(x: int, /) -> float: ...

#@ raises ValueError: x <= 0.0
#@ modifies none
#@ ensures not x <= 0.0
#@ ensures x >= 1.0 ==> result >= 0.0
#@ ensures x <= 1.0 ==> result <= 0.0
@overload
def log10(x: float, /) -> float: ...

#@ raises OverflowError: x > 709.0
#@ modifies none
#@ ensures x == x ==> result >= 0.0
#@ ensures x <= 0.0 ==> result <= 1.0
#@ ensures x >= 0.0 ==> result >= 1.0
def exp(x: float, /) -> float: ...

#@ raises ValueError: abs(x) > 1.7976931348623157e308
#@ modifies none
#@ ensures x == x ==> -1.0 <= result <= 1.0
def sin(x: float, /) -> float: ...

#@ raises ValueError: abs(x) > 1.7976931348623157e308
#@ modifies none
#@ ensures x == x ==> -1.0 <= result <= 1.0
def cos(x: float, /) -> float: ...

#@ modifies none
#@ ensures x == x ==> -1.0 <= result <= 1.0
def tanh(x: float, /) -> float: ...

#@ modifies none
#@ ensures x == x and y == y ==> -3.15 <= result <= 3.15
def atan2(y: float, x: float, /) -> float: ...

#@ modifies none
#@ ensures x == x and y == y ==> result >= 0.0
def hypot(x: float, y: float, /) -> float: ...

#@ modifies none
#@ ensures x >= 0.0 ==> result >= 0.0
def degrees(x: float, /) -> float: ...

#@ modifies none
#@ ensures x >= 0.0 ==> 0.0 <= result <= x
def radians(x: float, /) -> float: ...

#@ raises ValueError: rel_tol < 0.0 or abs_tol < 0.0
#@ modifies none
#@ ensures a == b ==> result
#@ ensures result ==> a == a and b == b
def isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool: ...
