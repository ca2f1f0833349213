// Names for the points of a plot, which never overlap, cover a curve or leave the plot.

const LABEL_HEIGHT = 14, DOT_ROOM = 5;

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const gap = (box, { x, y }) =>
  Math.hypot(
    Math.max(box.x - x, 0, x - box.x - box.width),
    Math.max(box.y - y, 0, y - box.y - box.height),
  );

// Whether a segment passes through a box: their bounds overlap, and it has corners on both sides.
function crosses([from, to], box) {
  const dx = to.x - from.x, dy = to.y - from.y;
  const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  const aside = dx * (box.y + box.height / 2 - from.y) - dy * (box.x + box.width / 2 - from.x);
  return overlap({ x, y, width: Math.abs(dx), height: Math.abs(dy) }, box) &&
    2 * Math.abs(aside) < Math.abs(dx) * box.height + Math.abs(dy) * box.width;
}

// The boxes around a point, the nearest first. Those that stand off have a leader, a segment from it.
function placesAround(point, width) {
  const turns = [14, 2, 10, 6, 0, 8, 12, 4, 13, 3, 11, 5, 15, 1, 9, 7];
  return [7, 18, 28, 40, 54, 70, 90].flatMap((reach) =>
    turns.map((turn) => {
      const dx = Math.cos(turn * Math.PI / 8), dy = Math.sin(turn * Math.PI / 8);
      const end = { x: point.x + reach * dx, y: point.y + reach * dy };
      return {
        x: end.x + (Math.round(1.4 * dx) - 1) * width / 2,
        y: end.y + (Math.round(dy) - 1) * LABEL_HEIGHT / 2,
        width,
        height: LABEL_HEIGHT,
        reach,
        leader: reach > 7 && [point, end],
      };
    })
  );
}

// A point is {x, y, label, style}, and the first have first choice. `curves` are the segments that
// no name may cover, and `faint` those that one covers only for lack of other room. A name that finds
// no room at all is left to the point's tooltip.
function labels(points, frame, { curves = [], faint = [] }) {
  const MOST = 150, taken = [], lines = [...curves];
  const isFree = (box) =>
    box.x > LEFT && box.x + box.width < frame.width && box.y > 0 &&
    box.y + box.height < frame.bottom && !points.some((point) => gap(box, point) < DOT_ROOM) &&
    !taken.some((other) => overlap(box, other) || box.leader && crosses(box.leader, other)) &&
    !lines.some((line) => crosses(line, box));
  // In pixels of leader that are worth drawing to avoid it.
  const MISREAD = 40, COVERED = 15;
  const faults = (box, point) =>
    MISREAD *
      points.some((other) => other !== point && gap(box, other) < gap(box, point) + DOT_ROOM) +
    COVERED * faint.some((line) => crosses(line, box));
  return points.filter((point) => point.label).slice(0, MOST).map((point) => {
    let best = null, least = Infinity;
    for (const box of placesAround(point, textWidth(point.label, 11) + 4)) {
      const cost = box.reach < least && isFree(box) ? box.reach + faults(box, point) : Infinity;
      if (cost < least) [best, least] = [box, cost];
    }
    if (!best) return null;
    taken.push(best);
    if (best.leader) lines.push(best.leader);
    const end = best.leader?.[1];
    return svg(
      "g",
      { style: point.style },
      end && svg("line", { class: "leader", x1: point.x, y1: point.y, x2: end.x, y2: end.y }),
      svg("text", { class: "label", x: best.x + 2, y: best.y + 11 }, point.label),
    );
  });
}
