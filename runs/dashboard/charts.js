// Elements, figures and charts. The job's text only ever becomes text nodes.

function fill(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node[key] = value;
    else if (value != null) node.setAttribute(key, value);
  }
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Each shows an unknown figure as "?".
const digits = (value) => Number(value.toPrecision(3)).toLocaleString("en", { maximumSignificantDigits: 3 });
const known = (show) => (value) => (Number.isFinite(value) ? show(value) : "?");
const scaled = (unit) => known((value) => {
  const power = Math.min(Math.max(Math.floor(Math.log10(value / 0.9995) / 3), 0), 5);
  return `${digits(value / 1000 ** power)} ${["", "k", "M", "G", "T", "P"][power]}${unit}`.trim();
});
const count = scaled("");
const bytes = scaled("B");
const integer = known((value) => value.toLocaleString("en"));
const ratio = known((value) => `${digits(value)}×`);
const change = known((value) => `${value > 0 ? "+" : ""}${(value * 100).toFixed(1)}%`);
const time = known((ms) => {
  const units = [[7.2e6, 3.6e6, "h"], [1.2e5, 6e4, "min"], [999.5, 1e3, "s"], [0.1, 1, "ms"]];
  const [, size, unit] = units.find(([from]) => ms >= from) ?? [0, 1e-3, "µs"];
  return ms ? `${digits(ms / size)} ${unit}` : "0";
});

const WIDTH = 570, HEIGHT = 250, LEFT = 62, RIGHT = WIDTH - 22, TOP = 10, BOTTOM = HEIGHT - 38;

// An axis has ticks, and maps values to [0, 1].
function linearAxis(most, unit = 1) {
  const rough = (most || 1) / unit / 5, power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= rough) * power * unit;
  const steps = Math.max(Math.ceil(most / step), 1);
  return { ticks: Array.from({ length: steps + 1 }, (_, i) => i * step), at: (v) => v / (steps * step) };
}

function logAxis(least, most) {
  const low = Math.floor(Math.log10(least)), span = Math.max(Math.ceil(Math.log10(most)) - low, 1);
  return {
    ticks: Array.from({ length: span + 1 }, (_, i) => 10 ** (low + i)),
    at: (value) => (Math.log10(value) - low) / span,
  };
}

// `draw` is given the functions from values to coordinates.
function chart(label, across, up, draw) {
  const x = (value) => LEFT + across.at(value) * (RIGHT - LEFT);
  const y = (value) => BOTTOM - up.at(value) * (BOTTOM - TOP);
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    up.ticks.map((tick) => [
      svg("line", { class: "rule", x1: LEFT, x2: RIGHT, y1: y(tick), y2: y(tick) }),
      svg("text", { x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end" }, up.show(tick))]),
    across.ticks.map((tick) =>
      svg("text", { x: x(tick), y: BOTTOM + 16, "text-anchor": "middle" }, across.show(tick))),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 4, "text-anchor": "middle" }, across.title),
    draw(x, y));
}

// A line is {label, colour, points, marks}; a point is {at, mean, least, most, text}, at in ms.
function timeChart(label, lines, show) {
  const all = lines.flatMap((line) => line.points);
  if (!all.length) return html("p", {}, "Nothing was recorded.");
  const last = Math.max(...all.map((point) => point.at)), most = Math.max(...all.map((point) => point.most));
  const means = all.map((point) => point.mean).sort((a, b) => a - b);
  const least = Math.min(...all.map((point) => point.least));
  // A slow first step would flatten all the rest on a linear axis.
  const spiky = least > 0 && most > 10 * means[means.length >> 1];
  const across = linearAxis(last, last > 3.6e7 ? 3.6e6 : last > 6e5 ? 6e4 : 1);
  const picture = chart(label, { ...across, show: time, title: "time since the run began" },
    { ...(spiky ? logAxis(least, most) : linearAxis(most)), show },
    (x, y) => lines.map(({ colour, points, marks = [] }, index) => {
      const path = (of, key) => of.map((point) => `${x(point.at).toFixed(1)},${y(point[key]).toFixed(1)}`).join(" ");
      return svg("g", { class: colour },
        svg("polygon", { class: "band", points: `${path(points, "most")} ${path([...points].reverse(), "least")}` }),
        svg("polyline", { class: "line", points: path(points, "mean") }),
        points.length < 40 && points.map((point) => svg("circle", { class: "dot", cx: x(point.at), cy: y(point.mean), r: 2 })),
        index === 0 && points.map((point, i) => svg("rect",
          { class: "hover", x: x(point.at), y: TOP, height: BOTTOM - TOP,
            width: Math.max(x((points[i + 1] ?? point).at) - x(point.at), 2) },
          svg("title", {}, point.text))),
        marks.map((mark) => svg("circle", { class: "ring", cx: x(mark.at), cy: y(mark.value), r: 4 },
          svg("title", {}, mark.text))));
    }));
  return [picture, html("p", { class: "legend" },
    lines.map((line) => html("span", { class: line.colour }, `━ ${line.label}`)),
    lines.some((line) => line.marks?.length) && html("span", {}, "○ profiled, and so slower"),
    all.some((point) => point.least < point.most) && html("span", {}, "band: least to most"),
    spiky && html("span", {}, "logarithmic"))];
}

// A point is {predicted, measured, text}, in ms.
function scatterChart(label, points) {
  const values = points.flatMap((point) => [point.predicted, point.measured]);
  const axis = { ...logAxis(Math.min(...values), Math.max(...values)), show: time };
  const low = axis.ticks[0], high = axis.ticks.at(-1);
  return chart(label, { ...axis, title: "predicted; above the dashed line is slower than that" }, axis, (x, y) => [
    svg("line", { class: "equal", x1: x(low), y1: y(low), x2: x(high), y2: y(high) }),
    points.map((point) => svg("circle",
      { class: "dot main", cx: x(point.predicted), cy: y(point.measured), r: 4, opacity: 0.6 },
      svg("title", {}, point.text)))]);
}

// A column is {title, of, show}: a number if it has `show`, and otherwise text or elements.
function table(columns, rows, shown = 12) {
  const holder = html("div", {});
  function draw(sorted, sortedBy) {
    const sortBy = (column) => () =>
      draw([...rows].sort((a, b) => (column.of(b) ?? -Infinity) - (column.of(a) ?? -Infinity) || 0), column);
    const head = columns.map((column) => html("th",
      { class: column.show && "number", "aria-sort": column === sortedBy ? "descending" : null },
      column.show ? html("button", { onclick: sortBy(column) }, column.title) : column.title));
    const body = sorted.slice(0, shown).map((row) => html("tr", {}, columns.map(({ of, show }) =>
      html("td", { class: show && "number" }, show ? show(of(row)) : of(row)))));
    const showAll = () => { shown = rows.length; draw(sorted, sortedBy); };
    holder.replaceChildren(html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, body)));
    if (rows.length > shown) holder.append(html("button", { onclick: showAll }, `Show all ${rows.length}`));
  }
  draw(rows, null);
  return holder;
}

const bar = (fraction, colour) => html("div", { class: `bar ${colour}`, style: `width:${fraction * 100}%` });
