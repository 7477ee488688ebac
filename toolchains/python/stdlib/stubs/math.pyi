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
