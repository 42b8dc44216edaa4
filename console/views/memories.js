// The notes that agents keep about the caller.

import { h } from "../shared/dom.js";
import { get, remove, send } from "../core/api.js";
import { creator } from "../core/creation.js";
import { changedElsewhere } from "../core/errors.js";
import { dateAndTime, excerpt } from "../core/format.js";
import { poll } from "../core/poll.js";
import { runUrl } from "../core/routes.js";
import { button, field, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { pageView } from "../ui/page.js";
import { pagedList, rowOf, searchBox } from "../ui/paged-list.js";

/** @import { Memory } from "../types.js" */
/** @import { Content } from "../ui/form.js" */

/** @param {AbortSignal} signal */
export async function memoriesView(signal) {
  const search = searchBox("Search notes", () => list.restart());
  const list = pagedList({
    path: "memories",
    query: () => ({ query: search.value.trim(), partial: "true" }),
    key: (/** @type {Memory} */ note) => note.id,
    view: rowOf((note) => noteRow(note, changed)),
    empty: () =>
      search.value.trim()
        ? "No note matches."
        : "No notes yet. Agents with memory keep what they learn about you here.",
    acts: true,
    signal,
  });
  /** @type {() => Promise<void>} */
  const changed = () => list.refresh();
  await list.refresh();
  poll(list.refreshInPlace, signal);
  return pageView("Memories", [button([icon("plus"), "New note"], () => add(changed))], search, list.element);
}

/**
 * @param {Memory} note
 * @param {() => unknown} changed
 */
function noteRow(note, changed) {
  const { id, text, run_id, updated_at } = note;
  const erase = () =>
    confirm(`Delete the note “${excerpt(text)}”?`) && remove(`memories/${id}`).then(changed);
  const source = run_id ? h("a", { href: runUrl(run_id) }, "Noted by an agent") : "Added directly";
  return [
    h(
      "div",
      { class: "main" },
      h("p", { class: "text", dir: "auto" }, text),
      h("p", { class: "muted" }, source, ` · ${dateAndTime(updated_at)}`),
    ),
    h(
      "div",
      { class: "buttons" },
      iconButton("edit", "Edit note", () => edit(changed, note)),
      iconButton("trash", "Delete note", erase),
    ),
  ];
}

/** @param {string} [text] */
function noteBox(text) {
  return h("textarea", { rows: 4, dir: "auto", required: true }, text);
}

/** @param {() => unknown} changed */
function add(changed) {
  const box = noteBox();
  const save = creator("memories");
  openDialog("New note", {
    draft: "new note",
    fields: [field("Note", box)],
    label: "Save",
    async submit() {
      await save({ text: box.value });
      changed();
    },
  });
}

/**
 * @param {() => unknown} changed
 * @param {Memory} note
 */
function edit(changed, note) {
  const path = `memories/${note.id}`;

  /** @param {Memory} old @returns {Content} */
  function contentOf(old) {
    const box = noteBox(old.text);
    return {
      fields: [field("Note", box)],
      async submit() {
        // A note has no ETag, so its text is compared.
        if ((await get(path)).text !== old.text) throw changedElsewhere();
        await send("PATCH", path, { text: box.value });
        changed();
      },
    };
  }

  const reload = () => get(path).then(contentOf);
  openDialog("Edit the note", { ...contentOf(note), draft: `note ${note.id}`, label: "Save", reload });
}
