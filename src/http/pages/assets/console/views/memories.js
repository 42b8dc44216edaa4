// The notes that agents keep about the caller.

import { h } from "../../shared/dom.js";
import { remove, send } from "../core/api.js";
import { dateAndTime } from "../core/format.js";
import { poll } from "../core/poll.js";
import { runUrl } from "../core/routes.js";
import { button, field, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { pageView } from "../ui/page.js";
import { pagedList, rowOf, searchBox } from "../ui/paged-list.js";

/** @import { Memory } from "../types.js" */

/** @param {AbortSignal} signal */
export async function memoriesView(signal) {
  const search = searchBox("Search notes", () => list.restart());
  const list = pagedList({
    path: "memories",
    query: () => ({ query: search.value.trim() }),
    key: (/** @type {Memory} */ note) => note.id,
    view: rowOf((note) => noteRow(note, changed)),
    empty: () =>
      search.value.trim()
        ? "No note matches."
        : "No notes yet. Agents with memory keep what they learn about you here.",
    signal,
  });
  /** @type {() => Promise<void>} */
  const changed = () => list.refresh();
  await list.refresh();
  poll(list.refresh, signal);
  return pageView(
    "Memories",
    [button([icon("plus"), "New note"], () => edit(changed))],
    search,
    list.element,
  );
}

/**
 * @param {Memory} note
 * @param {() => unknown} changed
 */
function noteRow(note, changed) {
  const { id, text, run_id, updated_at } = note;
  const erase = () => confirm("Delete this note?") && remove(`memories/${id}`).then(changed);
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

/**
 * @param {() => unknown} changed
 * @param {Memory} [old]
 */
function edit(changed, old) {
  const text = h("textarea", { rows: 4, dir: "auto", required: true }, old?.text);
  openDialog(old ? "Edit the note" : "New note", {
    fields: [field("Note", text)],
    label: "Save",
    submit: () =>
      send(old ? "PATCH" : "POST", old ? `memories/${old.id}` : "memories", { text: text.value }).then(
        changed,
      ),
  });
}
