"""Loads axreplay from the first line of standard input, and serves."""

import sys

sys.path[:] = [folder for folder in sys.path if folder]


def main() -> None:
    import json
    from importlib import import_module
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

    files: dict[str, str] = json.loads(sys.stdin.buffer.readline())

    class Embedded:
        def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
            package = name == "axreplay"
            path = "axreplay/__init__.py" if package else name.replace(".", "/") + ".py"
            return ModuleSpec(name, finder, origin=path, is_package=package) if path in files else None

        def create_module(self, spec: ModuleSpec) -> None:
            return None

        def exec_module(self, module: ModuleType) -> None:
            path = vars(module)["__spec__"].origin
            exec(compile(files[path], path, "exec"), vars(module))

    finder: Any = Embedded()
    sys.meta_path.insert(0, finder)
    import_module("axreplay.server").serve()


if __name__ == "__main__":
    main()
