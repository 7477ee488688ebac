"""Write kinds.txt, given the paths of CPython 3.10 to 3.13.

    python3 generate.py PYTHON... > kinds.txt

The first line lists every kind of character from U+0100 up in any version.
Each other line is a code point in hex and the kind that starts there, or "?"
where the versions differ. A kind has one letter for each property.
"""

import itertools
import subprocess
import sys

TABULATED = 0x20000


def kind(char: str) -> str:
    properties = {
        "w": char.isalnum(),
        "a": char.isalpha(),
        "n": char.isnumeric(),
        "g": char.isdigit(),
        "d": char.isdecimal(),
        "l": char.islower(),
        "u": char.isupper(),
        "t": char.istitle() and not char.isupper(),
        "s": char.isspace(),
        "x": "\ud800" <= char <= "\udfff",
    }
    return "".join(letter for letter, holds in properties.items() if holds) or "-"


def main(pythons: list[str]) -> None:
    if not pythons:
        print(*(kind(chr(code)) for code in range(sys.maxunicode + 1)))
        return
    tables = [subprocess.check_output([python, __file__], text=True).split() for python in pythons]
    print(*sorted({name for table in tables for name in table[0x100:]}))
    agreed = [names[0] if len(set(names)) == 1 else "?" for names in zip(*tables, strict=True)]
    for name, codes in itertools.groupby(range(TABULATED), agreed.__getitem__):
        print(f"{next(codes):x} {name}")
    print(f"{TABULATED:x} ?")


if __name__ == "__main__":
    main(sys.argv[1:])
