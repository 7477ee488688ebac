"""Runs the target on many inputs, and records all that each call does."""

from __future__ import annotations

import collections
import itertools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .calls import Call
from .capture import Identities, State, TooLarge
from .recipes import Recipe
from .run import CONFIRMED, RAN_FINE, REJECTED, Ending, Stop
from .script import Script, Style
from .search import SEARCH_STEPS, Search
from .specs import Function
from .variety import traits, varied
from .world import World

MOST_SIMPLER = 120


class Record(NamedTuple):
    before: State
    after: State | None = None  # None if the run was stopped inside the body
    raised: tuple[str, ...] = ()  # the class and its ancestors, each by key or by name
    error: str = ""
    exit: int = 0  # the site of the return statement


class Observed(NamedTuple):
    call: Recipe
    line: str
    ending: Ending
    record: Record
    steps: int


class Observer(Search):
    record: Record | None = None  # of the latest outermost call
    recording = True

    def new_world(self) -> World:
        world = super().new_world()
        monitor: Any = world.monitor
        invoke = monitor.invoke

        def watched(function: Function, values: tuple[Any, ...], body: Callable[[Call], Any]) -> Any:
            outermost = function is world.functions[monitor.target] and not (monitor.stack or self.state.quiet)
            return invoke(
                function, values, (lambda call: self.watch(call, body)) if outermost and self.recording else body
            )

        monitor.invoke = watched
        return world

    def watch(self, call: Call, body: Callable[[Call], Any]) -> Any:
        world, identities = self.world, Identities()
        args = dict(zip((parameter.name for parameter in call.function.parameters), call.values, strict=True))

        def capture(result: Any = None) -> State:
            variables = {key: value for key, value in vars(world.namespace).items() if key in world.inputs}
            try:
                return State(world.heap, identities, args, variables, result)
            except TooLarge:
                self.state.refuse("the values are too large to compare")

        record = self.record = Record(capture())
        try:
            result = body(call)
        except Stop:
            raise
        except BaseException as error:
            self.state.screen(error)
            classes = world.heap.classes
            raised = tuple(classes[cls].key if cls in classes else "." + cls.__name__ for cls in type(error).__mro__)
            self.record = record._replace(after=capture(), raised=raised, error=type(error).__name__)
            raise
        made = call.values[0] if call.function.member == "__init__" and call.function.has_receiver else result
        self.record = record._replace(after=capture(made), exit=call.exit)
        return result

    def execute(self, call: Recipe, steps: int, line: str = "") -> Ending:
        self.record, spent = None, self.spent
        ending = super().execute(call, steps, line)
        self.steps = self.spent - spent
        return ending

    def observed(self, call: Recipe | None, ending: Ending) -> Observed | None:
        """The latest run, if it tells about the target itself."""
        if call and self.record and (ending.reason == RAN_FINE or (ending.reason == CONFIRMED and ending.direct)):
            return Observed(call, self.line(call), ending, self.record, self.steps)
        return None

    def gather(self) -> tuple[list[Observed], str]:
        """The runs that could be observed, the most varied first, and the commonest reason why others could not."""
        if refusal := self.shapes.target.refusal:
            return [], refusal
        runs, ways = [], []
        reasons: collections.Counter[str] = collections.Counter()
        for number, (ending, call) in enumerate(itertools.chain(self.try_candidates(), self.explore())):
            if seen := self.observed(call, ending):
                suggested = number < len(self.request["candidates"])
                runs.append(seen)
                ways.append((suggested and number + 1, ending.site, seen.record.exit, seen.record.error))
            elif ending.reason != REJECTED:
                reasons[f"{ending.callee} breaks its own contract" if ending.callee else ending.detail.strip()] += 1
        order = varied([(way, traits(seen.record.before)) for way, seen in zip(ways, runs, strict=True)])
        runs = [runs[i] for i in order]
        return runs, next(iter(reasons.most_common(1)), ("no input that was tried meets the precondition", 0))[0]

    def simpler(self, call: Recipe) -> Iterator[Observed]:
        """The runs of the inputs that are one step simpler."""
        lines = {self.line(call)}
        # Each part gets its boldest change before any gets its next.
        moves = sorted((rank, i) for i, part in enumerate(call.graph()) for rank, _ in enumerate(part.simpler()))
        for rank, i in moves:
            twin = call.clone()
            part = twin.graph()[i]
            part.become(next(itertools.islice(part.simpler(), rank, None)))
            if (line := self.line(twin)) not in lines:
                lines.add(line)
                if seen := self.observed(twin, self.execute(twin, SEARCH_STEPS, line)):
                    yield seen

    def run(self) -> None:
        runs, reason = self.gather()
        for choice in self.request["trail"] or ():
            runs = list(itertools.islice(self.simpler(runs[choice].call), MOST_SIMPLER)) if choice < len(runs) else []
        shown = runs if self.request["trail"] else runs[: self.request["most"]]
        self.report({"runs": list(map(self.wire, shown)), "detail": reason, "volatile": self.volatile()})

    def volatile(self) -> bool:
        return self.guard.timeouts > 0 or self.foreign or self.world.foreign

    def spelt(self, call: Recipe) -> str:
        return Script(self.shapes, call, Style(self.world.spellings.__getitem__, self.seeded, for_reader=True)).text

    def wire(self, seen: Observed) -> dict[str, Any]:
        record = seen.record
        run = {"call": self.spelt(seen.call), "ending": self.told(record), "before": record.before.wire()}
        run |= {"raised": record.raised, "breach": seen.ending.kind}
        if record.after and not seen.ending.kind:
            run |= {"after": record.after.wire(), "result": record.after.result.wire()}
        return run

    def told(self, record: Record) -> str:
        after = record.after
        if after is None:
            return "does not reach its end"
        changes = ", ".join(after.changes(record.before))
        if record.error:
            return f"raises {record.error}" + (changes and f", with {changes}")
        if self.shapes.target.member == "__init__":
            return f"makes {after.spell(after.result)}"
        if changes and after.result.kind == "none":
            return f"leaves {changes}"
        return f"returns {after.spell(after.result)}" + (changes and f", with {changes}")
