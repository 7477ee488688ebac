// What is taken on trust: the axioms, and the assumptions of every proof.

const axiomKinds = { stub: "stub", "built-in": "built-in model", claim: "admitted claim" };
const axiomBadge = (axiom) => h("span.badge.assumed", glyph("assumed"), axiom.kind);

function axiomRow(axiom) {
  const stub = byID.get(axiom.name);
  const clauses = stub?.contract.filter(({ kind }) => ["requires", "ensures", "raises"].includes(kind)) ?? [];
  const weight = axiom.under ? `under ${count(axiom.under, "verdict")}` : "under no verdict";
  return h(
    "li",
    axiomBadge(axiom),
    h(
      "div",
      h(
        "div.heading",
        link(href("axiom", { name: axiom.name }), stub ? h("code", stub.name) : prose(axiom.name)),
        stub && h("span.place", stub.file),
        h("span.tag", weight),
      ),
      clauses.length > 0 && contractOf({ contract: clauses }),
    ),
  );
}

function axiomsView() {
  return [
    h("h1", "Axioms"),
    note("Nothing checks these, and a verdict is only as true as those under it. The most relied on come first."),
    axioms.size ? paged(h("ul.rows"), [...axioms.values()], axiomRow) : h("p.empty", "No verdict rests on an axiom."),
  ];
}

function axiomView({ name }) {
  const axiom = axioms.get(name);
  if (!axiom) return missing("axiom", name);
  const stub = byID.get(name);
  const usedBy = new Set(axiom.used_by);
  const { direct = [], indirect = [] } = Object.groupBy(axiom.resting, (f) => (usedBy.has(f.id) ? "direct" : "indirect"));
  return [
    h("p.crumbs", link(href("axioms"), "Axioms")),
    h("h1", stub ? h("code", stub.name) : prose(name)),
    h(
      "div.verdict.assumed",
      h("p", badge("assumed"), h("span", `This ${axiomKinds[axiom.kind]} is taken on trust, under ${count(axiom.under, "verdict")}.`)),
      stub && h("p.place", placeLink(stub)),
    ),
    stub && section("Source", sourceOf(stub)),
    stub?.users.length > 0 && section("Evidence", neighbourhood(stub, 3)),
    direct.length > 0 && section(`Proofs that use it (${number(direct.length)})`, functionList(direct)),
    indirect.length > 0 && section(`Verdicts that rest on those (${number(indirect.length)})`, functionList(indirect)),
  ];
}

const discharges = {
  mostly: ["proved", "guards check most of it"],
  partly: ["unknown", "guards check part of it"],
  not: ["unchecked", "guards do not check it"],
};

function assumptionsView() {
  const item = ({ title, text, guards, checked, left }, i) => {
    const [colour, phrase] = discharges[guards];
    return h(
      "li",
      h("div.heading", h("h2", `${i + 1}. ${title}`), h(`span.badge.${colour}`, phrase)),
      h("p", prose(text)),
      h("dl", checked && [h("dt", "With a guard"), h("dd", prose(checked))], h("dt", "Left on trust"), h("dd", prose(left))),
    );
  };
  return [
    h("h1", "Standing assumptions"),
    note(
      prose(
        "Every proof takes these on trust, and nothing else. `axbuild guard` writes a package that checks some of them at run time. That helps only the callers that import it, and this report cannot tell which do.",
      ),
    ),
    h("ol.assumptions", data.assumptions.map(item)),
  ];
}
