// The evidence graph: of packages, files or functions, or around one function.

const maxNodes = 120;
const maxOutside = 10;
const maxNeighbours = 40;

const byUrgency = (a, b) => a.outside - b.outside || severity(worstOf(a.counts)) - severity(worstOf(b.counts));

const levels = {
  package: { key: (f) => f.package, label: (f) => f.package, href: (f) => href("graph", { package: f.package }) },
  file: { key: (f) => f.file, label: (f) => f.file, href: (f) => href("graph", { file: f.file }) },
  function: { key: (f) => f.id, label: (f) => f.name, href: functionHref },
};

/** Makes a node of each group of functions, and an edge wherever a function that `counts` uses or is used by another group. */
function group(members, levelOf, counts = () => true) {
  const nodes = new Map();
  const nodeOf = new Map();
  for (const f of members) {
    const level = levelOf(f);
    if (!nodes.has(level.key(f))) nodes.set(level.key(f), { level, members: [], out: new Map(), outside: !counts(f) });
    nodeOf.set(f, nodes.get(level.key(f)));
    nodeOf.get(f).members.push(f);
  }
  for (const [f, from] of nodeOf) {
    for (const other of f.uses) {
      const to = nodeOf.get(other);
      if (!to || to === from || !(counts(f) || counts(other))) continue;
      const edge = from.out.get(to) ?? { from, to, inlined: true };
      const relies = f.relies_on.includes(other.id);
      edge.inlined &&= !relies;
      edge.blocking ||= relies && fails(other.verdict);
      from.out.set(to, edge);
    }
  }
  for (const node of nodes.values()) node.counts = tally(node.members);
  return [...nodes.values()];
}

function drawNode({ level, members: [f], counts, outside, current }) {
  const single = level === levels.function;
  const verdict = worstOf(counts);
  const title = `${level.key(f)}: ${single ? verdict : describe(counts)}`;
  return h(
    `a.node.${verdict}.${outside ? "outside" : ""}`,
    { href: level.href(f), title, "aria-current": current ? "page" : undefined },
    h("span.label", glyph(verdict), h("code", level.label(f))),
    single ? h("span.place", f.file) : h("span.share", bar(counts), number(total(counts))),
    single && h("span.spoken", verdict),
  );
}

function arrowheads() {
  const head = (id) =>
    svg(
      "marker",
      {
        id,
        viewBox: "0 0 8 8",
        refX: 8,
        refY: 4,
        markerWidth: 8,
        markerHeight: 8,
        markerUnits: "userSpaceOnUse",
        orient: "auto-start-reverse",
      },
      svg("path", { d: "M0 .5 8 4 0 7.5z" }),
    );
  return svg("defs", ["head", "head-blocking", "head-lit"].map(head));
}

/** Lights a node's edges under the pointer or the focus, and lets the arrow keys follow them. */
function connect(canvas, nodes, edges) {
  for (const node of nodes) {
    const own = edges.filter((edge) => edge.from === node || edge.to === node);
    const light = (on) => () => {
      canvas.classList.toggle("lighting", on);
      for (const edge of own) edge.element.classList.toggle("lit", on);
    };
    const towards = {
      ArrowRight: () => own.flatMap(ends).filter((other) => other.x > node.x),
      ArrowLeft: () => own.flatMap(ends).filter((other) => other.x < node.x),
      ArrowDown: () => nodes.filter((other) => other.x === node.x && other.y > node.y),
      ArrowUp: () => nodes.filter((other) => other.x === node.x && other.y < node.y),
    };
    const distance = (other) => Math.hypot(other.x - node.x, other.y - node.y);
    fill(node.element, {
      onpointerenter: light(true),
      onpointerleave: light(false),
      onfocus: light(true),
      onblur: light(false),
      onkeydown(event) {
        if (!towards[event.key] || event.altKey || event.metaKey) return;
        event.preventDefault();
        towards[event.key]()
          .sort((a, b) => distance(a) - distance(b))[0]
          ?.element.focus();
      },
    });
  }
}

/** Puts a drawing in a frame that scrolls, drags and zooms, and that starts with one node in sight. */
function frame(canvas, size, start) {
  const viewport = h("div.viewport", canvas, {
    onpointermove(event) {
      if (event.pointerType === "mouse" && event.buttons === 1 && !event.target.closest("a") && event.target !== viewport)
        viewport.scrollBy(-event.movementX, -event.movementY);
    },
  });
  let scale = 1;
  const zoom = (
    to,
    x = (viewport.scrollLeft + viewport.clientWidth / 2) / scale,
    y = (viewport.scrollTop + viewport.clientHeight / 2) / scale,
  ) => {
    canvas.style.zoom = scale = Math.min(1.5, Math.max(0.05, to));
    viewport.scrollTo(x * scale - viewport.clientWidth / 2, y * scale - viewport.clientHeight / 2);
  };
  const fitting = () => Math.min(1, (viewport.clientWidth - 1) / size.width);
  queueMicrotask(() => zoom(fitting() < 0.7 ? 0.9 : fitting(), start.x + box.width / 2, start.y));
  const button = (label, name, act) => h("button", { type: "button", "aria-label": name, title: name, onclick: act }, label);
  return h(
    "figure.graph",
    viewport,
    h(
      "figcaption",
      h("span.key", h("i"), "relies on its contract"),
      h("span.key", h("i.inlined"), "reads its body"),
      h("span.key", h("i.blocking"), "relies on what is not proved"),
      h(
        "span.zoom",
        button("−", "Zoom out", () => zoom(scale / 1.3)),
        button("Fit", "Fit the width", () => zoom(fitting())),
        button("+", "Zoom in", () => zoom(scale * 1.3)),
      ),
    ),
  );
}

