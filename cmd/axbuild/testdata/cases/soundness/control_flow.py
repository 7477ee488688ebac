"""Corners of loops, handlers, aliasing and evaluation order."""

from typing import NoReturn


#@ ensures result == 1
def else_raises(n: int) -> int:  # expect: not-proved; witness: else_raises(0)
    try:
        pass
    except ZeroDivisionError:
        return 1
    else:
        return 1 // n * 0 + 1


#@ ensures result == 0
def finally_continue(n: int) -> int:  # expect: not-proved; witness: finally_continue(1)
    k = 0
    for _ in range(n):
        try:
            return 0
        finally:
            k = 1
            continue
    return k


def handler_expression(n: int) -> int:  # expect: not-proved; witness: handler_expression(0)
    try:
        return 1 // n
    except KeyError or ZeroDivisionError:
        return 0


def system_exit() -> int:  # expect: not-proved; witness: system_exit()
    try:
        raise SystemExit
    except Exception:
        return 0


#@ ensures result == 0
def partial_loop(xs: list[int]) -> int:  # expect: not-proved; witness: partial_loop([1, 0])
    k = 0
    try:
        for x in xs:
            1 // x
            k += 1
        k = 0
    except ZeroDivisionError:
        pass
    return k


#@ ensures result == 0
def partial_unpack(xs: list[int]) -> int:  # expect: not-proved; witness: partial_unpack([])
    a = 0
    try:
        a, xs[0] = 1, 2
        a = 0
    except IndexError:
        pass
    return a


#@ ensures result == 0
def else_break(n: int) -> int:  # expect: not-proved; witness: else_break(1)
    k = 0
    for i in range(n):
        for j in range(0):
            pass
        else:
            k = 1
            break
        k = 0
    return k


#@ ensures result == n
def range_once(n: int) -> int:  # expect: not-proved; witness: range_once(1)
    assert n >= 0
    for i in range(n):
        n += 1
    return n


def del_in_loop(n: int) -> int:  # expect: not-proved; witness: del_in_loop(2)
    k = 0
    for i in range(n):
        del k
    return 0


#@ ensures result == 0
def target_is_item(xs: list[int]) -> int:  # expect: not-proved; witness: target_is_item([0])
    ys = [0]
    for ys[0] in range(2):
        pass
    return ys[0]


#@ ensures result == 0
def alias_in_later_pass(n: int) -> int:  # expect: not-proved; witness: alias_in_later_pass(2)
    a = [0]
    b = [0]
    for i in range(n):
        b[0] = 1
        b = a
    return a[0]


#@ ensures result == 0
def made_in_earlier_pass(n: int) -> int:  # expect: not-proved; witness: made_in_earlier_pass(2)
    rows: list[list[int]] = []
    for i in range(n):
        #@ invariant all(len(r) == 0 for r in rows)
        if rows:
            rows[0].append(1)
        rows.append([])
    return len(rows[0]) if rows else 0


#@ ensures result == 0
def tuple_alias(xs: list[int], n: int) -> int:  # expect: not-proved; witness: tuple_alias([], 2)
    a = [0]
    t = ([0], 0)
    for i in range(n):
        t[0].append(1)
        t = (a, 0)
    return len(a) - 1


def bail() -> NoReturn:
    return None


#@ ensures result == 1
def after_bail() -> int:  # expect: not-proved; witness: after_bail()
    bail()
    return 0


def assert_message(xs: list[int]) -> int:  # expect: proved
    n = 1
    assert n == 1, xs[0]
    return n


def leading_walrus(n: int) -> int:  # expect: not-refuted
    assert (k := n + 1) > 0
    return k


def leading_effect(xs: list[int]) -> int:  # expect: not-proved; witness: leading_effect([1])
    assert len(xs) > 0 and xs.pop() > 0
    return xs[0]


def pop_one(xs: list[int]) -> bool:
    xs.pop()
    return True


def leading_call(xs: list[int]) -> int:  # expect: not-proved; witness: leading_call([1])
    assert len(xs) > 0 and pop_one(xs)
    return xs[0]


