// The plots of a model, its predictions and its measurements.

const range = (values) =>
  values.reduce(([least, most], value) => [Math.min(least, value), Math.max(most, value)], [
    Infinity,
    -Infinity,
  ]);
const logAxisOf = (values, show, title) => ({ ...logAxis(...range(values)), show, title });
const machineName = (line) => line.instance ? `${line.instance} (${line.device})` : line.device;
const dollars = known((value) => `$${digits(value)}`);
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
function memoryPlot(nodes, inputs) {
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
      html("span", {}, `With ${inputs}.`),
      html("span", { class: "other" }, "■ peak"),
      steps.some(({ node }) => node.live_bytes === null) && html("span", {}, "■ unknown"),
    ),
  ];
}

// Names each point at the first of a few places around it that no earlier name covers.
function labels(points) {
  const taken = points.map((point) => [point.x - 4, point.y - 4, 8, 8]);
  return points.map(({ x, y, label }) => {
    const width = label.length * 5.9, height = 11;
    const box = [[6, -14], [6, 3], [-6 - width, -14], [-6 - width, 3], [-width / 2, -18], [
      -width / 2,
      7,
    ]]
      .map(([dx, dy]) => [x + dx, y + dy, width, height])
      .find(([left, top]) =>
        left > LEFT && left + width < WIDTH && top > 0 && top + height < BOTTOM &&
        !taken.some(([l, t, w, h]) =>
          left < l + w && l < left + width && top < t + h && t < top + height
        )
      );
    return box && taken.push(box) && svg("text", { x: box[0], y: box[1] + 9 }, label);
  });
}

function pricePlot(lines, nameOf, latency = "latency", priced = "for a million samples") {
  const price = (line) => line.usd_per_million_samples;
  const across = logAxisOf(
    lines.flatMap((line) => [line.low_ms, line.high_ms]),
    time,
    `${latency}, with its 80% range`,
  );
  const up = logAxisOf(lines.map(price), dollars, priced);
  const colour = (
    line,
  ) => (line.fits_memory === false || line.meets_latency === false
    ? "bad"
    : line.threads
    ? "other"
    : "main");
  return [
    chart("Latency against price", across, up, (x, y) => [
      lines.map((line) =>
        svg(
          "g",
          { class: colour(line) },
          svg("title", {}, `${nameOf(line)}: ${time(line.latency_ms)}, ${dollars(price(line))}`),
          svg("line", {
            class: "line",
            opacity: 0.35,
            x1: x(line.low_ms),
            x2: x(line.high_ms),
            y1: y(price(line)),
            y2: y(price(line)),
          }),
          svg("circle", { class: "dot", cx: x(line.latency_ms), cy: y(price(line)), r: 4 }),
        )
      ),
      labels(
        lines.slice(0, 40).map((line) => ({
          x: x(line.latency_ms),
          y: y(price(line)),
          label: line.instance,
        })),
      ),
    ]),
    html(
      "p",
      { class: "legend" },
      html("span", { class: "main" }, "● GPU"),
      html("span", { class: "other" }, "● CPU"),
      lines.some((line) => colour(line) === "bad") &&
        html("span", { class: "bad" }, "● too large or too slow"),
    ),
  ];
}

// `series` maps a name to its predictions, which differ only in `sizeOf`.
function sweepPlot(title, series, sizeOf, valueOf, show) {
  const all = [...series.values()].flat(),
    sizes = [...new Set(all.map(sizeOf))].sort((a, b) => a - b);
  const [low, high] = [sizes[0], sizes.at(-1)].map(Math.log1p);
  const across = {
    at: (size) => (Math.log1p(size) - low) / (high - low),
    show: integer,
    title,
    ticks: sizes.filter((_, index) => index % Math.ceil(sizes.length / 10) === 0),
  };
  const hued = [...series].map((
    [name, lines],
    index,
  ) => [
    name,
    lines.sort((a, b) => sizeOf(a) - sizeOf(b)),
    `color:hsl(${215 + index * 137.5} 60% 48%)`,
  ]);
  return [
    chart(
      title,
      across,
      logAxisOf(all.map(valueOf), show),
      (x, y) =>
        hued.map(([name, lines, style]) =>
          svg(
            "g",
            { style },
            svg("polyline", {
              class: "line",
              points: lines.map((line) => `${x(sizeOf(line))},${y(valueOf(line))}`).join(" "),
            }),
            lines.map((line) =>
              svg(
                "circle",
                { class: "dot", cx: x(sizeOf(line)), cy: y(valueOf(line)), r: 3 },
                svg("title", {}, `${name}, ${title} ${sizeOf(line)}: ${show(valueOf(line))}`),
              )
            ),
          )
        ),
    ),
    html(
      "p",
      { class: "legend" },
      hued.slice(0, 24).map(([name, , style]) => html("span", { style }, `━ ${name}`)),
    ),
  ];
}

function samplesPlot({ samples_ms: samples, predicted_ms: predicted, low_ms: low, high_ms: high }) {
  const across = { ...linearAxis(Math.max(samples.length, 5)), show: integer, title: "run" };
  const up = { ...linearAxis(range([...samples, high ?? 0])[1]), show: time };
  return [
    chart("Each run's time", across, up, (x, y) => [
      predicted &&
      svg(
        "g",
        { class: "third" },
        svg("rect", {
          class: "band",
          x: LEFT,
          width: RIGHT - LEFT,
          y: y(high),
          height: y(low) - y(high),
        }),
        svg("line", { class: "line", x1: LEFT, x2: RIGHT, y1: y(predicted), y2: y(predicted) }),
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
