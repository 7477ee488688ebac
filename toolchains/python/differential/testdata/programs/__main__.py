"""Answers a line of JSON with another: a seed with a program, or a program and a call with how the call fails."""

import json
import resource
import sys

from .generate import generate
from .oracle import MANY_STEPS, Program

resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
sys.set_int_max_str_digits(0)
sys.setrecursionlimit(5000)
for line in sys.stdin:
    request = json.loads(line)
    if "Seed" in request:
        reply = generate(request["Seed"])
    else:
        reply = {"Failure": Program(request["Source"]).run(request["Call"], MANY_STEPS).failure}
    print(json.dumps(reply), flush=True)
