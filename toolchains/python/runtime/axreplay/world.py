"""The definitions of a unit, each made when it is first used. The emitted source calls `World`."""

import abc
import contextlib
import functools
import sys
import types
from collections.abc import Callable
from importlib import import_module
from typing import Any, NoReturn

from . import hints, specs
from .calls import Monitor
from .heap import MUTABLE, Heap, Snapshot, contents, is_container
from .hints import Types, Unknown, infer, is_model
from .run import Run, Stop
from .specs import Thunk

MODULE = "unit"
LOADING_STEPS = 200_000
LARGEST_OPERAND = 100_000
BITS_PER_STEP = 32
# These do not return to the interpreter, and so to its clock, until they are done.
EXPENSIVE = ("math.factorial", "math.comb", "math.perm")


class World:
    Function, Parameter, Clause, Field = specs.Function, specs.Parameter, specs.Clause, specs.Field
    ANY_TYPE = hints.ANY_TYPE

    def __init__(self, run: Run, code: types.CodeType, request: dict[str, Any]) -> None:
        self.run, self.step, self.refuse = run, run.step, run.refuse
        self.namespace = self.make_namespace()
        self.heap = Heap(run, self.namespace)
        self.types = Types(run, self.heap)
        self.functions: dict[str, specs.Function] = {}
        self.monitor = Monitor(self.types, self.functions, request["target"], request["lines"])
        self.makers: dict[str, Thunk] = {}
        self.spellings: dict[str, str] = {}
        self.making: list[str] = []
        self.eager: list[str] = []
        self.undefined: list[str] = []  # why each class that could not be made was not
        self.inputs = self.monitor.inputs
        self.resets: list[Callable[[], None]] = []
        self.foreign = False  # it has used a package whose version is in no cache key
        module = sys.modules[MODULE] = types.ModuleType(MODULE)
        vars(module).update({request["prefix"]: self, request["prefix"] + "_names": self.namespace})
        exec(code, vars(module))
        self.load()

    def make_namespace(self) -> Any:
        world = self

        class Namespace:
            def __getattr__(self, key: str) -> Any:
                if key not in world.makers:
                    raise AttributeError(key)
                value = vars(self)[key] = world.make(key)
                return value

            def __setattr__(self, key: str, value: Any) -> None:
                if key not in world.inputs:
                    world.refuse(f"the call rebinds {world.spellings[key]}")
                vars(self)[key] = value

        return Namespace()

    def make(self, key: str) -> Any:
        if key in self.making:
            self.refuse(f"{self.spellings[key]} is defined by way of itself")
        self.making.append(key)
        try:
            return self.run.quietly(self.makers[key])
        except Exception as error:
            self.refuse(f"defining {self.spellings[key]} raises {self.run.show_error(error)}")
        finally:
            self.making.pop()

    def load(self) -> None:
        """Make the classes and constants while no variable is set, and record their state."""
        for key in self.eager:
            self.run.restart(LOADING_STEPS)
            with contextlib.suppress(Stop):  # the run may never need it
                getattr(self.namespace, key)
            if self.run.ending and key not in self.heap.variables:
                self.undefined.append(self.run.ending.detail)
        self.run.restart(sys.maxsize)
        self.pristine = Snapshot(self.heap, (), self.heap.holders())

    def reset(self) -> bool:
        """Undo a run, or say that it cannot be undone."""
        self.run.restart(sys.maxsize)
        self.monitor.stack.clear()
        self.monitor.drained = False
        for key in self.inputs:
            vars(self.namespace).pop(key, None)
        for reset in self.resets:
            reset()
        return not self.pristine.partial and not self.run.attempt(lambda: any(self.pristine.changes()), True)

    # Definitions.

    def add_value(self, key: str, spelling: str, make: Thunk) -> None:
        self.makers[key], self.spellings[key] = make, spelling

    def add_variable(self, key: str, spelling: str, hint: Thunk | None, value: Thunk | None, private: bool) -> None:
        def make() -> Any:
            if value and key not in self.inputs:
                made = value()
                if self.is_constant(made, private):
                    return made
                self.inputs[key] = hint or functools.partial(infer, made)
            self.refuse(f"the value of {spelling} is not known")

        self.add_value(key, spelling, make)
        self.heap.variables[key] = spelling
        self.eager.append(key)
        if value is None:
            self.inputs[key] = hint or (lambda: Unknown)

    def is_constant(self, value: Any, private: bool) -> bool:
        """If it is not, statements that replay skips may have changed it."""
        reach = Snapshot(self.heap, [("", value)])
        mutable = [entry.value for entry in reach.entries.values() if self.heap.is_mutable(entry.value)]
        return all(type(part) in MUTABLE for part in mutable) if private else not (mutable or reach.partial)

    def add_class(self, key: str, spelling: str, make: Thunk, *details: Any) -> None:
        def define() -> type:
            cls: type = make()
            self.heap.classes[cls] = specs.Class(key, *details)
            generated = is_model(cls) or "__dataclass_fields__" in vars(cls)
            if generated and any(spec.invariants for spec in self.heap.ancestry(cls)):
                self.watch_construction(cls)
            return cls

        self.add_value(key, spelling, define)
        self.eager.append(key)

    def watch_construction(self, cls: Any) -> None:
        def __init__(instance: Any, /, *arguments: Any, **keywords: Any) -> None:
            initialise(instance, *arguments, **keywords)
            self.monitor.constructed(instance, cls)

        initialise = cls.__init__
        if not hasattr(initialise, "spec"):
            cls.__init__ = __init__

    def add_function(self, key: str, function: specs.Function) -> None:
        self.functions[key] = function
        self.add_value(key, function.name, lambda: self.callable(function))

    def callable(self, function: specs.Function) -> Any:
        def call_source(*arguments: Any, **keywords: Any) -> Any:
            body = function.body or self.refuse(f"{function.name} has no body")
            values = binders[0]()(*arguments, **keywords)
            if function.asynchronous:
                return self.monitor.invoke(function, values, lambda call: self.run.finish(body(call, *values)))
            return self.monitor.invoke(function, values, lambda call: body(call, *values))

        async def call_coroutine(*arguments: Any, **keywords: Any) -> Any:
            return call_source(*arguments, **keywords)

        def call_stub(*arguments: Any, **keywords: Any) -> Any:
            def call_real(_: object = None) -> Any:
                return (function.real or self.refuse(f"{function.name} has no body"))()(*arguments, **keywords)

            for variant, binder in zip(variants, binders, strict=True):
                try:
                    values = binder()(*arguments, **keywords)
                except TypeError:
                    continue
                if not self.monitor.mistyped(variant, values, self.types.possibly):
                    return self.monitor.invoke(variant, values, call_real)
            return call_real()  # the stub says nothing of such a call

        if function.refusal:
            self.refuse(function.refusal)
        variants = function.overloads or (function,)
        binders = [self.binder(variant) for variant in variants]
        made: Any = call_stub if function.real else call_coroutine if function.asynchronous else call_source
        made.__name__, made.__qualname__, made.spec = function.member, function.name, function
        if function.wrapper:
            made = function.wrapper()(made)
        if function.cached:
            made = functools.cache(made)
            self.resets.append(made.cache_clear)
        return abc.abstractmethod(made) if function.abstract else made

    def binder(self, function: specs.Function) -> Thunk:
        """Defaults are evaluated once a run, as if the module had just been imported."""

        @functools.cache
        def bind() -> Any:
            inputs = {key: names.pop(key) for key in self.inputs if key in names}  # a default must not read them
            try:
                made = self.run.quietly(function.binder or self.refuse(function.refusal))
            except Exception as error:
                self.refuse(f"a default of {function.name} raises {self.run.show_error(error)}")
            finally:
                names.update(inputs)
            made.__qualname__ = function.name
            return made

        names = vars(self.namespace)
        self.resets.append(bind.cache_clear)
        return bind

    def member(self, key: str, setter: str = "") -> Any:
        """What a class body binds for a method."""
        function = self.functions.get(key)

        def unavailable(*_: object) -> NoReturn:
            self.refuse(function.refusal if function else f"replay cannot run {self.spellings[key]}")

        if function is None or function.refusal:
            return property(unavailable, unavailable)
        made = getattr(self.namespace, key)
        if function.role == "getter" and not function.wrapper:
            return property(made, (lambda *pair: getattr(self.namespace, setter)(*pair)) if setter else None)
        wrappers: dict[str, Any] = {"static": staticmethod, "class": classmethod}
        return wrappers[function.role](made) if function.role in wrappers else made

    def external(self, dotted: str) -> Any:
        path, *parts = dotted.split(".")
        self.foreign |= path not in sys.stdlib_module_names and path != "pydantic"
        try:
            found = import_module(path)
            for part in parts:
                path += "." + part
                found = getattr(found, part) if hasattr(found, part) else import_module(path)
        except BaseException as error:
            self.run.screen(error)
            self.refuse(f"importing {dotted} raises {self.run.show_error(error)}")
        real: Any = found
        return (lambda *operands: real(*map(self.bounded, operands))) if dotted in EXPENSIVE else real

    # Support for the emitted code.

    def hint(self, thunk: Thunk) -> Any:
        return self.run.attempt(thunk, Unknown)

    async def sleep(self, delay: float, result: Any = None) -> Any:
        """Stands for asyncio.sleep."""
        return result

    def awaitable(self, value: Any) -> Any:
        if getattr(value, "cr_frame", None) is None or value.cr_frame.f_globals is not globals():
            self.refuse("replay awaits only the workspace's own coroutines")
        return value

    def screen(self) -> None:
        self.run.screen(sys.exc_info()[1])

    def bounded(self, operand: Any) -> Any:
        if type(operand) is int and operand > LARGEST_OPERAND or type(operand) is range and operand[LARGEST_OPERAND:]:
            self.refuse("the call computes with too large a number")
        return operand

    def weigh(self, product: Any) -> Any:
        """Large numbers cost steps, or squaring in a loop would outlast the clock."""
        if type(product) is int:
            self.step(product.bit_length() // BITS_PER_STEP)
        return product

    def power(self, base: Any, exponent: Any) -> Any:
        if isinstance(base, int) and isinstance(exponent, int) and exponent > 0 and abs(base) > 1:
            self.step(base.bit_length() * exponent // BITS_PER_STEP)
        return base**exponent

    def unknown(self, name: str) -> Any:
        """Stands in a class body for an attribute that a skipped statement may assign."""
        refuse = self.refuse

        class Attribute:
            def __get__(self, *_: object) -> NoReturn:
                refuse(f"the value of {name} is not known")

        return Attribute()

    def identified(self, value: Any) -> Any:
        if is_container(value):
            self.refuse("`is` is applied to a snapshot of a container")
        return value

    def is_shape(self, value: Any, hint: Thunk | None) -> bool:
        cls = self.types.evaluate(hint) if hint else type(value)
        if cls is Unknown:
            self.refuse("is_shape or is_valid names a class that replay cannot define")
        return self.types.possibly(value, cls)

    def is_valid(self, value: Any, hint: Thunk | None) -> bool:
        return self.is_shape(value, hint) and validates(value) and not self.monitor.broken_invariant(value, type(value))


def validates(value: Any) -> bool:
    """Whether Pydantic would accept the present state of a model, and of those that it holds."""
    if is_container(value):
        return all(map(validates, contents(value)))
    if not is_model(type(value)):
        return True
    fields = {name: getattr(value, name) for name in type(value).model_fields}
    try:
        type(value).model_validate({type(value).model_fields[name].alias or name: fields[name] for name in fields})
    except ValueError:
        return False
    return all(map(validates, fields.values()))
