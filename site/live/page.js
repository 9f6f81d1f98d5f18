// Every page loads this.
import { startChapter } from "./chapter.js";
import { countSolved } from "./saved.js";

const folder = document.currentScript.src;

/** Show a figure at a size that can be read, to be scrolled or pinched. */
function enlarge(image) {
  const dialog = document.createElement("dialog");
  dialog.className = "enlarged";
  dialog.ariaLabel = "Enlarged figure";
  dialog.innerHTML = `<button type="button">Close</button><div tabindex="0"></div>`;
  dialog.lastChild.append(Object.assign(new Image(), { src: image.src, alt: image.alt }));
  dialog.onclick = () => dialog.close();
  // Sphinx's own handler would cancel Escape.
  dialog.onkeydown = (event) => event.stopPropagation();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

function showSolvedInMenu() {
  for (const link of document.querySelectorAll(".bd-docs-nav a")) {
    const solved = countSolved(link.textContent.trim().slice(0, 2));
    if (solved) link.dataset.solved = solved;
    else delete link.dataset.solved;
  }
}

addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.matches(".enlarge")) {
    event.preventDefault();
    enlarge(link.firstElementChild);
  }
  const drawer = link?.closest("dialog");
  if (drawer) {
    // As a drawer closes, the theme refocuses its button, which would cut the scroll short.
    drawer.addEventListener("close", () => link.hash && location.replace(link.href), { once: true });
    drawer.close();
  }
});

if (location.protocol !== "file:") document.documentElement.classList.add("served");
const chapter = document.getElementById("chapter");
if (chapter) startChapter(JSON.parse(chapter.textContent), folder);
showSolvedInMenu();
addEventListener("saved", showSolvedInMenu);
