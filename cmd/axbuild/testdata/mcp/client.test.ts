// The official TypeScript SDK calls the axbuild on PATH. It checks each result against the tool's output schema.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test, type TestContext } from "node:test";

import { Client, type ClientOptions } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const shop = {
  "WORKSPACE.star": "",
  "tax.py": "#@ requires net >= 0\n#@ ensures result >= 0\ndef vat(net: int) -> int:\n    return net // 5\n",
  "shop/bill.py": `from tax import vat


#@ requires net >= 0
#@ ensures result >= net
def gross(net: int) -> int:
    return net + vat(net)


def each(total: int, people: int) -> int:
    return total // people


def record(log: list[int], amount) -> None:
    log.append(amount)
`,
};
const [vat, gross, each] = ["tax.py::vat", "shop/bill.py::gross", "shop/bill.py::each"];

async function serve(t: TestContext, files: Record<string, string>, flags: string[] = [], options?: ClientOptions) {
  const top = fs.mkdtempSync(path.join(os.tmpdir(), "axbuild-mcp-"));
  const root = path.join(top, "workspace");
  const at = (name: string) => path.join(root, name);
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), text, { mode: 0o755 });
  }
  const client = new Client({ name: "test", version: "1" }, options);
  const env = { ...process.env, AXBUILD_CACHE_DIR: path.join(top, "cache") };
  await client.connect(new StdioClientTransport({ command: "axbuild", args: ["mcp", ...flags, root], env }));
  t.after(async () => {
    await client.close();
    fs.rmSync(top, { recursive: true });
  });
  const { tools } = await client.listTools();
  const call = async (name: string, args: object = {}, how = {}): Promise<any> => {
    const result: any = await client.callTool({ name, arguments: { ...args } }, how);
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    return { ...result.structuredContent, error: result.isError && result.structuredContent.errors[0].kind };
  };
  const edit = (name: string, old: string, text: string) => fs.writeFileSync(at(name), fs.readFileSync(at(name), "utf8").replace(old, text));
  const git = (...args: string[]) => execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], { cwd: root, stdio: "pipe" });
  return { tools, call, at, edit, git };
}

const verdicts = (result: any) => result.functions.map((f: any) => `${f.id} ${f.verdict}`);

for (const mode of ["legacy", "auto"] as const) {
  test(`all seven tools, with ${mode} negotiation`, async (t) => {
    const { tools, call, edit } = await serve(t, shop, [], { versionNegotiation: { mode } });
    assert.deepEqual(tools.map((tool) => tool.name).sort(), [
      "check-file", "check-function", "explain-cache", "frame-report", "verify-changed", "verify-function", "verify-impacted",
    ]);
    assert.ok(tools.every((tool) => tool.outputSchema && tool.annotations?.readOnlyHint));

    const file = await call("check-file", { path: "shop/bill.py" });
    assert.deepEqual(verdicts(file), [`${gross} supported`, `${each} supported`, "shop/bill.py::record unsupported"]);
    assert.deepEqual(file.functions.map((f: any) => f.suggestion?.requires), [undefined, ["people != 0"], undefined]);
    assert.equal((await call("check-function", { id: each, suggest: false })).functions[0].suggestion, undefined);

    const [broken] = (await call("verify-function", { id: each })).functions;
    assert.deepEqual([broken.verdict, broken.failures[0].kind, broken.failures[0].line], ["refuted", "exception", 11]);
    assert.match(broken.failures[0].counterexample, /^each\(-?\d+, 0\)$/);
    const { suggestion } = (await call("check-function", { id: each })).functions[0];
    assert.equal(suggestion.line, 10);
    edit("shop/bill.py", "def each", `${suggestion.text}def each`);
    assert.deepEqual(verdicts(await call("verify-changed")), [`${each} proved`, `${gross} proved`, `${vat} proved`]);
    assert.deepEqual(verdicts(await call("verify-changed")), []);

    edit("tax.py", "// 5", "// 4");
    const impacted = await call("verify-impacted");
    assert.deepEqual(impacted.functions.map((f: any) => [f.id, f.effect, f.origin]), [[vat, "reprove", "ran"], [gross, "evidence", "local"]]);
    assert.deepEqual(impacted.functions[1].because, [`${vat}: body changed → ${gross}`]);

    const [explained] = (await call("explain-cache", { id: vat })).functions;
    assert.deepEqual([explained.origin, explained.last_ran_because], ["local", ["body changed"]]);
    assert.deepEqual((await call("frame-report", { id: vat })).functions[0].ensures, ["result >= 0"]);
    assert.deepEqual((await call("frame-report", { path: "shop/bill.py" })).functions[2].writes.inferred, ["log"]);
  });
}

test("a failure is reported until it is fixed", async (t) => {
  const { call, edit, git } = await serve(t, shop);
  git("init"), git("add", "."), git("commit", "-m", "first");
  edit("tax.py", "// 5", "// 5 - 1");
  assert.deepEqual(verdicts(await call("verify-function", { id: gross })), [`${gross} conditional`, `${vat} refuted`]);
  for (const args of [{}, {}, { path: "shop" }]) {
    const result = await call("verify-changed", args);
    assert.deepEqual([result.passes, ...verdicts(result)], [false, `${vat} refuted`, `${gross} conditional`]);
  }
  assert.deepEqual(verdicts(await call("verify-changed", { since: "HEAD" })), [`${vat} refuted`]);
  assert.deepEqual(verdicts(await call("verify-impacted", { since: "HEAD" })), [`${vat} refuted`, `${gross} conditional`]);
  edit("tax.py", "5 - 1", "5");
  assert.deepEqual(verdicts(await call("verify-changed", { since: "HEAD" })), []);
  assert.deepEqual(verdicts(await call("verify-impacted", { ids: [vat] })), [`${gross} proved`, `${vat} proved`]);

  edit("tax.py", "return", "return )");
  for (const [name, args] of [["verify-changed", {}], ["verify-changed", { since: "HEAD" }], ["check-file", { path: "tax.py" }], ["verify-function", { id: vat }]] as const) {
    const result = await call(name, args);
    assert.deepEqual([result.passes, result.errors[0]?.kind, result.errors[0]?.file], [false, "source", "tax.py"], `${name} ${JSON.stringify(args)}`);
  }
});

