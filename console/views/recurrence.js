// The plain ways in which a schedule repeats, to and from cron and in words.

/**
 * It has every field whatever its kind, so that a form can show any kind from it.
 * @typedef {object} Recurrence
 * @property {string} kind One of `KINDS`.
 * @property {string} minute Past each hour.
 * @property {string} time Of day, as in "09:00".
 * @property {string} weekday One of `WEEKDAYS`.
 * @property {string} day Of the month, or `LAST_DAY`.
 */

export const KINDS = {
  hourly: "Every hour",
  daily: "Every day",
  weekdays: "Every weekday",
  weekly: "Every week",
  monthly: "Every month",
};
/** @type {Record<string, string>} */
export const WEEKDAYS = {
  MON: "Monday",
  TUE: "Tuesday",
  WED: "Wednesday",
  THU: "Thursday",
  FRI: "Friday",
  SAT: "Saturday",
  SUN: "Sunday",
};
export const LAST_DAY = "L";
/** @type {Recurrence} */
export const DEFAULT_RECURRENCE = { kind: "daily", minute: "0", time: "09:00", weekday: "MON", day: "1" };

/** @param {Recurrence} recurrence */
export function cronOf({ kind, minute, time, weekday, day }) {
  if (kind === "hourly") return `${Number(minute)} * * * *`;
  const [hours, minutes] = time.split(":").map(Number);
  const days = { weekdays: "* * MON-FRI", weekly: `* * ${weekday}`, monthly: `${day} * *` }[kind] ?? "* * *";
  return `${minutes} ${hours} ${days}`;
}

/**
 * Nothing, if only cron can say it.
 * @param {string} cron
 * @returns {Recurrence | undefined}
 */
export function recurrenceOf(cron) {
  const fields = /^(\d\d?) (\d\d?|\*) (\d\d?|L|\*) \* (\S+)$/.exec(
    cron.trim().replace(/\s+/g, " ").toUpperCase(),
  );
  if (!fields) return undefined;
  const [, minute, hour, day, dayOfWeek] = fields;
  // Sunday is both 0 and 7.
  const weekday = dayOfWeek.replace(/[0-7]/g, (number) => Object.keys(WEEKDAYS).at(Number(number) - 1) ?? "");
  const isEveryDay = day === "*" && weekday === "*";
  if (hour === "*") return isEveryDay ? { ...DEFAULT_RECURRENCE, kind: "hourly", minute } : undefined;

  const daily = { ...DEFAULT_RECURRENCE, time: `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}` };
  if (isEveryDay) return daily;
  if (weekday === "*") return { ...daily, kind: "monthly", day: day.replace(/^0/, "") };
  if (day !== "*") return undefined;
  if (weekday === "MON-FRI") return { ...daily, kind: "weekdays" };
  return weekday in WEEKDAYS ? { ...daily, kind: "weekly", weekday } : undefined;
}

/** As in "Every Monday at 9:00 AM". @param {Recurrence} recurrence */
export function inWords({ kind, minute, time, weekday, day }) {
  if (kind === "hourly") return `Every hour at :${minute.padStart(2, "0")}`;
  const clock = new Date(`2000-01-01T${time}Z`).toLocaleTimeString([], {
    timeStyle: "short",
    timeZone: "UTC",
  });
  const days = {
    weekdays: "Every weekday",
    weekly: `Every ${WEEKDAYS[weekday]}`,
    monthly: `${day === LAST_DAY ? "The last day" : `Day ${day}`} of every month`,
  }[kind];
  return `${days ?? "Every day"} at ${clock}`;
}
