// Schedules: when each fires next, and what came of the last time.

import { h } from "../shared/dom.js";
import { getVersioned, ifMatch, remove, send } from "../core/api.js";
import { changedElsewhere, sentence } from "../core/errors.js";
import { dateAndTime, facts, fromNow, inputSummary, sameJson } from "../core/format.js";
import { poll } from "../core/poll.js";
import { runUrl, threadUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { button, iconButton, statusBadge } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { pageView } from "../ui/page.js";
import { pagedList, rowOf } from "../ui/paged-list.js";
import { inWords, recurrenceOf } from "./recurrence.js";
import { editSchedule, newSchedule } from "./schedule-form.js";

/** @import { Schedule } from "../types.js" */

/** @typedef {ReturnType<typeof pagedList>} List */

/** @param {AbortSignal} signal */
export async function schedulesView(signal) {
  /** @type {List} */
  const list = pagedList({
    path: "schedules",
    key: (/** @type {Schedule} */ schedule) => schedule.id,
    view: rowOf((schedule) => scheduleRow(schedule, list), nextTime),
    empty: () => "No schedules yet. A schedule sends an agent a message at set times.",
    acts: true,
    signal,
  });
  await list.refresh();
  poll(list.refreshInPlace, signal);
  return pageView(
    "Schedules",
    [button([icon("plus"), "New schedule"], () => newSchedule(list.refresh))],
    list.element,
  );
}

/** @param {Schedule} schedule */
function nextTime({ paused, next_run_at: next }) {
  return next ? `Next ${fromNow(next)}, on ${dateAndTime(next)}` : paused ? "Paused" : "Finished";
}

/**
 * @param {Schedule} schedule
 * @param {List} list
 */
function scheduleRow(schedule, list) {
  const { id, owner, run, paused, next_run_at, thread_id, last_outcome } = schedule;
  const toggle = () => send("PATCH", `schedules/${id}`, { paused: !paused }).then(list.refreshInPlace);
  const mayEdit = schedule.by_end_user || !me.end_user;
  return [
    h(
      "div",
      { class: "main" },
      h("p", { class: "title truncate", dir: "auto" }, inputSummary(run.input ?? null)),
      h(
        "p",
        { class: "muted" },
        ...timingView(schedule),
        ` · ${facts(run.agent ?? "default", owner !== me.owner && owner)}`,
      ),
      h("p", {}, nextTime(schedule)),
      schedule.paused_reason && h("p", { class: "problem" }, sentence(schedule.paused_reason)),
      // The line is always there, so that the first firing moves no row.
      last_outcome ? outcomeView(last_outcome) : h("p", { class: "muted outcome" }, "It has not fired yet"),
    ),
    h(
      "div",
      { class: "buttons" },
      thread_id && h("a", { class: "button quiet", href: threadUrl(thread_id) }, "Thread"),
      h("a", { class: "button quiet", href: `#/runs?schedule_id=${id}` }, "Runs"),
      Boolean(paused || next_run_at) && button(paused ? "Resume" : "Pause", toggle, "quiet"),
      mayEdit && iconButton("edit", "Edit schedule", () => editSchedule(id, list.refreshInPlace)),
      iconButton("trash", "Delete schedule", () => erase(schedule, list)),
    ),
  ];
}

/** @param {Schedule} schedule */
function timingView({ cron, timezone, at }) {
  if (!cron) return [at && `Once, on ${dateAndTime(at)}`];
  const recurrence = recurrenceOf(cron);
  return [recurrence ? inWords(recurrence) : h("code", {}, cron), ` in ${timezone}`];
}

/** @param {NonNullable<Schedule["last_outcome"]>} outcome */
function outcomeView({ status, fired_at, run_id, run_status, reason }) {
  const started = status === "started";
  const badge = statusBadge(started ? (run_status ?? status) : status);
  return h(
    "p",
    { class: "muted outcome" },
    `Last on ${dateAndTime(fired_at)} `,
    started && run_id && run_status ? h("a", { href: runUrl(run_id), class: "plain" }, badge) : badge,
    reason && ` ${sentence(reason)}`,
  );
}

/**
 * @param {Schedule} shown
 * @param {List} list
 */
async function erase(shown, list) {
  if (!confirm(`Delete the schedule “${inputSummary(shown.run.input ?? null)}”? Its runs stay.`)) return;
  /** @param {Schedule} schedule */
  const settings = ({ cron, timezone, at, run }) => [cron, timezone, at, run];
  // A list has no ETags, so the schedule is read again and compared with its row.
  const { value: latest, etag } = await getVersioned(`schedules/${shown.id}`);
  if (!sameJson(settings(latest), settings(shown))) {
    await list.refreshInPlace();
    throw changedElsewhere();
  }
  await remove(`schedules/${shown.id}`, ifMatch(etag));
  await list.refresh();
}
