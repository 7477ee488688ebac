"""Prints random programs as JSON. Each contract denies what CPython did in one run of the program.

Usage: programs.py SEED COUNT
"""

import json
import random
import sys

PRELUDE = """
counter: int = 0

class Box:
    def __init__(self, n: int, items: list[int]) -> None:
        self.n = n
        self.items = items

    #@ ensures result == result
    def bump(self) -> int:
        self.n += 1
        self.items.append(self.n)
        return self.n

    #@ ensures result is None
    def adopt(self, items: list[int]) -> None:
        self.items = items

#@ ensures len(xs) == old(len(xs)) + 1
def push(xs: list[int], n: int) -> None:
    xs.append(n)

#@ raises ValueError: n < 0
#@ ensures result >= 0
def tick(n: int) -> int:
    global counter
    counter += 1
    if n < 0:
        raise ValueError
    return n

def take(xs: list[int]) -> int:
    return xs.pop() if xs else 7
"""
SIGNATURE = "def f(a: int, b: int, xs: list[int], ys: list[int], box: Box, m: int | None) -> int:"
NUMBERS, LISTS = ["a", "b", "box.n", "counter"], ["xs", "ys", "box.items"]
pick = random.choice


def number(depth):
    if depth == 0:
        return pick([*NUMBERS, str(random.randint(-2, 3)), f"len({pick(LISTS)})"])
    x, y, items = number(depth - 1), number(random.randrange(depth)), pick(LISTS)
    return pick([
        f"({x} {pick(['+', '-', '+', '*', '//', '%'])} {y})", f"{items}[{x}]", f"{pick(['min', 'max'])}({x}, {y})",
        f"({x} if {test(depth - 1)} else {y})", f"({x} {pick(['and', 'or'])} {y})", f"(m or {x})", f"abs({x})",
        f"take({items})", f"tick({x})", "box.bump()", f"(b := {x})", f"sum({items})", x, y,
    ])


def test(depth):
    x, y, items = number(depth), number(0), pick(LISTS)
    return pick([f"{x} {pick(['<', '<=', '==', '!='])} {y}", f"{x} in {items}", items, "m is None", f"{items} is {pick(LISTS)}"])


def sequence():
    items = pick(LISTS)
    return pick([items, items, "[]", f"[{number(1)}]", f"{items}[{number(0)}:]", f"{items} + {pick(LISTS)}"])


def block(depth, looping):
    return ["    " + line for _ in range(random.randint(1, 3)) for line in statement(depth, looping)]


def statement(depth, looping):
    x, items = number(random.randint(0, 2)), pick(LISTS)
    if depth == 0 or random.random() < 0.5:
        return [pick([
            f"{pick(NUMBERS)} {pick(['=', '+=', '-='])} {x}", f"{items}.append({x})", f"{items}[{number(0)}] = {x}",
            f"{items} = {sequence()}", f"push({items}, {x})", f"{items} += [{x}]", f"box.adopt({sequence()})", "a, b = b, a",
            f"m = {pick(['None', x])}", f"box = Box({x}, {sequence()})", f"{items}.{pick(['clear', 'reverse', 'pop'])}()",
            pick(["break", "continue"]) if looping else "pass", f"return {x}" if depth < 2 else "pass",
        ])]
    inner, otherwise = block(depth - 1, looping), block(depth - 1, looping)
    handler = pick(["except IndexError:", "except (ValueError, ArithmeticError):"])
    return pick([
        [f"if {test(1)}:", *inner, "else:", *otherwise],
        ["try:", *inner, handler, *otherwise],
        ["try:", *inner, "finally:", *block(depth - 1, False)],  # a continue here would swallow TooLong
        [f"for a in {pick([items, f'range({number(0)})'])}:", *block(depth - 1, True), "else:", *otherwise],
        ["while a < 3:", "    a += 1", *block(depth - 1, True)],
    ])


class TooLong(BaseException):
    pass


def run(source, inputs):
    """What the run ended with, as a postcondition, or else as the exception that escaped."""
    scope, steps = {}, 0

    def count(frame, event, arg):
        nonlocal steps
        sizes = [len(v) if isinstance(v, list) else abs(v) for v in frame.f_locals.values() if isinstance(v, list | int)]
        steps += 1 if max(sizes, default=0) < 1000 else 1000
        if steps > 300:
            raise TooLong
        return count

    exec(source + inputs, scope)
    sys.settrace(count)
    try:
        result = scope["f"](*(scope[name] for name in "a b xs ys box m".split()))
    except Exception as error:
        result = error
    finally:
        sys.settrace(None)
    if steps > 300:
        raise TooLong
    if isinstance(result, Exception):
        others = {"IndexError", "ValueError", "ZeroDivisionError"} - {type(result).__name__}
        return "".join(f"#@ raises {name}\n" for name in sorted(others))
    state = [f"{name} == {eval(name, scope)}" for name in [*LISTS, "box.n", "counter"]]
    return f"#@ raises Exception\n#@ ensures not ({' and '.join([f'result == {result}', *state])})\n"


def program():
    def some():
        return str([random.randint(-2, 3) for _ in range(random.randint(0, 3))])

    body = "\n".join([SIGNATURE, "    global counter", *block(2, False), f"    return {number(1)}", ""])
    a, b, n, m = (random.randint(-2, 3) for _ in range(4))
    inputs = f"a, b, m = {a}, {b}, {pick([m, None])}; xs = {some()}; ys = {pick(['xs', some()])}; box = Box({n}, {pick(['xs', 'ys', some()])})"
    scope = {}
    exec(PRELUDE + inputs, scope)
    known = [f"{name} == {eval(name, scope)}" for name in [*NUMBERS, *LISTS, "m"]]
    known += [f"{x} {'is' if eval(f'{x} is {y}', scope) else 'is not'} {y}" for x in LISTS for y in LISTS if x < y]
    return PRELUDE + f"#@ requires {' and '.join(known)}\n" + run(PRELUDE + body, inputs) + body


random.seed(int(sys.argv[1]))
programs = []
while len(programs) < int(sys.argv[2]):
    try:
        programs.append(program())
    except TooLong:
        continue
print(json.dumps(programs))