test("mistakes have kinds, and paths stay inside", async (t) => {
  const { call, at } = await serve(t, { ...shop, "../other/m.py": "def f() -> None: ...\n", "notes.txt": "" });
  fs.symlinkSync("../other", at("folder"));
  fs.symlinkSync("../other/m.py", at("link.py"));
  fs.symlinkSync("../other/absent.py", at("dangling.py"));
  fs.symlinkSync("shop", at("inner"));
  for (const file of ["../other/m.py", at("../other/m.py"), "shop/../../other/m.py", "../absent.py", "folder/m.py", "folder/absent.py", "link.py", "dangling.py"]) {
    const id = `${file}::f`;
    const asks = { "check-file": { path: file }, "check-function": { id }, "verify-function": { id }, "verify-changed": { path: file },
      "verify-impacted": { ids: [id] }, "explain-cache": { id }, "frame-report": { path: file } };
    for (const [name, args] of Object.entries(asks)) assert.equal((await call(name, args)).error, "outside-workspace", `${name} ${file}`);
  }
  for (const file of [at("shop/bill.py"), "inner/bill.py", "shop/../shop/bill.py"]) {
    assert.equal((await call("frame-report", { path: file, id: null })).functions[0].id, gross);
  }
  for (const [kind, name, args] of [
    ["not-found", "check-file", { path: "absent.py" }],
    ["not-found", "verify-function", { id: "tax.py::vta" }],
    ["usage", "verify-function", { id: "tax.py" }],
    ["usage", "verify-function", {}],
    ["usage", "check-file", { path: "shop" }],
    ["usage", "check-file", { path: "notes.txt" }],
    ["usage", "check-file", { path: "" }],
    ["usage", "check-file", { path: "tax.py", offset: -1 }],
    ["usage", "check-file", { file: "tax.py" }],
    ["usage", "frame-report", {}],
    ["usage", "verify-changed", { since: "HEAD" }],
  ] as const) assert.equal((await call(name, args)).error, kind, `${name} ${JSON.stringify(args)}`);
  fs.writeFileSync(at("WORKSPACE.star"), "oops(");
  assert.equal((await call("verify-changed")).error, "starlark");
});

test("the workspace's programs run only with consent", async (t) => {
  const files = {
    ...shop,
    "WORKSPACE.star": 'load("@axbuild//toolchains.star", "z3_toolchain")\nz3_toolchain(name = "z3", path = "tools/z3")\n',
    "tools/z3": '#!/bin/sh\ntouch "$0.ran"\nexec z3 "$@"\n',
    "gen/BUILD.star": `load("@axbuild//python.star", "py_library", "py_verify")

def _make(ctx):
    out = ctx.actions.declare_file("made.py")
    ctx.actions.run(outputs = [out], executable = "sh", arguments = ["-c", "printf '#@ ensures result == 2\\\\ndef one() -> int:\\\\n    return 1\\\\n' >" + out.path])
    return [DefaultInfo(files = depset([out]))]

make = rule(implementation = _make)
make(name = "made")
py_library(name = "lib", srcs = [":made"])
py_verify(name = "verify", deps = [":lib"])
`,
  };
  const wary = await serve(t, files);
  const held = await wary.call("verify-changed");
  await wary.call("check-function", { id: each });
  assert.ok(!fs.existsSync(wary.at("tools/z3.ran")));
  assert.deepEqual([held.passes, held.verdicts, held.errors.map((e: any) => e.kind)], [false, { proved: 2 }, ["action"]]);
  assert.match(held.warnings.join(), /tools\/z3/);

  const trusting = await serve(t, files, ["--run-actions"]);
  assert.equal(verdicts(await trusting.call("verify-changed"))[0], "gen/made.py::one refuted");
  assert.ok(fs.existsSync(trusting.at("tools/z3.ran")));
});

test("long results come in pages, and calls overlap or are cancelled", async (t) => {
  const many = Array.from({ length: 60 }, (_, i) => `#@ ensures result > n\ndef f${i}(n: int) -> int:\n    return n + ${i + 1}\n`).join("\n");
  const { call } = await serve(t, { ...shop, "many.py": many });
  const stop = new AbortController();
  const cancelled = call("check-file", { path: "shop/bill.py" }, { signal: stop.signal });
  setImmediate(() => stop.abort());
  await assert.rejects(cancelled);

  const pages = await Promise.all([0, 25, 50].map((offset) => call("frame-report", { path: "many.py", offset })));
  assert.deepEqual(pages.map((p) => [p.total, p.functions.length, p.next_offset]), [[60, 25, 25], [60, 25, 50], [60, 10, undefined]]);
  const result = await call("verify-changed", { limit: 3 });
  assert.deepEqual([result.passes, result.total, result.functions.length, result.verdicts], [true, 62, 3, { proved: 62 }]);
});
