"""Write a module whose `price` function follows a table. Usage: generate.py TABLE MODULE"""

import csv
import sys
from pathlib import Path


def main(table: str, module: str) -> None:
    with open(table, newline="", encoding="utf-8-sig") as rows:
        bands = [(int(row["up_to_grams"]), int(row["cents"])) for row in csv.DictReader(rows)]
    lines = [
        f"MAX_GRAMS = {bands[-1][0]}\n\n",
        "#@ requires 0 < grams <= MAX_GRAMS",
        f"#@ ensures {bands[0][1]} <= result <= {bands[-1][1]}",
        "def price(grams: int) -> int:",
        *(f"    if grams <= {grams}:\n        return {cents}" for grams, cents in bands[:-1]),
        f"    return {bands[-1][1]}\n",
    ]
    Path(module).write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
