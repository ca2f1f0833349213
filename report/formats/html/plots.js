// The plots of a model, its kernels and its measurements.

const range = (values) =>
  values.reduce(([least, most], value) => [Math.min(least, value), Math.max(most, value)], [
    Infinity,
    -Infinity,
  ]);
const logAxisOf = (values, show, title) => ({ ...logAxis(...range(values)), show, title });
const processorName = (line) => (line.gpus > 1 ? `${line.gpus} × ${line.device}` : line.device);
const machineName = (line) =>
  line.instance ? `${line.instance} (${processorName(line)})` : processorName(line);
const BOUNDS = { compute: "main", memory: "other", launch: "third" };

// A point is {across, up, weight, colour, text}. Those that fall together are drawn as one, whose
// area is their weight.
function dots(points, x, y) {
  const merged = new Map(), total = points.reduce((sum, point) => sum + point.weight, 0);
  for (const point of points) {
    const key = `${Math.round(x(point.across) / 4)} ${Math.round(y(point.up) / 4)} ${point.colour}`;
    if (!merged.has(key)) merged.set(key, { ...point, weight: 0, others: -1 });
    merged.get(key).weight += point.weight;
    merged.get(key).others++;
  }
  return [...merged.values()].sort((a, b) => b.weight - a.weight).map((point) =>
    svg("circle", {
      class: `dot ${point.colour}`,
      opacity: 0.55,
      cx: x(point.across),
      cy: y(point.up),
      r: 2 + 16 * Math.sqrt(point.weight / total),
    }, svg("title", {}, point.text, point.others > 0 && `, and ${point.others} more here`))
  );
}

function rooflinePlot({ kernels, peak_flops: peak, bandwidth_bytes_per_second: bandwidth }) {
  const points = kernels.filter((k) => k.flops > 0 && k.bytes > 0 && k.latency_ms > 0).map((k) => ({
    across: k.flops / k.bytes,
    up: k.flops / k.latency_ms * 1e3,
    weight: k.latency_ms,
    colour: BOUNDS[k.bound],
    text: `${k.name ?? k.kind} (${k.op ?? k.kind}): ${time(k.latency_ms)}, bound by ${k.bound}`,
  }));
  if (!points.length || !peak || !bandwidth) return html("p", {}, "No kernel does any arithmetic.");
  const ridge = peak / bandwidth;
  const across = logAxisOf(
    [...points.map((point) => point.across), ridge * 2],
    digits,
    "FLOPs for each byte moved",
  );
  const up = logAxisOf([...points.map((point) => point.up), peak], count, "FLOPs a second");
  const start = Math.max(across.ticks[0], up.ticks[0] / bandwidth);
  return [
    chart("Roofline", across, up, (x, y) => [
      svg("polyline", {
        class: "line faint",
        points: [start, ridge, across.ticks.at(-1)]
          .map((at) => `${x(at)},${y(Math.min(peak, at * bandwidth))}`).join(" "),
      }),
      dots(points, x, y),
    ]),
    html(
      "p",
      { class: "legend" },
      html("span", {}, "Area is time. Bound by"),
      Object.entries(BOUNDS).map(([bound, colour]) =>
        html("span", { class: colour }, `● ${bound}`)
      ),
    ),
    points.some((point) => point.up > point.across * bandwidth) &&
    html("p", {}, "Above the slope, operands come from the cache."),
  ];
}

function intensityPlot(nodes) {
  const points = nodes.filter((node) => node.flops > 0 && node.arithmetic_intensity > 0).map((
    node,
  ) => ({
    across: node.arithmetic_intensity,
    up: node.flops,
    weight: node.flops,
    colour: node.macs ? "main" : "other",
    text: `${node.name} (${node.op}): ${count(node.flops)} FLOPs`,
  }));
  if (!points.length) return html("p", {}, "No node has known arithmetic.");
  return [
    chart(
      "Arithmetic intensity",
      logAxisOf(points.map((point) => point.across), digits, "FLOPs for each byte moved"),
      logAxisOf(points.map((point) => point.up), count, "FLOPs"),
      (x, y) => dots(points, x, y),
    ),
    html(
      "p",
      { class: "legend" },
      html("span", {}, "Each node, on any device."),
      html("span", { class: "main" }, "● with MACs"),
      html("span", { class: "other" }, "● without"),
    ),
  ];
}

// Each of up to 250 steps shows the most that is live in it. Where that is unknown it is grey.
function memoryPlot(nodes) {
  const stride = Math.ceil(nodes.length / 250), steps = [];
  for (let at = 0; at < nodes.length; at += stride) {
    const part = nodes.slice(at, at + stride);
    steps.push({
      at,
      node: part.find((node) => node.live_bytes === null) ??
        part.reduce((a, b) => (b.live_bytes > a.live_bytes ? b : a)),
    });
  }
  const most = range(steps.map((step) => step.node.live_bytes ?? 0))[1];
  if (!(most > 0)) return html("p", {}, "No activation has a known size.");
  const across = {
    ...linearAxis(Math.max(nodes.length, 5)),
    show: integer,
    title: "nodes, in the order that they run",
  };
  const up = { ...linearAxis(most), show: bytes };
  return [
    chart("Live activations", across, up, (x, y) =>
      steps.map(({ at, node }) =>
        svg("rect", {
          class: `step ${
            node.live_bytes === null ? "faint" : node.live_bytes === most ? "other" : "main"
          }`,
          x: x(at),
          width: x(stride) - x(0),
          y: y(node.live_bytes ?? most),
          height: y(0) - y(node.live_bytes ?? most),
        }, svg("title", {}, `${node.name} (${node.op}): ${bytes(node.live_bytes)}`))
      )),
    html(
      "p",
      { class: "legend" },
      html("span", { class: "other" }, "■ peak"),
      steps.some(({ node }) => node.live_bytes === null) && html("span", {}, "■ unknown"),
    ),
  ];
}

function samplesPlot({ samples_ms: samples, predicted_ms: predicted, low_ms: low, high_ms: high }) {
  const across = { ...linearAxis(Math.max(samples.length, 5)), show: integer, title: "run" };
  const up = { ...linearAxis(range([...samples, high ?? 0])[1]), show: time };
  return [
    chart("Each run's time", across, up, (x, y, { right }) => [
      predicted &&
      svg(
        "g",
        { class: "third" },
        svg("rect", {
          class: "band",
          x: LEFT,
          width: right - LEFT,
          y: y(high),
          height: y(low) - y(high),
        }),
        svg("line", { class: "line", x1: LEFT, x2: right, y1: y(predicted), y2: y(predicted) }),
      ),
      svg("polyline", {
        class: "line main",
        points: samples.map((ms, run) => `${x(run + 1).toFixed(1)},${y(ms).toFixed(1)}`).join(" "),
      }),
    ]),
    html(
      "p",
      { class: "legend" },
      html("span", { class: "main" }, "━ measured"),
      predicted && html("span", { class: "third" }, "━ predicted, with its 80% range"),
    ),
  ];
}
