// Draws the table and the player's tiles as they were before a mistake, and later the better tile.

import { drawTable, ghostTile, narrow, shape, showFrame, standingTile } from "../replay/drawing.js";

const { tables, scene, better } = JSON.parse(document.getElementById("drawing").textContent);
const table = document.getElementById("table");

// The view closes in on the tiles, and takes in the better one wherever it lies.
function frameTiles() {
  const { x, y, width, height } = table.getBBox();
  const [across, down] = [Math.max(width + 2, 24), Math.max(height + 2, 12)];
  table.setAttribute("viewBox", `${x + (width - across) / 2} ${y + (height - down) / 2} ${across} ${down}`);
}

function draw() {
  drawTable(table, tables[shape()]);
  showFrame(table, scene, false);
  if (better) table.append(ghostTile(better[shape()]));
  frameTiles();
}

document.getElementById("own-tiles").append(...scene.tiles.map((halves) => standingTile(halves)));
narrow.addEventListener("change", draw);
draw();
