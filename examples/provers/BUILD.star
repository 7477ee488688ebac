load("@axbuild//python.star", "py_library", "py_verify")

py_library(
    name = "lib",
    srcs = [
        "editor.py",
        "stacking.py",
    ],
)

py_library(
    name = "critical",
    srcs = ["dosing.py"],
)

py_verify(
    name = "verify",
    provers = [
        "z3",
        "cvc5",
        "coq",
    ],
    tags = ["manual"],  # //... needs only Z3
    deps = [":lib"],
)

py_verify(
    name = "kernel",
    require = "coq",
    tags = ["manual"],
    deps = [":critical"],
)
