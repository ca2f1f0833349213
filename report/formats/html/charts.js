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
const frameOf = (width, height) => ({ width, height, right: width - 22, bottom: height - 38 });
const HALF_FRAME = frameOf(570, 250), WHOLE_FRAME = frameOf(1180, 400);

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

// `draw` is given the functions from values to coordinates, and the frame.
function chart(label, across, up, draw, frame = HALF_FRAME) {
  const { width, height, right, bottom } = frame;
  const x = (value) => LEFT + across.at(value) * (right - LEFT);
  const y = (value) => bottom - up.at(value) * (bottom - TOP);
  return svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": label,
      style: `min-width:${width * 0.75}px`,
    },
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
const column = (title, key, show) => ({ title, of: (row) => row[key], show });

// A column is {title, of, show, key, text}. It is a number if it has `show`, unless `text` says not,
// and otherwise text or elements. Rows sort by `key`, or else by `of`.
function table(columns, rows, shown = 12) {
  const PAGE = 500, holder = html("div", {});
  const isNumber = (column) => column.show && !column.text;
  function sort(column, descending) {
    const keyOf = column.key ?? column.of, collator = new Intl.Collator("en", { numeric: true });
    const keyed = rows.map((row) => [keyOf(row), row]),
      figure = (key) => (Number.isFinite(key) ? key : -Infinity);
    const order = isNumber(column)
      ? (a, b) => figure(a) - figure(b) || 0
      : (a, b) => collator.compare(a ?? "", b ?? "");
    keyed.sort(([a], [b]) => (descending ? order(b, a) : order(a, b)));
    draw(keyed.map(([, row]) => row), column, descending);
  }
  function draw(sorted, sortedBy, descending) {
    const head = columns.map((column) =>
      html(
        "th",
        {
          class: isNumber(column) ? "number" : null,
          "aria-sort": column !== sortedBy ? null : descending ? "descending" : "ascending",
        },
        column.show || (rows.length && typeof column.of(rows[0]) === "string")
          ? html("button", {
            onclick: () => sort(column, column === sortedBy ? !descending : isNumber(column)),
          }, column.title)
          : column.title,
      )
    );
    const body = sorted.slice(0, shown).map((row) =>
      html(
        "tr",
        {},
        columns.map((column) =>
          html(
            "td",
            { class: isNumber(column) ? "number" : null },
            column.show ? column.show(column.of(row)) : column.of(row),
          )
        ),
      )
    );
    const showMore = () => {
      shown += PAGE;
      draw(sorted, sortedBy, descending);
    };
    holder.replaceChildren(
      html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, body)),
    );
    if (rows.length > shown) {
      holder.append(html(
        "button",
        { onclick: showMore },
        rows.length > shown + PAGE
          ? `Show ${PAGE} more of ${integer(rows.length)}`
          : `Show all ${rows.length}`,
      ));
    }
  }
  draw(rows, null);
  return holder;
}

const bar = (fraction, colour) =>
  html("div", { class: `bar ${colour}`, style: `width:${fraction * 100}%` });
