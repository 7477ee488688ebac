// The address names the view, so the browser's history and links to a function both work.

const views = new Map([
  ["overview", [overview, "overview"]],
  ["functions", [functionsView, "functions"]],
  ["function", [functionView, "functions"]],
  ["file", [fileView, "functions"]],
  ["graph", [graphView, "graph"]],
  ["axioms", [axiomsView, "axioms"]],
  ["axiom", [axiomView, "axioms"]],
  ["assumptions", [assumptionsView, "assumptions"]],
]);

const main = document.querySelector("main");
const baseTitle = document.title;

function missing(kind, name = "") {
  return [
    h("h1", "Not in this report"),
    h("p", `There is no ${kind} `, h("code", name), ". ", link(href("functions"), "List the functions"), "."),
  ];
}

function focusHeading() {
  const heading = main.querySelector("h1");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

function route(moved) {
  const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const [view, tab] = views.get(name) ?? views.get("overview");
  const stay = document.activeElement.dataset?.stay;
  const scrolled = scrollY;
  main.replaceChildren(h("div", view(Object.fromEntries(new URLSearchParams(query)))));
  document.title = view === overview ? baseTitle : `${main.querySelector("h1").textContent} · ${baseTitle}`;
  for (const a of document.querySelectorAll("nav a")) a.ariaCurrent = a.hash === `#${tab}` ? "page" : null;
  const same = stay && [...main.querySelectorAll("[data-stay]")].find((element) => element.dataset.stay === stay);
  if (same) same.focus({ preventScroll: true });
  else if (moved) focusHeading();
  scrollTo(0, same ? scrolled : (history.state?.scrolled ?? 0));
  if (!history.state) document.getElementById("target")?.scrollIntoView({ block: "center" });
}

function setTheme(dark) {
  document.documentElement.style.colorScheme = dark ? "dark" : "light";
  document.getElementById("theme").ariaPressed = dark;
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
setTheme(prefersDark.matches);
document.getElementById("theme").addEventListener("click", (event) => setTheme(event.currentTarget.ariaPressed !== "true"));
document.getElementById("skip").addEventListener("click", focusHeading);

addEventListener("click", (event) => event.target.closest("a") && history.replaceState({ scrolled: scrollY }, ""));
addEventListener("hashchange", () => route(true));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!document.getElementById("search")) {
    history.pushState(null, "", href("functions"));
    route(true);
  }
  document.getElementById("search").focus();
});
history.scrollRestoration = "manual";
route(false);
