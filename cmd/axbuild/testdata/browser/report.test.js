// Reads the page of `axbuild report` in Chromium, offline and from a file, as a user would.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

const scratch = mkdtempSync(join(tmpdir(), "axbuild-report-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

function report(name, files, status) {
  const cwd = join(scratch, name);
  for (const [path, text] of Object.entries({ "WORKSPACE.star": "", ...files })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const run = spawnSync("axbuild", ["report"], { cwd, encoding: "utf8" });
  assert.equal(run.status, status, run.stdout + run.stderr);
  return pathToFileURL(join(cwd, "axbuild-out/report.html")).href;
}

const page = await (await browser.newContext({ offline: true })).newPage();
const complaints = [];
page.on("pageerror", (error) => complaints.push(error.stack));
page.on("console", (message) => complaints.push(message.text()));
page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url()));
test.afterEach(() => assert.deepEqual(complaints.splice(0), []));

/** Does something that changes the address, and waits for the new view. */
async function move(act) {
  const old = await page.$("main > div");
  await act();
  await page.waitForFunction((old) => !old.isConnected, old);
}

async function open(url, hash = "") {
  if (page.url().split("#")[0] !== url) return page.goto(`${url}#${hash}`);
  if (page.url() !== `${url}#${hash}`) await move(() => page.evaluate((hash) => (location.hash = hash), hash));
}

const texts = (selector) => page.locator(selector).allTextContents();
const press = (key) => page.keyboard.press(key);
const focused = () => page.evaluate(() => document.activeElement.title || document.activeElement.textContent);

const markup = `</script><!-- <img src=x id=made> {data} &amp;`;
const oddFile = `<b id=made>&'#?%/é "x".py`;
const shop = report(
  "<i id=made>",
  {
    "clock.pyi": "#@ ensures result >= 0\ndef now() -> int: ...\n",
    "old.py": "print 'hello'\n",
    [oddFile]: `#@ ensures "😀" != "" and result != "${markup}"\ndef constructor(s: str) -> str:\n    return s  # \u202e\n`,
    "money/cents.py": `#@ requires n < 9
#@ ensures result >= 0
def half(n: int) -> int:
    return n // 2

#@ requires n >= 0
#@ ensures result >= 0
#@ decreases n
def even(n: int) -> int:
    return odd(n - 1) if n else 1

#@ requires n >= 0
#@ ensures result >= 0
#@ decreases n
def odd(n: int) -> int:
    return even(n - 1) if n else 0
`,
    "shop/cart.py": `from clock import now
from money.cents import half

#@ ensures result >= 0
def discount() -> int:
    return half(4)

#@ verified
def careless(n: int) -> int:
    return half(abs(n))

#@ ensures result >= 0
def age() -> int:
    return same(now())

#@ ensures result >= 1
def next_age() -> int:
    return age() + 1

def same(n: int) -> int:
    return n

#@ ensures result >= 0
def parse(text: str) -> int:
    return eval(text)

#@ ensures missing
def typo() -> None:
    pass
`,
  },
  1,
);
const views = [
  "overview",
  "functions",
  "function?id=shop/cart.py::careless",
  "file?path=money/cents.py&line=4",
  "graph",
  "graph?by=package",
  "axioms",
  "axiom?name=clock.pyi::now",
  "assumptions",
];

test("the overview leads from a package to a counterexample", async () => {
  await open(shop);
  assert.deepEqual(await texts("h1"), ["4 of 10 checked functions proved; 1 error in the files"]);
  assert.ok((await texts("tbody .brief")).includes("2 proved, 1 refuted"));
  await move(() => page.getByRole("link", { name: "1 refuted in //money" }).click());
  assert.deepEqual(await texts(".rows .heading > a"), ["half"]);
  await move(() => page.getByRole("link", { name: "half" }).click());
  assert.deepEqual(await texts(".source .clause"), ["n < 9", "result >= 0"]);
  assert.deepEqual(await texts(".source .failing"), ["result >= 0"]);
  assert.match((await texts(".callout .call"))[0], /^half\(-\d+\)$/);
  assert.deepEqual(await texts("section:last-of-type .heading > a"), ["discount"]);
  await move(() => page.goBack());
  assert.deepEqual(await texts("h1"), ["Functions of //money"]);
  await open(shop, "file?path=money/cents.py");
  assert.deepEqual(await texts(".source .lens a"), ["half", "even", "odd"]);
  assert.equal(await page.locator(".source .line").count(), 16);
});

test("the keyboard reaches a function, and walks the graph", async () => {
  await open(shop, "overview");
  await press("/");
  await page.keyboard.type("cart NEXT");
  assert.deepEqual(await texts("[role=status]"), ["1 function"]);
  await move(() => press("Enter"));
  assert.equal(await focused(), "next_age");
  for (let presses = 0; !(await focused()).includes("::"); presses++) {
    assert.ok(presses < 20);
    await press("Tab");
  }
  await press("ArrowRight");
  assert.equal(await focused(), "shop/cart.py::age: proved");
  await move(() => press("Enter"));
  assert.deepEqual((await texts(".node code")).sort(), ["age", "next_age", "now", "same"]);
  assert.equal(await page.locator(".edge.inlined").count(), 1);
});

test("the graph goes from packages to functions, and no nodes overlap", async () => {
  await open(shop, "graph?by=package");
  assert.equal(await page.locator(".edge.blocking").count(), 1);
  await move(() => page.getByTitle("//money:").click());
  assert.deepEqual((await texts(".node code")).sort(), ["//shop", "even", "half", "odd"]);
  assert.equal(await page.locator(".edge.back").count(), 1);
  const boxes = await page.locator(".node").evaluateAll((nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON()));
  for (const a of boxes)
    assert.equal(boxes.filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom).length, 1);
});

