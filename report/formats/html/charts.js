// Elements, figures and charts. Users' text only ever becomes text nodes.

function fill(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node[key] = value;
    else if (value != null) node.setAttribute(key, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// A box that calls `fit` with itself when it joins the page, and whenever the window resizes it.
const fitted = (fit) => Object.assign(html("fitted-box", {}), { fit });
customElements.define(
  "fitted-box",
  class extends HTMLElement {
    connectedCallback() {
      if (this.clientWidth === this.fittedWidth) return;
      this.fittedWidth = this.clientWidth;
      this.fit(this);
    }
  },
);
addEventListener("resize", () => {
  for (const box of document.querySelectorAll("fitted-box")) box.connectedCallback();
});

// Text that does not break at the hyphens of a flag or a name, unless that is longer than a line.
const unbroken = (text) =>
  text?.split(/(?<!\S)(\S*-\S*)/).map((part, index) =>
    index % 2 ? html("span", { class: "word" }, part) : part
  );

// Each shows an unknown figure as "?".
const digits = (value) =>
  Number(value.toPrecision(3)).toLocaleString("en", { maximumSignificantDigits: 3 });
const known = (show) => (value) => (Number.isFinite(value) ? show(value) : "?");
const scaled = (unit) =>
  known((value) => {
    const power = Math.min(Math.max(Math.floor(Math.log10(Math.abs(value) / 0.9995) / 3), 0), 5);
    return `${digits(value / 1000 ** power)} ${["", "k", "M", "G", "T", "P"][power]}${unit}`.trim();
  });
const count = scaled("");
const bytes = scaled("B");
const integer = known((value) => value.toLocaleString("en"));
const ratio = known((value) => `${digits(value)}×`);
const share = known((value) => `${(value * 100).toFixed(1)}%`);
const change = known((value) => `${value > 0 ? "+" : ""}${(value * 100).toFixed(1)}%`);
const time = known((ms) => {
  const units = [[7.2e6, 3.6e6, "h"], [1.2e5, 6e4, "min"], [999.5, 1e3, "s"], [0.1, 1, "ms"]];
  const [, size, unit] = units.find(([from]) => ms >= from) ?? [0, 1e-3, "µs"];
  return ms ? `${digits(ms / size)} ${unit}` : "0";
});

const LEFT = 70, TOP = 10;
const SHORT_CHART = 250, TALL_CHART = 440, NARROWEST_CHART = 400;

// In pixels, with a margin for the rounding of letters where a picture is scaled.
const ruler = document.createElement("canvas").getContext("2d");
function textWidth(text, size) {
  ruler.font = `${size}px system-ui, sans-serif`;
  return ruler.measureText(text).width * 1.08;
}

// An axis has ticks, and maps values to [0, 1].
function linearAxis(most, unit = 1) {
  const rough = (most || 1) / unit / 5, power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= rough) * power * unit;
  const steps = Math.max(Math.ceil(most / step), 1);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, i) => i * step),
    at: (v) => v / (steps * step),
  };
}

// Ends at the round numbers just outside the values. The values are above zero.
function logAxis(least, most) {
  const from = Math.log10(least),
    to = Math.log10(most),
    stride = Math.max(Math.ceil((to - from) / 7), 1);
  const factors = to - from < 0.8 ? [1, 1.5, 2, 3, 5, 7] : to - from < 2.4 ? [1, 2, 5] : [1],
    round = [];
  for (let power = Math.floor(from) - 1; power < to + 2 * stride; power += stride) {
    round.push(...factors.map((factor) => factor * 10 ** power));
  }
  const ticks = round.filter((_, i) => round[i + 1] > least && !(round[i - 1] > most));
  const [low, high] = [ticks[0], ticks.at(-1)].map(Math.log10);
  return { ticks, at: (value) => (Math.log10(value) - low) / (high - low) };
}

// The ticks that have room for their text.
function spaced(axis, x) {
  let taken = -Infinity;
  return axis.ticks.filter((tick) => {
    const half = textWidth(axis.show(tick), 11) / 2 + 2, free = x(tick) - half > taken;
    if (free) taken = x(tick) + half;
    return free;
  });
}

// Drawn at the width of its box, so that its text keeps its size. `draw` is given the functions from
// values to coordinates, and the frame.
const chart = (label, across, up, draw, height = SHORT_CHART) =>
  fitted((box) => {
    const width = Math.max(box.clientWidth, NARROWEST_CHART);
    const frame = { width, height, right: width - 22, bottom: height - 38 };
    box.replaceChildren(chartIn(frame, label, across, up, draw));
  });

function chartIn(frame, label, across, up, draw) {
  const { width, height, right, bottom } = frame;
  const x = (value) => LEFT + across.at(value) * (right - LEFT);
  const y = (value) => bottom - up.at(value) * (bottom - TOP);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    up.ticks.map((tick) => [
      svg("line", { class: "rule", x1: LEFT, x2: right, y1: y(tick), y2: y(tick) }),
      svg("text", { x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end" }, up.show(tick)),
    ]),
    spaced(across, x).map((tick) =>
      svg("text", {
        x: Math.min(x(tick), width - textWidth(across.show(tick), 11) / 2),
        y: bottom + 19,
        "text-anchor": "middle",
      }, across.show(tick))
    ),
    svg("text", { x: (LEFT + right) / 2, y: height - 4, "text-anchor": "middle" }, across.title),
    up.title &&
      svg("text", {
        transform: `translate(11 ${(TOP + bottom) / 2}) rotate(-90)`,
        "text-anchor": "middle",
      }, up.title),
    draw(x, y, frame),
  );
}

// A point is {predicted, measured, text}, in ms.
function scatterChart(label, points) {
  const values = points.flatMap((point) => [point.predicted, point.measured]);
  const axis = { ...logAxis(Math.min(...values), Math.max(...values)), show: time };
  const low = axis.ticks[0], high = axis.ticks.at(-1);
  return chart(label, { ...axis, title: "predicted; above the dashed line is slower than that" }, {
    ...axis,
    title: "measured",
  }, (x, y) => [
    svg("line", { class: "equal", x1: x(low), y1: y(low), x2: x(high), y2: y(high) }),
    points.map((point) =>
      svg("circle", {
        class: "dot main",
        cx: x(point.predicted),
        cy: y(point.measured),
        r: 4,
        opacity: 0.6,
      }, svg("title", {}, point.text))
    ),
  ]);
}

const panel = (id, title, wide, ...content) =>
  html("section", { id, class: wide ? "wide" : null }, title && html("h2", {}, title), ...content);

const bar = (fraction, colour) =>
  html("div", { class: `bar ${colour}`, style: `width:${fraction * 100}%` });
