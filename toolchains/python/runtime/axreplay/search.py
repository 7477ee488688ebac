"""Tries the solver's candidates, then their neighbours and small inputs, and shrinks what confirms."""

import itertools
import random
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from .calls import FILENAME
from .candidates import Adoption, read_atom
from .extremes import advice
from .guard import Guard
from .hints import LINE
from .inputs import Inputs, sweep
from .recipes import Recipe, Unbuildable
from .regression import regression
from .run import CALLEE_FAULT, CONFIRMED, INCONCLUSIVE, RAN_FINE, REJECTED, Ending, Run, Stop
from .script import Script, Style
from .shapes import Shapes
from .world import World

RUNS, HUNT_RUNS, SHRINK_RUNS = 200, 1000, 400
CONSTRUCTIONS = 12  # the ways in which one candidate's objects are built before it is given up
SIZES = (1, 2, 3, 2, 5, 12, 3, 100)
CANDIDATE_STEPS, SEARCH_STEPS = 400_000, 20_000
STEPS_PER_RUN = 3000  # the average at which the search and the shrinking end early
RUN_SECONDS, LOAD_SECONDS = 2, 20
# Which ending explains an unconfirmed replay best.
RANKS = (REJECTED, INCONCLUSIVE, RAN_FINE, CALLEE_FAULT, CONFIRMED)

Trial = tuple[Ending, Recipe | None]


