// The report of any command: what a terminal would show, and the pictures that its result allows.

const { result, page } = data;
const analysis = result.analysis ?? (data.command === "analyze" ? result : null);
const hasGraph = analysis && !analysis.gaps.some((gap) => gap.kind === "graph");
const targets = result.measurements ?? (data.command === "predict" ? result.predictions : []);
const generates = targets.some((target) => "new_tokens" in target);
const timed = targets.filter((target) => target.kernels);
const kernelMs = (kernel) => kernel.duration_ms ?? kernel.latency_ms;
const COSTS = ["macs", "flops", "parameters", "weight_bytes", "activation_bytes"];

// A node's figures include its children's, which are listed apart here.
function flatten(nodes) {
  return nodes.flatMap((node) => {
    if (!node.children) return node;
    const own = { ...node };
    for (const key of COSTS) {
      if (own[key] !== null) {
        own[key] = Math.max(node.children.reduce((left, child) => left - child[key], own[key]), 0);
      }
    }
    return [...flatten(node.children), own];
  });
}
const nodes = analysis ? flatten(analysis.nodes).filter((node) => !node.dead) : [];

const shapeText = (tensor) => tensor?.shape?.map((size) => size ?? "?").join("×") ?? "?";

// What the nodes' counts are for. A model that is built from a config has a mask of its cache.
function countedText() {
  const shapeOf = (name) => analysis.inputs.find((input) => input.name === name)?.shape ?? [];
  const [batch, tokens] = shapeOf("input_ids"), [, cached] = shapeOf("past_mask");
  if (tokens === undefined || cached === undefined || result.training) {
    const inputs = analysis.inputs.slice(0, 3).map((input) => `${input.name} ${shapeText(input)}`);
    return `Counted with ${inputs.join(", ") || "no inputs"}.`;
  }
  const call = `${batch > 1 ? `${integer(batch)} sequences of ` : ""}` +
    `${integer(tokens)} token${tokens > 1 ? "s" : ""} with ` +
    (cached ? `${integer(cached)} in the KV cache` : "an empty KV cache");
  return generates && !cached
    ? `Counted for ${call}, not for the request, in which attention costs more.`
    : `Counted for ${call}.`;
}
const withCounted = (content) => [content, html("p", {}, countedText())];
const decodingStep = () =>
  generates && html(
    "p",
    {},
    "Time is a decoding step's, with the prompt in the KV cache. A layer that is repeated has all its copies' time.",
  );

const batchName = (line) =>
  generates ? `${line.batch} request${line.batch > 1 ? "s" : ""}` : `batch ${line.batch}`;

// What tells a target from the others, leaving out the parts in `but`. "dims" stands for all of them.
function describer(lines, but = [], machineOf = machineName) {
  const parts = {
    runtime: (line) => line.runtime,
    precision: (line) => line.precision,
    cache: (line) => `${line.kv_precision ?? "default"} cache`,
    batch: batchName,
  };
  const dims = Object.keys(but.includes("dims") ? {} : lines[0]?.dims ?? {})
    .map((name) => [`dim ${name}`, (line) => `${name}=${line.dims[name]}`]);
  const telling = [...Object.entries(parts), ...dims]
    .filter(([key, of]) => !but.includes(key) && lines.some((line) => of(line) !== of(lines[0])));
  return (line) => [line.host ?? machineOf(line), ...telling.map(([, of]) => of(line))].join(", ");
}
const nameOf = describer(targets);

// Draws `content` for the first of the options, and again for each that the reader picks.
function switched(label, options, content) {
  const holder = html("div", { class: "switched" }, content(options[0][1]));
  const onchange = (event) =>
    holder.replaceChildren(
      html("div", { class: "switched" }, content(options[event.target.selectedIndex][1])),
    );
  return [
    options.length > 1 &&
    html(
      "nav",
      {},
      html(
        "label",
        {},
        label,
        html("select", { onchange }, options.map(([text]) => html("option", {}, text))),
      ),
    ),
    holder,
  ];
}
const forEachTimed = (content) =>
  switched("On", timed.map((target) => [nameOf(target), target]), content);

