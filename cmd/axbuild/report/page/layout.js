// Places a directed graph in columns, so that edges run from left to right and pass between the nodes.

const box = { width: 184, height: 46, gapX: 52, gapY: 12, lane: 8, margin: 16 };

/** Sorts nodes so that each edge runs forward, and marks as `back` the edges that close a cycle. */
function sortForward(nodes, edges) {
  const out = Map.groupBy(edges, (edge) => edge.from);
  const state = new Map();
  const finished = [];
  const visit = (node) => {
    state.set(node, "open");
    for (const edge of out.get(node) ?? []) {
      edge.back = state.get(edge.to) === "open";
      if (!state.has(edge.to)) visit(edge.to);
    }
    state.set(node, "done");
    finished.push(node);
  };
  for (const node of nodes) if (!state.has(node)) visit(node);
  return finished.reverse();
}

/** Drops each edge that a longer path implies. */
function withoutImplied(nodes, edges) {
  const order = sortForward(nodes, edges);
  const out = Map.groupBy(
    edges.filter((edge) => !edge.back),
    (edge) => edge.from,
  );
  const reach = new Map();
  const implied = new Set();
  for (const node of order.toReversed()) {
    const own = out.get(node) ?? [];
    const beyond = new Set(own.flatMap((edge) => [...reach.get(edge.to)]));
    for (const edge of own) if (beyond.has(edge.to)) implied.add(edge);
    reach.set(node, beyond.union(new Set(own.map((edge) => edge.to))));
  }
  return edges.filter((edge) => !implied.has(edge));
}

const ends = (edge) => (edge.back ? [edge.to, edge.from] : [edge.from, edge.to]);

function assignColumns(order, edges) {
  const after = Map.groupBy(edges.map(ends), ([left]) => left);
  const successors = (node) => (after.get(node) ?? []).map(([, right]) => right);
  for (const node of order) node.column = 0;
  for (const node of order) for (const next of successors(node)) next.column = Math.max(next.column, node.column + 1);
  for (const node of order.toReversed()) {
    if (after.has(node)) node.column = Math.min(...successors(node).map((next) => next.column)) - 1;
  }
}

/** Gives each slot of a column the `y` nearest to its `wish` that keeps them in order and apart. */
function pack(column) {
  const runs = [];
  let offset = 0;
  for (const slot of column) {
    slot.offset = offset + slot.size / 2;
    offset += slot.size;
    const run = { sum: slot.wish - slot.offset, length: 1 };
    while (runs.length && runs.at(-1).sum / runs.at(-1).length > run.sum / run.length) {
      const before = runs.pop();
      run.sum += before.sum;
      run.length += before.length;
    }
    runs.push(run);
  }
  let i = 0;
  for (const { sum, length } of runs) for (const end = i + length; i < end; i++) column[i].y = sum / length + column[i].offset;
}

function settle(columns) {
  for (let pass = 0; pass < 16; pass++) {
    const forward = pass % 2 === 0;
    for (const column of forward ? columns : columns.toReversed()) {
      for (const slot of column) {
        const near = pass >= 10 ? [...slot.left, ...slot.right] : slot[forward ? "left" : "right"];
        slot.wish = near.length ? near.reduce((sum, other) => sum + other.y, 0) / near.length : slot.y;
      }
      pack(column.sort((a, b) => a.wish - b.wish));
    }
  }
}

/** Sets `x` and `y`, the middle of its left side, on each node, and an SVG `path` on each edge. Returns the size of it all. */
function layOut(nodes, edges) {
  assignColumns(sortForward(nodes, edges), edges);
  const columns = [];
  const place = (slot, size) => {
    (columns[slot.column] ??= []).push(Object.assign(slot, { size, y: 0, left: [], right: [] }));
    return slot;
  };
  for (const node of nodes) place(node, box.height + box.gapY);
  // The long edges into one node share a lane through each column that they cross.
  const lanes = new Map(nodes.map((node) => [node, []]));
  for (const edge of edges) {
    const [left, right] = ends(edge);
    edge.slots = [left];
    for (let column = left.column + 1; column < right.column; column++)
      edge.slots.push((lanes.get(right)[column] ??= place({ column }, box.lane)));
    edge.slots.push(right);
    edge.slots.reduce((before, slot) => {
      if (!before.right.includes(slot)) (before.right.push(slot), slot.left.push(before));
      return slot;
    });
  }
  settle(columns);
  const slots = columns.flat();
  const top = slots.reduce((least, slot) => Math.min(least, slot.y - slot.size / 2), Infinity);
  for (const slot of slots)
    Object.assign(slot, { x: box.margin + slot.column * (box.width + box.gapX), y: Math.round(slot.y - top + box.margin) });
  for (const edge of edges) {
    const [start, ...rest] = edge.slots;
    edge.path = `M${start.x + box.width} ${start.y}`;
    rest.forEach((slot, i) => {
      const middle = slot.x - box.gapX / 2;
      edge.path += `C${middle} ${edge.slots[i].y} ${middle} ${slot.y} ${slot.x - 6} ${slot.y}h${slot === rest.at(-1) ? 6 : box.width + 6}`;
    });
  }
  return {
    width: columns.length * (box.width + box.gapX) - box.gapX + 2 * box.margin,
    height: slots.reduce((most, slot) => Math.max(most, slot.y + slot.size / 2), 0) + box.margin,
  };
}
