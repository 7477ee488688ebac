"""What the target takes, and how each class is constructed."""

import functools
import sys
from typing import Any

from .hints import Unknown, implements, is_model, is_protocol
from .recipes import Unbuildable
from .specs import Parameter, Thunk
from .world import World


def constant(value: Any) -> Thunk:
    return lambda: value


class Shapes:
    def __init__(self, world: World, key: str) -> None:
        self.world, self.key, self.target = world, key, world.functions[key]
        self.classes = {spec.key: cls for cls, spec in world.heap.classes.items()}
        self.constructor = functools.cache(self.find_constructor)
        self.receiver = constant(self.classes.get(self.target.owner, Unknown))

    def inputs(self) -> tuple[Parameter, ...]:
        """The parameters of the target that a caller supplies."""
        target = self.target
        if not target.has_receiver:
            return target.parameters
        if target.role == "class" or target.member == "__init__":
            return target.parameters[1:]
        return (target.parameters[0]._replace(hint=self.receiver), *target.parameters[1:])

    def lookup(self, key: str) -> Any:
        if key not in self.classes:
            raise Unbuildable(next(iter(self.world.undefined), "replay cannot define a class of the input"))
        return self.classes[key]

    def overrides_target(self, key: str) -> bool:
        first = next((base for base in self.lookup(key).__mro__ if self.target.member in vars(base)), None)
        return first is not self.classes.get(self.target.owner)

    def concrete(self, base: type) -> list[str]:
        """The classes whose instances have this type, itself first."""
        keys = [
            key
            for key, cls in self.classes.items()
            if implements(cls, base) and not getattr(cls, "__abstractmethods__", ()) and not is_protocol(cls)
        ]
        return sorted(keys, key=lambda key: self.classes[key] is not base)

    def assignable(self, key: str) -> dict[str, Any]:
        """The fields that code outside the class can set, with their types."""
        cls = self.lookup(key)
        if issubclass(cls, tuple) or any(spec.frozen for spec in self.world.heap.ancestry(cls)):
            return {}
        return {name: field.hint for name, field in self.world.types.fields(cls).items() if field.varies}

    def find_constructor(self, key: str) -> list[Parameter]:
        cls = self.lookup(key)
        fields = {name: constant(field.hint) for name, field in self.world.types.fields(cls).items()}
        if spec := getattr(cls.__init__, "spec", None):
            return list(spec.parameters[1:])
        if is_model(cls):
            return [
                Parameter(info.alias or name, "keyword", fields.get(name), not info.is_required())
                for name, info in cls.model_fields.items()
            ]
        if tuple in cls.__mro__ and hasattr(cls, "_fields"):
            return [Parameter(name, "plain", fields.get(name), name in cls._field_defaults) for name in cls._fields]
        if hasattr(cls, "__dataclass_fields__"):
            return dataclass_parameters(cls, fields)
        return []


def dataclass_parameters(cls: Any, hints: dict[str, Thunk]) -> list[Parameter]:
    dataclasses, found = sys.modules["dataclasses"], []
    for name, field in cls.__dataclass_fields__.items():
        if field.init and (field in dataclasses.fields(cls) or isinstance(field.type, dataclasses.InitVar)):
            optional = field.default is not dataclasses.MISSING or field.default_factory is not dataclasses.MISSING
            kind = "keyword" if field.kw_only is True else "plain"
            found.append(Parameter(name, kind, hints.get(name) or constant(field.type), optional))
    return sorted(found, key=lambda parameter: parameter.kind == "keyword")
