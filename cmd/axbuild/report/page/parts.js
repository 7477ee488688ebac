// What several views show in the same way.

const glyphs = { proved: "✓", assumed: "≈", conditional: "…", refuted: "✕", unknown: "?", unsupported: "∅", invalid: "!", unchecked: "–" };

const glyph = (verdict) => h(`span.glyph.${verdict}`, { "aria-hidden": true }, glyphs[verdict]);
const badge = (verdict) => h(`span.badge.${verdict}`, glyph(verdict), verdict);
const functionHref = (f) => href("function", { id: f.id });
const functionLink = (f) => link(functionHref(f), h("code", f.name));
const note = (...contents) => h("p.note", contents);
const section = (title, ...contents) => h("section", h("h2", title), contents);
const describe = (counts) =>
  verdicts
    .filter((v) => counts[v])
    .map((v) => `${number(counts[v])} ${v}`)
    .join(", ");

/** Shows the `code` in a sentence as code. With a string in it, a backtick may be the user's own, so all of them stay. */
const prose = (text) =>
  /["']\S*`|`\S*["']/.test(text) ? text : text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? h("code", part) : part));

const messageOf = (failure) => (failure.counterexample ? failure.message : prose(failure.message));

function baselineTag({ baseline }) {
  return baseline && (baseline === "known" ? h("span.tag", "known failure") : h("span.tag.refuted", "regression"));
}

function bar(counts) {
  const parts = verdicts.filter((v) => counts[v]).map((v) => h(`span.${v}`, { style: { flexGrow: counts[v] } }));
  return h("span.bar", { role: "img", "aria-label": describe(counts), title: describe(counts) }, parts);
}

function placeLink({ file, line }) {
  const text = line ? `${file}:${line}` : file;
  return sources.has(file) ? h("a.place", { href: href("file", { path: file, line }) }, text) : h("span.place", text);
}

function crumbs(file) {
  const pkg = packageOf(file);
  return h("p.crumbs", link(href("functions", { package: pkg }), pkg), " › ", link(href("file", { path: file }), file.split("/").at(-1)));
}

/** Says in a line why a function has its verdict. */
function reason(f) {
  const [failure] = f.failures;
  if (failure) return [messageOf(failure), failure.counterexample && h("code.call", failure.counterexample)];
  if (f.blockers.length) {
    const rest = f.blockers.length - 3;
    return ["Waits on ", joined(f.blockers.slice(0, 3).map(functionLink), ", "), rest > 0 && ` and ${count(rest, "other")}`];
  }
  return false;
}

function functionRow(f) {
  const why = reason(f);
  return h(
    "li",
    badge(f.verdict),
    h(
      "div",
      h(
        "div.heading",
        functionLink(f),
        h("span.place", f.file),
        baselineTag(f),
        f.waiting.length > 0 && h("span.tag", `blocks ${number(f.waiting.length)}`),
      ),
      why && h("div.reason", why),
    ),
  );
}

const functionList = (members, first) => paged(h("ul.rows"), members, functionRow, { first });

function errorRow(error) {
  return h(
    "li",
    h("span.badge.invalid", glyph("invalid"), "error"),
    h("div", h("div.heading", placeLink(error), baselineTag(error)), h("div.reason", error.message)),
  );
}

/** Links that work as one switch. Each choice is a label, an address and whether it is the present one. */
function choices(name, options) {
  const option = ([label, target, current]) =>
    h("a", { href: target, "aria-current": current ? "true" : undefined, "data-stay": `${name} ${label}` }, label);
  return h("div.choices", { role: "group", "aria-label": name }, h("span", name), options.map(option));
}
