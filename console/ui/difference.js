// How two texts differ, line by line, and two sets of settings, key by key.

import { h } from "../shared/dom.js";
import { capitalize, count, json, sameJson } from "../core/format.js";

/** @typedef {{ kind: "same" | "removed" | "added", items: string[] }} Stretch */

/** So many unchanged lines are shown on each side of a change. */
const CONTEXT_LINES = 2;
/** Bounds the time and memory of a comparison. Past it, all between the first and last change counts as changed. */
const MAX_PAIRS = 4_000_000;

/**
 * @param {string} before
 * @param {string} after
 */
function differenceView(before, after) {
  const stretches = compare(linesOf(before), linesOf(after));
  const lines = stretches.flatMap(({ kind, items }, index) => {
    if (kind === "same") return unchangedLines(items, index === 0, index === stretches.length - 1);
    const other = stretches[kind === "removed" ? index + 1 : index - 1];
    const isRewrite = other && other.kind !== "same" && other.items.length === items.length;
    return items.map((line, at) =>
      h(
        kind === "removed" ? "del" : "ins",
        { dir: "auto" },
        ...(isRewrite ? markedWords(line, other.items[at]) : [line]),
      ),
    );
  });
  const element = h("div", { class: "difference" });
  for (const line of lines) element.append(line);
  return element;
}

/**
 * One entry for each key whose value differs.
 * @param {Record<string, unknown>} before
 * @param {Record<string, unknown>} after
 * @param {string} same Said if there is none.
 */
export function changesView(before, after, same) {
  const keys = Object.keys({ ...before, ...after }).filter(
    (key) => !sameJson(before[key] ?? null, after[key] ?? null),
  );
  if (keys.length === 0) return h("p", { class: "muted" }, same);
  const entries = keys.flatMap((key) => [
    h("dt", {}, capitalize(key.replaceAll("_", " "))),
    h("dd", {}, differenceView(textOf(before[key]), textOf(after[key]))),
  ]);
  return h("dl", { class: "changes" }, ...entries);
}

/** A list of names has one on each line. @param {unknown} value */
function textOf(value) {
  if (value == null || typeof value === "string") return value ?? "";
  const isNames = Array.isArray(value) && value.length > 0 && value.every((it) => typeof it === "string");
  return isNames ? value.join("\n") : json(value);
}

/** @param {string} text */
function linesOf(text) {
  return text ? text.split(/\r?\n/) : [];
}

/**
 * Folds those that are far from a change.
 * @param {string[]} lines
 * @param {boolean} isFirst
 * @param {boolean} isLast
 * @returns {HTMLElement[]}
 */
function unchangedLines(lines, isFirst, isLast) {
  const draw = (/** @type {string[]} */ some) => some.map((line) => h("div", { dir: "auto" }, line));
  const [start, end] = [isFirst ? 0 : CONTEXT_LINES, lines.length - (isLast ? 0 : CONTEXT_LINES)];
  if (end - start < 2) return draw(lines);
  const summary = h("summary", {}, `Show ${count(end - start)} unchanged lines`);
  const fold = h("details", {}, summary, h("div", { dir: "auto" }, lines.slice(start, end).join("\n")));
  return [...draw(lines.slice(0, start)), fold, ...draw(lines.slice(end))];
}

/**
 * A line of prose is a whole paragraph, in which one changed word is hard to find.
 * @param {string} line
 * @param {string} other
 */
function markedWords(line, other) {
  const wordsOf = (/** @type {string} */ text) => text.match(/[\p{L}\p{M}\p{N}]+|./gsu) ?? [];
  const own = compare(wordsOf(line), wordsOf(other)).filter(({ kind }) => kind !== "added");
  return own.map(({ kind, items }) => (kind === "same" ? items.join("") : h("mark", {}, items.join(""))));
}

/**
 * The fewest removals and additions that turn one list into the other. At each place, the removals come first.
 * @param {string[]} before
 * @param {string[]} after
 */
function compare(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [a, b] = [before, after].map((list) => list.slice(head, list.length - tail));

  /** @type {Stretch[]} */
  const stretches = [];
  /** @type {(kind: Stretch["kind"], items: string[]) => void} */
  const add = (kind, items) => {
    for (const item of items) {
      if (stretches.at(-1)?.kind !== kind) stretches.push({ kind, items: [] });
      stretches.at(-1)?.items.push(item);
    }
  };

  add("same", before.slice(0, head));
  let [i, j] = [0, 0];
  if (a.length * b.length <= MAX_PAIRS) {
    const common = commonLengths(a, b);
    while (i < a.length && j < b.length) {
      if (a[i] === b[j]) {
        add("same", [a[i++]]);
        j++;
      } else if (common[i + 1][j] >= common[i][j + 1]) add("removed", [a[i++]]);
      else add("added", [b[j++]]);
    }
  }
  add("removed", a.slice(i));
  add("added", b.slice(j));
  add("same", before.slice(before.length - tail));
  return stretches;
}

/**
 * At `[i][j]`, the length of the longest subsequence that `a` from `i` and `b` from `j` have in common.
 * @param {string[]} a
 * @param {string[]} b
 */
function commonLengths(a, b) {
  const table = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--)
    for (let j = b.length - 1; j >= 0; j--)
      table[i][j] = a[i] === b[j] ? table[i + 1][j + 1] + 1 : Math.max(table[i + 1][j], table[i][j + 1]);
  return table;
}
