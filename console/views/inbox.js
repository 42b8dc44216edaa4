// All that waits for an answer. A paused sub-agent is a paused run like any other.

import { h } from "../shared/dom.js";
import { facts, inputSummary } from "../core/format.js";
import { poll } from "../core/poll.js";
import { runUrl } from "../core/routes.js";
import { me, seesAllTenants } from "../core/session.js";
import { pauseKey, pauseView } from "../run/pause.js";
import { button } from "../ui/controls.js";
import { pageView } from "../ui/page.js";
import { pagedList } from "../ui/paged-list.js";
import { refreshInbox } from "../ui/sidebar.js";
import { heldThreadsView } from "./held-threads.js";
import { runFacts } from "./runs.js";

/** @import { Run } from "../types.js" */

/** @param {AbortSignal} signal */
export async function inboxView(signal) {
  const list = pagedList({
    path: "runs",
    query: () => ({ status: "paused" }),
    key: (/** @type {Run} */ run) => pauseKey(run.id, run.pending_actions[0]),
    view: (run) => waitingView(run, () => refreshInbox().catch(() => {})),
    empty: () => "Nothing is waiting for an answer.",
    acts: true,
    signal,
  });
  list.element.classList.add("inbox");
  const lists = me.admin ? [list, heldThreadsView(signal)] : [list];
  const refresh = () => Promise.all(lists.map((it) => it.refresh()));
  await refresh();
  poll(() => Promise.all(lists.map((it) => it.refreshInPlace())), signal);
  return pageView("Inbox", [button("Clear answered", refresh, "quiet")], ...lists.map((it) => it.element));
}

/**
 * @param {Run} run
 * @param {() => unknown} answered
 */
function waitingView(run, answered) {
  // A run that has its answer is listed until a node takes it up.
  if (run.pending_actions.length === 0) return { element: h("li", { hidden: true }) };
  const pause = pauseView(run.id, run.pending_actions, answered);
  const header = h(
    "header",
    {},
    h("a", { class: "title truncate", href: runUrl(run.id), dir: "auto" }, inputSummary(run.input)),
    run.parent_run_id && h("a", { href: runUrl(run.parent_run_id) }, "Parent run"),
  );
  const about = facts(seesAllTenants() && run.tenant && `Tenant ${run.tenant}`, runFacts(run));
  return {
    element: h("li", {}, header, h("p", { class: "muted" }, about), pause.element),
    leave: pause.end,
  };
}
