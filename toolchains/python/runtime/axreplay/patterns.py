"""Guesses a string that a regular expression matches. A wrong guess only wastes a run."""

import random
import re
import string

PIECE = r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\((?:\?:|\?P<\w+>)?|\{\d+(?:,\d*)?\}|."
CHARACTERS = string.ascii_letters + string.digits + " \n-_.,:@/\xe9\u0663"
REPEATS = {"*": (0, 2), "+": (1, 3), "?": (0, 1)}
LONGEST = 200


def looks_like_pattern(text: str) -> bool:
    return any(sign in text for sign in "\\[|*+?")


def guess_match(pattern: str, choices: random.Random) -> str:
    # Each open group is a list of alternatives, and each of those a list of pieces of text.
    groups: list[list[list[str]]] = [[[]]]
    for piece in re.findall(PIECE, pattern, re.DOTALL):
        pieces = groups[-1][-1]
        if piece[0] == "(":
            groups.append([[]])
        elif piece == ")" and len(groups) > 1:
            chosen = choices.choice(groups.pop())
            groups[-1][-1].append("".join(chosen))
        elif piece == "|":
            groups[-1].append([])
        elif pieces and (piece in REPEATS or (piece[0] == "{" and len(piece) > 1)):
            counts = REPEATS.get(piece) or [min(int(count), LONGEST) for count in re.findall(r"\d+", piece)]
            pieces[-1] = (pieces[-1] * choices.randint(min(counts), max(counts)))[:LONGEST]
        else:
            pieces.append(choices.choice(matching(piece, CHARACTERS + pattern) or [""]))
    return "".join(choices.choice(groups[0]))


def matching(piece: str, characters: str) -> list[str]:
    try:
        return re.findall(piece, characters)
    except re.error:
        return [piece]
