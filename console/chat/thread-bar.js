// The bar above a thread: its title, and what can be done to the whole of it.

import { h, setText } from "../shared/dom.js";
import { remove, send } from "../core/api.js";
import { titleOf } from "../core/format.js";
import { HOME, threadUrl } from "../core/routes.js";
import { field, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { backLink, menuButton } from "../ui/page.js";
import { refreshThreads } from "../ui/sidebar.js";
import { discardDraft } from "../composer/composer.js";

/** @import { Thread } from "../types.js" */

/**
 * @param {Thread} thread Kept up to date by `update`.
 * @param {() => unknown} fork
 */
export function threadBar(thread, fork) {
  const title = h("h1", { class: "truncate", dir: "auto" }, titleOf(thread));

  /** @param {Thread} latest */
  function update(latest) {
    setText(title, titleOf(Object.assign(thread, latest)));
    if (title.isConnected) document.title = `${title.textContent} · Runwire`;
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
    { class: "bar" },
    menuButton(),
    title,
    thread.parent_thread_id && backLink(threadUrl(thread.parent_thread_id), "Parent thread"),
    iconButton("edit", "Rename thread", rename),
    iconButton("fork", "Fork", fork),
    iconButton("trash", "Delete thread", erase),
  );
  return { element, update };
}
