// Draws each [data-figure] in the page's own colours, and again when it or they change.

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

function draw() {
  for (const figure of document.querySelectorAll("[data-figure]")) {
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