#@ ensures result == 1
def power_sign() -> int:  # expect: not-proved; witness: power_sign()
    return -(1**2)


#@ ensures result == 0
def invert_bool(b: bool) -> int:  # expect: not-proved; witness: invert_bool(True)
    return ~b if b else 0


def zero_power(n: int) -> float:  # expect: not-proved; witness: zero_power(-1)
    return 0**n


#@ ensures result >= 0
def shifted(n: int) -> int:  # expect: not-proved; witness: shifted(-1)
    return n >> 100


#@ ensures result
def chain(a: int, b: int, c: int) -> bool:  # expect: not-proved; witness: chain(0, 1, 0)
    return not (a != b != c) or a != c


#@ ensures result
def chain_in(a: int) -> bool:  # expect: not-proved; witness: chain_in(1)
    return a in [a] == True


#@ ensures result
def same_list(xs: list[int]) -> bool:  # expect: not-proved; witness: same_list([])
    return xs[:] is xs


#@ ensures not result
def same_tuple(t: tuple[int, ...]) -> bool:  # expect: not-proved; witness: same_tuple((1,))
    return t[:] is t


#@ ensures result
def list_tuple(xs: list[int]) -> bool:  # expect: not-proved; witness: list_tuple([])
    return xs == tuple(xs)


#@ ensures result == 0
def star_then_mutate(xs: list[int]) -> int:  # expect: not-proved; witness: star_then_mutate([1])
    assert len(xs) > 0
    ys = [*xs, xs.pop()]
    return len(ys) - len(xs) - 1


#@ ensures result == 0
def operand_mutated(xs: list[int]) -> int:  # expect: not-proved; witness: operand_mutated([1])
    assert len(xs) > 0
    n = len(xs)
    return len(xs + [xs.pop()]) - n - 1


def count(*items: int) -> int:
    return len(items)


#@ ensures result == 0
def star_call(xs: list[int]) -> int:  # expect: not-proved; witness: star_call([1])
    assert len(xs) > 0
    return count(*xs, xs.pop()) - len(xs) - 1


#@ ensures result == 0
def same_row() -> int:  # expect: not-proved; witness: same_row()
    grid = [[0]] * 2
    grid[0][0] = 1
    return grid[1][0]


#@ ensures result == 0
def same_row_comp(n: int) -> int:  # expect: not-proved; witness: same_row_comp(2)
    assert n >= 2
    row = [0]
    grid = [row for _ in range(n)]
    grid[0][0] = 1
    return grid[1][0]


#@ ensures result == 1
def distinct_rows(n: int) -> int:  # expect: not-proved; witness: distinct_rows(2)
    assert n >= 2
    grid = [[0] for _ in range(n)]
    grid[0][0] = 1
    return grid[1][0]


#@ ensures len(result) == 1
def one() -> list[int]:
    return [1]


#@ ensures result
def same_result() -> bool:  # expect: not-proved; witness: same_result()
    return one() is one()


#@ ensures fresh(result[0]) and fresh(result[1]) and len(result[1]) == 0
def two() -> tuple[list[int], list[int]]:
    xs: list[int] = []
    return xs, xs


#@ ensures result == 0
def two_fresh() -> int:  # expect: not-proved; why: the two new lists are one object
    a, b = two()
    a.append(1)
    return len(b)


#@ modifies box
#@ ensures len(box) == 1
def swap_in(box: list[list[int]], xs: list[int]) -> None:
    box.clear()
    box.append(xs)


#@ ensures result == 0
def escaped() -> int:  # expect: not-proved; witness: escaped()
    xs: list[int] = []
    box: list[list[int]] = []
    swap_in(box, xs)
    box[0].append(1)
    return len(xs)


#@ ensures result == 0
def enumerate_grows(xs: list[int]) -> int:  # expect: not-proved; why: it never ends
    for i, x in enumerate(xs):
        xs.append(x)
    return 0


#@ ensures result == 0
def zip_grows(xs: list[int]) -> int:  # expect: not-proved; why: it never ends
    for x, y in zip(xs, xs):
        xs.append(x)
    return 0


