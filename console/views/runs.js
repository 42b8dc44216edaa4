// All the caller's runs, with filters that are kept in the address.

import { h, setText } from "../shared/dom.js";
import { runFailure } from "../core/errors.js";
import { cost, count, dateAndTime, duration, facts, inputSummary } from "../core/format.js";
import { poll } from "../core/poll.js";
import { replayUrl, runUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { statusBadge } from "../ui/controls.js";
import { pageView } from "../ui/page.js";
import { pagedList, rowOf } from "../ui/paged-list.js";
import { runFilters } from "./run-filters.js";

/** @import { Run } from "../types.js" */

/** @param {AbortSignal} signal */
export function runsView(signal) {
  const filters = runFilters(applyFilters);
  const problem = h("p", { class: "callout paused", role: "status" });
  const list = pagedList({
    path: "runs",
    query: filters.query,
    key: (/** @type {Run} */ run) => run.id,
    view: rowOf(runRow),
    empty: () =>
      Object.values(filters.query()).some(Boolean) ? "No run matches these filters." : "No runs yet.",
    signal,
  });

  /** While a filter cannot be applied there are no rows, since any would seem to match it. */
  async function applyFilters() {
    setText(problem, filters.problem());
    list.element.hidden = Boolean(filters.problem());
    if (!filters.problem()) await list.restart();
  }

  poll(async () => {
    if (!filters.problem()) await list.refresh();
  }, signal);
  applyFilters();
  return pageView("Runs", [], filters.element, problem, list.element);
}

/** What tells one run from another in a list. @param {Run} run */
export function runFacts(run) {
  return facts(
    run.agent ?? "A message added by itself",
    run.parent_run_id && "started by another run",
    run.replay_of && "replay",
    run.owner !== me.owner && run.owner,
    dateAndTime(run.created_at),
  );
}

/** @param {Run} run */
function runRow(run) {
  const { id, started_at, ended_at, usage, cost_usd, error } = run;
  const totals = facts(
    started_at && ended_at && duration(Math.max(0, Date.parse(ended_at) - Date.parse(started_at))),
    usage.total_tokens !== null && `${count(usage.total_tokens)} tokens`,
    cost_usd !== null && cost(cost_usd),
  );
  const href = run.replay_of ? replayUrl(id) : runUrl(id);
  const trial = run.trial && h("span", { class: "badge" }, "Trial");
  const version = run.agent_version !== null && `Version ${run.agent_version}`;
  return [
    h(
      "div",
      { class: "main" },
      h("a", { class: "title truncate", href, dir: "auto" }, inputSummary(run.input)),
      h("p", { class: "muted" }, trial, trial && " ", facts(runFacts(run), version)),
      error && h("p", { class: "problem" }, runFailure(error)),
    ),
    h("div", { class: "side" }, statusBadge(run.status), h("span", { class: "muted" }, totals)),
  ];
}
