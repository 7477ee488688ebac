load("@axbuild//python.star", "py_library", "py_verify")
load(":tariff.star", "py_tariff")

py_tariff(
    name = "postage",
    table = "postage.csv",
)

py_library(
    name = "lib",
    srcs = [
        "checkout.py",
        ":postage",
    ],
)

py_verify(
    name = "verify",
    deps = [":lib"],
)
