// The panels of `predict`: one call, a generation, a training step or a fleet.

function groupBy(lines, keyOf) {
  const groups = new Map();
  for (const line of lines) {
    if (!groups.has(keyOf(line))) groups.set(keyOf(line), []);
    groups.get(keyOf(line)).push(line);
  }
  return groups;
}

// Lines at different sizes do different work, so one picture holds those of one size. A batch that
// is not swept may have been chosen for its target.
function forEachSize(lines, but, content) {
  const isChosen = result.requests_per_second ||
    groupBy(lines, (line) => line.series).size === lines.length;
  const sizeOf = (line) =>
    [
      but !== "batch" && !isChosen && batchName(line),
      ...Object.entries(line.dims).filter(([name]) => but !== `dim ${name}`).map(([name, size]) =>
        `${name}=${size}`
      ),
    ].filter(Boolean).join(", ");
  const rising = new Intl.Collator("en", { numeric: true }).compare;
  return switched("At", [...groupBy(lines, sizeOf)].sort(([a], [b]) => rising(a, b)), content);
}

// More requests may take more GPUs, and so a larger instance.
function seriesOf(lines) {
  return [...groupBy(lines, (line) => line.series).values()].map((points) => {
    points.sort((a, b) => a.batch - b.batch);
    const [first, last] = [points[0], points.at(-1)];
    const instances = [...new Set(points.map((line) => line.instance))].join(", then ");
    const processor = first.gpus === last.gpus
      ? processorName(first)
      : `${first.gpus} to ${processorName(last)}`;
    const machine = first.instance ? `${instances} (${processor})` : processor;
    return [describer(lines, ["batch"], () => machine)(first), points];
  });
}

// More curves than this are hard to tell apart, so the reader asks for them.
function forSomeSeries(series, content) {
  const FEW = 8;
  const options = [[`the first ${FEW}`, series.slice(0, FEW)], [`all ${series.length}`, series]];
  return series.length > FEW && series.some(([, lines]) => lines.length > 1)
    ? switched("Targets", options, content)
    : content(series);
}

function memoryPanel() {
  const kinds = {
    weights: "weights",
    kv_cache: "KV cache",
    activations: "activations",
    gradients: "gradients",
    optimizer: "optimizer",
    runtime: "runtime",
  };
  const rowOf = (named) => (line) => ({
    name: named(line),
    parts: Object.keys(kinds).map((kind) => line.memory[kind]),
    limit: line.memory.available,
  });
  return panel(
    "memory-kinds",
    "Memory by kind, on each device",
    true,
    forEachSize(
      targets,
      null,
      (chosen) =>
        stackedBars(Object.values(kinds), chosen.map(rowOf(describer(chosen))), bytes, "available"),
    ),
  );
}

function pricePanel(lines, latency) {
  const priced = lines.filter((line) => line.usd_per_million_samples > 0);
  const plot = (chosen) => {
    const labelOf = describer(chosen, [], (line) => line.instance);
    return pricePlot(
      chosen,
      (line) => ({
        ms: line.latency_ms,
        low: line.low_ms,
        high: line.high_ms,
        price: line.usd_per_million_samples,
        label: labelOf(line),
        name: nameOf(line),
      }),
      latency,
      "for a million samples",
    );
  };
  return new Set(priced.map(describer(priced, ["batch", "dims"]))).size > 1 &&
    panel("price", `Price against ${latency}`, true, forEachSize(priced, null, plot));
}

// A panel for each of `figures` over each size that is swept. A figure is [id, title, of, show].
function sweepPanels(lines, figures) {
  const sizes = [
    ["batch", "batch", (line) => line.batch],
    ...Object.keys(lines[0]?.dims ?? {}).map((
      name,
    ) => [`dim ${name}`, name, (line) => line.dims[name]]),
  ];
  const named = describer(lines, ["batch", "dims"]);
  const isSwept = ([key, , sizeOf]) =>
    [...groupBy(lines, describer(lines, [key])).values()]
      .some((points) => new Set(points.map(sizeOf)).size > 1);
  return sizes.filter(isSwept).map(([key, size, sizeOf]) =>
    figures.map(([id, title, of, show]) => {
      const plot = (series) => {
        const drawn = series.flatMap(([, points]) => points.sort((a, b) => sizeOf(a) - sizeOf(b)));
        return curvesPlot(
          title,
          series,
          sizeAxis(drawn, sizeOf, size),
          axisOver(drawn, of, show, title),
        );
      };
      const shown = lines.filter((line) => of(line) > 0);
      return shown.length > 0 && panel(
        `${id}-${size}`,
        `${title[0].toUpperCase()}${title.slice(1)} against ${size}`,
        false,
        forEachSize(shown, key, (chosen) => forSomeSeries([...groupBy(chosen, named)], plot)),
      );
    })
  );
}