test("an axiom lists what rests on it, and each assumption what guards do for it", async () => {
  await open(shop, "axioms");
  await move(() => page.getByRole("link", { name: "now" }).click());
  assert.deepEqual(await texts(".rows .heading > a"), ["age", "next_age"]);
  await open(shop, "assumptions");
  assert.equal(await page.locator(".assumptions li .badge").count(), 6);
});

test("users' text stays text", async () => {
  await open(shop, "functions?q=constructor");
  await move(() => page.getByRole("link", { name: "constructor" }).click());
  assert.equal((await texts(".source .failing")).join(""), `"😀" != "" and result != "${markup}"`);
  assert.deepEqual(await texts(".source .comment"), ["# \\u202e"]);
  await move(() => page.locator(".verdict a").click());
  assert.deepEqual(await texts("h1"), [oddFile]);
  assert.deepEqual(await texts(".brand b"), ["<i id=made>"]);
  for (const view of [...views, "function?id=<p id=made>", "file?path=__proto__", "graph?package=none"]) {
    await open(shop, view.replaceAll("<", "%3C").replaceAll(">", "%3E").replaceAll(" ", "+"));
    assert.equal(await page.locator("#made").count(), 0);
  }
  assert.deepEqual(await texts("h1"), ["Not in this report"]);
});

test("every view is accessible and fits, in light and wide, and in dark and narrow", async () => {
  await page.evaluate(axe.source);
  for (const [colorScheme, width, background] of [
    ["light", 1280, "rgb(248, 248, 246)"],
    ["dark", 320, "rgb(17, 20, 24)"],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await page.waitForFunction((background) => getComputedStyle(document.body).backgroundColor === background, background);
    for (const view of views) {
      await open(shop, view);
      const violations = await page.evaluate(
        async () => (await window.axe.run({ preload: false, resultTypes: ["violations"] })).violations,
      );
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map((node) => `${view}: ${id}: ${node.html}: ${node.failureSummary}`)),
        [],
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, view);
    }
  }
  await page.getByRole("button", { name: "Dark theme" }).click();
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(248, 248, 246)");
});

test("no view of 10,000 functions is large, and each function can be found", async () => {
  const files = {};
  for (let p = 0; p < 125; p++) {
    const entry = `${p ? `from p${p - 1}.m import entry as before\n` : ""}#@ ensures result >= 0\ndef entry() -> int:\n    return ${p ? "before()" : 0}\n`;
    files[`p${p}/m.py`] = entry + Array.from({ length: 79 }, (_, i) => `def f${i}() -> None: pass\n`).join("");
  }
  const large = report("large", files, 0);
  for (const view of ["overview", "functions", "graph", "graph?by=function", "function?id=p60/m.py::entry&depth=Infinity"]) {
    await open(large, view);
    assert.ok((await page.locator("*").count()) < 3000, view);
  }
  await open(large, "functions");
  assert.deepEqual(await texts("[role=status]"), ["10,000 functions"]);
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal(await page.locator(".rows > li").count(), 300);
  await page.getByRole("searchbox").fill("p124/ f78");
  assert.deepEqual(await texts(".rows .place"), ["p124/m.py"]);
});

test("an empty workspace claims nothing", async () => {
  await open(report("empty", {}, 0));
  assert.deepEqual(await texts("h1"), ["No function was checked"]);
  await move(() => page.getByRole("link", { name: "Graph" }).click());
  assert.deepEqual(await texts(".empty"), ["There is no proof to draw."]);
});
