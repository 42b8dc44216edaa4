// Takes files and folders, dropped or picked.

import { h } from "../shared/dom.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/** @typedef {{ path: string, file: File }} Picked The path starts with the folder's name, if a folder was given. */

/**
 * It takes a drop anywhere on the page, since a browser would answer a near miss by opening the file.
 * @param {object} options
 * @param {string} options.title
 * @param {string} options.hint
 * @param {(files: Picked[]) => unknown} options.take
 * @param {AbortSignal} options.signal Ends with the view, which can have only one zone.
 */
export function dropZone({ title, hint, take, signal }) {
  const element = h(
    "div",
    { class: "drop-zone", role: "group", "aria-label": title },
    icon("upload"),
    h("strong", {}, title),
    h("p", { class: "muted" }, hint),
    h(
      "div",
      { class: "pickers" },
      ...picker("Choose files", { multiple: true }, take),
      ...picker("Choose a folder", { webkitdirectory: true }, take),
    ),
  );

  /** @param {DragEvent} event */
  function follow(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    element.classList.toggle("active", event.type === "dragover");
    if (event.type === "drop") dropped(event.dataTransfer).then(take);
  }

  document.addEventListener("dragover", follow, { signal });
  document.addEventListener("dragleave", follow, { signal });
  document.addEventListener("drop", follow, { signal });
  return element;
}

/**
 * @param {string} label
 * @param {Record<string, boolean>} attributes
 * @param {(files: Picked[]) => unknown} take
 */
function picker(label, attributes, take) {
  const input = h("input", { type: "file", hidden: true, ...attributes });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    // Otherwise, picking the same file again would be no change.
    input.value = "";
    if (files.length > 0) take(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
  };
  return [input, button(label, () => input.click())];
}

/** A drop's items can be read only during its event, so nothing is awaited before that. @param {DataTransfer} transfer */
async function dropped(transfer) {
  const found = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return filesAt(entry);
    const file = item.getAsFile();
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** @param {FileSystemEntry} entry @returns {Promise<Picked[]>} */
async function filesAt(entry) {
  if (entry.isFile) {
    const source = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => source.file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  // A reader gives a large folder in several batches.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await filesAt(child)));
  }
}
