"""Rules for WORKSPACE.star that say which provers to use."""

def _z3_toolchain(ctx):
    return ToolchainInfo(type = "z3", path = ctx.attr.path, min_version = ctx.attr.min_version)

z3_toolchain = rule(
    doc = "The Z3 solver. A workspace that declares none uses the z3 on PATH.",
    implementation = _z3_toolchain,
    attrs = {
        "min_version": attr.string(doc = "The oldest version to accept, such as 4.8.12."),
        "path": attr.string(doc = "A name on PATH, or a path from the workspace root."),
    },
)