const RATE_FIGURE = ["rate", "samples a second", (line) => line.samples_per_second, count];

function callPanels(lines) {
  return [
    pricePanel(lines, "latency"),
    sweepPanels(lines, [["sweep", "latency", (line) => line.latency_ms, time], RATE_FIGURE]),
    memoryPanel(),
  ];
}

function trainingPanels(lines) {
  const phases = ["forward", "backward", "optimizer", "waiting for other GPUs"];
  // Most of the exchange between GPUs may hide behind the passes. The figures have 8 digits.
  const rowOf = (named) => (line) => {
    const parts = [line.forward_ms, line.backward_ms, line.optimizer_ms];
    const waiting = parts.reduce((left, part) => left - part, line.latency_ms);
    return { name: named(line), parts: [...parts, waiting > 1e-6 * line.latency_ms ? waiting : 0] };
  };
  return [
    sweepPanels(lines, [RATE_FIGURE, ["memory", "memory", (line) => line.memory_bytes, bytes]]),
    memoryPanel(),
    lines.length > 0 &&
    panel(
      "phases",
      "Time of a step",
      true,
      forEachSize(
        lines,
        null,
        (chosen) => stackedBars(phases, chosen.map(rowOf(describer(chosen))), time),
      ),
    ),
    pricePanel(lines, "time of a step"),
  ];
}

const loadLabel = (line, [, points]) =>
  integer(line.concurrency) + (line.gpus > points[0].gpus ? ` on ${line.gpus} GPUs` : "");

function servingPanels(lines) {
  const curves = (id, title, of, show, unit) => {
    const shown = lines.filter((line) => of(line) > 0 && line.time_per_token_ms > 0);
    const plot = (series) => {
      const drawn = series.flatMap(([, points]) => points), swept = drawn.length > series.length;
      return [
        curvesPlot(
          title,
          series,
          axisOver(drawn, (line) => line.time_per_token_ms, time, "time per token"),
          axisOver(drawn, of, show, unit),
          swept ? loadLabel : (_, [name]) => name,
          TALL_CHART,
        ),
        swept && html("p", {}, "Beside each point is its number of requests at once."),
      ];
    };
    return shown.length > 1 &&
      panel(
        id,
        title,
        true,
        forEachSize(shown, "batch", (chosen) => forSomeSeries(seriesOf(chosen), plot)),
      );
  };
  return [
    curves(
      "throughput",
      "Throughput against time per token",
      (line) => line.output_tokens_per_second,
      count,
      "new tokens a second",
    ),
    curves(
      "price",
      "Price against time per token",
      (line) => line.usd_per_million_tokens,
      dollars,
      "for a million new tokens",
    ),
    memoryPanel(),
  ];
}

function fleetPanels() {
  const latencies = generates
    ? {
      time_to_first_token: "p95 first token",
      time_per_token: "time per token",
      p95: "p95 request",
    }
    : { p95: "p95" };
  const counted = (named) => (line) => `${line.instance_count} × ${named(line)}`;
  // A label names the runtime or the precision only where one instance has several plans.
  const plansOn = groupBy(targets, (line) => line.instance);
  const labelOf = counted((line) =>
    describer(plansOn.get(line.instance), ["batch"], () => line.instance)(line)
  );
  const plot = (plans, key, title) => {
    const lines = plans.filter((line) => line[`${key}_high_ms`] > 0 && line.usd_per_month > 0);
    const pointOf = (line) => ({
      ms: line[`${key}_ms`],
      low: line[`${key}_low_ms`],
      high: line[`${key}_high_ms`],
      price: line.usd_per_month,
      label: labelOf(line),
      name: counted(nameOf)(line),
    });
    return lines.length
      ? pricePlot(lines, pointOf, title, "a month")
      : html("p", {}, "No plan with a price is sure to keep up.");
  };
  const FEW = 20, choices = [[`all ${targets.length}`, targets]];
  if (targets.length > FEW) choices.unshift([`the first ${FEW}`, targets.slice(0, FEW)]);
  const options = Object.entries(latencies).map((latency) => [latency[1], latency]);
  return [
    targets.length > 1 &&
    panel(
      "price",
      generates ? "Price against latency" : "Price against p95",
      true,
      switched(
        "Plans",
        choices,
        (plans) => switched("Latency", options, (latency) => plot(plans, ...latency)),
      ),
    ),
    memoryPanel(),
  ];
}

function predictionPanels() {
  if (result.requests_per_second) return fleetPanels();
  const lines = targets.filter((line) => line.latency_ms > 0);
  return (generates ? servingPanels : result.training ? trainingPanels : callPanels)(lines);
}

const rooflinePanel = () =>
  panel(
    "roofline",
    timed.length > 1 ? "Roofline" : `Roofline on ${nameOf(timed[0])}`,
    false,
    forEachTimed(rooflinePlot),
  );
