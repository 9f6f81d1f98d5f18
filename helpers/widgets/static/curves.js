const LOOKS = { training: ["var(--blue)", "none"], validation: ["var(--orange)", "5 3"] };

function render({ model, el }) {
  const { epochs, steps } = model.get("scene");
  const parts = mount(el, "Training curves", `
    <label><progress data-part="progress" max="${epochs}" class="wide"></progress>
      <span data-part="status"></span></label>
    <div data-part="charts" class="row"></div>`);

  function figure([measure, lines]) {
    const values = Object.values(lines).flat().map(([, value]) => value).filter(Number.isFinite);
    const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
    const margin = (high - low) / 10 || 0.05;
    const axes = { xLabel: "epoch", yLabel: measure, height: 170 };
    const limits = { xLimits: [0.7, epochs + 0.3], yLimits: [low - margin, high + margin] };
    const format = measure === "loss" ? short : percent;
    return `<figure><figcaption>${each(Object.entries(lines), ([name, points]) =>
      ` <b style="color: ${LOOKS[name][0]}">●</b> ${name} ${format(points.at(-1)[1])}`)}</figcaption>
      ${chart({ ...axes, ...limits }, (place) =>
        each(Object.entries(lines), ([name, points]) => line(points, place, ...LOOKS[name])))}
      </figure>`;
  }
  // Charts change once an epoch, and the browser shares a processor with the training.
  let drawn;
  connect(model, parts, ({ epoch = 1, step = 0, seconds = 0, charts = {} }) => {
    parts.progress.value = epoch - 1 + (steps ? step / steps : 0);
    const place = steps ? `${Math.min(step, steps)} of ${steps}` : step;
    parts.status.textContent = `Epoch ${epoch} of ${epochs}, step ${place}, ${seconds} s`;
    if (epoch !== drawn) parts.charts.innerHTML = each(Object.entries(charts), figure);
    drawn = epoch;
  });
}

export default { render };
