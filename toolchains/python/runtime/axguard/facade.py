"""What callers import: guarded functions, and subclasses whose methods are guarded."""

from collections.abc import Callable
from typing import Any, NoReturn

from .entry import Boundary, Entry
from .errors import NotProvedError
from .layout import Layout


def function(entry: Entry, module: str) -> Any:
    def guarded(*arguments: Any, **keywords: Any) -> Any:
        return entry(arguments, keywords)

    required = [f"\n    requires {text}" for contract in entry.spec.contracts for text, _ in contract.requires]
    guarded.__name__, guarded.__qualname__, guarded.__module__ = entry.member, entry.spec.name, module
    guarded.__doc__ = f"Guards {entry.spec.symbol}, which is proved.\n{''.join(required)}".rstrip()
    vars(guarded)["__wrapped__"] = entry.bind  # for its signature
    return guarded


def refusal(message: str) -> Callable[..., NoReturn]:
    def refuse(*_: Any, **__: Any) -> NoReturn:
        raise NotProvedError(message)

    return refuse


def subclass(boundary: Boundary, layout: Layout, module: str, methods: dict[str, tuple[str, Any]]) -> type:
    """Each method comes with its role, under its name or "name.setter". The rest are the original's."""
    original: Any = layout.public
    body: dict[str, Any] = {"__slots__": (), "__module__": module, "__qualname__": original.__qualname__}
    body |= {"__doc__": original.__doc__, "__hash__": original.__hash__}
    if hasattr(original, "__dataclass_fields__") or layout.kind == "model":
        for name in ("__eq__", "__lt__", "__le__", "__gt__", "__ge__"):  # the generated ones compare classes too
            body[name] = lambda a, b, name=name: getattr(original, name)(undressed(a), undressed(b))
    wrappers: dict[str, Any] = {"static": staticmethod, "class": classmethod}
    for name, (role, method) in methods.items():
        name = name.removesuffix(".setter")
        if role in ("getter", "setter"):
            body[name] = getattr(body.get(name) or getattr(original, name), role)(method)
        else:
            body[name] = wrappers[role](method) if role in wrappers else method

    def undressed(value: Any) -> Any:
        if type(value) is not made:
            return value
        plain = object.__new__(original)
        for name, item in layout.attributes(value).items():
            object.__setattr__(plain, name, item)
        return plain

    def is_instance(cls: type, value: Any) -> bool:
        return isinstance(value, original) if cls is made else cls in type(value).__mro__

    def is_subclass(cls: type, other: type) -> bool:
        return (original if cls is made else cls) in other.__mro__

    if layout.kind != "tuple":
        body["__init__"] = constructor(boundary, layout, methods)
    checks = {"__instancecheck__": is_instance, "__subclasscheck__": is_subclass}
    metaclass: Any = type("Guarded", (type(original),), checks)
    made: type = metaclass(original.__name__, (original,), body)
    return made


def constructor(boundary: Boundary, layout: Layout, methods: dict[str, tuple[str, Any]]) -> Any:
    original: Any = layout.public

    def __init__(self: Any, /, *arguments: Any, **keywords: Any) -> None:
        if "__init__" in methods:
            methods["__init__"][1](self, *arguments, **keywords)
        elif "__post_init__" in methods:
            original.__init__(self, *arguments, **keywords)
        else:  # it may call methods on the unfinished object, which their guards would refuse
            cls = type(self)
            object.__setattr__(self, "__class__", original)
            try:
                original.__init__(self, *arguments, **keywords)
            finally:
                object.__setattr__(self, "__class__", cls)
        if "__init__" in methods or generated:
            boundary.check_new(self, layout)

    generated = hasattr(original, "__dataclass_fields__") or layout.kind == "model"
    vars(__init__)["__wrapped__"] = methods["__init__"][1] if "__init__" in methods else original.__init__
    return __init__
