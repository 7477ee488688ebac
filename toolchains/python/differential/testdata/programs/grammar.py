"""Fills in the forms of the grammar at random."""

import functools
import random
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
HOLE = re.compile(r" ?<(?:block|body|loop)>|<[$%]?[a-z]+>")
# Module variables. The others are parameters or locals.
GLOBALS = ("counter", "log")
MUTABLE = "ints rows dict table groups set queue bag totals strs floats box boxes node cell gauge".split()
# A clause that is still to be fitted.
BLANK = "..."
RARE = 0.06


class Form(NamedTuple):
    text: str
    pure: bool
    kinds: frozenset[str]


class Grammar:
    def __init__(self, path: Path) -> None:
        self.items: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for line in path.read_text().splitlines():
            if line and not line.startswith("#"):
                kind, sign, rest = line.split(" ", 2)
                self.items[sign][kind] += rest.split(" ; ")

    @functools.cache
    def forms(self, kind: str) -> list[Form]:
        return [
            Form(text, sign != "!" and not re.search(r":=|\.pop", text), frozenset(re.findall(r"<[$%]?([a-z]+)>", text)) & KINDS)
            for sign in "=~!"
            for text in self.items[sign][kind]
        ]

    @functools.cache
    def usable(self, kind: str, kinds: frozenset[str], pure: bool) -> list[str]:
        """Forms about more than ints and bools are listed thrice, so that a program dwells on its other kinds."""
        forms = [form for form in self.forms(kind) if form.kinds <= kinds and (form.pure or not pure)]
        return [form.text for form in forms for _ in range(1 if form.kinds <= BASIC else 3)]


COMMON, EXOTIC = Grammar(HERE / "forms.txt"), Grammar(HERE.parent / "forms.txt")
KINDS, BASIC = frozenset(COMMON.items[":"]), frozenset({"int", "bool"})
KIND_OF = {name: kind for kind, names in COMMON.items["is"].items() for name in names}


def annotation(kind: str) -> str:
    return COMMON.items[":"][kind][0]


def pick_value(kind: str) -> str:
    common, exotic = COMMON.items["in"][kind], EXOTIC.items["in"][kind]
    return random.choice(exotic if exotic and (not common or random.random() < RARE) else common)


class Expressions:
    """Writes expressions over some variables, each of which is a text with a kind."""

    def __init__(self, variables: list[tuple[str, str]], pure: bool) -> None:
        self.variables: dict[str, list[str]] = defaultdict(list)
        for name, kind in variables:
            self.variables[kind].append(name)
        self.kinds, self.pure, self.serial = frozenset(self.variables) | BASIC, pure, 0

    def fill(self, text: str, depth: int) -> str:
        self.serial += 1
        return HOLE.sub(lambda hole: self.hole(hole[0].strip(" <>"), depth), text.replace("@", f"k{self.serial}"))

    def hole(self, kind: str, depth: int) -> str:
        if kind[0] == "%":
            return random.choice(self.variables[kind[1:]])
        if kind[0] == "$":
            return self.place(kind[1:])
        return self.expression(kind, depth) if kind in KINDS else pick_value(kind)

    def place(self, kind: str) -> str:
        forms = COMMON.usable("$" + kind, self.kinds, self.pure)
        if forms and random.random() < 0.4:
            return self.fill(random.choice(forms), 0)
        return random.choice(self.variables[kind] or ["p"])

    def expression(self, kind: str, depth: int) -> str:
        if kind == "bool" and not (self.variables[kind] and random.random() < 0.3):
            depth = max(depth, 1 if random.random() < 0.9 else 0)
        if depth > 0 and (kind == "bool" or random.random() < 0.7):
            forms = (EXOTIC if random.random() < RARE else COMMON).usable(kind, self.kinds, self.pure)
            if forms:
                return f"({self.fill(random.choice(forms), depth - 1)})"
        if self.variables[kind] and random.random() < 0.8:
            return self.place(kind)
        return f"({self.fill(pick_value(kind), 0)})"


class Statements(Expressions):
    """Writes the body of a function. The calls are forms that call other random functions, or itself."""

    def __init__(self, variables: list[tuple[str, str]], returns: str, calls: list[str], loops: int) -> None:
        super().__init__(variables, pure=False)
        self.returns, self.calls, self.loops = returns, calls, loops
        self.nesting, self.looping = 0, False

    def hole(self, kind: str, depth: int) -> str:
        if kind == "simple":
            while (text := self.statement("simple")).startswith("if "):
                pass
            return text
        if kind not in ("block", "body", "loop"):
            return super().hole(kind, depth)
        outer = self.looping
        self.looping, self.nesting = outer or kind != "block", self.nesting + 1
        lines = [f"#@ invariant {BLANK}"] if kind == "loop" and random.random() < 0.5 else []
        lines += [self.any_statement() for _ in range(random.choice((1, 1, 2)))]
        if random.random() < 0.25:
            lines.append(self.jump())
        self.looping, self.nesting = outer, self.nesting - 1
        return indent("\n" + "\n".join(lines))

    def jump(self) -> str:
        jump = random.choice(("break", "continue")) if self.looping and random.random() < 0.7 else self.ending()
        return f"if {self.expression('bool', 1)}: {jump}" if self.looping else jump

    def ending(self) -> str:
        return "return " + self.expression(self.returns, random.choice((0, 1, 1, 2)))

    def any_statement(self) -> str:
        chance = random.random()
        if self.loops and chance < (0.5 if self.nesting else 0.7):
            self.loops -= 1
            return self.statement("repeat")
        if self.calls and chance > 0.5:
            return self.fill(self.calls.pop(), 0)
        if random.random() < 0.04:
            return f"#@ assert {BLANK}\npass"
        return self.statement("compound" if random.random() < (0.25, 0.1, 0)[min(self.nesting, 2)] else "simple")

    def statement(self, kind: str) -> str:
        return self.fill(random.choice(COMMON.usable(kind, self.kinds, False)).replace(" \\n ", "\n"), random.choice((0, 1, 1)))

    def body(self) -> str:
        lines = [self.any_statement() for _ in range(random.choice((1, 1, 2, 2, 3)))]
        return "\n".join([*lines, *(self.fill(call, 0) for call in self.calls), self.ending()])


class Inputs(Expressions):
    """Writes values, of which the mutable ones are often shared."""

    def __init__(self) -> None:
        super().__init__([], pure=True)

    def expression(self, kind: str, depth: int) -> str:
        made = self.variables[kind]
        if made and random.random() < 0.4:
            return random.choice(made)
        value = self.fill(pick_value(kind), 0)
        if kind not in MUTABLE:
            return value
        made.append(f"_{kind}{len(made)}")
        return f"({made[-1]} := {value})"


def indent(text: str) -> str:
    return text.replace("\n", "\n    ")
