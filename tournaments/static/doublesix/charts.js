// Draws each [data-figure] in the page's colours. It redraws when a figure or the colour scheme changes.

const CONFIG = { responsive: true, displayModeBar: false, showSendToCloud: false };

// The colours of analytics/figures/theme.py, and the page's own that stand for them.
const TOKENS = { "#0072b2": "--ahead", "#e69f00": "--behind", "#b8860b": "--gold", "#999999": "--edge" };

const colour = (name) => getComputedStyle(document.body).getPropertyValue(name).trim();
const channels = (hex) => hex.match(/\w\w/g).map((pair) => parseInt(pair, 16)).join(",");

function inPageColour(value) {
  for (const [hex, token] of Object.entries(TOKENS)) {
    if (value === hex) return colour(token);
    if (value.startsWith(`rgba(${channels(hex)},`)) return value.replace(channels(hex), channels(colour(token)));
  }
  return value;
}

// Only settings of colour are changed, since a player's name may look like one.
function recoloured(value, isColour = false) {
  if (typeof value === "string") return isColour ? inPageColour(value) : value;
  if (Array.isArray(value)) return value.map((each) => recoloured(each, isColour));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, recoloured(each, key.includes("color"))]));
}

function plotOf(figure) {
  const { data, layout } = recoloured(JSON.parse(figure.dataset.figure));
  return { data, layout: { ...layout, template: template() } };
}

function template() {
  const style = getComputedStyle(document.body);
  const title = { font: { size: 12, color: colour("--muted") }, standoff: 10 };
  const axis = { gridcolor: colour("--line"), zerolinecolor: colour("--muted"), title };
  const font = { family: style.fontFamily, color: colour("--ink"), size: 13 };
  return {
    layout: {
      font,
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      xaxis: axis,
      yaxis: axis,
      hoverlabel: { bgcolor: colour("--panel"), bordercolor: colour("--edge"), font },
      legend: { itemclick: false, itemdoubleclick: false },
    },
    data: { heatmap: [{ textfont: { color: font.color } }], bar: [{ insidetextfont: { color: font.color } }] },
  };
}

// Plotly is ten times as large as the rest of a page, so it is fetched only when there is a chart to draw.
let fetching = null;

function fetchPlotly() {
  const add = (tag, attributes) =>
    new Promise((onload, onerror) => {
      const element = Object.assign(document.createElement(tag), attributes, { onload, onerror });
      document.head.append(element);
    });
  // Published files load this as a plain script, which has no `import.meta`.
  const { src } = document.querySelector('script[src$="/charts.js"]');
  const address = (name) => new URL(`vendor/${name}`, src);
  // This id and class stop Plotly from adding styles of its own, which the page would refuse.
  const styles = { id: "plotly.js-style-global", className: "no-inline-styles", rel: "stylesheet" };
  fetching ??= Promise.all([
    add("link", { ...styles, href: address("plotly.css") }),
    add("script", { src: address("plotly-cartesian.min.js") }),
  ]).then(draw, () => (fetching = null));
  return fetching;
}

// Many readers never scroll to a chart, so Plotly is not fetched until one is in view.
const onScreen = new IntersectionObserver((seen) => {
  if (seen.some((each) => each.isIntersecting)) fetchPlotly();
});

function draw() {
  onScreen.disconnect();
  for (const figure of document.querySelectorAll("[data-figure]")) {
    const { data, layout } = plotOf(figure);
    const plot = figure.querySelector(".plot");
    // When the window is resized, Plotly takes its height from the box, which would have none.
    plot.style.height = `${layout.height}px`;
    if (window.Plotly) Plotly.react(plot, data, layout, CONFIG);
    else onScreen.observe(figure);
  }
}

const PICTURE = { format: "png", width: 800, scale: 2 };
const TITLE_HEIGHT = 72;
const asText = (words) => words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

// A picture leaves the page, so it needs a title and a background of its own.
async function download(figure, about) {
  if (!window.Plotly) await fetchPlotly();
  if (!window.Plotly) return;
  const { data, layout } = plotOf(figure);
  const text = asText(figure.querySelector("h2")?.textContent ?? document.title);
  const hasTopAxis = layout.xaxis?.side === "top";
  const top = TITLE_HEIGHT + (hasTopAxis ? 90 : layout.margin.t);
  Object.assign(layout, {
    paper_bgcolor: colour("--panel"),
    title: { text, subtitle: { text: asText(about) }, x: 0.02, y: 1, yanchor: "top", pad: { t: 20 } },
    margin: { ...layout.margin, t: top, r: layout.margin.r + 12, b: 16 },
  });
  const filename = figure.querySelector(".plot").id.replace(/-plot$/, "") || "chart";
  await Plotly.downloadImage({ data, layout }, { ...PICTURE, height: layout.height + top, filename });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-chart-png]");
  let part = button;
  while (part && !part.matches("[data-figure]") && !part.querySelector("[data-figure]")) part = part.parentElement;
  if (part) download(part.querySelector("[data-figure]") ?? part, button.dataset.about);
});

if (matchMedia("(min-width: 36rem)").matches) {
  for (const fold of document.querySelectorAll("[data-open-when-wide]")) fold.open = true;
}

draw();
document.addEventListener("htmx:afterSettle", draw);
document.addEventListener("figures-changed", draw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
