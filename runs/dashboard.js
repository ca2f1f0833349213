// The page: a run, one name's spans in it, one profile of those, and perhaps a run to compare with.

document.title = "graphcost runs";
const chosen = data.comparison ? { run: 1, against: 0 } : { run: 0, against: -1 };

const runName = (run) => `${run.id}: ${run.workload}`;
const date = (text) =>
  new Date(text).toLocaleString("en", { dateStyle: "medium", timeStyle: "long", hourCycle: "h23" });
const metadataText = (metadata) =>
  Object.entries(metadata).map(([key, value]) => `${key}=${value}`).join(", ");
const spanName = (span, profile) => `${span.name} #${profile.step}`;

// Kernels' names and metadata can be hundreds of characters long, with no space to break at.
const CLAMPED =
  "overflow-wrap:anywhere; overflow:hidden; display:-webkit-box; -webkit-box-orient:vertical; -webkit-line-clamp:3";
const longColumn = (title, of) => ({
  title,
  of,
  text: true,
  show: (text) => html("div", { title: text, style: CLAMPED }, text),
});

function choose(changes) {
  Object.assign(chosen, changes);
  const focused = document.activeElement.id;
  render();
  document.getElementById(focused)?.focus();
}

// `resets` are the choices that depend on this one.
function picker(key, label, options, value, resets = {}) {
  const onchange = (event) => choose({ ...resets, [key]: Number(event.target.value) });
  return html(
    "label",
    {},
    label,
    html(
      "select",
      { id: `pick-${key}`, onchange },
      options.map(([index, text]) =>
        html("option", { value: index, selected: index === value ? "" : null }, text)
      ),
    ),
  );
}

// Between the round numbers just outside the values, which may be below zero.
function closeAxis(least, most) {
  const step = linearAxis(most - least || Math.abs(most)).ticks[1];
  const first = Math.floor(least / step), steps = Math.max(Math.ceil(most / step) - first, 1);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, i) => (first + i) * step),
    at: (value) => (value / step - first) / steps,
  };
}

// Metadata may be of any size and sign, and may change only in its fifth digit.
const number = known((value) =>
  value && (Math.abs(value) < 1e-3 || Math.abs(value) >= 1e7)
    ? Number(value.toPrecision(3)).toExponential()
    : value.toLocaleString("en", { maximumSignificantDigits: 5 })
);

// A line is {label, colour, points, marks}; a point is {at, mean, least, most, text}, at in ms.
function timeChart(label, lines, show, fromZero = true) {
  const all = lines.flatMap((line) => line.points);
  if (!all.length) return html("p", {}, "Nothing was recorded.");
  const last = Math.max(...all.map((point) => point.at)),
    most = Math.max(...all.map((point) => point.most));
  const means = all.map((point) => point.mean).sort((a, b) => a - b);
  const least = Math.min(...all.map((point) => point.least));
  // A slow first step would flatten all the rest on a linear axis.
  const spiky = least > 0 && most > 10 * means[means.length >> 1];
  const across = linearAxis(last, last > 3.6e7 ? 3.6e6 : last > 6e5 ? 6e4 : 1);
  const picture = chart(label, { ...across, show: time, title: "time since the run began" }, {
    ...(spiky ? logAxis(least, most) : fromZero ? linearAxis(most) : closeAxis(least, most)),
    show,
  }, (x, y, { bottom }) =>
    lines.map(({ colour, points, marks = [] }, index) => {
      const path = (of, key) =>
        of.map((point) => `${x(point.at).toFixed(1)},${y(point[key]).toFixed(1)}`).join(" ");
      return svg(
        "g",
        { class: colour },
        svg("polygon", {
          class: "band",
          points: `${path(points, "most")} ${path([...points].reverse(), "least")}`,
        }),
        svg("polyline", { class: "line", points: path(points, "mean") }),
        points.length < 40 &&
          points.map((point) =>
            svg("circle", { class: "dot", cx: x(point.at), cy: y(point.mean), r: 2 })
          ),
        index === 0 && points.map((point, i) =>
          svg("rect", {
            class: "hover",
            x: x(point.at),
            y: TOP,
            height: bottom - TOP,
            width: Math.max(x((points[i + 1] ?? point).at) - x(point.at), 2),
          }, svg("title", {}, point.text))
        ),
        marks.map((mark) =>
          svg(
            "circle",
            { class: "ring", cx: x(mark.at), cy: y(mark.value), r: 4 },
            svg("title", {}, mark.text),
          )
        ),
      );
    }));
  return [
    picture,
    html(
      "p",
      { class: "legend" },
      lines.length > 1 &&
        lines.map((line) => html("span", { class: line.colour }, `━ ${line.label}`)),
      lines.some((line) => line.marks?.length) && html("span", {}, "○ profiled, and so slower"),
      all.some((point) => point.least < point.most) && html("span", {}, "band: least to most"),
      spiky && html("span", {}, "logarithmic scale"),
    ),
  ];
}

