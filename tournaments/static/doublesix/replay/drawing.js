// Draws tiles and the table. A page that uses it includes replay/tiles.html and replay.css.

export const narrow = matchMedia("(max-width: 36rem)");
export const shape = () => (narrow.matches ? "narrow" : "wide");

export function svg(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

export function html(name, ...children) {
  const node = document.createElement(name);
  node.append(...children);
  return node;
}

// Keeps "6-3" on one line.
export function sentence(text) {
  const whole = (halves) => Object.assign(html("span", halves), { className: "halves" });
  return html("span", ...text.split(/(\d+-\d+)/).map((part, i) => (i % 2 ? whole(part) : part)));
}

function tile(halves, transform) {
  const half = (pips, i) => svg("use", { href: `#pips-${pips}`, x: 2 * i - 1, class: `pips-${pips}` });
  const body = svg("use", { href: halves ? "#tile-face" : "#tile-back" });
  return svg("g", { class: "tile", transform }, body, ...(halves ?? []).map(half));
}

// Draws a tile in a hand, such as [6, 3]. If `halves` is null, it is face down and labelled `unknown`.
export function standingTile(halves, unknown) {
  const attributes = { viewBox: "-1 -2 2 4", role: "img", "aria-label": halves?.join("-") ?? unknown };
  return svg("svg", attributes, tile(halves, "rotate(90)"));
}

function laidTile({ near, far, x, y, angle }) {
  const transform = `translate(${x} ${y}) rotate(${angle})`;
  const ring = svg("rect", { class: "ring", x: -2, y: -1, width: 4, height: 2, rx: 0.3, transform });
  return svg("g", {}, tile([near, far], transform), ring);
}

// Draws a tile where it could be laid. `from` is the tile that it would join, if they do not touch.
export function ghostTile(place) {
  const { x, y, from } = place;
  const piece = laidTile(place);
  piece.classList.add("ghost");
  if (from) piece.prepend(svg("line", { x1: from.x, y1: from.y, x2: x, y2: y }));
  return piece;
}

// Fills the <svg id="table"> with one shape from `tables_of` in replay/content.py.
export function drawTable(table, { width, height, tiles, hub }) {
  const pieces = tiles.map((placed) => {
    const { near, far, x, y, train, continues } = placed;
    const piece = laidTile(placed);
    if (near === far) {
      piece.dataset.double = near;
      piece.append(svg("circle", { class: "pivot", cx: x, cy: y, r: 0.34 }));
    }
    if (train) piece.append(svg("text", { x: x - 2.6, y }, train));
    if (continues !== null) {
      const from = tiles[continues];
      piece.prepend(svg("line", { x1: from.x, y1: from.y, x2: x, y2: y }));
    }
    return piece;
  });
  table.setAttribute("viewBox", `0 0 ${width} ${height}`);
  table.replaceChildren(...pieces);
  if (hub) table.append(drawHub(hub));
}

// Draws the engine, and a badge at the start of each train. A marked train's badge has a flag.
function drawHub({ number, x, y, badges }) {
  const spoke = (to) => svg("path", { class: "spoke", d: `M${x + 1} ${y}h1V${to.y}H${to.x - 1}` });
  const badge = (train) =>
    svg(
      "g",
      { class: "badge", "data-train": train.name, transform: `translate(${train.x} ${train.y})` },
      svg("path", { class: "flag", d: "M-.1-1v-1.5l1.2 .5l-1 .45V-1z" }),
      svg("circle", { r: 1 }),
      svg("text", {}, train.name),
    );
  const engine = tile([number, number], `translate(${x} ${y}) rotate(90)`);
  return svg("g", { class: "hub" }, ...badges.map(spoke), engine, ...badges.map(badge));
}

// Shows the first `laid` tiles, with the spinners and signs. An uncovered double is always the last.
export function showFrame(table, { laid, spinners, signs }, isLastNew) {
  [...table.children].forEach((piece, i) => {
    piece.classList.toggle("to-come", i >= laid && !piece.matches(".hub"));
    piece.classList.toggle("spinner", spinners.includes(Number(piece.dataset.double)));
    piece.classList.toggle("last", i === laid - 1 && isLastNew);
    piece.classList.toggle("uncovered", Boolean(signs.uncovered) && i === laid - 1);
  });
  for (const badge of table.querySelectorAll(".badge")) {
    badge.classList.toggle("marked", signs.marked.includes(badge.dataset.train));
  }
}
