// Line icons on a 16 by 16 grid.

import { h } from "../shared/dom.js";

const PATHS = {
  attach: "M13 7.5 8.3 12.2a3.1 3.1 0 0 1-4.4-4.4l4.9-4.9a2.1 2.1 0 0 1 3 3L7 10.7a1 1 0 0 1-1.5-1.4L9.8 5",
  back: "M13 8H3m4-4L3 8l4 4",
  chevron: "m6.5 4.5 3.5 3.5-3.5 3.5",
  close: "m4 4 8 8m0-8-8 8",
  file: "M9 2H4v12h8.5V5.5zm0 0v3.5h3.5",
  fork: "M8 14V9L3 3m5 6 5-6M2.75 6V2.75H6m4 0h3.25V6",
  menu: "M2.5 4h11m-11 4h11m-11 4h11",
  plus: "M8 3v10M3 8h10",
  send: "M8 13V3M4 7l4-4 4 4",
  stop: "M4.5 4.5h7v7h-7z",
  timeline: "M2.5 4h6M5 8h6.5M9 12h4.5",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2m-6 0 .6 9h6.8l.6-9",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", PATHS[name]);
  return svg;
}

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const attributes = {
    type: "button",
    class: `button quiet ${name}`,
    title: label,
    "aria-label": label,
    onclick,
  };
  return h("button", attributes, icon(name));
}
