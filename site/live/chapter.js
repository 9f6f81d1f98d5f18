// A chapter's page: its questions, its download, and, from a server, its exercises and widgets.
import { Python } from "./python.js";
import { countSolved, load, save } from "./saved.js";
import { addWidget } from "./widgets.js";

const cellOf = ({ id }) => document.querySelector(`[data-cell="${id}"]`);

function rememberChoices({ number }) {
  const choices = [...document.querySelectorAll("[data-questions] details")];
  const wording = (choice) => choice.firstElementChild.textContent;
  const { opened = [] } = load(number, "questions");
  for (const choice of choices) {
    choice.open = opened.includes(wording(choice));
    choice.ontoggle = () =>
      save(number, "questions", { opened: choices.filter(({ open }) => open).map(wording) });
  }
}

function offerDownload({ number, notebook }, editors) {
  document.getElementById("download").onclick = ({ currentTarget: link }) => {
    const cells = notebook.cells.map((cell) => ({
      ...cell,
      source: editors.get(cell.id)?.state.doc.toString() ?? load(number, cell.id).code ?? cell.source,
    }));
    const text = JSON.stringify({ ...notebook, cells }, null, 1);
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  };
}

function showProgress({ number, exercises }) {
  const solved = countSolved(number);
  document.getElementById("progress").textContent =
    solved ? `You have solved ${solved} of the ${exercises.length} here.` : "";
}

export async function startChapter(chapter, folder) {
  const editors = new Map();
  offerDownload(chapter, editors);
  rememberChoices(chapter);
  showProgress(chapter);
  addEventListener("saved", () => showProgress(chapter));
  if (location.protocol === "file:") return;

  const python = new Python(folder);
  const widgets = chapter.widgets.map((widget) => addWidget(cellOf(widget), widget, python));
  if (chapter.exercises.length) {
    const { addEditor } = await import(new URL("exercises.js", folder).href);
    for (const exercise of chapter.exercises) {
      editors.set(exercise.id, addEditor(cellOf(exercise), exercise, chapter, python));
    }
  }
  await Promise.all(widgets);
}
