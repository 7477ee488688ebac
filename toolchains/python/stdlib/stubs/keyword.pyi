"""Python's reserved words."""

#@ modifies none
#@ ensures result ==> 2 <= len(s) <= 14
def iskeyword(s: str, /) -> bool: ...
