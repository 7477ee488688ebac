"""Operators as functions."""

from typing import overload

#@ modifies none
#@ ensures result == a + b
@overload
def add(a: int, b: int, /) -> int: ...

#@ modifies none
#@ ensures result == a + b
@overload
def add(a: str, b: str, /) -> str: ...

#@ modifies none
#@ ensures result == a - b
def sub(a: int, b: int, /) -> int: ...

#@ modifies none
#@ ensures result == a * b
def mul(a: int, b: int, /) -> int: ...

#@ raises ZeroDivisionError: b == 0
#@ modifies none
#@ ensures b != 0
#@ ensures result == a // b
def floordiv(a: int, b: int, /) -> int: ...

#@ raises ZeroDivisionError: b == 0
#@ modifies none
#@ ensures b != 0
#@ ensures result == a % b
def mod(a: int, b: int, /) -> int: ...

#@ modifies none
#@ ensures result == -a
def neg(a: int, /) -> int: ...

#@ modifies none
#@ ensures result == a
def index(a: int, /) -> int: ...

#@ modifies none
#@ ensures result == (a < b)
@overload
def lt(a: int, b: int, /) -> bool: ...

#@ modifies none
#@ ensures result == (a < b)
@overload
def lt(a: str, b: str, /) -> bool: ...

#@ modifies none
#@ ensures result == (a <= b)
@overload
def le(a: int, b: int, /) -> bool: ...

#@ modifies none
#@ ensures result == (a <= b)
@overload
def le(a: str, b: str, /) -> bool: ...

#@ modifies none
#@ ensures result == (a == b)
@overload
def eq(a: int, b: int, /) -> bool: ...

#@ modifies none
#@ ensures result == (a == b)
@overload
def eq(a: str, b: str, /) -> bool: ...

#@ modifies none
#@ ensures result == (a != b)
@overload
def ne(a: int, b: int, /) -> bool: ...

#@ modifies none
#@ ensures result == (a != b)
@overload
def ne(a: str, b: str, /) -> bool: ...

#@ modifies none
#@ ensures result == (a >= b)
@overload
def ge(a: int, b: int, /) -> bool: ...

#@ modifies none
#@ ensures result == (a >= b)
@overload
def ge(a: str, b: str, /) -> bool: ...

#@ modifies none
#@ ensures result == (a > b)
@overload
def gt(a: int, b: int, /) -> bool: ...

#@ modifies none
#@ ensures result == (a > b)
@overload
def gt(a: str, b: str, /) -> bool: ...

#@ modifies none
#@ ensures result == (not a)
@overload
def not_(a: int, /) -> bool: ...

#@ modifies none
#@ ensures result == (not a)
@overload
def not_(a: str, /) -> bool: ...

#@ modifies none
#@ ensures result == (b in a)
@overload
def contains(a: list[int], b: int, /) -> bool: ...

#@ modifies none
#@ ensures result == (b in a)
@overload
def contains(a: str, b: str, /) -> bool: ...

#@ raises IndexError: not -len(a) <= b < len(a)
#@ modifies none
#@ ensures -len(a) <= b < len(a) and result == a[b]
@overload
def getitem(a: list[int], b: int, /) -> int: ...

#@ raises KeyError: b not in a
#@ modifies none
#@ ensures b in a and result == a[b]
@overload
def getitem(a: dict[str, int], b: str, /) -> int: ...