// A stored point is [nanoseconds into the run, samples, sum, least, most].
function pointsOf(timeline, scale, show, noun) {
  let next = 1;
  return timeline.map(([at, samples, sum, least, most]) => {
    const point = {
      at: at / 1e6,
      mean: sum / samples / scale,
      least: least / scale,
      most: most / scale,
    };
    point.text = samples === 1
      ? `${noun} ${next}: ${show(point.mean)}`
      : `${noun}s ${next} to ${next + samples - 1}: mean ${show(point.mean)}, most ${
        show(point.most)
      }`;
    next += samples;
    return point;
  });
}

function timeLine(run, span, colour) {
  const marks = span.profiles.map((profile) => ({
    at: profile.at_s * 1e3,
    value: profile.duration_ms,
    text: `${spanName(span, profile)}, profiled: ${time(profile.duration_ms)}`,
  }));
  return {
    label: `run ${run.id}`,
    colour,
    marks,
    points: pointsOf(span.timeline, 1e6, time, "span"),
  };
}

const memoryLine = (run, memory, colour) => ({
  label: `run ${run.id}`,
  colour,
  points: pointsOf(memory.timeline, 1, bytes, "sample"),
});
const sameDevice = (run, memory) => run?.memory.find((other) => other.device === memory.device);

// Metadata with such a key only says where in the job its span is.
const COUNTER = /^(global_)?(step|epoch|batch|iter|iteration)(_(idx|index|id))?$/i;
const curveOf = (span, key) => Object.hasOwn(span.curves ?? {}, key) ? span.curves[key] : [];

const rateName = (rate) => `${rate.unit} a second`;
const sameRate = (span, rate) => span?.throughput.find((other) => other.key === rate.key);

// `sides` has a [run, span, colour] for each run that is drawn.
function curvePanels(sides) {
  const span = sides[0][1];
  const lines = (pointsFor) =>
    sides.map(([run, span, colour]) => ({
      label: `run ${run.id}`,
      colour,
      points: pointsFor(span),
    }));
  const ratePoints = (rate) => (span) =>
    (sameRate(span, rate)?.timeline ?? []).map(([at, mean]) => ({
      at: at / 1e6,
      mean,
      least: mean,
      most: mean,
      text: `${count(mean)} ${rateName(rate)}`,
    }));
  const varies = (key) =>
    sides.some(([, span]) =>
      new Set(curveOf(span, key).flatMap((point) => point.slice(3))).size > 1
    );
  const isWork = (key) => span.throughput.some((rate) => rate.key === key);
  const keys = Object.keys(span.curves ?? {})
    .filter((key) => varies(key) && !COUNTER.test(key) && !isWork(key));
  return [
    ...span.throughput.map((rate, index) =>
      panel(
        `throughput-${index}`,
        `Throughput: ${rateName(rate)}`,
        false,
        timeChart("Throughput over the run", lines(ratePoints(rate)), count),
        html("p", {}, "Time between spans is left out."),
      )
    ),
    ...keys.map((key, index) =>
      panel(
        `curve-${index}`,
        key,
        false,
        timeChart(
          `${key} over the run`,
          lines((span) => pointsOf(curveOf(span, key), 1, number, "value")),
          number,
          false,
        ),
      )
    ),
  ];
}

