const [HEIGHT, COLUMNS] = [340, [30, 205, 380]];

function render({ model, el }) {
  const { bits } = model.get("answer").question;
  const parts = mount(el, "Bit switches", `
    <div class="row centred"><div class="buttons">${each(bits, (bit, i) => `
      <label class="stacked">${2 ** (bits.length - 1 - i)}s bit
        <input type="checkbox" role="switch" class="bit" ${bit ? "checked" : ""}></label>`)}</div>
      <p data-part="reading" role="status" class="large"></p></div>
    <svg data-part="diagram" viewBox="0 -26 620 ${HEIGHT + 28}" width="680" role="img"
         aria-label="The network's three layers, and the probability of each output"></svg>
    <p class="note">The more solid a neuron, the more active. Orange wires add to the next sum,
      and blue wires subtract from it.</p>`);

  const ask = connect(model, parts, ({ layers, wires, best }) => {
    const y = (layer, i) => ((i + 0.5) / layers[layer].length) * HEIGHT;
    const wire = (layer, from, to, signal) => `
      <path d="M${COLUMNS[layer]} ${y(layer, from)}L${COLUMNS[layer + 1]} ${y(layer + 1, to)}"
            stroke="${signal ? signed(signal) : "var(--grey)"}"
            stroke-opacity="${Math.max(0.07, Math.abs(signal))}"/>`;
    const neuron = (layer, i, level) => {
      const circle = `circle cx="${COLUMNS[layer]}" cy="${y(layer, i)}" r="${layer ? 7 : 15}"`;
      return `<${circle} fill="var(--paper)" stroke="var(--grey)"/>
              <${circle} fill="currentColor" fill-opacity="${Math.abs(level)}"/>`;
    };
    parts.reading.innerHTML = `The network answers <b>${best}</b>`;
    parts.diagram.innerHTML = `
      ${each(wires, (rows, layer) =>
        each(rows, (row, from) => each(row, (signal, to) => wire(layer, from, to, signal))))}
      ${each(layers, (levels, layer) => each(levels, (level, i) => neuron(layer, i, level)))}
      <g text-anchor="middle">
        ${each(layers[0], (bit, i) => `<text x="${COLUMNS[0]}" y="${y(0, i)}" font-weight="700"
          ${bit ? 'style="fill: var(--paper)"' : ""}>${bit}</text>`)}
        ${each(["input bits", "hidden layer", "outputs", "probability"], (title, i) =>
          `<text x="${COLUMNS[i] ?? 495}" y="-14">${title}</text>`)}</g>
      <g transform="translate(392)">${bars(layers[2], 226, HEIGHT)}</g>`;
  });
  const switches = [...el.querySelectorAll("input")];
  parts.root.oninput = () => ask({ bits: switches.map((input) => +input.checked) });
}

export default { render };