function treemapPanel() {
  const classes = new Map(analysis.modules.map((row) => [row.name, row.type]));
  const all = [...nodes, { ...analysis.unused, op: "(unused)" }];
  const cost = (key, show) => () =>
    treemap(
      moduleTree(all.map((node) => ({ ...node, value: node[key] })), classes),
      show,
      analysis.totals[key] === null,
    );
  const work = (key, show) => () => withCounted(cost(key, show)());
  const latency = (target) => () => [
    treemap(
      moduleTree(
        target.kernels.map((kernel) => ({
          scope: kernel.scope,
          name: kernel.name ?? kernel.kind,
          op: kernel.op ?? kernel.kind,
          value: kernelMs(kernel),
        })),
        classes,
      ),
      time,
      target.certainty === "incomplete",
    ),
    decodingStep(),
  ];
  const calls = [
    ["MACs", work("macs", count)],
    ["FLOPs", work("flops", count)],
    ["activation bytes", work("activation_bytes", bytes)],
  ];
  const sizes = [
    ["weight bytes", cost("weight_bytes", bytes)],
    ["parameters", cost("parameters", count)],
  ];
  return panel(
    "treemap",
    "Where the cost is",
    true,
    switched("Area", [
      ...timed.map((target) => [`time on ${nameOf(target)}`, latency(target)]),
      ...(generates ? [...sizes, ...calls] : [...calls, ...sizes]),
    ], (draw) => draw()),
  );
}

// Weights alone have modules, but no nodes.
function weightsPanels() {
  const rows = [...analysis.modules].sort((a, b) => b.weight_bytes - a.weight_bytes);
  const area = (key, show) => () =>
    treemap(
      moduleTree(
        rows.map((row) => ({ scope: row.name, name: row.name, op: row.type, value: row[key] })),
        new Map(),
      ),
      show,
      analysis.totals[key] === null,
    );
  const areas = [
    ["weight bytes", area("weight_bytes", bytes)],
    ["parameters", area("parameters", count)],
  ];
  const columns = [
    column("module", "name"),
    column("type", "type"),
    column("parameters", "parameters", count),
    column("weights", "weight_bytes", bytes),
  ];
  return [
    panel("treemap", "Where the weights are", true, switched("Area", areas, (draw) => draw())),
    panel(
      "rows",
      "Every module",
      true,
      filtered(columns, rows, (row) => `${row.name} ${row.type}`),
    ),
  ];
}

function filtered(columns, rows, textOf) {
  const holder = html("div", {}, table(columns, rows, 20));
  const oninput = ({ target }) => {
    const words = target.value.toLowerCase().split(" ");
    holder.replaceChildren(
      table(
        columns,
        rows.filter((row) => words.every((word) => textOf(row).toLowerCase().includes(word))),
        20,
      ),
    );
  };
  return [
    rows.length > 12 &&
    html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter", oninput }),
    holder,
  ];
}

// A sum with an unknown part is unknown.
function byOperator() {
  const rows = new Map();
  for (const node of nodes) {
    if (!rows.has(node.op)) {
      rows.set(node.op, {
        name: node.op,
        nodes: 0,
        ...Object.fromEntries(COSTS.map((key) => [key, 0])),
      });
    }
    const row = rows.get(node.op);
    row.nodes++;
    for (const key of COSTS) {
      row[key] = row[key] === null || node[key] === null ? null : row[key] + node[key];
    }
  }
  return [...rows.values()];
}

function nodeTimes({ kernels }) {
  const times = new Map();
  for (const kernel of kernels) {
    const name = kernel.nodes?.[0] ?? kernel.name;
    times.set(name, (times.get(name) ?? 0) + kernelMs(kernel));
  }
  return times;
}

