// All that waits for an answer. A paused sub-agent is a paused run like any other.

import { h } from "../../shared/dom.js";
import { inputSummary } from "../core/format.js";
import { poll } from "../core/poll.js";
import { runUrl } from "../core/routes.js";
import { pausesView } from "../run/pause.js";
import { pageView } from "../ui/page.js";
import { pagedList } from "../ui/paged-list.js";
import { refreshInbox } from "../ui/sidebar.js";
import { runFacts } from "./runs.js";

/** @import { Run } from "../types.js" */

/** @param {AbortSignal} signal */
export async function inboxView(signal) {
  const list = pagedList({
    path: "runs",
    query: () => ({ status: "paused" }),
    key: (/** @type {Run} */ run) => run.id,
    view: (run) => waitingView(run, answered),
    empty: () => "Nothing is waiting for an answer.",
    // A new pause must not slide under a pointer that is about to approve another.
    addsAtEnd: true,
    signal,
  });
  /** @type {() => unknown} */
  const answered = () => Promise.all([list.refresh(), refreshInbox()]);
  list.element.classList.add("inbox");
  await list.refresh();
  poll(list.refresh, signal);
  return pageView("Inbox", [], list.element);
}

/**
 * @param {Run} run
 * @param {() => unknown} answered
 */
function waitingView(run, answered) {
  const pauses = pausesView(answered);
  const header = h(
    "header",
    {},
    h("a", { class: "title truncate", href: runUrl(run.id), dir: "auto" }, inputSummary(run.input)),
    run.parent_run_id && h("a", { href: runUrl(run.parent_run_id) }, "Parent run"),
  );
  return {
    element: h("li", {}, header, h("p", { class: "muted" }, runFacts(run)), pauses.element),
    update: (/** @type {Run} */ { id, pending_actions }) => pauses.update(id, pending_actions),
  };
}
