"""Judge axbuild's parser by CPython's own.

oracle.py library STEP   every STEP-th file of the standard library
oracle.py operators N    pairs of one random expression, with and without brackets
oracle.py mutants N      programs with one random edit each; the seeds are on standard input
oracle.py judge          reads [source, reprinted or null] pairs, and lists the disagreements
"""

import ast
import base64
import json
import random
import re
import sys
import sysconfig
import warnings
from pathlib import Path


class Normaliser(ast.NodeTransformer):
    """Removes the differences that the syntax tree is meant not to have."""

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        first = node.values[0]
        if isinstance(first, ast.BoolOp) and type(first.op) is type(node.op):
            node.values[:1] = first.values
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return ast.Constant(node.value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.simple = 0
        return self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """Spell it as a call of format, which is how the printer falls back."""
        values: list[ast.expr] = []
        text = self.template(node, values)
        if not values:
            return ast.Constant(text.format())
        return ast.Call(ast.Attribute(ast.Constant(text), "format", ast.Load()), values, [])

    def template(self, node: ast.AST, values: list[ast.expr]) -> str:
        if isinstance(node, ast.JoinedStr):
            return "".join(self.template(part, values) for part in node.values)
        if isinstance(node, ast.Constant):
            return str(node.value).replace("{", "{{").replace("}", "}}")
        assert isinstance(node, ast.FormattedValue)
        values.append(self.visit(node.value))
        conversion = "" if node.conversion < 0 else "!" + chr(node.conversion)
        spec = "" if node.format_spec is None else ":" + self.template(node.format_spec, values)
        return "{" + conversion + spec + "}"


def meaning(source: bytes) -> str:
    try:
        compile(source, "<source>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        return f"refused: {error}"
    dump = ast.dump(Normaliser().visit(ast.parse(source)))
    return re.sub(r"'_[^_\W]\w*?(__\w+')", r"'\1", re.sub(r"'_\w*(?=__\w*[^_\W]_?')", "'", dump))


def judge() -> list[str]:
    verdicts = []
    for source, reprinted in json.load(sys.stdin):
        want = meaning(base64.b64decode(source or ""))
        if want.startswith("refused"):
            verdicts.append("" if reprinted is None else f"CPython {want}")
        elif reprinted is None:
            verdicts.append("CPython accepts it")
        else:
            verdicts.append(difference(want, meaning(base64.b64decode(reprinted))))
    return verdicts


def difference(want: str, got: str) -> str:
    if want == got:
        return ""
    at = next((i for i, (a, b) in enumerate(zip(want, got, strict=False)) if a != b), 0)
    return f"MISREAD\nwant {want[max(at - 150, 0) : at + 150]}\n got {got[max(at - 150, 0) : at + 150]}"


def library(step: int) -> list[str]:
    root = Path(sysconfig.get_path("stdlib"))
    return sorted(str(path) for path in root.rglob("*.py") if path.is_file())[::step]


FORMS = [
    *(f"$ {op} $" for op in ["+", "-", "*", "/", "//", "%", "@", "**", "<<", ">>", "&", "^", "|", "and", "or"]),
    *["$ < $", "$ not in $ is not $", "-$", "~$", "not $", "await $", "$ if $ else $", "lambda: $"],
    *["$.a", "$($, *$, k=$)", "$[$:$]", "$[$]", "x := $", "[*$, $]", "{$: $, **$}", "$, $"],
]


def expression(rng: random.Random, depth: int) -> str:
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(["a", "b", "c", "(1)"])
    return "(" + re.sub(r"\$", lambda _: expression(rng, depth - 1), rng.choice(FORMS)) + ")"


def operators(count: int) -> list[str]:
    rng = random.Random(1)
    sources = [f"async def f():\n    y = {expression(rng, 3)}" for _ in range(count)]
    sources = [source for source in sources if not meaning(source.encode()).startswith("refused")]
    return [text for source in sources for text in (source, ast.unparse(ast.parse(source)))]


def mutants(count: int) -> list[str]:
    rng = random.Random(1)
    seeds = [re.findall(r"\w+|\n *| +|.", seed) for seed in json.load(sys.stdin)]
    words = [word for seed in seeds for word in seed]
    programs = []
    for _ in range(count):
        tokens = list(rng.choice(seeds))
        at = rng.randrange(len(tokens))
        tokens[at : at + rng.randrange(2)] = rng.choices(words, k=rng.randrange(2))
        programs.append("".join(tokens))
    return programs


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(20_000)
    commands = {"library": library, "operators": operators, "mutants": mutants}
    json.dump(judge() if sys.argv[1] == "judge" else commands[sys.argv[1]](int(sys.argv[2])), sys.stdout)
