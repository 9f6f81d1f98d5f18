const KEYS = "Arrows move the pen. Space lowers or lifts it.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function render({ model, el }) {
  const { size, pen } = model.get("scene");
  const parts = mount(el, "Drawing pad", `
    <div class="row">
      <figure><figcaption>Draw a digit</figcaption>
        <svg data-part="pad" viewBox="0 0 ${size} ${size}" width="${size}" role="application"
             tabindex="0" aria-label="Paper to draw on" aria-description="${KEYS}" class="paper drag">
          <path data-part="ink" fill="none" stroke="black" stroke-width="${pen}"
                stroke-linecap="round" stroke-linejoin="round"/>
          <circle data-part="nib" r="${pen / 2}" class="nib"/></svg>
        <p class="note keys">${KEYS}</p></figure>
      <figure><figcaption>What the network sees</figcaption>
        <svg data-part="seen" width="140" height="140" role="img" class="pixels"
             aria-label="The drawing, reduced to 28 by 28 pixels"></svg>
        <p data-part="reading" role="status" class="reading"></p>
        <button data-part="clear" type="button">Clear</button></figure>
      <figure><figcaption data-part="caption"></figcaption>
        <svg data-part="bars" viewBox="0 0 230 ${size}" width="230" role="img"
             aria-label="The probability of each digit"></svg></figure></div>`);

  const ask = connect(model, parts, ({ question, digits, reading, probabilities }) => {
    const across = Math.ceil(Math.sqrt(digits.length)) || 1;
    parts.seen.setAttribute("viewBox", `0 0 ${28 * across} ${28 * across}`);
    parts.seen.innerHTML = each(digits, (digit, i) => `
      <g transform="translate(${28 * (i % across)} ${28 * Math.floor(i / across)})">
        ${pixels(digit, (value) => `fill="white" fill-opacity="${value / 255}"`)}</g>`);
    const nothing = question.strokes.length ? "Only a dot so far" : "Nothing drawn yet";
    parts.reading.innerHTML = reading ? `It reads <b>${reading}</b>` : nothing;
    parts.caption.textContent = digits.length > 1 ? "Probabilities: last digit" : "Probabilities";
    parts.bars.innerHTML = bars(probabilities, 230, size);
  });

  let strokes = structuredClone(model.get("answer").question.strokes);
  // Each stroke repeats its first point, so that a tap leaves a dot.
  const paint = () => parts.ink.setAttribute("d", each(strokes, (points) => `M${points[0]}L${points}`));
  const send = () => (paint(), ask({ strokes: structuredClone(strokes) }));
  paint();
  function addPoint(x, y, isFirst) {
    if (isFirst || !strokes.length) strokes.push([]);
    strokes.at(-1).push([Math.round(x), Math.round(y)]);
    send();
  }
  onDrag(parts.pad, addPoint);

  let [nib, isDown] = [[size / 2, size / 2], false];
  function showNib() {
    parts.nib.setAttribute("transform", `translate(${nib})`);
    parts.nib.setAttribute("fill", isDown ? "var(--orange)" : "none");
  }
  showNib();
  parts.pad.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== " ") return;
    event.preventDefault();
    if (arrow) nib = nib.map((at, axis) => Math.min(size, Math.max(0, at + pen * arrow[axis])));
    else isDown = !isDown;
    if (isDown) addPoint(...nib, !arrow);
    showNib();
  };
  parts.clear.onclick = () => {
    [strokes, isDown] = [[], false];
    showNib();
    send();
  };
}

export default { render };
