"""A rule that turns a table of prices into a Python function with a contract."""

def _py_tariff(ctx):
    module = ctx.actions.declare_file(ctx.label.name + ".py")
    ctx.actions.run(
        executable = "python3",
        arguments = [ctx.file._generator.path, ctx.file.table.path, module.path],
        inputs = [ctx.file._generator, ctx.file.table],
        outputs = [module],
        mnemonic = "Tariff",
    )
    return DefaultInfo(files = depset([module]))

py_tariff = rule(
    implementation = _py_tariff,
    attrs = {
        "table": attr.label(mandatory = True, allow_single_file = [".csv"]),
        "_generator": attr.label(default = ":generate.py", allow_single_file = True),
    },
)
