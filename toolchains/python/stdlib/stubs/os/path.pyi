"""Paths as text, on POSIX, and questions to the file system."""

from typing import overload

#@ modifies none
#@ ensures p.endswith(result) and "/" not in result
#@ ensures "/" not in p ==> result == p
def basename(p: str) -> str: ...

#@ modifies none
#@ ensures p.startswith(result) and (result == "") == ("/" not in p)
def dirname(p: str) -> str: ...

#@ modifies none
#@ ensures p.startswith(result[0]) and p.endswith(result[1]) and "/" not in result[1]
def split(p: str) -> tuple[str, str]: ...

#@ modifies none
#@ ensures result[0] + result[1] == p and (result[1] == "" or result[1].startswith("."))
def splitext(p: str) -> tuple[str, str]: ...

#@ modifies none
#@ ensures b.startswith("/") ==> result == b
#@ ensures not b.startswith("/") ==> result == (a + b if a == "" or a.endswith("/") else a + "/" + b)
@overload
def join(a: str, b: str, /) -> str: ...

#@ modifies none
#@ ensures result.endswith(c)
@overload
def join(a: str, b: str, c: str, /) -> str: ...

#@ modifies none
#@ ensures result == s.startswith("/")
def isabs(s: str) -> bool: ...

#@ modifies none
#@ ensures result ==> len(path) > 0
def exists(path: str, /) -> bool: ...

#@ modifies none
#@ ensures result ==> len(path) > 0
def isfile(path: str, /) -> bool: ...

#@ modifies none
#@ ensures result ==> len(path) > 0
def isdir(path: str, /) -> bool: ...
