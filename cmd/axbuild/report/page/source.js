// Python source, with its clauses and failures marked.

const keywords =
  "and as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield None True False";
const tokens = new RegExp(
  [
    /(?<contract># ?@.*)/.source,
    /(?<comment>#.*)/.source,
    /(?<string>"""[^]*?"""|'''[^]*?'''|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*')/.source,
    /(?<word>[\p{L}\p{N}_]+)/u.source,
  ].join("|"),
  "gu",
);
const keywordSet = new Set(keywords.split(" "));

/** Cuts a text into lines, each a list of pieces with a `text` and a `kind`. */
function tokenize(text) {
  const lines = [[]];
  const add = (piece, kind = "") =>
    piece.split("\n").forEach((part, i) => {
      if (i) lines.push([]);
      if (part) lines.at(-1).push({ text: part, kind });
    });
  let end = 0;
  for (const match of text.matchAll(tokens)) {
    let kind = Object.keys(match.groups).find((name) => match.groups[name]);
    if (kind === "word") kind = keywordSet.has(match[0]) ? "keyword" : "";
    if (!kind) continue;
    add(text.slice(end, match.index));
    add(match[0], kind);
    end = match.index + match[0].length;
  }
  add(text.slice(end).replace(/\n$/, ""));
  return lines;
}

const tokenized = new Map();

function linesOf(file) {
  if (!tokenized.has(file)) tokenized.set(file, tokenize(sources.get(file) ?? ""));
  return tokenized.get(file);
}

/** Draws one line. Each stretch has a `kind`, and columns that count characters from 1. */
function drawLine(pieces, stretches) {
  let column = 1;
  return pieces.map(({ text, kind }) => {
    const characters = [...text];
    const [start, end] = [column, (column += characters.length)];
    const cuts = [...new Set([start, end, ...stretches.flatMap((s) => [s.from, s.to]).filter((at) => start < at && at < end)])].sort(
      (a, b) => a - b,
    );
    return cuts.slice(1).map((to, i) => {
      const classes = [kind, ...stretches.filter((s) => s.from <= cuts[i] && to <= s.to).map((s) => s.kind)].filter(Boolean);
      const part = characters.slice(cuts[i] - start, to - start).join("");
      return classes.length ? h(`span.${classes.join(".")}`, part) : part;
    });
  });
}

function failureNotes(failure, shownAt) {
  const rows = [
    ["counterexample", failure.counterexample && h("code.call", failure.counterexample)],
    ["state", !failure.counterexample && failure.state && h("code.call", failure.state.join(", "))],
    ["reached from", failure.via && failure.via !== shownAt && placeLink(failure.via)],
    ["note", failure.note],
    ["hint", failure.hint && prose(failure.hint)],
  ].filter(([, value]) => value);
  return (
    rows.length > 0 &&
    h(
      "dl",
      rows.map(([name, value]) => [h("dt", name), h("dd", value)]),
    )
  );
}

const isWithin = (f, place) => place?.file === f.file && f.first_line <= place.line && place.line <= f.last_line;

/** Collects what the lines of a file show for some functions: stretches within them, and elements above and below. */
function annotate(file, members, errors = []) {
  const lines = new Map();
  const at = (line) => lines.get(line) ?? lines.set(line, { stretches: [], above: [], below: [] }).get(line);
  const stretch = (kind, line, column, endLine = line, endColumn = Infinity) => {
    for (let n = line; n <= endLine; n++)
      at(n).stretches.push({ kind, from: n === line ? column : 1, to: n === endLine ? endColumn : Infinity });
  };
  const mark = (kind, place) => stretch(kind, place.line, place.column, place.end_line, place.end_column);
  for (const f of members) {
    if (f.file === file) for (const span of f.clause_spans) stretch("clause", ...span);
    for (const failure of f.failures) {
      if (failure.via?.file === file) mark("via", failure.via);
      const here = [failure, failure.via].find((place) => place?.file === file && (f.file !== file || isWithin(f, place)));
      if (!here) continue;
      mark("failing", here);
      at(here.line).below.push(() =>
        h(`div.callout.${f.verdict}`, h("p", h("b", failure.kind), " ", messageOf(failure)), failureNotes(failure, here)),
      );
    }
  }
  for (const error of errors) {
    mark("failing", error);
    at(error.line).below.push(() => h("div.callout.invalid", h("p", h("b", "error"), " ", error.message)));
  }
  return { lines, at };
}

/** Shows the lines from first to last. It starts with enough of them to reach the target line. */
function listing(file, first, last, { lines }, target = 0) {
  const text = linesOf(file);
  const numbers = Array.from({ length: Math.max(0, Math.min(last, text.length) - first + 1) }, (_, i) => first + i);
  const row = (n) => {
    const { stretches = [], above = [], below = [] } = lines.get(n) ?? {};
    const line = h(
      "div.line",
      n === target && { id: "target" },
      h("span.number", { "data-n": n }),
      h("code", drawLine(text[n - 1], stretches)),
    );
    line.classList.toggle(
      "has-clause",
      stretches.some((s) => s.kind === "clause"),
    );
    return h(
      "div",
      above.map((make) => make()),
      line,
      below.map((make) => make()),
    );
  };
  return paged(h("div.source"), numbers, row, { first: Math.max(1000, target + 100), step: 2000 });
}

function fileView({ path, line }) {
  if (!sources.has(path)) return missing("file", path);
  const members = byFile.get(path) ?? [];
  const notes = annotate(
    path,
    members,
    data.errors.filter((error) => error.file === path),
  );
  for (const f of members) notes.at(f.first_line).above.push(() => h("div.lens", badge(f.verdict), functionLink(f), baselineTag(f)));
  return [
    crumbs(path),
    h("h1", h("code", path)),
    members.length > 0 && note(describe(tally(members)), " · ", link(href("graph", { file: path }), "Graph of this file")),
    listing(path, 1, Infinity, notes, Number(line) || 0),
  ];
}