class Search:
    def __init__(self, request: dict[str, Any], guard: Guard, report: Callable[[dict[str, Any]], None]) -> None:
        self.request, self.guard, self.report = request, guard, report
        self.state = Run()
        guard.refuse = self.state.refuse
        warnings.simplefilter("ignore")
        self.code = compile(request["source"], FILENAME, "exec")
        self.foreign = False
        self.world = self.new_world()
        self.shapes = Shapes(self.world, request["target"])
        self.inputs = Inputs(self.shapes, [read_atom(value) for value in request["literals"] or ()], request["hunt"])
        self.seeded = "random" in (request["imports"] or ())
        self.tried: set[str] = set()
        self.allowed: list[Recipe] = []  # the inputs that met the precondition
        self.spent = 0

    def new_world(self) -> World:
        self.guard.allow_seconds(LOAD_SECONDS)
        try:
            return World(self.state, self.code, self.request)
        finally:
            self.guard.allow_seconds(0)

    def run(self) -> None:
        if refusal := self.shapes.target.refusal:
            self.tell((Ending(INCONCLUSIVE, refusal), None), final=True)
            return
        best = strongest(self.try_candidates())
        if best is None or best[0].reason != CONFIRMED:
            found = strongest(self.explore())
            # The user is shown the solver's values, so those are what an unconfirmed ending must explain.
            if best is None or (found and found[0].reason == CONFIRMED):
                best = found
        ending, call = best or (Ending(INCONCLUSIVE, "there is no input to try"), None)
        if ending.reason == CONFIRMED and call:
            self.tell((ending, call), final=False)
            self.shrink(ending, call)
            self.world = self.new_world()  # the line must fail by itself, and not just once
            ending = self.execute(call, CANDIDATE_STEPS)
            if ending.reason != CONFIRMED:
                ending = Ending(INCONCLUSIVE, "the call does not fail in the same way twice")
            self.seeded = self.seeded and random.getstate() != random.Random(call.value).getstate()
        self.tell((ending, call), final=True)

    def tell(self, trial: Trial, final: bool) -> None:
        ending, call = trial
        style = Style(self.world.spellings.__getitem__, self.seeded, for_reader=True, drains=self.world.monitor.drained)
        shown = Script(self.shapes, call, style).text if call else ""
        style = style._replace(spell=self.request["addresses"].__getitem__)
        test = regression(self.world, call, ending, style) if call and ending.reason == CONFIRMED else {}
        volatile = not final or self.guard.timeouts > 0 or self.foreign or self.world.foreign
        hint = advice(call) if call else ""
        self.report(ending._asdict() | {"counterexample": shown, "hint": hint, "volatile": volatile, "test": test})

    def try_candidates(self) -> Iterator[Trial]:
        for candidate in self.request["candidates"]:
            for attempt in range(CONSTRUCTIONS):
                self.inputs.begin(attempt)
                adoption = Adoption(self.inputs)
                yield from self.trial(adoption.call, CANDIDATE_STEPS, candidate)
                if self.state.entered or not adoption.objects:
                    break

    def explore(self) -> Iterator[Trial]:
        runs = HUNT_RUNS if self.request["hunt"] else RUNS
        limit, solved = self.spent + runs * STEPS_PER_RUN, list(self.allowed)
        swept: Iterator[Recipe] | None = None
        for number in range(runs):
            if self.spent > limit or self.guard.timeouts:
                return
            self.inputs.begin(SIZES[number // 2 % len(SIZES)] if number else 0)
            parents = solved if solved and number < runs // 3 else self.allowed
            if self.allowed and swept is None:
                swept = itertools.chain(self.inputs.loops(self.allowed[0]), sweep(self.allowed[0]))
            if swept and number % 3 == 1 and (call := next(swept, None)):
                yield from self.trial(call.clone, SEARCH_STEPS)
            elif parents and number % 2:
                yield from self.trial(self.inputs.neighbour, SEARCH_STEPS, self.inputs.pick(parents))
            else:
                yield from self.trial(self.inputs.call, SEARCH_STEPS)

    def trial(self, make: Callable[..., Recipe], steps: int, *arguments: Any) -> Iterator[Trial]:
        """Run an input, unless it has been run before."""
        self.state.restart(sys.maxsize)
        try:
            call = make(*arguments)
            line = self.line(call)
        except (Unbuildable, RecursionError, Stop) as error:
            yield Ending(INCONCLUSIVE, str(error) or "replay cannot make the input"), None
            return
        if line not in self.tried:
            self.tried.add(line)
            ending = self.execute(call, steps, line)
            if self.state.entered:
                self.allowed.append(call)
            yield ending, call

    def line(self, call: Recipe) -> str:
        return Script(self.shapes, call, Style("names.{}".format, self.seeded)).text

    def execute(self, call: Recipe, steps: int, line: str = "") -> Ending:
        state = self.state
        if not self.world.reset():
            self.foreign |= self.world.foreign
            self.world = self.new_world()
        state.restart(steps)
        try:
            try:
                self.guard.allow_seconds(RUN_SECONDS)
                self.perform(line or self.line(call))
            finally:
                self.guard.allow_seconds(0)
        except Stop:
            pass  # the ending is recorded
        self.spent += steps - state.steps
        return state.ending or Ending(RAN_FINE if state.entered else REJECTED, "the call does not reach the function")

    def perform(self, line: str) -> None:
        state, world = self.state, self.world
        try:
            exec(compile(line, LINE, "exec"), {"names": world.namespace, "finish": state.finish})
        except BaseException as error:
            state.screen(error)
            if not state.entered:
                state.end(Ending(REJECTED, f"building the input raises {state.show_error(error)}"))

    def shrink(self, ending: Ending, call: Recipe) -> None:
        """Simplify a call in place, for as long as it fails at the same site."""
        runs, limit, progress = SHRINK_RUNS, self.spent + SHRINK_RUNS * STEPS_PER_RUN, True
        while progress:
            progress = False
            for recipe in call.graph():
                variants = recipe.simpler()
                while variant := next(variants, None):
                    if (runs := runs - 1) < 0 or self.spent > limit or self.guard.timeouts:
                        return
                    if self.accept(ending, call, recipe, variant):
                        progress, variants = True, recipe.simpler()

    def accept(self, ending: Ending, call: Recipe, recipe: Recipe, variant: Recipe) -> bool:
        before, line = recipe.shallow(), self.line(call)
        recipe.become(variant)
        if (changed := self.line(call)) != line:
            now = self.execute(call, CANDIDATE_STEPS, changed)
            if (now.reason, now.kind, now.site) == (ending.reason, ending.kind, ending.site):
                return True
        recipe.become(before)
        return False


def strongest(trials: Iterator[Trial]) -> Trial | None:
    best = None
    for trial in trials:
        if best is None or RANKS.index(trial[0].reason) > RANKS.index(best[0].reason):
            best = trial
        if trial[0].reason == CONFIRMED:
            break
    return best
