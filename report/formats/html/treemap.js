// A zoomable treemap of a model's modules.

// An item is {scope, name, op, value}. Without modules, items are grouped by operator.
function moduleTree(items, classes) {
  const branch = (name, path, parent) => ({
    name,
    path,
    parent,
    value: 0,
    children: [],
    named: new Map(),
    ops: new Map(),
  });
  const root = branch("model", "", null), scoped = items.some((item) => item.scope);
  for (const item of items) {
    if (!(item.value > 0)) continue;
    let at = root;
    for (const part of scoped ? (item.scope ? item.scope.split(".") : []) : [item.op]) {
      if (!at.named.has(part)) {
        const path = at.path ? `${at.path}.${part}` : part;
        at.named.set(part, { ...branch(part, path, at), type: classes.get(path) });
        at.children.push(at.named.get(part));
      }
      at = at.named.get(part);
    }
    at.children.push({
      name: item.op,
      path: item.name,
      type: item.op,
      value: item.value,
      parent: at,
      ops: new Map([[item.op, item.value]]),
    });
    for (; at; at = at.parent) {
      at.value += item.value;
      at.ops.set(item.op, (at.ops.get(item.op) ?? 0) + item.value);
    }
  }
  return root;
}

// The squarified layout of Bruls, Huizing and van Wijk (2000): each strip takes tiles for as long as
// that brings its worst one nearer to a square. Tiles too small to see are left as one gap.
function squarify(tiles, { x, y, width, height }) {
  const area = width * height / tiles.reduce((sum, tile) => sum + tile.value, 0);
  const sorted = tiles.filter((tile) => tile.value * area >= 12).sort((a, b) => b.value - a.value),
    placed = [];
  for (let first = 0, end; first < sorted.length; first = end) {
    const side = Math.min(width, height), upright = width >= height;
    let sum = 0, best = Infinity;
    for (end = first; end < sorted.length; end++) {
      const depth = (sum + sorted[end].value) * area / side;
      const worst = Math.max(
        depth ** 2 / (sorted[end].value * area),
        sorted[first].value * area / depth ** 2,
      );
      if (worst > best) break;
      [best, sum] = [worst, sum + sorted[end].value];
    }
    const depth = sum * area / side;
    let along = 0;
    for (const tile of sorted.slice(first, end)) {
      const length = tile.value * area / depth;
      placed.push([
        tile,
        upright
          ? { x, y: y + along, width: depth, height: length }
          : { x: x + along, y, width: length, height: depth },
      ]);
      along += length;
    }
    if (upright) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
  return placed;
}

// A module that holds only one other is drawn as that one.
function lowest(tile) {
  while (tile.children?.length === 1 && tile.children[0].children) tile = tile.children[0];
  return tile;
}

const heaviestOps = (tile) => [...tile.ops].sort((a, b) => b[1] - a[1]);

// The fullest text that a tile has room for, across it or else upright. A name is never cut, but may
// lose the modules or the namespace before it. With no room, there is only the tooltip.
function tileLabel(name, value, { width, height }) {
  const LINE = 16, PADDING = 6, brief = name.match(/[^.:]+(\.\d+)*$/)?.[0] ?? name;
  const fits = (lines, along, across) =>
    lines.length * LINE + 2 <= across &&
    lines.every((line) => textWidth(line, 12) + PADDING <= along);
  const choices = [name, brief].flatMap((text) => [[`${text}: ${value}`], [text, value], [text]]);
  const level = choices.find((lines) => fits(lines, width, height));
  const lines = level ?? choices.find((lines) => fits(lines, height, width));
  return lines && html("span", { class: level ? null : "upright" }, lines.join("\n"));
}

// A module is opened while there is room. A closed one has the colour of its heaviest operator.
function treemap(root, show, incomplete) {
  const HIGH = 400,
    LABEL = 19,
    MOST_TILES = 2500,
    HUES = [215, 32, 150, 275, 350, 55];
  const coloured = heaviestOps(root).slice(0, HUES.length),
    hues = new Map(coloured.map(([op], index) => [op, HUES[index]]));
  const colourOf = (op) => (hues.has(op) ? `hsl(${hues.get(op)} 72% 78%)` : "hsl(215 8% 78%)");
  if (!root.value) return html("p", {}, incomplete ? "None of it is known." : "There is none.");
  let top = lowest(root);
  function zoom(tile) {
    top = tile;
    draw();
  }
  function draw() {
    const wide = holder.clientWidth,
      tiles = [],
      queue = squarify(top.children, { x: 0, y: 0, width: wide, height: HIGH })
        .map(([tile, box]) => ({ tile, box }));
    for (const { tile: outer, box } of queue) {
      const tile = lowest(outer),
        name = tile.children ? tile.path.slice(outer.path.length - outer.name.length) : tile.name;
      const label = /^\d/.test(name) && outer.parent.path ? `${outer.parent.name}.${name}` : name;
      const target = tile.children ? tile : tile.parent;
      const open = tile.children?.length > 1 && box.width > 80 && box.height > 3.5 * LABEL &&
        queue.length < MOST_TILES;
      const style =
        `left:${box.x / wide * 100}%;top:${box.y / HIGH * 100}%;width:${box.width / wide * 100}%;` +
        `height:${box.height / HIGH * 100}%;${
          open ? "" : `background:${colourOf(heaviestOps(tile)[0][0])}`
        }`;
      tiles.push(html(
        "div",
        {
          class: open ? "tile open" : "tile",
          style,
          onclick: () => zoom(target),
          title: `${tile.path}${tile.type ? ` (${tile.type})` : ""}\n${show(tile.value)}, ${
            share(tile.value / root.value)
          }`,
        },
        tileLabel(label, show(tile.value), open ? { ...box, height: LABEL } : box),
      ));
      if (open) {
        for (
          const [inner, at] of squarify(tile.children, {
            x: box.x + 3,
            y: box.y + LABEL,
            width: box.width - 6,
            height: box.height - LABEL - 3,
          })
        ) {
          queue.push({ tile: inner, box: at });
        }
      }
    }
    const trail = [];
    for (let at = top; at; at = at.parent) trail.unshift(at);
    holder.replaceChildren(
      html(
        "p",
        { class: "trail" },
        trail.map((at, index) => [
          index > 0 && " / ",
          html("button", { onclick: () => zoom(lowest(at)) }, at.name),
        ]),
        `: ${show(top.value)}${
          incomplete ? ", leaving out what is unknown" : ""
        }. Click a module to zoom in.`,
      ),
      html(
        "div",
        { class: "treemap", style: `--wide:${wide};aspect-ratio:${wide}/${HIGH}` },
        tiles,
      ),
      html(
        "p",
        { class: "legend" },
        coloured.map(([op, value]) =>
          html(
            "span",
            {},
            html("span", { class: "swatch", style: `color:${colourOf(op)}` }, "■"),
            `${op} ${share(value / root.value)}`,
          )
        ),
      ),
    );
  }
  const holder = fitted(draw);
  return holder;
}
