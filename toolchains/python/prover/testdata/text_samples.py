"""Print, as JSON, functions that each deny what this CPython did with some text.

    python3 text_samples.py SEED COUNT

Each function fails an assert when it is run, so a proof of one is a bug in the model.
"""

import json
import random
import re
import sys
import warnings
from typing import Any

DEEPEST = 2

ALPHABETS = [
    "ab", "ab,", "aB ", "a\n \r", "01-_ +", "0x1fF", "1.e-5", "iIkKs\u0130\u0131\u212a\u017f", "a\u00df\u01c5\u03a3 ",
    "1\u0663\u00b2\u00a0\x1c", "a'\\\"\0", "z\u4e2d\ud800\U0001f600\U00020000\U000e0041\u0870\u2028",
]  # fmt: skip

OPERATIONS = """
s + t; s * n; s[n]; s[n:]; s[:n]; s[n:m]; s[::-1]; s[n:m:-1]; s[n::2]; s[m:n:-2]; list(s); s < t; s <= t; s > T
T >= s; t in s; T in s; s in T; s.find(t); s.find(T, n); s.find(t, n, m); s.rfind(t); s.rfind(T, n, m); s.index(T)
s.rindex(t, n); s.count(t); s.count(T); s.count(T, n, m); s[:n].count(T); (s + t).count(T); s.startswith(t)
s.startswith(t, n); s.endswith((T, t), n, m); s.removeprefix(t); s.removesuffix(t); s.replace(t, T); s.replace(T, t)
s.replace(t, T, 1); s.strip(); s.lstrip(); s.rstrip(T); s.strip(T); s.strip(t); s.split(T); s.split(t)
s.split(T)[-1]; s.split(T, 1); s.split(t, 2); s.rsplit(T, 1); s.split(); s.splitlines(); s.partition(t)
s.rpartition(t); s.rpartition(T); t.join(s); t.join(s.split(T)); T.join([s, t]); "".join(c for c in s if c != T)
s.upper(); s.lower(); s.casefold(); s.swapcase(); s.title(); s.capitalize(); s.isalpha(); s.isalnum(); s.isdigit()
s.isdecimal(); s.isnumeric(); s.isspace(); s.isupper(); s.islower(); s.istitle(); s.isascii(); s.isprintable()
s.isidentifier(); s.zfill(n); s.ljust(n, t); s.rjust(n); s.center(n, "*"); s.center(m + 4); ord(s); ord(s[n])
chr(big); int(s); int(s, 16); int(s, 2); str(big); repr(s); ascii(s); hex(big); bin(n); int(str(big)); s.encode()
s.encode("ascii"); s.encode("latin-1").decode(); s.encode().upper(); s.encode().strip(); s.encode().split()
s.encode().splitlines(); s.encode().isalpha(); s.encode().title(); int(s.encode()); s.encode()[n]; n in s.encode()
bytes([big, n]); format(big, SPEC); format(s, SPEC); format(n > 0, SPEC); format(1.5, SPEC); f"{s!r:>{m + 4}}"
f"{big:0{m + 4}d}"; "{1}{{{0:3}".format(s, n); "{}{0}".format(s); PERCENT % big; PERCENT % s; PERCENT % (n > 0,)
PERCENT % 1.5; "%s%%%s" % (s, n)
"""

SEARCHES = """
bool(re.fullmatch(P, s, F)); bool(re.match(P, s, F)); bool(re.search(P, s, F)); re.sub(P, "-", s, flags=F)
re.search(P, s, F).group(); re.match(P, s, F).groups(); re.fullmatch(P, s, F).groups()
"""

OBSERVATIONS = "X.isalpha(); X.isdigit(); X.isascii(); X.islower(); T in X; X.startswith(T); X[:1] == T; X.find(T)"


def listed(expressions: str) -> list[str]:
    return [expression.strip() for expression in re.split("[;\n]", expressions) if expression.strip()]


