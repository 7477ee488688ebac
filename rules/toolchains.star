"""Rules for WORKSPACE.star that say which provers to use."""

def _toolchain(ctx):
    return ToolchainInfo(type = ctx.attr._type, path = ctx.attr.path, min_version = ctx.attr.min_version)

def _attrs(prover):
    return {
        "min_version": attr.string(doc = "The oldest version to accept, such as 4.8.12."),
        "path": attr.string(doc = "A name on PATH, or a path from the workspace root."),
        "_type": attr.string(default = prover),
    }

z3_toolchain = rule(
    doc = "The Z3 solver. A workspace that declares none uses the z3 on PATH.",
    implementation = _toolchain,
    attrs = _attrs("z3"),
)

cvc5_toolchain = rule(
    doc = "The cvc5 solver, for the targets that list it. By default it is the cvc5 on PATH.",
    implementation = _toolchain,
    attrs = _attrs("cvc5"),
)

coq_toolchain = rule(
    doc = "Coq's compiler, for the targets that list or require it. By default it is the coqc on PATH.",
    implementation = _toolchain,
    attrs = _attrs("coq"),
)
