load("@axbuild//toolchains.star", "z3_toolchain")

workspace(
    name = "axbuild",
    # The Python in these folders is axbuild's own, or test data that is wrong on purpose.
    exclude = [
        "actions",
        "cmd",
        "engine",
        "rules",
        "toolchains",
    ],
    import_roots = ["examples"],
)

z3_toolchain(
    name = "z3",
    min_version = "4.8.12",
)