function rowsPanel() {
  const costs = [
    column("MACs", "macs", count),
    column("FLOPs", "flops", count),
    column("parameters", "parameters", count),
    column("activations", "activation_bytes", bytes),
  ];
  const weight = (row) =>
    "latency_ms" in row && row.flops !== null
      ? row.latency_ms ?? 0
      : kernelMs(row) ?? row.flops ?? Number.MAX_VALUE;
  const listing = (columns, rows) =>
    filtered(
      columns,
      [...rows].sort((a, b) => weight(b) - weight(a)),
      (row) => `${row.name} ${row.op ?? row.type ?? ""} ${row.scope ?? ""} ${row.bound ?? ""}`,
    );
  const kernelColumns = [
    column("kernel", "name"),
    column("operator", "op"),
    column("module", "scope"),
    ...(result.measurements
      ? [column("measured", "duration_ms", time), column("predicted", "predicted_ms", time)]
      : [
        column("kind", "kind"),
        column("FLOPs", "flops", count),
        column("moved", "bytes", bytes),
        column("latency", "latency_ms", time),
        column("bound by", "bound"),
      ]),
  ];
  const nodeListing = (target) => {
    const times = target && nodeTimes(target);
    const timeOf = (node) => times.get(node.name);
    return listing(
      [
        column("node", "name"),
        column("operator", "op"),
        column("module", "scope"),
        { title: "output", of: (node) => shapeText(node.outputs[0]) },
        ...(target
          ? [column("time", "latency_ms", (ms) => (ms === undefined ? "–" : time(ms)))]
          : []),
        ...costs,
        column("FLOP/B", "arithmetic_intensity", known(digits)),
      ],
      target
        ? nodes.map((node) => ({ ...node, latency_ms: node.flops === null ? null : timeOf(node) }))
        : nodes,
    );
  };
  const timedNodes = () => [
    switched(
      "Time on",
      timed.map((target) => [nameOf(target), target]),
      nodeListing,
    ),
    html("p", {}, "A fused kernel's time stands at its first node."),
  ];
  const kernels = timed.map((
    target,
  ) => [
    `kernel on ${nameOf(target)}`,
    () => [listing(kernelColumns, target.kernels), decodingStep()],
  ]);
  // An engine's kernels are those of another graph than the model's, so they come first.
  return panel(
    "rows",
    "Every row",
    true,
    switched("One for each", [
      ...(generates ? kernels : []),
      ["node", timed.length && !generates ? timedNodes : () => withCounted(nodeListing(null))],
      [
        "operator",
        () =>
          withCounted(listing(
            [column("operator", "name"), column("nodes", "nodes", integer), ...costs],
            byOperator(),
          )),
      ],
      [
        "module",
        () =>
          withCounted(listing(
            [column("module", "name"), column("class", "type"), ...costs],
            analysis.modules,
          )),
      ],
      ...(generates ? [] : kernels),
    ], (draw) => draw()),
  );
}

function stepMemoryPanel({ peak_parts: parts, device }) {
  const kinds = Object.keys(parts).map((kind) => kind.replaceAll("_", " "));
  const bars = stackedBars(kinds, [{ name: device, parts: Object.values(parts) }], bytes);
  return panel("memory-kinds", "Live tensors at the step's peak", true, bars);
}

function measurementPanels() {
  const title = "Predicted against measured",
    sampled = targets.filter((target) => target.samples_ms);
  const compared = (target) => {
    const points = target.kernels.filter((kernel) =>
      kernel.predicted_ms > 0 && kernel.duration_ms > 0
    ).map((kernel) => ({
      predicted: kernel.predicted_ms,
      measured: kernel.duration_ms,
      text: `${kernel.name} (${kernel.op}): ${time(kernel.duration_ms)}, predicted ${
        time(kernel.predicted_ms)
      }`,
    }));
    return points.length
      ? scatterChart(title, points)
      : html("p", {}, "No kernel has a prediction.");
  };
  return [
    timed.length > 0 && panel("compared", title, false, forEachTimed(compared)),
    sampled.length > 0 &&
    panel(
      "samples",
      "Each run",
      false,
      switched("On", sampled.map((target) => [nameOf(target), target]), samplesPlot),
    ),
  ];
}

