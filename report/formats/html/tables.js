// Tables that sort, and that fit their box or say what it hides.

const column = (title, key, show) => ({ title, of: (row) => row[key], show });

// A table that is too wide is set tighter. If it still is, it scrolls, under a line that names the
// columns that are out of sight.
function fittedTable(element) {
  const scroller = html("div", { class: "scroller" }, element);
  const fitsAs = (setting) => {
    element.className = setting;
    return scroller.scrollWidth <= scroller.clientWidth;
  };
  return fitted((box) => {
    box.replaceChildren(scroller);
    if (["", "tight", "tight tighter"].some(fitsAs)) return;
    element.className = "tight";
    const hidden = [...element.querySelectorAll("th")]
      .filter((head) => head.offsetLeft + head.offsetWidth > scroller.clientWidth)
      .map((head) => head.textContent).filter(Boolean);
    box.prepend(
      html("p", { class: "more" }, `Scroll right for ${[...new Set(hidden)].join(", ")} →`),
    );
  });
}

// Short text, such as "yes, 23.3 GB free", stays on one line.
function tableCell(content, isNumber) {
  const SHORT = 24, cell = html("td", {}, content);
  cell.className = isNumber ? "number" : cell.textContent.length <= SHORT ? "short" : "";
  return cell;
}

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
          tableCell(column.show ? column.show(column.of(row)) : column.of(row), isNumber(column))
        ),
      )
    );
    const showMore = () => {
      shown += PAGE;
      draw(sorted, sortedBy, descending);
    };
    const scrolled = holder.querySelector(".scroller")?.scrollLeft;
    holder.replaceChildren(
      fittedTable(
        html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, body)),
      ),
    );
    if (scrolled) holder.querySelector(".scroller").scrollLeft = scrolled;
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
