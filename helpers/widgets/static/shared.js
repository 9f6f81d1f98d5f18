// Joined to the front of every widget's script.

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const short = (number) => (number === null ? "not a number" : String(+number.toPrecision(3)));
const each = (items, draw) => items.map(draw).join("");
const scale = ([a, b], [c, d]) => (value) => c + ((value - a) / (b - a || 1)) * (d - c);
const signed = (value) => (value > 0 ? "var(--red)" : "var(--blue)");

/** Fill `el`, and return its elements by their data-part names. */
function mount(el, name, html) {
  el.innerHTML = `<div class="fnn" role="group" aria-label="${name}">${html}
    <p data-part="waiting" role="status" hidden>Waiting for Python. Is another cell running?
      If you have restarted the kernel, run the cells above and this one again.</p>
    <pre data-part="error" role="alert" hidden></pre></div>`;
  // Otherwise JupyterLab takes an arrow or a digit for a command. Saving and running still pass.
  el.firstChild.addEventListener("keydown", (event) => {
    const isCommand = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    if (!isCommand) event.stopPropagation();
  });
  const parts = [...el.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]);
  return { root: el.firstChild, ...Object.fromEntries(parts) };
}

/** Call `show` with every answer from Python, and return the function that asks a question. */
function connect(model, { root, waiting, error }, show) {
  // One question at a time, and only the newest waits, so a fast hand builds no backlog.
  let next = null;
  let timer;
  function ask(question) {
    if (root.ariaBusy === "true") return void (next = question);
    root.ariaBusy = "true";
    timer = setTimeout(() => (waiting.hidden = false), 2000);
    model.send(question);
  }
  function receive() {
    const answer = model.get("answer");
    clearTimeout(timer);
    root.ariaBusy = "false";
    waiting.hidden = true;
    error.hidden = !answer.error;
    error.textContent = answer.error ?? "";
    if (next) ask(next);
    next = null;
    if (!answer.error) show(answer);
  }
  model.on("change:answer", receive);
  receive();
  return ask;
}

/** Call `move(x, y, isFirst)`, in the SVG's own units, as a mouse, finger or pen drags on it. */
function onDrag(svg, move) {
  let pointer = null;
  function report(event, isFirst) {
    const point = new DOMPoint(event.clientX, event.clientY);
    const { x, y } = point.matrixTransform(svg.getScreenCTM().inverse());
    move(x, y, isFirst);
  }
  svg.onpointerdown = (event) => {
    if (event.button !== 0 || pointer !== null) return;
    event.preventDefault();
    svg.setPointerCapture((pointer = event.pointerId));
    report(event, true);
  };
  svg.onpointermove = (event) => event.pointerId === pointer && report(event, false);
  svg.onlostpointercapture = (event) => event.pointerId === pointer && (pointer = null);
}

/** One square for each number in a table. */
const pixels = (rows, colour) =>
  each(rows, (row, y) =>
    each(row, (value, x) =>
      value ? `<rect x="${x}" y="${y}" width="1" height="1" ${colour(value)}/>` : ""));

/** A row for each class, with its probability, to fill `width` by `height`. */
function bars(probabilities, width, height) {
  const [pitch, length] = [height / probabilities.length, width - 82];
  const best = Math.max(...probabilities);
  return each(probabilities, (share, label) => `
    <g transform="translate(24 ${(label + 0.5) * pitch})"
       font-weight="${share && share === best ? 700 : 400}">
      <text x="-7" text-anchor="end">${label}</text>
      <rect y="-7" height="14" rx="2" width="${length}" class="faint"/>
      <rect y="-7" height="14" rx="2" width="${length * Math.min(1, Math.max(0, share))}"
            fill="var(--blue)"/>
      <text x="${length + 56}" text-anchor="end">${best ? percent(share) : ""}</text></g>`);
}

function ticks([low, high], smallest = 0) {
  const rough = (high - low || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(smallest, power * [1, 2, 5, 10].find((n) => n * power >= rough));
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** Labelled axes around `draw(place)`, where `place` maps a data point to the picture. */
function chart({ xLabel, yLabel, xLimits, yLimits, height = 250 }, draw) {
  const [x, y] = [scale(xLimits, [0, 250]), scale(yLimits, [height, 0])];
  return `<svg viewBox="-60 -10 322 ${height + 52}" width="322" role="img"
               aria-label="${yLabel} against ${xLabel}" text-anchor="middle">
    <path d="M0 0V${height}H250" class="thin"/>
    ${each(ticks(xLimits, 1), (t) => `<text x="${x(t)}" y="${height + 13}">${short(t)}</text>`)}
    ${each(ticks(yLimits), (t) => `<text x="-6" y="${y(t)}" text-anchor="end">${short(t)}</text>`)}
    <text x="125" y="${height + 32}">${xLabel}</text>
    <text transform="translate(-51 ${height / 2}) rotate(-90)">${yLabel}</text>
    <svg x="-4" y="-4" width="258" height="${height + 8}" viewBox="-4 -4 258 ${height + 8}">
      ${draw(([across, up]) => [x(across), y(up)])}</svg></svg>`;
}

/** A line with a dot at each point that is a number. */
function line(points, place, colour, dashes = "none") {
  const placed = points.filter((point) => !point.includes(null)).map(place);
  return `<polyline points="${placed}" fill="none" stroke="${colour}" stroke-width="2"
                    stroke-dasharray="${dashes}"/>
    ${each(placed, ([x, y]) => `<circle cx="${x}" cy="${y}" r="3" fill="${colour}"/>`)}`;
}
