// The report's data, indexed for the views.

const data = JSON.parse(document.getElementById("data").textContent);
const meanings = new Map(data.meanings);
const verdicts = [...meanings.keys()];
const sources = new Map(Object.entries(data.sources));
const axioms = new Map(data.axioms.map((axiom) => [axiom.name, { ...axiom, resting: [] }]));

const worstFirst = ["refuted", "invalid", "unknown", "unsupported", "conditional", "proved", "assumed", "unchecked"];
const severity = (verdict) => worstFirst.indexOf(verdict);
const fails = (verdict) => severity(verdict) < severity("proved");

const definitions = [...data.functions, ...data.other_functions];
const byID = new Map(definitions.map((f) => [f.id, f]));
const lookUp = (ids) => ids.map((id) => byID.get(id)).filter(Boolean);
const packageOf = (file) => `//${file.slice(0, Math.max(0, file.lastIndexOf("/")))}`;

for (const f of definitions) {
  const at = f.id.lastIndexOf("::");
  Object.assign(f, { file: f.id.slice(0, at), name: f.id.slice(at + 2), users: [], waiting: [] });
  f.package = packageOf(f.file);
}
for (const f of definitions) {
  f.uses = lookUp([...f.relies_on, ...f.inlines]).filter((other) => other !== f);
  f.blockers = lookUp(f.blocked_by.map((index) => data.names[index]));
  f.axioms = f.axioms.map((index) => axioms.get(data.names[index]));
  for (const other of f.uses) other.users.push(f);
  for (const blocker of f.blockers) blocker.waiting.push(f);
  for (const axiom of f.axioms) axiom.resting.push(f);
}

/** The workspace's own functions. A built-in stub counts only if it fails. */
const functions = definitions.filter((f) => !f.built_in || fails(f.verdict));
const byFile = Map.groupBy(definitions, (f) => f.file);

/** Counts functions by verdict, as a package's `verdicts` does. */
function tally(members) {
  const counts = {};
  for (const f of members) counts[f.verdict] = (counts[f.verdict] ?? 0) + 1;
  return counts;
}

const total = (counts, test = () => true) => verdicts.filter(test).reduce((sum, verdict) => sum + (counts[verdict] ?? 0), 0);
const isChecked = (verdict) => verdict !== "unchecked";
const worstOf = (counts) => worstFirst.find((verdict) => counts[verdict]);
const mostUrgent = (a, b) => severity(a.verdict) - severity(b.verdict) || b.waiting.length - a.waiting.length;