// `sign` is -1 where more is better.
function figure(label, value, before, show, sign = 1) {
  const moved = value / before - 1;
  return html(
    "div",
    {},
    html("p", {}, label),
    html("b", {}, show(value)),
    Number.isFinite(moved) &&
      html(
        "p",
        { class: sign * moved > 0.05 ? "bad" : sign * moved < -0.05 ? "third" : null },
        `${change(moved)} from ${show(before)}`,
      ),
  );
}

function figures(run, span, oldRun, oldSpan) {
  return html(
    "div",
    { class: "figures", id: "figures" },
    span && [
      figure(
        span.errors ? `spans (${integer(span.errors)} failed)` : "spans",
        span.count,
        undefined,
        integer,
      ),
      figure("median", span.median_ms, oldSpan?.median_ms, time),
      figure("95th percentile", span.p95_ms, oldSpan?.p95_ms, time),
      span.throughput.map((rate) =>
        figure(
          `${rateName(rate)}, median`,
          rate.per_second,
          sameRate(oldSpan, rate)?.per_second,
          count,
          -1,
        )
      ),
      span.peak_increase_bytes !== null &&
      figure("peak increase", span.peak_increase_bytes, oldSpan?.peak_increase_bytes, bytes),
    ],
    run.memory.map((memory) =>
      figure(
        `peak memory, ${memory.device}`,
        memory.peak_bytes,
        sameDevice(oldRun, memory)?.peak_bytes,
        bytes,
      )
    ),
  );
}

// A sum with an unknown part is unknown.
function byName(operators) {
  const rows = new Map();
  for (const operator of operators) {
    const row = rows.get(operator.name) ??
      { name: operator.name, calls: 0, macs: 0, measured_ms: 0, predicted_ms: 0 };
    for (const key of ["calls", "macs", "measured_ms", "predicted_ms"]) {
      row[key] = row[key] === null || operator[key] === null ? null : row[key] + operator[key];
    }
    rows.set(operator.name, row);
  }
  return [...rows.values()].sort((a, b) => b.measured_ms - a.measured_ms);
}

function speedSentence(span, oldRun, oldSpan) {
  const moved = (value, before) =>
    Number.isFinite(before) && Number.isFinite(value / before)
      ? ` (${change(value / before - 1)} from run ${oldRun.id})`
      : "";
  const rate = span.throughput.find((rate) => rate.key && rate.per_second !== null);
  return `The median ${span.name} span takes ${time(span.median_ms)}` +
    moved(span.median_ms, oldSpan?.median_ms) +
    (rate
      ? `, at ${count(rate.per_second)} ${rateName(rate)}` +
        moved(rate.per_second, sameRate(oldSpan, rate)?.per_second)
      : "") +
    ".";
}

function lossSentence(span) {
  const curve = curveOf(span, "loss"), last = span.metadata.loss;
  if (last === undefined) {
    const mean = span.metadata.train_loss; // Hugging Face's, at the end
    return Number.isFinite(mean) && `The mean loss was ${digits(mean)}.`;
  }
  if (!Number.isFinite(last) || curve.length < 2) {
    return `The last loss is ${Number.isFinite(last) ? digits(last) : last}.`;
  }
  const [from, to] = [curve[0], curve.at(-1)].map(([, values, sum]) => digits(sum / values));
  return `The loss went from ${from} to ${to}.`;
}

function operatorSentence(profile) {
  const [top] = byName(profile?.operators ?? []);
  return top?.measured_ms > 0 &&
    `The costliest operator is ${top.name}, with ${
      share(top.measured_ms / profile.totals.measured_ms)
    } of the operators' time.`;
}

function verdict(run, span, profile, oldRun, oldSpan) {
  const line = (tone, text) => text && html("p", { class: tone }, text);
  return html(
    "section",
    { id: "verdict" },
    line("answer", speedSentence(span, oldRun, oldSpan)),
    line(
      "warning",
      oldRun && oldRun.workload !== run.workload &&
        `Run ${oldRun.id} is of another workload, ${oldRun.workload}, so its spans may do different work.`,
    ),
    line(
      "bad",
      span.errors > 0 && `${integer(span.errors)} of ${integer(span.count)} spans failed.`,
    ),
    line(null, [lossSentence(span), operatorSentence(profile)].filter(Boolean).join(" ")),
  );
}

