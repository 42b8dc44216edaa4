// A call's arguments for the person who must judge them: all of each value, with nothing folded, cut or invisible.

import { h } from "../shared/dom.js";
import { json } from "../core/format.js";

/** Deeper values are shown as JSON, since more indents would leave them no room on a phone. */
const MOST_LEVELS = 4;

/**
 * Captures a character that draws nothing, passes for a space, or turns the text around it.
 * Emoji and Windows line ends have such characters for a good reason, so they are matched first and left alone.
 */
const UNSEEN =
  /\p{RGI_Emoji}|\r\n|([[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]--[ \t\n]])/gv;

/** @param {object} values */
export function argumentsView(values) {
  const isEmpty = Object.keys(values).length === 0;
  return h(
    "div",
    { class: "arguments" },
    isEmpty ? h("span", { class: "muted" }, "No arguments") : valueView(values, 0),
  );
}

/** The same value as JSON, with its unseen characters as escapes. @param {object} values */
export function editableJson(values) {
  /** @param {string} unit */
  const escape = (unit) => `\\u${hex(unit.charCodeAt(0))}`;
  return json(values).replace(UNSEEN, (match, unseen) =>
    unseen ? match.split("").map(escape).join("") : match,
  );
}

/**
 * @param {unknown} value
 * @param {number} level
 * @returns {HTMLElement}
 */
function valueView(value, level) {
  if (typeof value === "string" && value.trim()) return h("p", { dir: "auto" }, revealed(value));
  if (!hasMembers(value) || level === MOST_LEVELS) return h("code", {}, revealed(json(value)));
  const list = h(Array.isArray(value) ? "ul" : "dl");
  for (const [name, member] of Object.entries(value)) {
    const shown = valueView(member, level + 1);
    if (Array.isArray(value)) list.append(h("li", {}, shown));
    else list.append(h("dt", {}, revealed(name)), h("dd", {}, shown));
  }
  return list;
}

/**
 * A very large integer is an object too, which holds its digits.
 * @param {unknown} value
 * @returns {value is object}
 */
function hasMembers(value) {
  return (
    typeof value === "object" && value !== null && !JSON.isRawJSON(value) && Object.keys(value).length > 0
  );
}

/** The text, with a label in place of each unseen character. @param {string} text */
function revealed(text) {
  const nodes = new DocumentFragment();
  let end = 0;
  for (const { 1: unseen, index } of text.matchAll(UNSEEN)) {
    if (!unseen) continue;
    const label = `U+${hex(unseen.codePointAt(0) ?? 0)}`;
    nodes.append(text.slice(end, index), h("mark", { dir: "ltr", title: "An invisible character" }, label));
    end = index + unseen.length;
  }
  nodes.append(text.slice(end));
  return nodes;
}

/** @param {number} code */
function hex(code) {
  return code.toString(16).toUpperCase().padStart(4, "0");
}
