// The threads that a person has taken over. No agent answers in them, so they belong in an admin's inbox.

import { h } from "../shared/dom.js";
import { facts, personName, titleOf, when } from "../core/format.js";
import { threadUrl } from "../core/routes.js";
import { seesAllTenants } from "../core/session.js";
import { pagedList, rowOf } from "../ui/paged-list.js";

/** @import { Thread } from "../types.js" */

/** @param {AbortSignal} signal */
export function heldThreadsView(signal) {
  const list = pagedList({
    path: "threads",
    query: () => ({ held: "true" }),
    key: (/** @type {Thread} */ thread) => thread.id,
    view: rowOf(heldRow),
    empty: () => "",
    signal,
  });
  const title = h("h2", {}, "Taken over");
  return {
    ...list,
    element: h("section", { class: "held", "aria-label": "Taken over" }, title, list.element),
  };
}

/** @param {Thread} thread */
function heldRow(thread) {
  const { id, owner, tenant, updated_at } = thread;
  const about = facts(personName(owner), seesAllTenants() && tenant && `Tenant ${tenant}`, when(updated_at));
  const link = h("a", { class: "title truncate", href: threadUrl(id), dir: "auto" }, titleOf(thread));
  return [h("div", { class: "main" }, link, h("p", { class: "muted" }, about))];
}