function operatorsPanel(span, profile, oldRun, oldProfile) {
  const { totals } = profile, rows = chosen.shapes ? profile.operators : byName(profile.operators);
  const most = Math.max(...rows.flatMap((row) => [row.measured_ms, row.predicted_ms]));
  const before = new Map(
    byName(oldProfile?.operators ?? []).map((row) => [row.name, row.measured_ms]),
  );
  const macs = totals.uncounted.length
    ? `at least ${count(totals.at_least.macs)} MACs; not counted: ${totals.uncounted.join(", ")}`
    : `${count(totals.macs)} MACs`;
  return panel(
    "operators",
    `Operators of ${spanName(span, profile)}`,
    true,
    html(
      "p",
      {},
      `The span took ${time(profile.duration_ms)}. Its operators sum to ${
        time(totals.measured_ms)
      }`,
      totals.measured_ms > profile.duration_ms && " (some ran at once)",
      ` and ${macs}.`,
    ),
    html(
      "nav",
      {},
      picker(
        "shapes",
        "One row for each",
        [[0, "operator"], [1, "operator and shape"]],
        chosen.shapes ?? 0,
      ),
    ),
    table(
      [
        column("operator", "name"),
        chosen.shapes && column("inputs", "inputs"),
        column("calls", "calls", integer),
        column("MACs", "macs", count),
        oldProfile && !chosen.shapes &&
        { title: `in run ${oldRun.id}`, of: (row) => before.get(row.name), show: time },
        column("measured", "measured_ms", time),
        column("predicted", "predicted_ms", time),
        {
          title: "measured ÷ predicted",
          of: (row) => (row.predicted_ms ? row.measured_ms / row.predicted_ms : null),
          show: ratio,
        },
        {
          title: [
            html("span", { class: "main" }, "measured"),
            ", ",
            html("span", { class: "third" }, "predicted"),
          ],
          of: (
            row,
          ) => [
            bar(row.measured_ms / most, "main"),
            row.predicted_ms !== null && bar(row.predicted_ms / most, "third"),
          ],
        },
      ].filter(Boolean),
      rows,
    ),
  );
}

function predictionPanel({ operators, totals, target }) {
  const title = "Predicted against measured";
  const points = operators.filter((row) => row.predicted_ms > 0 && row.measured_ms > 0).map((
    row,
  ) => ({
    predicted: row.predicted_ms,
    measured: row.measured_ms,
    text: `${row.name} ${row.inputs}: ${time(row.measured_ms)}, predicted ${
      time(row.predicted_ms)
    }`,
  }));
  if (!points.length) {
    return panel(
      "prediction",
      title,
      false,
      html("p", {}, `No prediction: ${target.reason ?? "no operator's time is known"}`),
    );
  }
  return panel(
    "prediction",
    title,
    false,
    scatterChart(title, points),
    html(
      "p",
      {},
      `The operators with a prediction took ${time(totals.compared_ms)}, ` +
        `${
          (100 * totals.compared_ms / totals.measured_ms).toFixed(0)
        }% of all operators' time, against ` +
        `${time(totals.predicted_ms)} predicted for ${target.device} (${target.evidence}).`,
    ),
  );
}

function profilePanels(span, profile, oldRun, oldProfile) {
  if (!profile) {
    return panel(
      "operators",
      "Operators",
      true,
      html(
        "p",
        {},
        "No span of this name was profiled in depth. profile_span(ensure_profile=True) asks for one.",
      ),
    );
  }
  return [
    operatorsPanel(span, profile, oldRun, oldProfile),
    predictionPanel(profile),
    panel(
      "kernels",
      "Kernels",
      false,
      table(
        [
          longColumn("kernel", (row) => row.name),
          column("device", "device"),
          column("calls", "calls", integer),
          column("measured", "measured_ms", time),
        ],
        profile.kernels,
        9,
      ),
    ),
  ];
}

function spansPanel(run) {
  const pick = (span) =>
    html(
      "button",
      { onclick: () => choose({ span: run.spans.indexOf(span), profile: undefined }) },
      span.name,
    );
  return panel(
    "spans",
    "All spans",
    true,
    table(
      [
        { title: "name", of: pick },
        column("count", "count", integer),
        column("errors", "errors", integer),
        column("median", "median_ms", time),
        column("p95", "p95_ms", time),
        column("max", "max_ms", time),
        column("total", "total_ms", time),
        run.spans.some((span) => span.peak_increase_bytes !== null) &&
        column(
          "peak increase",
          "peak_increase_bytes",
          (size) => (size === null ? "–" : bytes(size)),
        ),
      ].filter(Boolean),
      run.spans,
    ),
  );
}

