import heapq
import math


#@ requires n > 0
#@ ensures result > 0
def positive(n: int) -> int:
    return n


#@ ensures result > 0
def liar(n: int) -> int:
    return 0


#@ ensures result >= 0
def opaque_divide(n: int) -> int:
    return 1 // 0


def transparent_divide(n: int) -> int:
    return 1 // n


#@ ensures result >= 0
def opaque_caller(n: int) -> int:
    return positive(0)


def breaks_precondition(n: int) -> int:  # replay: precondition | breaks_precondition(0) | n > 0 is false in the call positive(0)
    return positive(n)


#@ ensures result > 0
def trusts_liar(n: int) -> int:  # replay: callee-fault
    return liar(n)


def calls_opaque(n: int) -> int:  # replay: callee-fault
    return opaque_divide(n)


def calls_opaque_caller(n: int) -> int:  # replay: callee-fault
    return opaque_caller(n)


def calls_transparent(n: int) -> int:  # replay: exception | calls_transparent(0)
    return transparent_divide(n)


#@ ensures liar(n) == 0
def clause_sees_body(n: int) -> None:  # replay: ran-fine
    pass


def real_stub(a: int, b: int) -> int:  # replay: exception | real_stub(0, 0)
    return a // math.gcd(a, b)


def catches_stub(heap: list[int]) -> int:  # replay: ran-fine
    try:
        return heapq.heappop(heap)
    except IndexError:
        return 0


#@ ensures len(flags) == old(len(flags))
def spoil(flags: list[bool]) -> None:
    flags[0] = 5


#@ ensures result <= 1
def trusts_element_type() -> int:  # replay: callee-fault
    flags = [True]
    spoil(flags)
    return flags[0] + 0


#@ ensures result <= 1
def weight(flag: bool) -> int:
    return flag + 0


def passes_wrong_type(n: int) -> int:  # replay: type | passes_wrong_type(2) | the flag passed to weight does not have its annotated type
    return weight(n)
