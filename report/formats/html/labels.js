// Names for the points of a plot, which never overlap, cover a curve or leave the plot.

const LABEL_HEIGHT = 14, DOT_ROOM = 4;

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const around = ({ x, y }, room) => ({
  x: x - room,
  y: y - room,
  width: 2 * room,
  height: 2 * room,
});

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
  // Without a leader, a name beside two points could be read as the other's.
  const nears = (box, point, room) =>
    points.some((other) => other !== point && overlap(box, around(other, room)));
  const isFree = (box, point) =>
    box.x > LEFT && box.x + box.width < frame.width && box.y > 0 &&
    box.y + box.height < frame.bottom && !nears(box, point, box.leader ? DOT_ROOM : 2 * DOT_ROOM) &&
    !taken.some((other) => overlap(box, other) || box.leader && crosses(box.leader, other)) &&
    !lines.some((line) => crosses(line, box));
  const isClear = (box, point) =>
    !nears(box, point, 3 * DOT_ROOM) && !faint.some((line) => crosses(line, box));
  return points.filter((point) => point.label).slice(0, MOST).map((point) => {
    const free = placesAround(point, textWidth(point.label, 11) + 4)
      .filter((box) => isFree(box, point));
    const box = free.slice(0, 16).find((box) => isClear(box, point)) ?? free[0];
    if (!box) return null;
    taken.push(box);
    if (box.leader) lines.push(box.leader);
    const end = box.leader?.[1];
    return svg(
      "g",
      { style: point.style },
      end && svg("line", { class: "leader", x1: point.x, y1: point.y, x2: end.x, y2: end.y }),
      svg("text", { class: "label", x: box.x + 2, y: box.y + 11 }, point.label),
    );
  });
}
