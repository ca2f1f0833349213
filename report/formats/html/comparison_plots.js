// The plots that compare predictions. Each calls a prediction a line.

const dollars = known((value) => `$${digits(value)}`);
const briefDollars = (value) => (value < 1e3 ? dollars(value) : `$${count(value)}`);
const isUnusable = (line) => line.fits_memory === false || line.meets_latency === false;
const legend = (...entries) => html("p", { class: "legend" }, ...entries);

// Ends close to the values, to spread the points for their labels, unless that leaves too few ticks.
function closeLogAxis(values, show, title) {
  const MARGIN = 0.06, round = logAxisOf(values, show, title);
  const [least, most] = range(values).map(round.at), margin = MARGIN * (most - least);
  const at = (value) => (round.at(value) - least + margin) / (most - least + 2 * margin);
  const ticks = round.ticks.filter((tick) => at(tick) >= 0 && at(tick) <= 1);
  return ticks.length < 3 ? round : { ...round, at, ticks };
}

// `of` gives a line's {ms, low, high, price, label, name}.
function pricePlot(lines, of, latency, priced) {
  const colour = (line) => (isUnusable(line) ? "bad" : line.threads ? "other" : "main");
  const points = lines.map((line) => ({ ...of(line), colour: colour(line) }));
  const across = closeLogAxis(
    points.flatMap((point) => [point.low, point.high]),
    time,
    `${latency}, with its 80% range`,
  );
  const up = closeLogAxis(points.map((point) => point.price), briefDollars, priced);
  const kinds = { main: "GPU", other: "CPU", bad: "too large or too slow" };
  return [
    chart("Latency against price", across, up, (x, y, frame) => [
      points.map(({ ms, low, high, price, name, colour }) =>
        svg(
          "g",
          { class: colour },
          svg("title", {}, `${name}: ${time(ms)}, ${dollars(price)}`),
          svg("line", {
            class: "line",
            opacity: 0.25,
            x1: x(low),
            x2: x(high),
            y1: y(price),
            y2: y(price),
          }),
          svg("circle", { class: "dot", cx: x(ms), cy: y(price), r: 4 }),
        )
      ),
      labels(points.map(({ ms, price, label }) => ({ x: x(ms), y: y(price), label })), frame, {
        faint: points.map(({ low, high, price }) =>
          [low, high].map((ms) => ({ x: x(ms), y: y(price) }))
        ),
      }),
    ], TALL_CHART),
    legend(
      Object.entries(kinds).filter(([key]) => points.some((point) => point.colour === key))
        .map(([key, kind]) => html("span", { class: key }, `● ${kind}`)),
    ),
  ];
}

// The style sheet has eight colours. Further curves have them again, with dashes.
function strokeOf(index) {
  const COLOURS = 8, strokes = [["━", null], ["╍", "8 4"], ["┉", "2 3"]];
  const [glyph, dashes] = strokes[Math.floor(index / COLOURS) % strokes.length];
  return { style: `color:var(--curve-${index % COLOURS})`, glyph, dashes };
}

// `series` is a list of [name, lines], each drawn in order of its lines. An axis also has `of`, which
// gives a line's value on it. `labelOf` may give the text beside a point, from its line and series.
function curvesPlot(title, series, across, up, labelOf, height) {
  const isHollow = (line) => isUnusable(line) || line.running_requests < line.concurrency;
  const draw = (x, y, frame) => {
    const at = (line) => ({ x: x(across.of(line)), y: y(up.of(line)) });
    const dot = (name, line) =>
      svg(
        "circle",
        { class: isHollow(line) ? "ring" : "dot", cx: at(line).x, cy: at(line).y, r: 3 },
        svg(
          "title",
          {},
          `${name}, ${batchName(line)}: ${across.title} ${
            across.show(across.of(line))
          }, ${up.title} ${up.show(up.of(line))}`,
        ),
      );
    return [
      series.map(([name, lines], index) =>
        svg(
          "g",
          { style: strokeOf(index).style },
          svg("polyline", {
            class: "line",
            "stroke-dasharray": strokeOf(index).dashes,
            points: lines.map((line) => `${at(line).x},${at(line).y}`).join(" "),
          }),
          lines.map((line) => dot(name, line)),
        )
      ),
      labels(
        series.flatMap(([name, lines], index) =>
          lines.map((line) => ({
            ...at(line),
            label: labelOf?.(line, [name, lines]),
            style: strokeOf(index).style,
          }))
        ),
        frame,
        {
          curves: series.flatMap(([, lines]) =>
            lines.slice(1).map((line, before) => [at(lines[before]), at(line)])
          ),
        },
      ),
    ];
  };
  return [
    chart(title, across, up, draw, height),
    legend(
      series.some(([, lines]) => lines.length > 1) &&
        series.map(([name], index) =>
          html("span", { style: strokeOf(index).style }, `${strokeOf(index).glyph} ${name}`)
        ),
      series.some(([, lines]) => lines.some(isHollow)) &&
        html("span", {}, "○ memory does not hold it all, or it misses the limit"),
    ),
  ];
}

const axisOver = (lines, of, show, title) => ({ ...closeLogAxis(lines.map(of), show, title), of });

// A size may be 0, and its ticks are the sizes that were asked for.
function sizeAxis(lines, of, title) {
  const ticks = [...new Set(lines.map(of))].sort((a, b) => a - b);
  const [low, high] = [ticks[0], ticks.at(-1)].map(Math.log1p);
  return {
    at: (size) => (Math.log1p(size) - low) / (high - low || 1),
    show: integer,
    title,
    ticks,
    of,
  };
}

// A row is {name, parts, limit}, with a value or null for each of `kinds`. A bar's whole length is
// its limit or, with none, the largest row's sum. A mark shows the limit of a bar that passes it.
function stackedBars(kinds, rows, show, limitTitle) {
  const sum = (row) => row.parts.reduce((total, part) => total + (part ?? 0), 0);
  const longest = range(rows.map(sum))[1], percent = (part, whole) => `${100 * part / whole}%`;
  const stack = (row) => {
    const whole = limitTitle ? Math.max(row.limit ?? 0, sum(row)) : longest;
    return html(
      "div",
      { class: "stack" },
      row.parts.map((part, index) =>
        part > 0 &&
        html("div", {
          class: `part-${index}`,
          style: `width:${percent(part, whole)}`,
          title: `${kinds[index]}: ${show(part)}`,
        })
      ),
      row.limit > 0 && sum(row) > row.limit &&
        html("div", { class: "limit", style: `left:${percent(row.limit, whole)}` }),
    );
  };
  const total = (row) =>
    html(
      "span",
      { class: row.limit > 0 && sum(row) > row.limit ? "bad" : null },
      `${row.parts.includes(null) ? "at least " : ""}${show(sum(row))}`,
    );
  const used = kinds.map((kind, index) => ({ kind, index }))
    .filter(({ index }) => rows.some((row) => row.parts[index] !== 0));
  return table(
    [
      { ...column("target", "name", unbroken), text: true },
      { title: "", of: stack },
      ...used.map(({ kind, index }) => ({
        title: [html("span", { class: `part-${index}` }, "■\u00a0"), kind],
        of: (row) => row.parts[index],
        show,
      })),
      { title: "total", of: (row) => row, show: total, key: sum },
      limitTitle && column(limitTitle, "limit", show),
    ].filter(Boolean),
    rows,
    8,
  );
}
