"""Makes a random function with its helpers and a contract, and looks for a call that breaks it."""

import random
import re
from typing import NamedTuple

from . import contracts
from .grammar import BLANK, COMMON, GLOBALS, HERE, KIND_OF, Expressions, Inputs, Statements, annotation, indent
from .oracle import TARGET, Program, Run, Stop

THEMES = (
    "int int int option option either ints ints ints ints rows rows tuple pair dict dict table table groups set set "
    "str str strs bytes float float floats box box box boxes node node point cell gauge color "
    "queue queue bag totals sequence sequence"
).split()
WORD = re.compile(r"(?<![\w.\"'\\])[A-Za-z]\w*")
DEFINITIONS = (HERE / "helpers.py").read_text().strip().split("\n\n")[1:]
DEFINED = [{*re.findall(r"(?m)^(?:def |class )?(\w+)[(:]", text), *re.findall(r"(?:import|,) (\w+)", text) * ("import" in text)} for text in DEFINITIONS]
MENTIONED = [set(WORD.findall(text)) | ({"Crate"} if "class Box" in text else set()) for text in DEFINITIONS]
OBSERVED, UNSEEN = 6, 10


def with_helpers(source: str) -> str:
    wanted, chosen = set(WORD.findall(source)), set[int]()
    while more := {i for i, names in enumerate(DEFINED) if i not in chosen and names & wanted}:
        chosen |= more
        wanted = wanted.union(*(MENTIONED[i] for i in more))
    return "\n".join([*(DEFINITIONS[i] for i in sorted(chosen)), source])


class Function(NamedTuple):
    name: str
    parameters: list[str]
    local: list[str]
    returns: str
    text: str

    def call(self) -> str:
        return f"{self.name}({', '.join(f'<{KIND_OF[name]}>' for name in self.parameters)})"

    def under(self, clauses: list[str]) -> str:
        return "".join(f"#@ {clause}\n" for clause in clauses) + self.text


def pick_kinds() -> list[str]:
    kinds = ["int", *random.choices(THEMES, k=random.choice((1, 1, 2)))]
    return list(dict.fromkeys(kinds + [needed for kind in kinds for needed in COMMON.items["needs"][kind]]))


def function(name: str, kinds: list[str], calls: list[str], loops: int) -> Function:
    names = [v for kind in [*kinds, "bool"] for v in COMMON.items["is"][kind] if v not in GLOBALS or random.random() < 0.15]
    returns = random.choice(["int", "int", "bool", *kinds])
    body = Statements([(v, KIND_OF[v]) for v in names], returns, calls, loops).body()
    words = {"a", *WORD.findall(body)}
    used = [v for v in KIND_OF if v in words]
    local = [v for v in used if v not in ("a", *GLOBALS) and random.random() < (0.8 if v == "i" else 0.15)]
    parameters = [v for v in used if v not in (*local, *GLOBALS)]
    start = Expressions([(v, KIND_OF[v]) for v in parameters], pure=True)
    lines = [f"global {v}" for v in used if v in GLOBALS]
    lines += [f"{v}: {annotation(KIND_OF[v])} = {start.expression(KIND_OF[v], 0)}" for v in local]
    if name == TARGET and random.random() < 0.04:
        again = ", ".join(["a - 1", *(f"<{KIND_OF[v]}>" for v in parameters[1:])])
        lines.append(start.fill(f"if 0 < a < 4: {random.choice(('return ', ''))}{name}({again})", 0))
    signature = ", ".join(f"{v}: {annotation(KIND_OF[v])}" for v in parameters)
    text = indent("\n".join([f"def {name}({signature}) -> {annotation(returns)}:", *lines, body]))
    return Function(name, parameters, local, returns, text + "\n")


def some_call(target: Function, variables: list[str]) -> str:
    inputs = Inputs()
    return inputs.fill("; ".join([*(f"{v} = <{KIND_OF[v]}>" for v in variables), target.call()]), 0)


def fill_blanks(source: str, runs: list[Run], variables: list[str]) -> str:
    lines = source.split("\n")
    for index, line in enumerate(lines):
        if "#@" in line and line.endswith(BLANK):
            place = index if "invariant" in line else index + 2
            counted = [("loop_index", "int")] * ("invariant" in line and "for " in lines[index - 1])
            # In an invariant, the variable of a `for` stands for its next value, which no frame shows.
            shown = [v for v in variables if not (counted and f"for {v} " in lines[index - 1])]
            writer = Expressions([(v, KIND_OF[v]) for v in shown] + counted, pure=True)
            moments = [names for run in runs for names in run.visits[place][:4]]
            lines[index] = line.removesuffix(BLANK) + contracts.fit(moments, writer, random.random() < 0.8)
    return "\n".join(lines)


def attempt() -> tuple[str, list[str]] | None:
    """A program and some calls of it, unless no run of it ends."""
    kinds, helper, calls = pick_kinds(), "", []
    if random.random() < 0.15:
        callee = function("g", kinds, [], 0)
        # With a postcondition it is opaque, so that its caller relies on the inferred frame and habits.
        helper = callee.under(random.choice(([], ["raises Exception", "ensures True"]))).replace(f"#@ assert {BLANK}", "pass")
        calls = [f"<${callee.returns}> = {callee.call()}"]
    target = function(TARGET, kinds, calls, random.choices((0, 1, 2), (80, 18, 2))[0])
    draft = with_helpers(helper + target.under(["raises Exception"]))
    program, pin, truthful = Program(draft), random.random() < 0.55, random.random() < 0.45
    runs = [program.run(some_call(target, program.variables)) for _ in range(2 if pin else OBSERVED)]
    ended = [run for run in runs if run.exit and not run.void]
    if not ended:
        return None
    variables = [*target.parameters, *program.variables]
    if pin:
        runs = [min(ended, key=lambda run: run.raised is not None and random.random() < 0.8)]
        clauses = contracts.pinned(runs[0], variables, truthful)
    else:
        clauses = contracts.general(ended, variables, target.returns, truthful)
    start = draft.index(f"#@ raises Exception\ndef {TARGET}(")
    text = fill_blanks(draft, runs, variables + target.local)[start:].partition("\n")[2]
    unseen = [some_call(target, program.variables) for _ in range(0 if pin else UNSEEN)]
    return with_helpers(helper + target._replace(text=text).under(clauses)), [run.call for run in runs] + unseen


def generate(seed: str) -> dict[str, object]:
    random.seed(seed)
    while True:
        try:
            if made := attempt():
                program, admitted = Program(made[0]), False
                for run in map(program.run, made[1]):
                    admitted |= not run.void
                    if run.failure:
                        return {"Source": made[0], "Admitted": True, "Failure": f"{run.call} breaks {run.failure}"}
                return {"Source": made[0], "Admitted": admitted}
        except (SyntaxError, Stop):  # `:=` is not allowed everywhere
            continue
