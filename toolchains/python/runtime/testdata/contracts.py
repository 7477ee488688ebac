from typing import Literal, TypeVar

T = TypeVar("T")


#@ ensures result >= 0
def identity(n: int) -> int:  # replay: postcondition | identity(-1) | result >= 0 is false: returned -1
    return n


#@ requires n >= 0
#@ ensures result >= 0
def guarded(n: int) -> int:  # replay: ran-fine
    return n


#@ requires xs[len(xs)] > 0
def raising_precondition(xs: list[int]) -> int:  # replay: rejected
    return 1 // 0


def unbound(n: int) -> bool:
    if n != n:
        seen = True
    return seen


#@ requires unbound(n)
def unbound_in_precondition(n: int) -> int:  # replay: rejected
    return 1 // 0


#@ ensures xs[0] * 0 == 0
def raising_postcondition(xs: list[int]) -> None:  # replay: postcondition | raising_postcondition([]) | xs[0] * 0 == 0 raises IndexError (list index out of range)
    pass


#@ ensures len(b) == old(len(b))
def grow(a: list[int], b: list[int]) -> None:  # replay: postcondition | grow(x := [], x)
    a.append(0)


#@ ensures len(log) == 0
def rebinds(log: list[int]) -> None:  # replay: postcondition | rebinds([0])
    log = []


#@ ensures forall k in range(len(xs)) :: xs[k] == old(xs[k]) + 1 == old(xs)[k] + 1
#@ ensures forall n in range(len(xs)) :: old(xs[n] + 1) == xs[n]
def bump(xs: list[int], n: int) -> None:  # replay: ran-fine
    for i in range(len(xs)):
        #@ invariant forall k in range(i, len(xs)) :: xs[k] == old(xs[k])
        #@ invariant i == len(xs) or xs[i] == old(xs[i])
        xs[i] += 1


#@ ensures forall key in table :: table[key] == old(table[key]) + 1
def bump_values(table: dict[str, int]) -> None:  # replay: ran-fine
    for key in table:
        #@ invariant len(table) == old(len(table))
        table[key] += 1


#@ ensures old(xs) is xs
def snapshot_identity(xs: list[int]) -> None:  # replay: inconclusive
    pass


def named_value(xs: list[int]) -> int:  # replay: ran-fine
    """
    axiomander:
        where:
            size: int = len(xs)
        requires:
            size > 0
        ensures:
            all(size == result + 1 for xs in [[]])
    """
    xs.pop()
    return len(xs)


#@ ensures fresh(result)
def copied(xs: list[int]) -> list[int]:  # replay: ran-fine
    return xs[:]


#@ ensures fresh(result)
def not_copied(xs: list[int]) -> list[int]:  # replay: postcondition | not_copied([])
    return xs


#@ ensures fresh(result)
def collected(**options: int) -> dict[str, int]:  # replay: ran-fine
    return options


#@ raises LookupError: len(xs) == 0
def first(xs: list[int]) -> int:  # replay: ran-fine
    return xs[0]


#@ raises IndexError: len(xs) == 0
def second(xs: list[int]) -> int:  # replay: exception | second([0]) | len(xs) == 0 is false, but IndexError (list index out of range) escapes
    return xs[1]


def caught_assert(n: int) -> int:  # replay: assertion | caught_assert(0) | n != 0 is false
    try:
        assert n != 0
    except AssertionError:
        pass
    return n


def ghost(n: int) -> None:  # replay: assertion | ghost(7) | m != 14 is false
    m = 2 * n
    #@ assert m != 14


def heads(a: int, b: int, xs: list[int]) -> None:  # replay: ran-fine
    passes = 0
    for i in range(a, b, 2):
        #@ invariant i == a + 2 * passes and loop_index == passes
        #@ assert loop_index == passes
        passes += 1
    passes = 0
    for j, x in enumerate(xs, 5):
        #@ invariant j == 5 + passes
        #@ invariant x == xs[passes - 1]
        passes += 1


#@ requires n > 0
def last_visit(n: int) -> None:  # replay: invariant | last_visit(1) | i < n is false
    for i in range(n):
        #@ invariant i < n
        pass


def before_break() -> None:  # replay: ran-fine
    i = 0
    while True:
        #@ invariant i == 0
        i = 1
        break


#@ requires 0 <= n < 50
def wrong_measure(n: int) -> None:  # replay: ran-fine
    while n > 0:
        #@ decreases -n
        n -= 1


#@ modifies none
def outside_frame(grid: list[list[int]]) -> None:  # replay: frame | outside_frame([[]]) | grid[...] changes, outside the frame
    for row in grid:
        row.append(0)


#@ modifies grid
def inside_frame(grid: list[list[int]], other: set[int]) -> None:  # replay: ran-fine
    for row in grid:
        row.append(0)
    other |= set()


def falls_off(n: int) -> str:  # replay: type | falls_off(0) | returned None, which does not have the annotated type
    if n:
        return "some"


def int_for_float(n: int) -> float:  # replay: ran-fine
    return n


#@ ensures result == x
def same_float(x: float) -> float:  # replay: postcondition | same_float(float("nan"))
    return x


#@ ensures len(result) == len(text)
def upper(text: str) -> str:  # replay: postcondition
    return text.upper()


def magic(option: str, values: list[str]) -> str:  # replay: exception | magic("--output", [])
    return values[0] if option == "--output" else option


def kinds(a: Literal["x", "y"], /, *rest: T, flag: bool, **more: int) -> int:  # replay: exception | kinds("y", 0, flag=True)
    return 1 // 0 if a == "y" and rest and flag else 0


def mutable_default(xs: list[int] = []) -> int:
    xs.append(0)
    return len(xs)


#@ ensures result == 3
def defaults_start_fresh(n: int) -> int:  # replay: ran-fine
    return mutable_default() + mutable_default()


#@ ensures result == "'\"\n\0{x}  1.5"
def text_stays_text(_ax: int, _ax_call: int, all: int) -> str:  # replay: ran-fine
    #@ assert forall k in [_ax] :: k == _ax
    match _ax_call, 0:
        case [int(width), _]:
            width = 5
    return f"'\"\n\0{{x}}{1.5!r:>{width}}"


#@ ensures len(names) == old(len(names))
def across_types(counts: list[int], names: list[str]) -> None:  # replay: postcondition | across_types(x := [], x)
    counts.append(1)


#@ requires code.re_match(r"(EUR|USD)-[1-9]\d{2}")
def patterned(code: str) -> int:  # replay: exception
    return int(code[2:])


ticket: int = 1


#@ ensures old(ticket) > 0
def void_ticket() -> None:  # replay: postcondition | ticket = 0; void_ticket()
    global ticket
    ticket = -1
