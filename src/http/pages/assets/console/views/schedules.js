// Schedules: when each fires next, and what came of the last time.

import { h } from "../../shared/dom.js";
import { agentPicker } from "../core/agents.js";
import { remove, send } from "../core/api.js";
import { sentence } from "../core/errors.js";
import { dateAndTime, facts, fromNow, inputSummary } from "../core/format.js";
import { poll } from "../core/poll.js";
import { runUrl, threadUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { button, field, iconButton, select, statusBadge } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { pageView } from "../ui/page.js";
import { pagedList, rowOf } from "../ui/paged-list.js";

/** @import { Schedule } from "../types.js" */

/** @param {AbortSignal} signal */
export async function schedulesView(signal) {
  const list = pagedList({
    path: "schedules",
    key: (/** @type {Schedule} */ schedule) => schedule.id,
    view: rowOf((schedule) => scheduleRow(schedule, changed), nextTime),
    empty: () => "No schedules yet. A schedule sends an agent a message at set times.",
    signal,
  });
  /** @type {() => Promise<void>} */
  const changed = () => list.refresh();
  await list.refresh();
  poll(list.refresh, signal);
  return pageView("Schedules", [button([icon("plus"), "New schedule"], () => edit(changed))], list.element);
}

/** @param {Schedule} schedule */
function nextTime({ paused, next_run_at: next }) {
  return next ? `Next ${fromNow(next)}, on ${dateAndTime(next)}` : paused ? "Paused" : "Finished";
}

/**
 * @param {Schedule} schedule
 * @param {() => unknown} changed
 */
function scheduleRow(schedule, changed) {
  const { id, owner, cron, timezone, at, run, paused, next_run_at, thread_id, last_outcome } = schedule;
  const toggle = () => send("PATCH", `schedules/${id}`, { paused: !paused }).then(changed);
  const erase = () =>
    confirm("Delete this schedule? Its runs stay.") && remove(`schedules/${id}`).then(changed);
  const timing = cron ? [h("code", {}, cron), ` in ${timezone}`] : [at && `Once, on ${dateAndTime(at)}`];
  return [
    h(
      "div",
      { class: "main" },
      h("p", { class: "title truncate", dir: "auto" }, inputSummary(run.input ?? null)),
      h(
        "p",
        { class: "muted" },
        ...timing,
        ` · ${facts(run.agent ?? "default", owner !== me.owner && owner)}`,
      ),
      h("p", {}, nextTime(schedule)),
      last_outcome && outcomeView(last_outcome),
    ),
    h(
      "div",
      { class: "buttons" },
      thread_id && h("a", { class: "button quiet", href: threadUrl(thread_id) }, "Thread"),
      h("a", { class: "button quiet", href: `#/runs?schedule_id=${id}` }, "Runs"),
      Boolean(paused || next_run_at) && button(paused ? "Resume" : "Pause", toggle, "quiet"),
      iconButton("edit", "Edit schedule", () => edit(changed, schedule)),
      iconButton("trash", "Delete schedule", erase),
    ),
  ];
}

/** @param {NonNullable<Schedule["last_outcome"]>} outcome */
function outcomeView({ status, fired_at, run_id, run_status, reason }) {
  const started = status === "started";
  const badge = statusBadge(started ? (run_status ?? status) : status);
  return h(
    "p",
    { class: "muted" },
    `Last on ${dateAndTime(fired_at)} `,
    started && run_id && run_status ? h("a", { href: runUrl(run_id), class: "plain" }, badge) : badge,
    reason && ` ${sentence(reason)}`,
  );
}

/**
 * @param {() => unknown} changed
 * @param {Schedule} [old]
 */
function edit(changed, old) {
  const oldInput = old?.run.input ?? "";
  // A message with attachments cannot be shown in a text box, and stays as it is.
  const message =
    typeof oldInput === "string" && h("textarea", { rows: 3, dir: "auto", required: !old }, oldInput);
  const agent = agentPicker(old && (old.run.agent ?? "default"));
  const kind = select({ cron: "Repeats", at: "Once" }, old?.at ? "at" : "cron");
  const cron = h("input", { value: old?.cron ?? "0 9 * * MON-FRI", class: "mono", required: true });
  const timezone = h("input", { value: old?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone });
  const oldTime = old?.at && new Date(old.at).toLocaleString("sv").slice(0, 16).replace(" ", "T");
  const at = h("input", { type: "datetime-local", value: oldTime, required: true, max: "9999-12-31T23:59" });
  const repeating = h(
    "fieldset",
    { class: "pair" },
    field("Cron expression", cron, "Minute, hour, day, month, weekday"),
    field("Time zone", timezone),
  );
  const once = h("fieldset", {}, field("Time", at));

  function showKind() {
    repeating.hidden = repeating.disabled = kind.value !== "cron";
    once.hidden = once.disabled = kind.value !== "at";
  }

  /** Only what has changed, since a new `run` takes the rights and context of whoever sends it. */
  function read() {
    const isSameRun =
      old && agent.value === (old.run.agent ?? "default") && (!message || message.value === oldInput);
    const input = message ? message.value || undefined : oldInput;
    const run = isSameRun ? undefined : { ...old?.run, agent: agent.value, input };
    if (kind.value === "cron")
      return { run, cron: cron.value.trim(), timezone: timezone.value.trim() || "UTC" };
    return { run, at: at.value === oldTime ? undefined : new Date(at.value).toISOString() };
  }

  kind.onchange = showKind;
  showKind();
  openDialog(old ? "Edit the schedule" : "New schedule", {
    fields: [
      message && field("Message", message),
      h("div", { class: "pair" }, field("Agent", agent), field("When", kind)),
      repeating,
      once,
    ],
    label: "Save",
    submit: () =>
      send(old ? "PATCH" : "POST", old ? `schedules/${old.id}` : "schedules", read()).then(changed),
  });
}
