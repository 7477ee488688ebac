"""Searches whose invariants nobody wrote."""


#@ ensures result == -1 or (0 <= result < len(xs) and xs[result] == wanted)
#@ ensures result == -1 ==> wanted not in xs
#@ ensures forall k in range(result) :: xs[k] != wanted
def first_position(xs: list[int], wanted: int) -> int:  # expect: proved
    for i, x in enumerate(xs):
        if x == wanted:
            return i
    return -1


#@ ensures -1 <= result < len(xs)
#@ ensures forall k in range(result + 1, len(xs)) :: xs[k] != wanted
def last_position(xs: list[int], wanted: int) -> int:  # expect: proved
    i = len(xs) - 1
    while i >= 0 and xs[i] != wanted:
        i -= 1
    return i


#@ ensures result == any(x < 0 for x in xs)
def has_debt(xs: list[int]) -> bool:  # expect: proved
    found = False
    for x in xs:
        if x < 0:
            found = True
            break
    return found


#@ ensures result == all(xs[i] != xs[j] for i in range(len(xs)) for j in range(i))
def all_distinct(xs: list[int]) -> bool:  # expect: proved
    for i in range(len(xs)):
        for j in range(i):
            if xs[i] == xs[j]:
                return False
    return True


#@ requires len(a) == len(b)
#@ ensures result == (a == b)
def same_items(a: list[int], b: list[int]) -> bool:  # expect: proved
    for i in range(len(a)):
        if a[i] != b[i]:
            return False
    return True


#@ ensures 0 <= result <= min(len(a), len(b))
#@ ensures a[:result] == b[:result]
def common_prefix(a: list[int], b: list[int]) -> int:  # expect: proved
    n = 0
    while n < len(a) and n < len(b) and a[n] == b[n]:
        n += 1
    return n


#@ requires n >= 2
#@ ensures result == all(n % d != 0 for d in range(2, n))
def is_prime(n: int) -> bool:  # expect: proved
    for d in range(2, n):
        if n % d == 0:
            return False
    return True


#@ ensures result is None ==> len(xs) == 0
#@ ensures result is not None ==> all(x <= result for x in xs)
def largest(xs: list[int]) -> int | None:  # expect: proved
    best = None
    for x in xs:
        if best is None or x > best:
            best = x
    return best


#@ ensures result == -1 ==> wanted not in xs
def skips_the_first(xs: list[int], wanted: int) -> int:  # expect: refuted; witness: skips_the_first([1], 1)
    for i in range(1, len(xs)):
        if xs[i] == wanted:
            return i
    return -1