// A diff's rows are arrays: four texts, then these figures for the old model and for the new one.
function changesPanel() {
  const TEXTS = 4, SCREEN_ROWS = 20, layers = page.tables[1];
  // The page's own table has them all if they are few, or if --top chose them.
  const total = result.rows.length;
  if (total <= SCREEN_ROWS || total < layers.cells.length / layers.columns.length) return null;
  const figures = [
    ["MACs", count],
    ["FLOPs", count],
    ["parameters", count],
    ["weights", bytes],
    ["activations", bytes],
    ["latency", time],
  ];
  const changes = figures.map(([title, show], index) => ({
    title,
    of: (row) => {
      const [old, now] = [row[TEXTS + index], row[TEXTS + figures.length + index]];
      return old === null || now === null ? null : now - old;
    },
    show: known((value) => (value ? (value > 0 ? "+" : "-") + show(Math.abs(value)) : "0")),
  }));
  const nameOfRow = ([name, oldName]) => (oldName === null ? name : `${oldName} -> ${name}`);
  return panel(
    "changes",
    "Every row that differs",
    true,
    filtered(
      [
        { title: result.by, of: nameOfRow },
        column("type", 2),
        column("status", 3),
        ...(result.predictions.length ? changes : changes.slice(0, -1)),
      ],
      result.rows,
      (row) => row.slice(0, TEXTS).join(" "),
    ),
  );
}

function leftOutNotes() {
  const leftOut = targets.filter((target) => target.kernels_left_out).length;
  const text = `The kernels of ${leftOut} of ${targets.length} predictions are not drawn, to ` +
    "limit the page's size. Predict fewer targets at a time to see them.";
  return leftOut ? [text] : [];
}

const toned = (tag, cell) => html(tag, { class: cell.tone }, unbroken(cell.text));

function tablePanel({ title, columns, cells }, index) {
  const rows = Array.from(
    { length: cells.length / columns.length },
    (_, row) => cells.slice(row * columns.length, (row + 1) * columns.length),
  );
  return panel(
    `table-${index}`,
    title,
    true,
    filtered(
      columns.map((heading, at) => ({
        title: heading.title,
        of: (row) => row[at],
        show: (cell) => toned("span", cell),
        text: !heading.right,
        key: (
          row,
        ) => (heading.right ? Number.parseFloat(row[at].raw || row[at].text) : row[at].text),
      })),
      rows,
      (row) => row.map((cell) => cell.text).join(" "),
    ),
  );
}

document.title = page.title ?? "graphcost";
document.querySelector("main").replaceChildren(
  html(
    "div",
    {},
    html("h1", {}, unbroken(page.title)),
    verdict(),
    html(
      "div",
      { class: "figures", id: "figures" },
      page.facts.map((fact) =>
        html(
          "div",
          {
            class: fact.raw === null && fact.text.length > 24 || fact.remark?.length > 44
              ? "long"
              : null,
          },
          html("p", {}, fact.label),
          toned(fact.raw === null ? "span" : "b", fact),
          fact.remark && html("p", {}, unbroken(fact.remark)),
        )
      ),
    ),
    html(
      "div",
      { class: "panels" },
      data.command === "predict" ? predictionPanels() : result.measurements && measurementPanels(),
      data.command === "analyze" && result.training?.peak_parts && stepMemoryPanel(result.training),
      data.command !== "analyze" && page.tables.map(tablePanel),
      analysis && (hasGraph ? treemapPanel() : weightsPanels()),
      data.command === "predict" && timed.length > 0 && rooflinePanel(),
      data.command === "diff" && changesPanel(),
      // A fleet runs many sizes of call, and these show one.
      hasGraph && !result.requests_per_second && [
        panel("memory", "Live activations", false, withCounted(memoryPlot(nodes))),
        panel("intensity", "Arithmetic intensity", false, withCounted(intensityPlot(nodes))),
        rowsPanel(),
      ],
    ),
    html(
      "footer",
      {},
      [...leftOutNotes(), ...page.footer].map((line) => html("p", {}, unbroken(line))),
    ),
  ),
);
