// Buttons, fields and badges.

import { h } from "../shared/dom.js";
import { sleep } from "../core/clock.js";
import { capitalize } from "../core/format.js";
import { icon } from "./icons.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { IconName } from "./icons.js" */

/** Two presses within this time are taken for one. */
export const DOUBLE_PRESS_MS = 500;

/**
 * A button that acts once for a double click, even if the first click put it under the pointer.
 * @param {Child | Child[]} content
 * @param {() => unknown} action
 */
export function button(content, action, style = "") {
  const element = h("button", { type: "button", class: `button ${style}` }, ...[content].flat());
  element.onclick = async (event) => {
    if (element.ariaDisabled || event.detail > 1) return;
    element.ariaDisabled = "true";
    const region = document.activeElement === element && element.closest("[tabindex='-1']");
    try {
      await Promise.all([action(), sleep(DOUBLE_PRESS_MS)]);
    } finally {
      element.ariaDisabled = null;
      // A button that its action has removed would send the keyboard back to the top of the page.
      if (region instanceof HTMLElement && document.activeElement === document.body)
        region.focus({ preventScroll: true });
    }
  };
  return element;
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  return Object.assign(button(icon(name), action, "quiet"), { title: label, ariaLabel: label });
}

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const element = iconButton("copy", label, async () => {
    await copy(text());
    element.replaceChildren(icon("check"));
    sleep(1500).then(() => element.replaceChildren(icon("copy")));
  });
  return element;
}

/** @param {string} text */
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page on plain HTTP has no `navigator.clipboard`.
  const fillClipboard = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fillClipboard, { once: true });
  document.execCommand("copy");
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  control.ariaLabel = label;
  if (hint) control.ariaDescription = hint;
  return h("label", { class: "field" }, label, control, hint && h("small", { class: "muted" }, hint));
}

/**
 * @param {string} label
 * @param {HTMLInputElement} box
 */
export function checkField(label, box) {
  return h("label", { class: "check" }, box, label);
}

/**
 * @param {Record<string, string>} labels By value.
 * @param {string} [value]
 */
export function select(labels, value) {
  const options = Object.entries(labels).map(([name, label]) =>
    h("option", { value: name, selected: name === value }, label),
  );
  return h("select", {}, ...options);
}

/** @param {string} status */
export function statusBadge(status) {
  return h("span", { class: `badge ${status}` }, capitalize(status));
}
