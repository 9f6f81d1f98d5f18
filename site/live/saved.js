// What the reader has done, kept in this browser. Each cell has its own key, so that two tabs do
// not overwrite each other's work.

const prefix = (chapter) => `first-neural-nets/${chapter}/`;

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

export const load = (chapter, cell) => read(prefix(chapter) + cell);

export function save(chapter, cell, changes) {
  localStorage.setItem(prefix(chapter) + cell, JSON.stringify({ ...load(chapter, cell), ...changes }));
  dispatchEvent(new Event("saved"));
}

export const countSolved = (chapter) =>
  Object.keys(localStorage).filter((key) => key.startsWith(prefix(chapter)) && read(key).solved).length;
