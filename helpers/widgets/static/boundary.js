function render({ model, el }) {
  const { ones, zeros, limits, mostNeurons, mostSteps, stride } = model.get("scene");
  const parts = mount(el, "Bending boundary", `
    <label>Hidden neurons
      <input data-part="hidden" type="range" min="1" max="${mostNeurons}" class="wide">
      <b data-part="hiddenShown" aria-hidden="true"></b></label>
    <label>Training steps
      <input data-part="steps" type="range" min="0" max="${mostSteps}" step="${stride}" class="wide">
      <b data-part="stepsShown" aria-hidden="true"></b></label>
    <div class="row centred"><button data-part="again">New random start</button>
      <p data-part="score" role="status" class="large"></p></div>
    <div data-part="map"></div>
    <p class="note">Circles have target 1 and squares 0. The network says 1 in the shaded part.
      Each dashed line is one hidden neuron's crease.</p>`);

  const ask = connect(model, parts, ({ question, shading, creases, score }) => {
    parts.hiddenShown.textContent = question.hidden;
    parts.stepsShown.textContent = question.steps;
    parts.score.textContent = score;
    const stripe = ([[left, top], [right, bottom]]) => `M${left} ${top}H${right}V${bottom}H${left}Z`;
    const circle = ([x, y]) => `<circle cx="${x}" cy="${y}" r="3.5" fill="var(--red)"/>`;
    const square = ([x, y]) => `<path d="M${x - 3} ${y - 3}h6v6h-6Z" fill="var(--blue)"/>`;
    const axes = { xLabel: "first input", yLabel: "second input", xLimits: limits, yLimits: limits };
    parts.map.innerHTML = chart(axes, (place) => `
      <path d="${each(shading, (corners) => stripe(corners.map(place)))}"
            fill="var(--orange)" fill-opacity="0.33"/>
      ${each(creases, (ends) =>
        `<polyline points="${ends.map(place)}" class="thin" stroke-dasharray="5 3"/>`)}
      ${each(ones.map(place), circle)}${each(zeros.map(place), square)}`);
  });
  let { hidden, steps, attempt } = model.get("answer").question;
  parts.hidden.value = hidden;
  parts.steps.value = steps;
  const update = () =>
    ask({ hidden: parts.hidden.valueAsNumber, steps: parts.steps.valueAsNumber, attempt });
  parts.root.oninput = update;
  parts.again.onclick = () => {
    attempt += 1;
    update();
  };
}

export default { render };
