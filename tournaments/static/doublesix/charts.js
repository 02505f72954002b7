// Draws each [data-figure] in the page's colours. It redraws when a figure or the colour scheme changes.

const CONFIG = { responsive: true, displayModeBar: false, showSendToCloud: false };

function template() {
  const style = getComputedStyle(document.body);
  const colour = (name) => style.getPropertyValue(name).trim();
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
    data: { heatmap: [{ textfont: { color: font.color } }] },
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
  const address = (name) => new URL(`vendor/${name}`, import.meta.url);
  // This id and class stop Plotly from adding styles of its own, which the page would refuse.
  const styles = { id: "plotly.js-style-global", className: "no-inline-styles", rel: "stylesheet" };
  fetching ??= Promise.all([
    add("link", { ...styles, href: address("plotly.css") }),
    add("script", { src: address("plotly-cartesian.min.js") }),
  ]).then(draw, () => (fetching = null));
}

// Few readers scroll to a chart under a long table, so Plotly is not fetched until it is in view.
const onScreen = new IntersectionObserver((seen) => {
  if (seen.some((each) => each.isIntersecting)) fetchPlotly();
});

function draw() {
  onScreen.disconnect();
  for (const figure of document.querySelectorAll("[data-figure]")) {
    if (!window.Plotly) {
      if ("whenSeen" in figure.dataset) onScreen.observe(figure);
      else fetchPlotly();
      continue;
    }
    const { data, layout } = JSON.parse(figure.dataset.figure);
    const plot = figure.querySelector(".plot");
    // When the window is resized, Plotly takes its height from the box, which would have none.
    plot.style.height = `${layout.height}px`;
    Plotly.react(plot, data, { ...layout, template: template() }, CONFIG);
  }
}

draw();
document.addEventListener("htmx:afterSettle", draw);
document.addEventListener("figures-changed", draw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
