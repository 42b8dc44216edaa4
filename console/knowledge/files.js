// The files of a store, each with how far its indexing is, or why it has failed.

import { h, setText } from "../shared/dom.js";
import { remove, send } from "../core/api.js";
import { sentence } from "../core/errors.js";
import { dateAndTime, fromSeconds } from "../core/format.js";
import { button, checkField, iconButton, select } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { pagedList } from "../ui/paged-list.js";

/** @import { FileStatus, StoreFile } from "./types.js" */

/** @type {Record<FileStatus, string>} */
const STATUSES = { in_progress: "Indexing…", completed: "Ready", failed: "Failed", cancelled: "Cancelled" };

/**
 * @param {object} options
 * @param {string} options.path The store's.
 * @param {boolean} options.mayChange
 * @param {() => Promise<unknown>} options.changed
 * @param {AbortSignal} options.signal
 */
export function filesView({ path, mayChange, changed, signal }) {
  const title = h("h2", { tabindex: -1 }, "Files");
  const filter = select({ "": "All files", ...STATUSES, in_progress: "Being indexed" });
  filter.ariaLabel = "Files to show";
  filter.onchange = () => list.restart();
  const list = pagedList({
    path: `${path}/files`,
    query: () => ({ filter: filter.value }),
    key: (/** @type {StoreFile} */ file) => file.id,
    view: (file) => fileRow(file, mayChange && { retry: () => retry(file), erase: () => erase(file) }),
    empty: () => (filter.value ? "No file has this status." : "No files yet."),
    acts: true,
    signal,
  });

  /** The button that was pressed is gone, and must not take the focus with it. */
  async function showChange() {
    await changed();
    await list.refresh();
    title.focus({ preventScroll: true });
  }

  /** @param {StoreFile} file */
  async function retry({ id, attributes, chunking_strategy }) {
    await send("POST", `${path}/files`, { file_id: id, attributes, chunking_strategy });
    await showChange();
  }

  /** @param {StoreFile} file */
  function erase({ id, filename }) {
    const everywhere = h("input", { type: "checkbox" });
    openDialog("Remove the file", {
      draft: `removal of ${id}`,
      fields: [
        h("p", { class: "text" }, `Agents will no longer find “${filename}” in this store.`),
        checkField("Also delete it from the server, and from all other stores", everywhere),
      ],
      label: "Remove",
      async submit() {
        await remove(everywhere.checked ? `files/${id}` : `${path}/files/${id}`);
        showChange();
      },
    });
  }

  list.element.classList.add("store-files");
  return { ...list, heading: h("header", { class: "section-head" }, title, filter) };
}

/**
 * @param {StoreFile} file
 * @param {false | { retry: () => unknown, erase: () => unknown }} actions
 */
function fileRow({ filename, created_at }, actions) {
  const badge = h("span");
  const cause = h("p", { class: "problem" });
  const retry = actions && button("Try again", actions.retry, "quiet");
  const element = h(
    "li",
    { class: "row" },
    h(
      "div",
      { class: "main" },
      h("p", { class: "title", dir: "auto" }, filename),
      h("p", { class: "muted" }, badge, ` Added ${dateAndTime(fromSeconds(created_at))}`),
      cause,
    ),
    actions &&
      h("div", { class: "buttons" }, retry, iconButton("trash", `Remove ${filename}`, actions.erase)),
  );
  return {
    element,
    /** @param {StoreFile} file */
    update({ status, last_error }) {
      badge.className = `badge ${status === "in_progress" ? "running" : status}`;
      setText(badge, STATUSES[status]);
      setText(cause, last_error ? sentence(last_error.message) : "");
      // A file that is itself at fault would only fail again.
      if (retry) retry.hidden = status !== "cancelled" && last_error?.code !== "server_error";
    },
  };
}
