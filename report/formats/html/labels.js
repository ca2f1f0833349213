// Names for the points of a plot, which never overlap or leave it.

const LABEL_HEIGHT = 14, DOT_ROOM = 4;

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

// The boxes around a point, the nearest first. Each touches a ring around it at `end`.
function* placesAround({ x, y }, width) {
  for (const reach of [7, 16, 28, 42, 58]) {
    for (const turn of [7, 1, 5, 3, 0, 4, 6, 2]) {
      const dx = Math.cos(turn * Math.PI / 4), dy = Math.sin(turn * Math.PI / 4);
      const end = { x: x + reach * dx, y: y + reach * dy };
      yield {
        x: end.x + (Math.round(dx) - 1) * width / 2,
        y: end.y + (Math.round(dy) - 1) * LABEL_HEIGHT / 2,
        width,
        height: LABEL_HEIGHT,
        end: reach > 7 && end,
      };
    }
  }
}

// A point is {x, y, label, style}, and the first have first choice. A name that stands off has a
// line to its point. One that finds no room is left to the point's tooltip.
function labels(points, frame) {
  const MOST = 150;
  const taken = points.map(({ x, y }) => ({
    x: x - DOT_ROOM,
    y: y - DOT_ROOM,
    width: 2 * DOT_ROOM,
    height: 2 * DOT_ROOM,
  }));
  const isFree = (box) =>
    box.x > LEFT && box.x + box.width < frame.width && box.y > 0 &&
    box.y + box.height < frame.bottom && !taken.some((other) => overlap(box, other));
  return points.filter((point) => point.label).slice(0, MOST).map((point) => {
    const box = [...placesAround(point, textWidth(point.label, 11) + 4)].find(isFree);
    if (!box) return null;
    taken.push(box);
    return svg(
      "g",
      { style: point.style },
      box.end &&
        svg("line", { class: "leader", x1: point.x, y1: point.y, x2: box.end.x, y2: box.end.y }),
      svg("text", { class: "label", x: box.x + 2, y: box.y + 11 }, point.label),
    );
  });
}