/** Chooses the nodes to draw, failures first. */
function choose(linked) {
  const { inside = [], outside = [] } = Object.groupBy(linked.toSorted(byUrgency), (node) => (node.outside ? "outside" : "inside"));
  return new Set([...inside.slice(0, maxNodes), ...outside.slice(0, maxOutside)]);
}

/** Thins out edges that would hide each other. Those that carry a failure go last. */
function thin(nodes, edges) {
  const room = 3 * Math.max(15, nodes.length);
  if (edges.length <= room) return edges;
  const needed = new Set(withoutImplied(nodes, edges));
  const withFailures = edges.filter((edge) => needed.has(edge) || edge.blocking);
  return withFailures.length <= room ? withFailures : [...needed];
}

/** Draws the nodes that have edges. The others are listed below it, and so are all if the drawing is hard to take in. */
function drawGraph(all, listAbove = Infinity) {
  const targets = new Set(all.flatMap((node) => [...node.out.keys()]));
  const linked = all.filter((node) => node.out.size || targets.has(node));
  const kept = choose(linked);
  const nodes = linked.filter((node) => kept.has(node));
  const allEdges = nodes.flatMap((node) => [...node.out.values()]).filter((edge) => kept.has(edge.to));
  const edges = thin(nodes, allEdges);
  const listsAll = nodes.length > listAbove || nodes.length < linked.length;
  const listed = all.filter((node) => listsAll || !kept.has(node)).sort(byUrgency);
  const omissions = [
    nodes.length < linked.length && `${number(nodes.length)} of ${count(linked.length, "node")} are drawn, failures first. `,
    edges.length < allEdges.length && `Edges that longer paths imply are left out: ${number(allEdges.length - edges.length)} of them.`,
  ];
  return [
    nodes.length > 0 && drawLinked(nodes, edges, nodes.find((node) => node.current) ?? [...kept][0]),
    omissions.some(Boolean) && note(omissions),
    listed.length > 0 &&
      section(listsAll ? "All nodes, failures first" : "With no edges", paged(h("div.nodes"), listed, drawNode, { first: 60 })),
  ];
}

function drawLinked(nodes, edges, start) {
  const size = layOut(nodes, edges);
  for (const edge of edges)
    edge.element = svg("path", {
      d: edge.path,
      class: ["edge", ...["back", "inlined", "blocking"].filter((kind) => edge[kind])].join(" "),
    });
  for (const node of nodes) {
    node.element = fill(drawNode(node), {
      style: { left: `${node.x}px`, top: `${node.y - box.height / 2}px`, width: `${box.width}px`, height: `${box.height}px` },
    });
  }
  const canvas = h(
    "div.canvas",
    { style: { width: `${size.width}px`, height: `${size.height}px` } },
    svg(
      "svg",
      { ...size, "aria-hidden": true },
      arrowheads(),
      edges.toSorted((a, b) => a.blocking - b.blocking).map((edge) => edge.element),
    ),
    nodes.toSorted((a, b) => a.x - b.x || a.y - b.y).map((node) => node.element),
  );
  connect(canvas, nodes, edges);
  return frame(canvas, size, start);
}

/** Draws what a function uses and is used by, to some depth. */
function neighbourhood(f, depth) {
  const found = new Set([f]);
  let complete = true;
  for (const direction of ["uses", "users"]) {
    const limit = found.size + maxNeighbours;
    let frontier = [f];
    for (let step = 0; step < depth && frontier.length; step++) {
      const next = [...new Set(frontier.flatMap((other) => other[direction]))].filter((other) => !found.has(other)).sort(mostUrgent);
      frontier = next.slice(0, limit - found.size);
      complete &&= frontier.length === next.length;
      for (const other of frontier) found.add(other);
    }
  }
  const nodes = group(found, () => levels.function);
  nodes[0].current = true;
  return [drawGraph(nodes), !complete && note(`Only the nearest ${maxNeighbours} on each side are drawn, failures first.`)];
}

function graphView(query) {
  const scope = ["file", "package"].find((name) => query[name]);
  const inside = (f) => !scope || f[scope] === query[scope];
  const members = definitions.filter((f) => inside(f) && (f.users.length || (isChecked(f.verdict) && !f.built_in)));
  if (scope && !definitions.some(inside)) return missing(scope, query[scope]);
  const offered = Object.keys(levels).slice(Object.keys(levels).indexOf(scope) + 1);
  const isUseful = (name) => members.length > 30 && new Set(members.map(levels[name].key)).size > 1;
  const by = offered.includes(query.by) ? query.by : (offered.find(isUseful) ?? "function");
  const neighbours = scope ? members.flatMap((f) => [...f.uses, ...f.users]) : [];
  const nodes = group(new Set([...members, ...neighbours]), (f) => levels[inside(f) ? by : scope], inside);
  const pkg = scope === "file" ? packageOf(query.file) : query.package;
  return [
    scope && h("p.crumbs", link(href("graph"), "Whole graph"), scope === "file" && [" › ", link(href("graph", { package: pkg }), pkg)]),
    h("h1", "Evidence graph", scope && [" of ", h("code", query[scope])]),
    note(
      "An arrow runs from a proof to what it rests on. Open a node to go into it; the arrow keys move between nodes. ",
      scope && "Dashed nodes lie outside, and count only the functions that touch it. ",
      scope === "file" && link(href("file", { path: query.file }), "Source of this file"),
      scope === "package" && link(href("functions", { package: pkg }), "Functions of this package"),
    ),
    offered.length > 1 &&
      choices(
        "A node is a",
        offered.map((name) => [name, href("graph", { ...query, by: name }), name === by]),
      ),
    nodes.length ? drawGraph(nodes, 20) : h("p.empty", "There is no proof to draw."),
  ];
}
