function render({ model, el }) {
  const { contours, limits, lowest } = model.get("scene");
  const parts = mount(el, "Learning rate slider", `
    <label>Learning rate
      <input data-part="slider" type="range" min="0.01" max="1.5" step="0.01" class="wide">
      <b data-part="rate" aria-hidden="true"></b></label>
    <p role="status"><b data-part="verdict" class="large"></b> <span data-part="why"></span></p>
    <div data-part="charts" class="row"></div>`);

  const ask = connect(model, parts, ({ question, path, losses, verdict, why }) => {
    const steps = path.length - 1;
    const colour = { Converges: "var(--green)", "Blows up": "var(--red)" }[verdict] ?? "var(--blue)";
    parts.rate.textContent = question.rate.toFixed(2);
    parts.verdict.textContent = `${verdict}.`;
    parts.why.textContent = why;
    const map = { xLabel: "first weight", yLabel: "second weight" };
    const curve = { xLabel: "step", yLabel: "loss", xLimits: [0, steps] };
    const mark = ([x, y], text, look) => `<text x="${x}" y="${y}" ${look}>${text}</text>`;
    parts.charts.innerHTML = `
      <figure><figcaption>Each ring joins weights of equal loss; ★ is the lowest</figcaption>
      ${chart({ ...map, xLimits: limits[0], yLimits: limits[1] }, (place) => `
        ${each(contours, (ring) => `<polyline points="${ring.map(place)}" class="thin"/>`)}
        ${mark(place(lowest), "★", 'style="fill: var(--orange); font-size: 26px"')}
        ${line(path, place, colour)}
        ${mark(place(path[0]), "start", 'dy="-13"')}`)}</figure>
      <figure><figcaption>Loss after ${steps} steps: ${short(losses[steps])}</figcaption>
      ${chart({ ...curve, yLimits: [0, Math.max(...losses)] }, (place) =>
        line([...losses.entries()], place, colour))}</figure>`;
  });
  parts.slider.value = model.get("answer").question.rate;
  parts.slider.oninput = () => ask({ rate: parts.slider.valueAsNumber });
}

export default { render };
