// An exercise's editor, and its buttons.
import { indentWithTab } from "@codemirror/commands";
import { python as pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";

import { explain } from "./python.js";
import { load, save } from "./saved.js";

// course.css colours these, for each theme.
const COLOURS = HighlightStyle.define(
  ["keyword", "string", "number", "comment"].map((kind) => ({ tag: tags[kind], class: `py-${kind}` })),
);

export function addEditor(cell, { id, starter, above, stopped }, { number, colours }, python) {
  const [input, output] = cell.querySelectorAll(".cell_input, .cell_output");
  const unsolved = output.querySelector(".output").innerHTML;
  input.innerHTML = `<div></div><div class="controls">
    <button type="button" class="run">Run</button>
    <button type="button" disabled>Stop</button>
    <button type="button">Start again</button>
    <span role="status"></span>
    <span class="keys">Shift+Enter runs. Esc, then Tab, leaves.</span></div>`;
  output.innerHTML = `<pre class="printed"></pre><pre class="raised" role="alert"></pre>
    <div class="output verdict" aria-live="polite"></div>`;
  const [runButton, stopButton, resetButton, status] = input.querySelector(".controls").children;
  const [printedBox, errorBox, verdictBox] = output.children;
  let running = null;

  function show({ html, printed, error }) {
    printedBox.textContent = printed ?? "";
    errorBox.textContent = error ?? "";
    verdictBox.innerHTML = html || unsolved;
  }

  function keep(changes) {
    try {
      save(number, id, changes);
    } catch {
      status.textContent = "This browser would not save your answer. Copy it before you leave.";
    }
  }

  function setRunning(controller) {
    running = controller;
    cell.ariaBusy = runButton.ariaDisabled = String(Boolean(running));
    stopButton.disabled = !running;
    resetButton.disabled = Boolean(running);
    status.textContent = running ? "Running. The first run also loads Python." : "";
  }

  async function run() {
    if (running) return;
    setRunning(new AbortController());
    const request = { job: "exercise", code: editor.state.doc.toString(), above, colours };
    const result = await python.ask(request, running.signal).catch((error) =>
      running.signal.aborted ? { html: stopped } : { error: explain(error) });
    setRunning(null);
    show(result);
    keep({ result, solved: Boolean(result.solved) });
  }

  const saved = load(number, id);
  const editor = new EditorView({
    parent: input.firstChild,
    doc: saved.code ?? starter,
    extensions: [
      keymap.of([
        ...["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run: () => (run(), true) })),
        indentWithTab,
      ]),
      minimalSetup,
      lineNumbers(),
      pythonLanguage(),
      indentUnit.of("    "),
      syntaxHighlighting(COLOURS),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": `Your code for ${id.replaceAll("-", " ")}` }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) keep({ code: state.doc.toString() });
      }),
    ],
  });
  show(saved.result ?? {});

  // Otherwise Sphinx takes a typed / as its shortcut for search.
  input.addEventListener("keydown", (event) => event.stopPropagation());
  input.addEventListener("focusin", () => python.start());
  runButton.onclick = run;
  stopButton.onclick = () => (running.abort(), runButton.focus());
  resetButton.onclick = () => {
    if (!confirm("Replace your answer with the exercise as it began?")) return;
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: starter } });
    show({});
    keep({ result: {}, solved: false });
  };
  return editor;
}
