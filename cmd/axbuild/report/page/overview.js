// The first page: how things stand, what to look at, and each package.

function headline() {
  const { proved = 0, assumed = 0 } = data.verdicts;
  const toProve = total(data.verdicts) - assumed;
  const errors = data.errors.length ? `; ${count(data.errors.length, "error")} in the files` : "";
  if (data.faults.length) return "The build did not finish";
  if (!toProve) return `No function was checked${errors}`;
  return `${number(proved)} of ${count(toProve, "checked function")} proved${errors}`;
}

function tile(verdict, n) {
  return h(
    `a.tile.${verdict}`,
    { href: href("functions", { verdict }) },
    h("b", number(n)),
    badge(verdict),
    h("span", meanings.get(verdict)),
  );
}

function baselineSection({ file, known, regressions, fixed }) {
  const row = ({ name, was, now }) =>
    h(
      "li",
      h("span.badge.proved", glyph("proved"), "fixed"),
      h("div", h("div.heading", h("code", name)), h("div.reason", `Was ${was}, and is now ${now}.`)),
    );
  return section(
    "Baseline",
    note(
      h("b", count(regressions, "regression")),
      `, ${count(known, "known failure")} and ${number(fixed.length)} fixed, against `,
      h("code", file),
      ". A known failure does not fail the build, and is still not proved.",
    ),
    fixed.length > 0 && paged(h("ul.rows"), fixed, row, { first: 5 }),
  );
}

function packageTable(columns) {
  const failing = (pkg) => total(pkg.verdicts, fails);
  const row = ({ label, verdicts: counts }) =>
    h(
      "tr",
      h("th", { scope: "row" }, link(href("functions", { package: label }), h("code", label))),
      h("td.wide", bar(counts)),
      columns.map((verdict) =>
        h(
          `td.figure.${verdict}`,
          counts[verdict] &&
            h(
              "a",
              { href: href("functions", { package: label, verdict }), "aria-label": `${counts[verdict]} ${verdict} in ${label}` },
              number(counts[verdict]),
            ),
        ),
      ),
      h("td.brief", describe(counts)),
    );
  const body = h("tbody");
  const head = h(
    "tr",
    h("th", "Package"),
    h("th.wide", "Share"),
    columns.map((verdict) => h("th.figure", verdict)),
    h("th.brief", "Verdicts"),
  );
  const sorted = data.packages.toSorted((a, b) => failing(b) - failing(a) || a.label.localeCompare(b.label, "en", { numeric: true }));
  return paged(body, sorted, row, { first: 25, around: h("div.table", h("table", h("thead", head), body)) });
}

function overview() {
  const counts = tally(functions);
  const present = verdicts.filter((verdict) => counts[verdict]);
  const isNew = (f) => f.baseline === "regression";
  const isCause = (f) => fails(f.verdict) && (!f.blockers.length || (isNew(f) && !f.blockers.some(isNew)));
  const causes = functions.filter(isCause).sort((a, b) => isNew(b) - isNew(a) || mostUrgent(a, b));
  const provers = [...new Set(functions.map((f) => f.prover).filter(Boolean))];
  const created = new Date(data.created).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return [
    h("h1", headline()),
    note(joined([h("code", data.arguments.join(" ") || "//..."), created, ...provers], " · ")),
    data.faults.length > 0 && paged(h("div"), data.faults, (fault) => h("div.callout.invalid", h("p", fault)), { first: 3 }),
    present.length > 0
      ? [
          h("div.hero", bar(counts)),
          h(
            "div.tiles",
            present.map((verdict) => tile(verdict, counts[verdict])),
          ),
        ]
      : h("p.empty", "The build found no function."),
    note(
      "These verdicts rest on ",
      link(href("axioms"), count(data.axioms.filter((axiom) => axiom.under).length, "axiom")),
      " and ",
      link(href("assumptions"), count(data.assumptions.length, "standing assumption")),
      ".",
    ),
    data.baseline && baselineSection(data.baseline),
    causes.length > 0 && section("Root causes", functionList(causes, 6)),
    data.errors.length > 0 &&
      section(
        "Errors in files",
        note("The functions of a file that cannot be read are missing from this report."),
        paged(h("ul.rows"), data.errors, errorRow, { first: 5 }),
      ),
    data.packages.length > 0 && section("Packages", packageTable(present)),
  ];
}
