// Figures and values as people read them.

const whole = new Intl.NumberFormat("en");
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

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
  return `${threeDigits.format(ms / 3_600_000)} h`;
}

/** The time of day if `timestamp` is today, else the date. @param {string} timestamp */
export function when(timestamp) {
  const date = new Date(timestamp);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString([], { timeStyle: "short" })
    : date.toLocaleDateString([], { month: "short", day: "numeric" });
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

/** A call's arguments in one line. @param {object} values */
export function argumentSummary(values) {
  const pairs = Object.entries(values).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return excerpt(pairs.join(", "));
}

/** @param {string} word */
export function capitalize(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
