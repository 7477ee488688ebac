"""The run-time of guards. Its modules get a copy of the builtins, which nobody else can rebind."""

import builtins
import importlib.util
import sys
from typing import Any

from .errors import IntegrityError

# Each comes after those that it imports. `definitions` is the verified code.
MODULES = "layout crossing conform sources past variables entry constants facade world workspace definitions"
# Programs do replace `print` and `open`, and no proof depends on what they do.
RELIED_ON = (
    "abs all any ascii bin bool bytearray bytes callable chr classmethod complex dict divmod enumerate filter float "
    "format frozenset getattr hasattr hash hex id int isinstance issubclass iter len list map max min next object oct "
    "ord pow property range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip"
)
HEAP_TYPE = 1 << 9


def is_genuine(name: str) -> bool:
    """It uses no builtin itself."""
    found: Any = builtins.__dict__.get(name)
    function: Any = [].append.__class__
    metaclass: Any = function.__class__
    if found.__class__ is function:
        genuine: bool = found.__self__ is builtins
    else:
        genuine = found.__class__ is metaclass and not found.__flags__ & HEAP_TYPE
    return genuine and found.__name__ == name


def load() -> None:
    for name in RELIED_ON.split():
        if not is_genuine(name):
            raise IntegrityError(f"the builtin `{name}` was replaced before the guards were imported")
    private = dict(vars(builtins))
    for name in MODULES.split():
        spec = importlib.util.find_spec(f"{__name__}.{name}")
        if spec is None or spec.loader is None:
            raise IntegrityError(f"{__name__}.{name} is missing; build the guards again")
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        vars(module)["__builtins__"] = private
        spec.loader.exec_module(module)


load()
