"""Rules that gather Python sources and prove their contracts."""

PyInfo = provider(
    doc = "The Python files of a library.",
    fields = {
        "generated": "depset of its generated files, and of those of its deps at any depth",
        "srcs": "depset of its own modules and stubs",
    },
)

def _py_stubs(ctx):
    return DefaultInfo(files = depset(ctx.files.srcs))

py_stubs = rule(
    doc = "Declarations whose contracts are axioms.",
    implementation = _py_stubs,
    attrs = {"srcs": attr.label_list(allow_files = [".pyi"])},
)

def _py_library(ctx):
    files = ctx.files.srcs + ctx.files.stubs
    generated = depset(
        [file for file in files if not file.is_source],
        transitive = [dep[PyInfo].generated for dep in ctx.attr.deps],
    )
    srcs = depset(files)
    return [DefaultInfo(files = srcs), PyInfo(srcs = srcs, generated = generated)]

py_library = rule(
    doc = "Python modules. What they import from the workspace is found without being listed.",
    implementation = _py_library,
    attrs = {
        "deps": attr.label_list(
            doc = "Libraries with generated modules, which must be built before they can be imported.",
            providers = [PyInfo],
        ),
        "srcs": attr.label_list(allow_files = [".py"]),
        "stubs": attr.label_list(allow_files = [".pyi"]),
    },
)

def _py_verify(ctx):
    for dep in ctx.attr.deps:
        ctx.actions.prove(
            srcs = dep[PyInfo].srcs,
            imports = dep[PyInfo].generated,
            budget = ctx.attr.budget,
            all = ctx.attr.all,
            provers = ctx.attr.provers,
            require = ctx.attr.require,
        )

py_verify = rule(
    doc = "Proves each function of some libraries, and what those proofs rely on.",
    implementation = _py_verify,
    attrs = {
        "all": attr.bool(doc = "Also check the functions that have no contract."),
        "budget": attr.int(doc = "Solver resource units for one query; 0 is the default."),
        "deps": attr.label_list(mandatory = True, providers = [PyInfo]),
        "provers": attr.string_list(doc = "z3, then cvc5, coq or both: each gets what is still open.", default = ["z3"]),
        "require": attr.string(doc = "coq, to count only the proofs that its kernel has checked.", values = ["", "coq"]),
    },
)

def _run_builtin(ctx, tool, **options):
    ctx.actions.run_builtin(
        tool = tool,
        srcs = depset(transitive = [dep[PyInfo].srcs for dep in ctx.attr.deps]),
        imports = depset(transitive = [dep[PyInfo].generated for dep in ctx.attr.deps]),
        options = options,
    )

def _py_difftest(ctx):
    _run_builtin(ctx, "difftest", all = ctx.attr.all, runs = ctx.attr.runs)

py_difftest = rule(
    doc = "Runs each function of some libraries on CPython and through the prover's encoding, and fails if they differ.",
    implementation = _py_difftest,
    attrs = {
        "all": attr.bool(doc = "Also test the functions that have no contract."),
        "deps": attr.label_list(mandatory = True, providers = [PyInfo]),
        "runs": attr.int(doc = "The calls to compare for each function; 0 is the default."),
    },
)

def _py_mutate(ctx):
    _run_builtin(ctx, "mutate", all = ctx.attr.all, mutants = ctx.attr.mutants)

py_mutate = rule(
    doc = "Makes wrong versions of each function of some libraries, and fails if a contract accepts one.",
    implementation = _py_mutate,
    attrs = {
        "all": attr.bool(doc = "Also mutate the functions that have no contract."),
        "deps": attr.label_list(mandatory = True, providers = [PyInfo]),
        "mutants": attr.int(doc = "The most mutants of each function; 0 is the default."),
    },
)

def _py_guard(ctx):
    _run_builtin(ctx, "guard", postconditions = ctx.attr.postconditions)

py_guard = rule(
    doc = "A Python package, named after the target, that enforces at run time what the proofs of some libraries assume.",
    implementation = _py_guard,
    attrs = {
        "deps": attr.label_list(mandatory = True, providers = [PyInfo]),
        "postconditions": attr.bool(doc = "Also check how each call ends, and blame the callee."),
    },
)

def py_package(name, srcs, stubs = []):
    """Declares a library called `lib`, and a target that verifies it.

    A folder with Python files and no BUILD.star gets its targets from this macro.

    Args:
      name: the name of the py_verify target.
      srcs: the modules.
      stubs: the stubs.
    """
    py_library(name = "lib", srcs = srcs, stubs = stubs)
    py_verify(name = name, deps = [":lib"])
