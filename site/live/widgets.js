// Runs a widget's own script, with the part of anywidget's model that the scripts use.
import { explain } from "./python.js";

export async function addWidget(cell, { script, recipe, scene, answer }, python) {
  const { default: widget } = await import(new URL(`widgets/${script}`, python.folder).href);
  const state = { scene, answer };
  const changes = new EventTarget();
  const model = {
    get: (name) => state[name],
    on: (event, listener) => changes.addEventListener(event, listener),
    async send(question) {
      const last = state.answer;
      state.answer = await python.ask({ job: "widget", recipe, question, last })
        .catch((error) => ({ ...last, error: explain(error) }));
      changes.dispatchEvent(new Event("change:answer"));
    },
  };
  const el = document.createElement("div");
  cell.querySelector(".cell_output").replaceChildren(el);
  widget.render({ model, el });
  el.querySelector("[data-part=waiting]").textContent =
    "Waiting for Python, which is loaded the first time. Or is an exercise still running?";
  for (const touch of ["pointerdown", "focusin"]) el.addEventListener(touch, () => python.start());
}
