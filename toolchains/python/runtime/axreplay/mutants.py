"""Runs other bodies in the target's place, under its contract, on the inputs that the real one passes."""

from __future__ import annotations

import types
from collections.abc import Iterator
from typing import Any

from .observe import Observed, Observer, Record
from .recipes import Recipe
from .run import CONFIRMED, RAN_FINE, Ending
from .search import SEARCH_STEPS, SHRINK_RUNS
from .world import World

REJECTED, CRASHES, DIVERGES, DIFFERS, SAME, UNTRIED = "rejected", "crashes", "diverges", "differs", "same", "untried"
SLOWDOWN = 20  # how many times the original's steps a mutant may take
AFTER_REJECTION = 60  # the inputs on which a mutant that is rejected must still not crash


def meaning(record: Record) -> Any:
    return record.raised[:1], record.after and record.after.meaning()


def fault(ending: Ending) -> str:
    """Only the function's own clauses and asserts are credited to its contract."""
    declared = ending.kind == "exception" and ending.detail.startswith(" ")  # so its condition is false
    return (
        REJECTED if declared or ending.kind in ("postcondition", "class-invariant", "frame", "assertion") else CRASHES
    )


class Mutants(Observer):
    installed = ""  # the key of the mutant that stands in for the target

    def new_world(self) -> World:
        world = super().new_world()
        self.original = getattr(world.functions[self.request["target"]].body, "__code__", None)
        self.install(world, self.installed)
        return world

    def install(self, world: World, key: str) -> None:
        self.installed, body = key, world.functions[self.request["target"]].body
        if isinstance(body, types.FunctionType) and self.original:
            body.__code__ = getattr(world.functions[key].body, "__code__", self.original) if key else self.original

    def run(self) -> None:
        runs, reason = self.gather()
        passed = [(seen, meaning(seen.record)) for seen in runs if seen.ending.reason == RAN_FINE]
        trials = [self.judge(key, passed) for key in self.request["mutants"]]
        self.report({"trials": trials, "detail": reason, "volatile": self.volatile()})

    def attempt(self, key: str, seen: Observed, expected: Any) -> str:
        self.install(self.world, key)
        timeouts = self.guard.timeouts
        ending = self.execute(seen.call, SEARCH_STEPS + SLOWDOWN * seen.steps, seen.line)
        if ending.reason == CONFIRMED:
            return fault(ending)
        if self.state.steps <= 0 or self.guard.timeouts > timeouts:
            return DIVERGES
        if ending.reason != RAN_FINE:
            return UNTRIED
        return DIFFERS if self.record and meaning(self.record) != expected else SAME

    def judge(self, key: str, passed: list[tuple[Observed, Any]]) -> dict[str, str]:
        first: dict[str, Observed] = {}
        for number, (seen, expected) in enumerate(passed):
            self.recording = not (DIFFERS in first or REJECTED in first)
            first.setdefault(self.attempt(key, seen, expected), seen)
            if CRASHES in first or DIVERGES in first or (REJECTED in first and number >= AFTER_REJECTION):
                break
        self.recording = True
        fate = next((fate for fate in (CRASHES, DIVERGES, REJECTED, DIFFERS, SAME) if fate in first), UNTRIED)
        if fate == DIFFERS:
            return self.difference(key, first[fate])
        return {"fate": fate, "call": self.spelt(first[fate].call) if fate not in (SAME, UNTRIED) else ""}

    def difference(self, key: str, seen: Observed) -> dict[str, str]:
        """Shrink an input on which a mutant differs. A simpler one may show a fault after all."""
        runs, progress = SHRINK_RUNS, True
        while progress and runs > 0:
            progress = False
            for simpler in self.passing(seen.call):
                runs -= 1
                fate = self.attempt(key, simpler, meaning(simpler.record))
                if fate in (CRASHES, DIVERGES, REJECTED):
                    return {"fate": fate, "call": self.spelt(simpler.call)}
                if fate == DIFFERS:
                    seen, progress = simpler, True
                    break
        self.install(self.world, "")
        again = self.observed(seen.call, self.execute(seen.call, SEARCH_STEPS + seen.steps, seen.line))
        expected = meaning(seen.record)
        if (
            not again
            or meaning(again.record) != expected
            or self.attempt(key, seen, expected) != DIFFERS
            or not self.record
        ):
            return {"fate": UNTRIED}  # the function does not do the same thing twice
        mutant, original = self.told(self.record), self.told(seen.record)
        if mutant.startswith("leaves ") or original.startswith("leaves "):
            mutant, original = ("changes nothing" if told == "returns None" else told for told in (mutant, original))
        return {"fate": DIFFERS, "call": self.spelt(seen.call), "original": original, "mutant": mutant}

    def passing(self, call: Recipe) -> Iterator[Observed]:
        """The simpler inputs that the original passes. A mutant may be run between them."""
        self.install(self.world, "")
        for seen in self.simpler(call):
            if seen.ending.reason == RAN_FINE:
                yield seen
                self.install(self.world, "")
