"""Describes the interpreter that runs it. It must parse on versions that replay refuses."""

import sys


def describe() -> str:
    # The current folder is the user's, and must not shadow the standard library.
    sys.path[:] = [folder for folder in sys.path if folder]
    import json
    import os

    prefix, suffix = "pydantic-", ".dist-info"
    entries = [entry for folder in sys.path if os.path.isdir(folder) for entry in sorted(os.listdir(folder))]
    versions = [e[len(prefix) : -len(suffix)] for e in entries if e.startswith(prefix) and e.endswith(suffix)]
    return json.dumps(
        {
            "Path": sys.executable,
            "Implementation": sys.implementation.name,
            "Version": ".".join(map(str, sys.version_info[:3])),
            "Pydantic": versions[0] if versions else "",
        }
    )


if __name__ == "__main__":
    print(describe())
