function render({ model, el }) {
  const { image, presets, window: start } = model.get("scene");
  const [height, width, three] = [image.length, image[0].length, [0, 1, 2]];
  const grid = (cell) => each(three, (y) => each(three, (x) => cell(y, x)));
  const slider = (name, size, value) => `<label>Window ${name}
    <input data-part="${name}" type="range" max="${size - 3}" value="${value}"></label>`;
  const parts = mount(el, "Filter editor", `
    <div data-part="presets" class="buttons">
      ${each(Object.keys(presets), (name) => `<button type="button">${name}</button>`)}</div>
    <div class="row">
      <figure><figcaption>Image: drag the window</figcaption>
        <svg data-part="image" viewBox="0 0 ${width} ${height}" width="252" role="img"
             aria-label="The image" class="pixels drag">
          ${pixels(image, (value) => `fill="white" fill-opacity="${value}"`)}
          <rect data-part="window" width="3" height="3" class="window"/></svg></figure>
      <figure><figcaption>Pixels in the window</figcaption>
        <div data-part="patch" class="nine"></div>
        <figcaption>× the filter (edit it)</figcaption>
        <div data-part="kernel" class="nine">${grid((y, x) => `<input type="number" step="any"
          aria-label="Filter row ${y}, column ${x}">`)}</div></figure>
      <figure><figcaption>Feature map: orange +, blue −</figcaption>
        <svg data-part="map" viewBox="-1 -1 ${width} ${height}" width="252" role="img"
             aria-label="The feature map" class="pixels paper drag"><g data-part="sums"></g>
          <rect data-part="spot" width="1" height="1" class="window"/></svg></figure></div>
    <div class="row">${slider("row", height, start[0])}${slider("column", width, start[1])}</div>
    <p role="status"><span data-part="terms"></span> = <b data-part="sum" class="large"></b></p>`);
  const weights = [...parts.kernel.children];
  // Rounding twice drops the sign from a negative zero.
  const fixed = (value) =>
    value === null ? "not a number" : (+value.toFixed(2)).toFixed(2).replace("-", "−");

  function showWindow() {
    const { question, map } = model.get("answer");
    const [row, column] = [parts.row.valueAsNumber, parts.column.valueAsNumber];
    const pixel = (y, x) => image[row + y][column + x];
    for (const frame of [parts.window, parts.spot]) {
      frame.setAttribute("transform", `translate(${column} ${row})`);
    }
    parts.patch.innerHTML = grid((y, x) => `<span style="background: hsl(0 0% ${100 * pixel(y, x)}%);
      color: ${pixel(y, x) > 0.46 ? "black" : "white"}">${fixed(pixel(y, x))}</span>`);
    const products = question.kernel.flatMap((ws, y) => ws.map((w, x) => fixed(w * pixel(y, x))));
    parts.terms.textContent =
      `At row ${row}, column ${column}: ${products.join(" + ").replaceAll("+ −", "− ")}`;
    parts.sum.textContent = fixed(map[row][column]);
  }
  const ask = connect(model, parts, ({ map }) => {
    const largest = Math.max(...map.flat().map(Math.abs));
    parts.sums.innerHTML = pixels(map, (sum) =>
      `fill="${signed(sum)}" fill-opacity="${Math.abs(sum) / largest}"`);
    showWindow();
  });

  const fill = (kernel) => kernel.flat().forEach((weight, i) => (weights[i].value = weight));
  // A box that is empty, or holds only a minus sign so far, counts as zero.
  const send = () =>
    ask({ kernel: three.map((y) => three.map((x) => weights[3 * y + x].valueAsNumber || 0)) });
  fill(model.get("answer").question.kernel);
  parts.kernel.oninput = send;
  for (const button of parts.presets.children) {
    button.onclick = () => (fill(presets[button.textContent]), send());
  }
  parts.row.oninput = parts.column.oninput = showWindow;
  for (const [svg, offset] of [[parts.image, 1], [parts.map, 0]]) {
    onDrag(svg, (x, y) => {
      parts.row.value = Math.floor(y) - offset;
      parts.column.value = Math.floor(x) - offset;
      showWindow();
    });
  }
}

export default { render };
