// The fields of a schedule's form that say when it fires.

import { h } from "../shared/dom.js";
import { localDateTime } from "../core/local-time.js";
import { field, select } from "../ui/controls.js";
import { nextTimesView } from "./next-times.js";
import { cronOf, DEFAULT_RECURRENCE, KINDS, LAST_DAY, recurrenceOf, WEEKDAYS } from "./recurrence.js";

/** @import { Schedule } from "../types.js" */

const DAYS = Object.fromEntries(Array.from({ length: 31 }, (_, index) => [index + 1, String(index + 1)]));

/** @param {Schedule} [old] */
export function timingFields(old) {
  const oldRecurrence = old?.cron ? recurrenceOf(old.cron) : undefined;
  const first = oldRecurrence ?? DEFAULT_RECURRENCE;
  const firstKind = old?.at ? "at" : old && !oldRecurrence ? "cron" : first.kind;
  const oldTime = old?.at && localDateTime(old.at);

  const kind = select({ ...KINDS, cron: "Custom (cron)", at: "Once" }, firstKind);
  const minute = h("input", { type: "number", value: first.minute, min: 0, max: 59, required: true });
  const time = h("input", { type: "time", value: first.time, required: true });
  const weekday = select(WEEKDAYS, first.weekday);
  const day = select({ ...DAYS, [LAST_DAY]: "The last day" }, first.day);
  const cron = h("input", { value: old?.cron ?? cronOf(first), class: "mono", required: true });
  const timezone = zonePicker(old?.timezone);
  const at = h("input", { type: "datetime-local", value: oldTime, required: true, max: "9999-12-31T23:59" });
  const nextTimes = nextTimesView();

  const timesOfDay = ["daily", "weekdays", "weekly", "monthly"];
  const parts = [
    part(["hourly"], field("Minutes past the hour", minute)),
    part(["weekly"], field("Day of the week", weekday)),
    part(["monthly"], field("Day of the month", day, "A month without that day is skipped")),
    part(timesOfDay, field("Time of day", time)),
    part(["cron"], field("Cron expression", cron, "Minute, hour, day, month, weekday")),
    part(["hourly", ...timesOfDay, "cron"], field("Time zone", timezone)),
    part(["at"], field("Time", at, "On this device's clock")),
  ];
  const details = h("div", { class: "pair" }, ...parts.map(({ element }) => element));
  let shownKind = firstKind;

  /** @param {string} kind */
  function expression(kind) {
    if (kind === "cron") return cron.value.trim();
    const values = { minute: minute.value, time: time.value, weekday: weekday.value, day: day.value };
    const chosen = cronOf({ kind, ...values });
    // Cron has several spellings for the same times, and one that was not changed keeps its own.
    return old?.cron && oldRecurrence && chosen === cronOf(oldRecurrence) ? old.cron : chosen;
  }

  const isFilledIn = () => !details.querySelector("input:invalid");
  const repeating = () => ({ cron: expression(kind.value), timezone: timezone.value });

  function show() {
    shownKind = kind.value;
    for (const { kinds, element } of parts) element.hidden = element.disabled = !kinds.includes(shownKind);
    nextTimes.element.hidden = shownKind === "at";
    nextTimes.show(shownKind !== "at" && isFilledIn() ? repeating() : null);
  }

  // An expression that nobody has written goes on from the plain choice before it.
  kind.oninput = () => {
    const isWritten = firstKind === "cron" || cron.value !== cron.defaultValue;
    if (kind.value === "cron" && !isWritten && shownKind in KINDS && isFilledIn())
      cron.value = cron.defaultValue = expression(shownKind);
  };
  kind.onchange = show;
  details.oninput = show;
  // The `change` of a restored draft does not bubble.
  details.addEventListener("change", show, { capture: true });
  show();

  return {
    choice: field("When", kind),
    details: [details, nextTimes.element],
    read() {
      if (kind.value !== "at") return repeating();
      return { at: at.value === oldTime ? undefined : new Date(at.value).toISOString() };
    },
  };
}

/**
 * A field that only some kinds have. Its `fieldset` can be disabled, so that the others need no value in it.
 * @param {string[]} kinds
 * @param {HTMLElement} content
 */
function part(kinds, content) {
  return { kinds, element: h("fieldset", {}, content) };
}

/** @param {string | null} [chosen] */
function zonePicker(chosen) {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A browser lists only one of a zone's names, and may leave out UTC.
  const zones = [own, chosen ?? own, "UTC", ...Intl.supportedValuesOf("timeZone")].sort();
  return select(Object.fromEntries(zones.map((zone) => [zone, zone.replaceAll("_", " ")])), chosen ?? own);
}
