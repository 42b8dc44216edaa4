// The frame of a view.

import { h } from "../shared/dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "../shared/dom.js" */

/** @typedef {{ element: HTMLElement, focus?: () => unknown }} Screen Its `h1` is the tab's title. */

/** Opens the sidebar, where that is a drawer. */
export function menuButton() {
  return h(
    "button",
    { class: "button quiet menu", popovertarget: "sidebar", "aria-label": "Menu" },
    icon("menu"),
  );
}

/**
 * @param {string} title
 * @param {Child[]} commands For the bar at the top.
 * @param {Child[]} content
 * @returns {Screen}
 */
export function pageView(title, commands, ...content) {
  const bar = h("header", { class: "bar" }, menuButton(), h("h1", { class: "truncate" }, title), ...commands);
  const body = h("div", { class: "scroller", tabindex: -1 }, h("div", { class: "page" }, ...content));
  return { element: h("div", { class: "screen" }, bar, body), focus: () => body.focus() };
}

/**
 * @param {string} href
 * @param {string} label
 */
export function backLink(href, label) {
  return h("a", { class: "button quiet", href }, icon("back"), label);
}

/** Names and their values, side by side. @param {Record<string, Child>} values */
export function figuresView(values) {
  const pairs = Object.entries(values).map(([name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value)),
  );
  return h("dl", { class: "figures" }, ...pairs);
}