def pattern(chance: random.Random, alphabet: str, depth: int) -> str:
    def atom() -> str:
        low, high = sorted(re.escape(chance.choice(alphabet)) for _ in range(2))
        simple = [low, low, high, f"[{low}-{high}]", f"[^{low}]", f"[^{low}-{high}\\d]"]
        simple += listed(r".; \d; \w; \s; \W; \S; [a-z]; {; ]; \x61; \0")
        if depth == 0 or chance.random() < 0.6:
            return chance.choice(simple)
        return chance.choice(["(", "(", "(?:", "(?i:", "(?s:"]) + pattern(chance, alphabet, depth - 1) + ")"

    def branch() -> str:
        repeats = ["", "", "", "*", "+", "?", "??", "*?", "{2}", "{,2}", "{1,}", "{0}", " "]
        body = "".join(atom() + chance.choice(repeats) for _ in range(chance.randrange(3)))
        unanchored = [""] * (6 if depth == DEEPEST else 60)
        return chance.choice(["^", r"\A", *unanchored]) + body + chance.choice(["$", "$", r"\Z", *unanchored])

    return "|".join(branch() for _ in range(chance.choice([1, 1, 1, 2])))


def sample(chance: random.Random, expression: str) -> str:
    alphabet = chance.choice(ALPHABETS)

    def text(*lengths: int) -> str:
        return "".join(chance.choices(alphabet, k=chance.choice(lengths)))

    def one_of_each(*options: str) -> str:
        return "".join(chance.choice(["", *option.split()]) for option in options)

    constants = {
        "T": ascii(text(0, 1, 1, 1, 2)),
        "P": ascii(pattern(chance, alphabet, DEEPEST)),
        "F": chance.choice(["0", "0", "re.I", "re.M", "re.S", "re.A | re.I", "re.X"]),
        "SPEC": ascii(one_of_each("< *> 0^ =", "+ -", "#", "0", "3 6", ", _", ".2", "d x X b s f")),
        "PERCENT": ascii("%" + one_of_each("- + #", "0", "3 6", ".2") + chance.choice("sdrxf")),
    }
    inputs: dict[str, Any] = {
        "s": text(0, 1, 1, 2, 3, 4, 5),
        "t": text(0, 1, 1, 2),
        "n": chance.randint(-4, 5),
        "m": chance.randint(-4, 5),
        "big": chance.choice([-1, 1, 1]) * chance.randrange(10 ** chance.randint(0, 7)),
    }
    as_constants = chance.random() < 0.25

    def spelt(code: str) -> str:
        literals = {name: f"({value!a})" for name, value in inputs.items() if as_constants and '"{' not in code}
        values = constants | literals
        return re.sub(r'"[^"]*"|\w+', lambda word: values.get(word[0], word[0]), code)

    used = re.findall(r"\w+", expression + " s")
    given = " and ".join(f"{name} == {value!a}" for name, value in inputs.items() if name in used)
    head = f"def f(s: str, t: str, n: int, m: int, big: int) -> None:\n    assert {given}\n"
    head += "    n, m, big = n + 0, m + 0, big + 0\n"
    scope = {"re": re, **inputs}
    try:
        scope["r"] = eval(spelt(expression), scope)
    except Exception as error:
        raised = "ValueError" if isinstance(error, re.error) else type(error).__name__
        body = f"try: {spelt(expression)}\n    except {raised}: assert False\n    except Exception: pass"
        return f"import re\n{head}    {body}\n"
    subjects = ["s", "r"] if isinstance(scope["r"], str) else ["s"]
    seen = ["r", *(spelt(chance.choice(listed(OBSERVATIONS)).replace("X", subject)) for subject in subjects)]
    denied = " and ".join(f"({code}) == {eval(code, scope)!a}" for code in seen)
    return f"import re\n#@ raises Exception\n{head}    r = {spelt(expression)}\n    assert not ({denied})\n"


def main(seed: int, count: int) -> None:
    warnings.simplefilter("ignore")
    chance = random.Random(seed)
    expressions = listed(OPERATIONS) + listed(SEARCHES) * 8
    json.dump([sample(chance, expressions[i % len(expressions)]) for i in range(count)], sys.stdout)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
