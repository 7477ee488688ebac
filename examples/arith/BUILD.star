load("@axbuild//python.star", "py_library", "py_verify")

py_library(
    name = "lib",
    srcs = glob(["*.py"]),
)

py_verify(
    name = "verify",
    deps = [":lib"],
)
