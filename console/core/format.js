// Figures and values as people read them.

import { now } from "./clock.js";

/** @import { Run, Status } from "../types.js" */

const whole = new Intl.NumberFormat("en");
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const relative = new Intl.RelativeTimeFormat("en");
/** With their seconds. @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {number} value */
export function count(value) {
  return whole.format(value);
}

/** @param {number} usd */
export function cost(usd) {
  return `$${usd >= 0.1 ? usd.toFixed(2) : threeDigits.format(usd)}`;
}

/** @param {number} ms */
export function duration(ms) {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 120_000) return `${threeDigits.format(ms / 1000)} s`;
  if (ms < 7_200_000) return `${threeDigits.format(ms / 60_000)} min`;
  if (ms < 172_800_000) return `${threeDigits.format(ms / 3_600_000)} h`;
  return `${threeDigits.format(ms / 86_400_000)} days`;
}

/** The time of day if `timestamp` is today, else the date. @param {string} timestamp */
export function when(timestamp) {
  const date = new Date(timestamp);
  return date.toDateString() === new Date(now()).toDateString()
    ? date.toLocaleTimeString([], { timeStyle: "short" })
    : date.toLocaleDateString([], { dateStyle: "medium" });
}

/** @param {string} timestamp */
export function dateAndTime(timestamp) {
  return new Date(timestamp).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** The routes that follow OpenAI's give times in seconds since 1970. @param {number} seconds */
export function fromSeconds(seconds) {
  return new Date(seconds * 1000).toISOString();
}

/** How far off `timestamp` is, as in "in 5 minutes". @param {string} timestamp */
export function fromNow(timestamp) {
  const seconds = (Date.parse(timestamp) - now()) / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= 2 * size) ?? ["second", 1];
  return relative.format(Math.round(seconds / size), unit);
}

/** @param {{ title: string | null, preview: string | null }} thread */
export function titleOf({ title, preview }) {
  return title || excerpt(preview ?? "") || "Untitled thread";
}

/** The start of what a run was asked. @param {Run["input"]} input */
export function inputSummary(input) {
  if (typeof input === "string") return excerpt(input);
  const text = input?.find((part) => part.type === "text")?.text;
  return excerpt(text ?? "") || (input ? "An attachment" : "No new message");
}

/** Joins the facts that are known. @param {(string | false | null | undefined)[]} list */
export function facts(...list) {
  return list.filter(Boolean).join(" · ");
}

/** The start of `text`, on one line. @param {string} text */
export function excerpt(text) {
  const characters = [
    ...text
      .trim()
      .slice(0, 400)
      .replace(/[\s\0]+/g, " ")
      .toWellFormed(),
  ];
  return characters.length > 80 ? `${characters.slice(0, 79).join("")}…` : characters.join("");
}

/** @param {unknown} value */
export function json(value) {
  return JSON.stringify(value, null, 2);
}

/**
 * Whether two values are the same as JSON, whatever the order of their keys.
 * @param {unknown} a
 * @param {unknown} b
 */
export function sameJson(a, b) {
  /** @type {(key: string, value: unknown) => unknown} */
  const sorted = (_, value) =>
    value && Object.getPrototypeOf(value) === Object.prototype
      ? Object.fromEntries(Object.entries(value).sort(([x], [y]) => (x < y ? -1 : 1)))
      : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}

/** A call's arguments in one line. @param {object} values */
export function argumentSummary(values) {
  const pairs = Object.entries(values).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return excerpt(pairs.join(", "));
}

/** @param {Status} status */
export function hasEnded(status) {
  return status === "completed" || status === "failed" || status === "cancelled";
}

/** @param {string} word */
export function capitalize(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/**
 * A figure that no provider reported is unknown, not zero.
 * @param {number | null} value
 * @param {(value: number) => string} format
 */
export function orDash(value, format) {
  return value === null ? "–" : format(value);
}

/** An owner or an author, without the prefix that says how they signed in. @param {string} owner */
export function personName(owner) {
  return owner.replace(/^jwt:/, "");
}