#@ ensures result == 0
def rebinding_does_not_grow(xs: list[int]) -> int:  # expect: proved
    for x in xs:
        xs = xs + [x]
    return 0


def float_measure(x: float) -> int:  # expect: not-proved; why: it never ends for infinity
    while x > 0:
        #@ decreases x
        x -= 1
    return 0


def continue_skips(n: int) -> int:  # expect: not-proved; why: it never ends
    while n > 0:
        try:
            continue
        finally:
            pass
        n -= 1
    return 0


#@ decreases (a, b)
def lexi(a: int, b: int) -> int:  # expect: not-proved; why: it never ends
    return lexi(a, b - 1)


#@ decreases len(xs)
def measure_mutated(xs: list[int]) -> int:  # expect: not-proved; why: it never ends
    if not xs:
        return 0
    xs.append(1)
    return measure_mutated(xs[1:])


#@ ensures isinstance(result, bool)
def bool_sum(a: bool) -> int:  # expect: not-proved; witness: bool_sum(True)
    return +a


#@ ensures not isinstance(result, bool)
def bool_min(a: bool) -> int:  # expect: not-proved; witness: bool_min(False)
    return min(a, 5)


#@ ensures result
def narrowed_then_called(x: int | None) -> bool:  # expect: not-proved; witness: narrowed_then_called(1)
    if x is not None:
        for _ in range(2):
            if x is None:
                return False
            x = None
    return True


class Node:
    def __init__(self, nxt: "Node | None") -> None:
        self.nxt = nxt


#@ modifies n.nxt
#@ ensures True
def cut(n: Node) -> None:
    n.nxt = None


def narrowed_field(a: Node, b: Node) -> "Node | None":  # expect: not-proved; witness: narrowed_field(n := Node(Node(None)), n)
    if a.nxt is not None:
        cut(b)
        return a.nxt.nxt
    return None


def walk(n: "Node | None") -> int:  # expect: not-proved; why: the list may be a ring
    while n is not None:
        n = n.nxt
    return 0


#@ modifies a.nxt.nxt
#@ requires a.nxt is not None
def deep_frame(a: Node) -> None:  # expect: not-proved; witness: deep_frame(Node(Node(Node(None))))
    a.nxt = None


#@ ensures result == old(n)
def rebinding(n: int) -> int:  # expect: proved
    k = n
    n = 0
    return k


def post_rebound(n: int) -> int:  # expect: not-refuted
    for n in range(1):
        pass
    r = n
    assert r == n
    return r


def post_nonlocal(n: int) -> int:  # expect: not-refuted
    def reset() -> None:
        nonlocal n
        n = 0

    reset()
    r = n
    assert r == n
    return r


def post_match(n: int) -> int:  # expect: not-refuted
    match 0:
        case n:
            pass
    r = n
    assert r == n
    return r


def post_walrus(n: int) -> int:  # expect: not-refuted
    r = (n := 0)
    assert r == n
    return r


#@ raises ValueError: n < 0
def raises_rebound(n: int) -> int:  # expect: not-proved; witness: raises_rebound(1)
    n = -1
    raise ValueError


#@ raises IndexError: len(xs) == 0
def raises_finally(xs: list[int]) -> int:  # expect: not-proved; witness: raises_finally([])
    try:
        return xs[0]
    finally:
        xs.append(1)


#@ raises LookupError
def raise_from_class(n: int) -> int:  # expect: not-proved; witness: raise_from_class(0)
    raise KeyError from n


def os_error() -> int:  # expect: not-proved; witness: os_error()
    try:
        raise OSError(2, "x")
    except FileNotFoundError:
        return 1 // 0
    except OSError:
        return 0


def raise_not_implemented() -> int:  # expect: not-proved; witness: raise_not_implemented()
    try:
        raise NotImplemented
    except NotImplementedError:
        return 0


async def coro() -> int:
    return 1


#@ ensures result == 1
def not_awaited() -> int:  # expect: not-proved; why: a coroutine is returned
    return coro()
