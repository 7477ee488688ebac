"""Finds the original modules, and checks that they are the ones that were proved."""

import hashlib
import importlib
import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Iterator
from typing import Any

from .errors import IntegrityError


class Sources:
    def __init__(self, root: str) -> None:
        self.root = os.path.normpath(os.path.join(os.path.dirname(os.path.realpath(__file__)), os.pardir, root))
        self.names: dict[str, str] = {}  # by path, those that Python can import

    def add(self, path: str, module: str, digest: str) -> None:
        file = os.path.join(self.root, path)
        for name in (module, *names_on_path(file)):
            if spec := find(name):
                self.names[path] = name
                if spec.origin and spec.origin.endswith(".py") and hasattr(spec.loader, "get_data"):
                    compare(spec.origin, spec.loader.get_data(spec.origin), digest)  # type: ignore[union-attr]
                return
        if os.path.isfile(file):
            with open(file, "rb") as stream:
                compare(file, stream.read(), digest)

    def module(self, path: str) -> Any:
        """The original, or None if it or a library that it needs is not installed."""
        try:
            return importlib.import_module(self.names[path]) if path in self.names else None
        except ModuleNotFoundError:
            del self.names[path]
            return None


def compare(file: str, text: bytes, digest: str) -> None:
    if hashlib.sha256(text.replace(b"\r\n", b"\n")).hexdigest() != digest:
        raise IntegrityError(f"{file} has changed since it was proved; build the guards again")


def find(name: str) -> importlib.machinery.ModuleSpec | None:
    """As an import would, but it runs no package's `__init__`."""
    parent, _, last = name.rpartition(".")
    if name in sys.modules or not parent:
        try:
            spec = importlib.util.find_spec(name)
        except (ImportError, ValueError):
            return None
    else:
        package = find(parent)
        folders = list(package.submodule_search_locations or ()) if package else []
        spec = importlib.machinery.PathFinder.find_spec(last, folders) if folders else None
    return spec


def names_on_path(file: str) -> Iterator[str]:
    """A program may import a module from another root than axbuild did."""
    for folder in sys.path if os.path.isfile(file) else ():
        parts = os.path.relpath(file, os.path.realpath(folder)).removesuffix(".py").split(os.sep)
        if not any("." in part for part in parts):
            yield ".".join(parts).removesuffix(".__init__")


def external(dotted: str) -> Any:
    path, *parts = dotted.split(".")
    found = globals()["__builtins__"][parts.pop(0)] if path == "builtins" and parts else importlib.import_module(path)
    for part in parts:
        path += "." + part
        found = getattr(found, part) if hasattr(found, part) else importlib.import_module(path)
    return found