function metadataPanel(run, span, oldRun, oldSpan) {
  const pairs = (now = {}, before = {}) =>
    Object.keys({ ...now, ...before }).map((
      key,
    ) => [key, ...[now, before].map((of) => Object.hasOwn(of, key) ? String(of[key]) : "–")]);
  const rows = [
    ...pairs(span?.metadata, oldSpan?.metadata),
    ...pairs(run.metadata, oldRun?.metadata),
  ];
  const columns = [
    column("key", 0),
    longColumn("last value", (row) => row[1]),
    oldRun && longColumn(`in run ${oldRun.id}`, (row) => (row[2] === row[1] ? "the same" : row[2])),
  ];
  return panel("metadata", "Metadata", false, table(columns.filter(Boolean), rows, 40));
}

const slowestPanel = (span) =>
  panel(
    "slowest",
    "Slowest spans",
    false,
    table([
      column("span", "step", integer),
      column("duration", "duration_ms", time),
      longColumn("metadata", (row) => metadataText(row.metadata)),
    ], span.slowest),
  );

function page(run) {
  const span = run.spans[chosen.span ?? 0], profiles = span?.profiles ?? [];
  const profileIndex = chosen.profile ?? profiles.length - 1;
  const oldRun = data.runs[chosen.against],
    oldSpan = oldRun?.spans.find((other) => other.name === span?.name);
  const runOptions = data.runs.map((other, index) => [index, runName(other)]);
  return [
    html("h1", {}, `Run ${runName(run)}`),
    html(
      "p",
      {},
      `Began ${date(run.started)}, and ${
        run.finished ? "finished after" : "is running or was killed; last saved after"
      } ${time(run.duration_s * 1e3)}.`,
    ),
    span && verdict(run, span, profiles[profileIndex], oldRun, oldSpan),
    html(
      "nav",
      {},
      data.runs.length > 1 && [
        picker("run", "Run", runOptions, chosen.run, { span: undefined, profile: undefined }),
        picker("against", "Compare with", [[-1, "none"], ...runOptions], chosen.against),
      ],
      span &&
        picker(
          "span",
          "Span",
          run.spans.map((other, index) => [index, other.name]),
          chosen.span ?? 0,
          { profile: undefined },
        ),
      profiles.length > 1 &&
        picker(
          "profile",
          "Profile",
          profiles.map((other, index) => [index, `#${other.step}`]),
          profileIndex,
        ),
    ),
    figures(run, span, oldRun, oldSpan),
    html(
      "div",
      { class: "panels" },
      span &&
        panel(
          "time",
          `Time of ${span.name}`,
          false,
          timeChart(
            "Span time over the run",
            [timeLine(run, span, "main"), oldSpan && timeLine(oldRun, oldSpan, "other")].filter(
              Boolean,
            ),
            time,
          ),
        ),
      span &&
        curvePanels([[run, span, "main"], oldSpan && [oldRun, oldSpan, "other"]].filter(Boolean)),
      run.memory.map((memory) =>
        panel(
          `memory-${memory.device}`,
          `Memory in use, ${memory.device}`,
          false,
          timeChart(
            "Memory over the run",
            [
              memoryLine(run, memory, "main"),
              sameDevice(oldRun, memory) && memoryLine(oldRun, sameDevice(oldRun, memory), "other"),
            ].filter(Boolean),
            bytes,
          ),
        )
      ),
      span &&
        [profilePanels(span, profiles[profileIndex], oldRun, oldSpan?.profiles.at(-1))].flat(),
      spansPanel(run),
      span && slowestPanel(span),
      metadataPanel(run, span, oldRun, oldSpan),
    ),
  ];
}

function render() {
  const run = data.runs[chosen.run];
  document.querySelector("main").replaceChildren(
    ...(run
      ? page(run).filter(Boolean)
      : [html("h1", {}, "No runs"), html("p", {}, `There are none in ${data.store}.`)]),
  );
}

render();
