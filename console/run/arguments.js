// A call's arguments for the person who must judge them: all of each value, with nothing folded, cut or invisible.

import { h } from "../shared/dom.js";
import { json } from "../core/format.js";

/** Deeper values are shown as JSON, since more indents would leave them no room on a phone. */
const MOST_LEVELS = 4;
/** A value with more than either of these may fill a phone's screen. */
const [SHORT_CHARACTERS, SHORT_LINES] = [400, 8];

/**
 * Captures a character that draws nothing, passes for a space, or turns the text around it.
 * Emoji and Windows line ends have such characters for a good reason, so they are matched first and left alone.
 */
const UNSEEN =
  /\p{RGI_Emoji}|\r\n|([[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]--[ \t\n]])/gv;

/**
 * Long values come first. A chat opens at its end, so they would push a short one, such as a recipient, out of sight.
 * @param {object} values
 */
export function argumentsView(values) {
  const members = Object.entries(values).sort(([, a], [, b]) => Number(isLong(b)) - Number(isLong(a)));
  const content =
    members.length > 0 ? membersView(members, 0) : h("span", { class: "muted" }, "No arguments");
  return h("div", { class: "arguments" }, content);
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
  if (!Array.isArray(value)) return membersView(Object.entries(value), level);
  const list = h("ul");
  for (const item of value) list.append(h("li", {}, valueView(item, level + 1)));
  return list;
}

/**
 * @param {[string, unknown][]} members
 * @param {number} level
 */
function membersView(members, level) {
  const list = h("dl");
  for (const [name, value] of members)
    list.append(h("dt", {}, revealed(name)), h("dd", {}, valueView(value, level + 1)));
  return list;
}

/** @param {unknown} value */
function isLong(value) {
  const text = json(value);
  return text.length > SHORT_CHARACTERS || text.split(/\n|\\n/).length > SHORT_LINES;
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
