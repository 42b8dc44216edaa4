// The bar above a thread: its title, and what can be done to the whole of it.

import { h, setText } from "../shared/dom.js";
import { get, remove, send } from "../core/api.js";
import { titleOf } from "../core/format.js";
import { HOME, threadUrl } from "../core/routes.js";
import { field, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { backLink, menuButton } from "../ui/page.js";
import { refreshThreads } from "../ui/sidebar.js";
import { discardDraft } from "../composer/composer.js";
import { filesUrl, listEntries } from "../files/workspace.js";
import { takeoverView } from "./takeover.js";

/** @import { Thread } from "../types.js" */

/**
 * @param {Thread} thread Kept up to date by `refresh`.
 * @param {{ fork: () => unknown, isPaused: () => boolean, changed: () => void }} chat
 */
export function threadBar(thread, { fork, isPaused, changed }) {
  const title = h("h1", { class: "truncate", dir: "auto" }, titleOf(thread));
  const takeover = takeoverView(thread, { isPaused, changed: update });
  const files = h(
    "a",
    { class: "button quiet", href: filesUrl(thread.id), title: "Files", hidden: true },
    icon("folder"),
    h("span", { class: "label" }, "Files"),
  );

  let edits = 0;

  /** @param {Thread} latest */
  function show(latest) {
    setText(title, titleOf(Object.assign(thread, latest)));
    if (title.isConnected) document.title = `${title.textContent} · Runwire`;
    takeover.draw();
    changed();
  }

  /** @param {Thread} edited */
  function update(edited) {
    edits++;
    show(edited);
  }

  async function reread() {
    const editsBefore = edits;
    const latest = await get(`threads/${thread.id}`);
    // A slow read must not undo an edit that has overtaken it.
    if (edits === editsBefore) show(latest);
  }

  /** The API does not say which agents have a workspace, so the link comes with the first file. */
  async function lookForFiles() {
    if (!files.hidden) return;
    const { entries } = await listEntries({ threadId: thread.id }, 1);
    if (entries.length > 0) files.hidden = false;
  }

  function refresh() {
    return Promise.all([reread(), lookForFiles()]);
  }

  function rename() {
    const input = h("input", { value: titleOf(thread), dir: "auto", maxlength: 250 });
    openDialog("Rename the thread", {
      draft: `title ${thread.id}`,
      fields: [field("Title", input)],
      label: "Rename",
      async submit() {
        update(await send("PATCH", `threads/${thread.id}`, { title: input.value.trim() || null }));
        refreshThreads();
      },
    });
    input.select();
  }

  async function erase() {
    if (!confirm(`Delete “${titleOf(thread)}” with all its messages and runs?`)) return;
    await remove(`threads/${thread.id}`);
    discardDraft(thread.id);
    location.hash = HOME;
    await refreshThreads();
  }

  const element = h(
    "header",
    { class: "bar thread-bar" },
    menuButton(),
    title,
    thread.parent_thread_id && backLink(threadUrl(thread.parent_thread_id), "Parent thread"),
    files,
    takeover.button,
    iconButton("edit", "Rename thread", rename),
    iconButton("fork", "Fork", fork),
    iconButton("trash", "Delete thread", erase),
  );
  // If this fails, the next refresh looks again.
  lookForFiles().catch(() => {});
  return { element, notice: takeover.notice, refresh };
}
