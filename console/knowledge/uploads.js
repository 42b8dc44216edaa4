// Files on their way into a store. They go one at a time, and go on while the reader is in another view.

import { h, setText } from "../shared/dom.js";
import { showError } from "../core/alerts.js";
import { remove, request, send } from "../core/api.js";
import { mayHaveWorked, messageOf, unreachable } from "../core/errors.js";
import { button, iconButton } from "../ui/controls.js";
import { chooseOutdated, takeOut } from "./namesakes.js";

/** @import { StoreFile } from "./types.js" */
/** @import { Picked } from "../ui/drop-zone.js" */

/** @typedef {{ added: () => Promise<unknown>, signal: AbortSignal }} Watcher The store's latest view. */

/** A folder's `.DS_Store`, `.git` or `.env` is no document. */
const HIDDEN_IN_FOLDER = /\/\./;

/** By the store's path. @type {Map<string, ReturnType<typeof queueFor>>} */
const queues = new Map();

/**
 * @param {string} path The store's.
 * @param {Watcher["added"]} added
 * @param {AbortSignal} signal
 */
export function uploadsTo(path, added, signal) {
  const queue = queues.get(path) ?? queueFor(path);
  queues.set(path, queue);
  queue.watch({ added, signal });
  return queue;
}

/** @param {string} path */
function queueFor(path) {
  const element = h("ul", { class: "store-uploads", "aria-label": "Uploads" });
  /** @type {Set<AbortController>} */
  const unfinished = new Set();
  /** @type {Watcher} */
  let watcher;
  let last = Promise.resolve();

  /**
   * @param {File} file
   * @param {Promise<StoreFile[]>} outdated The store's files that this drop replaces.
   */
  function add(file, outdated) {
    const life = new AbortController();
    const transfer = transferOf(file, path, life.signal);
    const row = uploadRow(file.name, { retry: enqueue, dismiss: () => life.abort() });
    life.signal.onabort = () => row.element.remove();

    function enqueue() {
      row.show("Waiting");
      unfinished.add(life);
      last = last.then(attempt).finally(() => unfinished.delete(life));
    }

    async function attempt() {
      row.show("Uploading…");
      try {
        const earlier = (await outdated).filter(({ filename }) => filename === file.name);
        await transfer();
        await Promise.all(earlier.map(({ id }) => takeOut(path, id)));
      } catch (error) {
        if (life.signal.aborted) return;
        row.show("Not added", messageOf(error));
        if (watcher.signal.aborted) showError(`${file.name} was not added. ${messageOf(error)}`);
        return;
      }
      // The file is in. If the list cannot be read just now, its next poll shows that.
      if (!watcher.signal.aborted) await watcher.added().catch(() => {});
      row.element.remove();
    }

    element.append(row.element);
    enqueue();
  }

  addEventListener("beforeunload", (event) => void (unfinished.size > 0 && event.preventDefault()));
  return {
    element,
    /** @param {Watcher} latest */
    watch: (latest) => void (watcher = latest),
    cancel: () => unfinished.forEach((life) => life.abort()),
    /** @param {Picked[]} picked */
    add(picked) {
      const documents = picked.filter(({ path }) => !HIDDEN_IN_FOLDER.test(path));
      if (documents.length === 0) showError("That folder has no documents.");
      const files = documents.map(({ file }) => file);
      const outdated = last.then(() => chooseOutdated(path, files));
      for (const file of files) add(file, outdated);
    },
  };
}

/**
 * Returns the function that uploads a file and adds it. After a lost answer it adds the same upload, not a second one.
 * @param {File} file
 * @param {string} path The store's.
 * @param {AbortSignal} signal
 */
function transferOf(file, path, signal) {
  /** @type {string | undefined} */
  let id;
  return async () => {
    signal.throwIfAborted();
    const body = new FormData();
    body.set("file", file, file.name);
    id ??= (await (await request("files", { method: "POST", body, signal })).json().catch(unreachable)).id;
    try {
      await send("POST", `${path}/files`, { file_id: id });
    } catch (error) {
      if (mayHaveWorked(error)) throw error;
      // Nothing has the upload, and it would count toward the quota.
      remove(`files/${id}`).catch(() => {});
      id = undefined;
      throw error;
    }
  };
}

/**
 * @param {string} name
 * @param {{ retry: () => unknown, dismiss: () => unknown }} actions
 */
function uploadRow(name, { retry, dismiss }) {
  const badge = h("span");
  const cause = h("p", { class: "problem", role: "alert" });
  const retryButton = button("Try again", retry, "quiet");
  return {
    element: h(
      "li",
      { class: "row" },
      h("div", { class: "main" }, h("p", { class: "title", dir: "auto" }, name), badge, cause),
      h("div", { class: "buttons" }, retryButton, iconButton("close", `Do not add ${name}`, dismiss)),
    ),
    /** @param {string} status */
    show(status, problem = "") {
      badge.className = `badge ${problem ? "failed" : "running"}`;
      setText(badge, status);
      setText(cause, problem);
      retryButton.hidden = !problem;
    },
  };
}
