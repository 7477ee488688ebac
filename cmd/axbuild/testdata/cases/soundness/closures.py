"""Nested functions see the variables of their maker as they are now."""


#@ ensures result == 2 * n
def add_twice(n: int) -> int:  # expect: proved
    total = 0

    def add() -> None:
        nonlocal total
        total += n

    add()
    add()
    return total


#@ ensures result == n
def binds_late(n: int) -> int:  # expect: refuted; witness: binds_late(0)
    get = lambda: n
    n += 1
    return get()


#@ ensures result == 0
def bumped_in_loop(n: int) -> int:  # expect: refuted; witness: bumped_in_loop(1)
    count = 0

    def bump() -> None:
        nonlocal count
        count += 1

    for _ in range(n):
        bump()
    return count


def forgot_nonlocal() -> int:  # expect: refuted; witness: forgot_nonlocal()
    count = 0

    def bump() -> None:
        count += 1

    bump()
    return count


def free_name_error() -> int:  # expect: not-proved; witness: free_name_error()
    def get() -> int:
        return later

    try:
        n = get()
    except UnboundLocalError:
        n = 0
    later = 1
    return n


#@ ensures result == 0
def operand_read_first() -> int:  # expect: proved
    n = 0

    def bump() -> int:
        nonlocal n
        n += 1
        return 0

    return n + bump()


#@ ensures result == 0
def made_in_loop(n: int) -> int:  # expect: not-proved; witness: made_in_loop(2)
    get = lambda: 0
    seen = 0
    for i in range(n):
        seen = get()
        get = lambda: i
    return seen


def ill_typed_argument() -> int:  # expect: not-proved; why: a str is passed as an int
    def same(n: int) -> int:
        return 0

    return same("a")


def ill_typed_nonlocal() -> None:  # expect: not-proved; why: a str is stored as an int
    n: int = 0

    def spoil() -> None:
        nonlocal n
        n = "a"

    spoil()


def inner_assert(n: int) -> int:  # expect: not-proved; witness: inner_assert(0)
    def inverse(k: int) -> int:
        assert k != 0
        return 1

    return inverse(n)


def inner_requires(n: int) -> int:  # expect: not-proved; why: the precondition of the nested function is broken
    #@ requires k > 0
    def same(k: int) -> int:
        return k

    return same(n)


#@ ensures result == 0
def isinstance_rebinds(x: object) -> int:  # expect: not-proved; witness: isinstance_rebinds(1)
    def reset() -> int:
        nonlocal x
        x = None
        return 0

    if isinstance(x, int):
        reset()
        return 1 if x is None else 0
    return 0


#@ ensures result == 1
def guard_before_else(n: int) -> int:  # expect: not-proved; witness: guard_before_else(0)
    k = 1

    def drop() -> bool:
        nonlocal k
        k = 0
        return False

    while drop():
        pass
    return k
