"""Counterexamples found by `axbuild hunt`. Each test fails until its function is fixed."""

import importlib
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

_ROOT = (Path(__file__).resolve().parent / "ROOT").resolve()
_IMPORT_ROOTS = [_ROOT / folder for folder in ["IMPORT_ROOTS"]]
_variables: dict[Any, dict[str, Any]] = {}


def _load(file: str) -> Any:
    """Import a module by its path, and remember its variables."""
    path = _ROOT / file
    roots = [root for root in _IMPORT_ROOTS if root in path.parents] or [path.parent]
    beside = [] if path.with_name("__init__.py").exists() else [path.parent]
    sys.path[:0] = [str(folder) for folder in [*_IMPORT_ROOTS, *beside] if str(folder) not in sys.path]
    parts = min((path.with_suffix("").relative_to(root).parts for root in roots), key=len)
    module = importlib.import_module(".".join(part for part in parts if part != "__init__"))
    if Path(getattr(module, "__file__", "")).resolve() != path.resolve():
        raise ImportError(f"{file} is hidden by {module!r}")
    _variables.setdefault(module, dict(vars(module)))
    return module


def teardown_function() -> None:
    while _variables:
        module, variables = _variables.popitem()
        vars(module).update(variables)


def _snapshot(value: Any) -> Any:
    """As in old(): containers are copied, and objects keep their identity."""
    if type(value) is dict:
        return {key: _snapshot(item) for key, item in value.items()}
    return type(value)(map(_snapshot, value)) if type(value) in (list, tuple, set) else value


def _hunt_again(function: str) -> None:
    """For a failure that a plain call does not show, such as one of a frame or an invariant."""
    run = subprocess.run(["axbuild", "hunt", "--json", "./" + function], cwd=_ROOT, capture_output=True, check=False)
    assert run.returncode in (0, 1), run.stderr
    (found,) = (entry for entry in json.loads(run.stdout)["functions"] if entry["id"] == function)
    assert found["verdict"] != "refuted", found["failures"]
