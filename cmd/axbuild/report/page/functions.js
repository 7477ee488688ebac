// The list of functions, and the page of one.

function functionsView(query) {
  const filters = h("div.filters", { role: "group", "aria-label": "Verdict" });
  const status = h("p.note", { role: "status" });
  const results = h("div");
  const scoped = (query.package ? definitions.filter((f) => f.package === query.package) : functions).toSorted(mostUrgent);
  const update = (change) => {
    Object.assign(query, change);
    history.replaceState(history.state, "", href("functions", query));
    show();
  };
  const counts = tally(scoped);
  const chips = verdicts
    .filter((verdict) => counts[verdict] || verdict === query.verdict)
    .map((verdict) => {
      const amount = h("span");
      const toggle = () => update({ verdict: query.verdict === verdict ? "" : verdict });
      return { verdict, amount, button: h(`button.chip.${verdict}`, { type: "button", onclick: toggle }, glyph(verdict), verdict, amount) };
    });
  function show() {
    const words = (query.q ?? "").toLowerCase().split(/\s+/);
    const matching = scoped.filter((f) => words.every((word) => (f.lower ??= f.id.toLowerCase()).includes(word)));
    const found = matching.filter((f) => !query.verdict || f.verdict === query.verdict);
    const amounts = tally(matching);
    for (const { verdict, amount, button } of chips) {
      amount.textContent = number(amounts[verdict] ?? 0);
      button.ariaPressed = query.verdict === verdict;
    }
    status.textContent = found.length ? count(found.length, "function") : "No function matches.";
    results.replaceChildren(...functionList(found, 100));
  }
  show();
  return [
    query.package &&
      h(
        "p.crumbs",
        link(href("functions"), "All functions"),
        " · ",
        link(href("graph", { package: query.package }), "Graph of this package"),
      ),
    h("h1", "Functions", query.package && [" of ", h("code", query.package)]),
    h("input", {
      id: "search",
      type: "search",
      value: query.q,
      placeholder: "Filter by name or path (press /)",
      "aria-label": "Filter by name or path",
      spellcheck: false,
      oninput: (event) => update({ q: event.target.value }),
      onkeydown: (event) => event.key === "Enter" && results.querySelector("a")?.click(),
    }),
    fill(
      filters,
      chips.map((chip) => chip.button),
    ),
    status,
    results,
  ];
}

/** Shows the clause of a failure that lies outside its function, such as a callee's precondition. */
function distantClause(f, failure) {
  const notes = annotate(failure.file, [{ verdict: f.verdict, failures: [{ ...failure, via: undefined }] }]);
  if (isWithin(f, failure.via)) notes.at(failure.line).below = []; // The message is at the call.
  return [note("The clause at ", placeLink(failure)), listing(failure.file, failure.line, failure.end_line ?? failure.line, notes)];
}

function sourceOf(f) {
  return [
    listing(f.file, f.first_line, f.last_line, annotate(f.file, [f])),
    f.failures.filter((failure) => !isWithin(f, failure)).map((failure) => distantClause(f, failure)),
  ];
}

function contractOf(f) {
  return h(
    "dl.contract",
    f.contract.map(({ kind, text }) => [
      h("dt", kind),
      h(
        "dd",
        text.split("\n").map((line) => h("code", line)),
      ),
    ]),
  );
}

function functionView(query) {
  const f = byID.get(query.id);
  if (!f) return missing("function", query.id);
  const depth = Number(query.depth) || 2;
  const depths = [1, 2, 3, Infinity].map((n) => [
    n === Infinity ? "all" : String(n),
    href("function", { id: f.id, depth: n }),
    n === depth,
  ]);
  const axiom = axioms.get(f.id);
  const titled = (title, members) =>
    members.length > 0 && section(`${title} (${number(members.length)})`, functionList(members.toSorted(mostUrgent), 8));
  return [
    crumbs(f.file),
    h("h1", h("code", f.name)),
    h(
      `div.verdict.${f.verdict}`,
      h("p", badge(f.verdict), baselineTag(f), h("span", meanings.get(f.verdict))),
      h("p.place", placeLink(f), f.prover && ` · ${f.prover}`, f.built_in && " · a model that comes with axbuild"),
    ),
    titled("Waits on", f.blockers),
    section("Source", sourceOf(f)),
    section("Contract", contractOf(f)),
    f.uses.length + f.users.length > 0 && section("Evidence", choices("Depth", depths), neighbourhood(f, depth)),
    titled("Conditional on it", f.waiting),
    axiom && titled("Verdicts that rest on it", axiom.resting),
    f.axioms.length > 0 && section(`Axioms under it (${number(f.axioms.length)})`, paged(h("ul.rows"), f.axioms, axiomRow, { first: 8 })),
    f.verdict === "proved" &&
      note(
        f.axioms.length ? "The proof also rests on the " : "The proof uses no axiom. It rests on the ",
        link(href("assumptions"), "standing assumptions"),
        ".",
      ),
  ];
}
