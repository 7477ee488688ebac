from b import LIMIT, helper, Base, TABLE
import b
import c
from c import *


#@ ensures result == 1
def patched() -> int:  # expect: not-proved; witness: patched()
    return b.helper()


#@ ensures result == 1
def via_base(x: Base) -> int:  # expect: not-proved; witness: via_base(c.Sub())
    return x.f()


#@ ensures result == 1
def starred() -> int:  # expect: not-proved; witness: starred()
    return LIMIT


#@ ensures result == 0
def starred_len() -> int:  # expect: not-proved; witness: starred_len()
    return len([])


#@ ensures result == 1
def table() -> int:  # expect: not-proved; witness: table()
    return len(TABLE)


#@ ensures result == 1
def other() -> int:  # expect: not-proved; witness: other()
    return b.OTHER


#@ ensures result == 1
def low() -> int:  # expect: not-proved; witness: low()
    return b.low


#@ ensures result == 3
def pi() -> int:  # expect: not-proved; witness: pi()
    return b.three()
