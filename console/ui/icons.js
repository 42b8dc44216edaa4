// Line icons on a 16 by 16 grid.

const PATHS = {
  agents: "M3 5.5h10V13H3zM8 5.5V2.5M6 8.5v1m4-1v1",
  attach: "M13 7.5 8.3 12.2a3.1 3.1 0 0 1-4.4-4.4l4.9-4.9a2.1 2.1 0 0 1 3 3L7 10.7a1 1 0 0 1-1.5-1.4L9.8 5",
  back: "M13 8H3m4-4L3 8l4 4",
  check: "m3 8.5 3.2 3.2L13 4.8",
  chevron: "m6.5 4.5 3.5 3.5-3.5 3.5",
  close: "m4 4 8 8m0-8-8 8",
  copy: "M5.5 5.5h8v8h-8zm5-3h-8v8",
  download: "M8 2.5V10M5 7l3 3 3-3M2.5 10.5v3h11v-3",
  edit: "m2.5 13.5.7-3.2L11 2.5 13.5 5l-7.8 7.8zM9.5 4 12 6.5",
  end: "M8 2.5V10M4.5 6.5 8 10l3.5-3.5M3.5 13.5h9",
  file: "M9 2H4v12h8.5V5.5zm0 0v3.5h3.5",
  folder: "M2 3.5h4.2l1.5 1.7H14v7.3H2z",
  fork: "M8 14V9L3 3m5 6 5-6M2.75 6V2.75H6m4 0h3.25V6",
  image: "M2.5 3h11v10h-11zm0 8L6 7.5l3 3L10.5 9l3 3",
  inbox: "M2 9l1.8-6h8.4L14 9v4H2zm0 0h3.5l1 1.7h3l1-1.7H14",
  key: "M5.5 7.5a3 3 0 1 0 0 6 3 3 0 0 0 0-6m2.2.8L13 3m-2 2 2 2",
  knowledge: "M8 4.5C6.5 3.2 4.5 3 2 3v9c2.5 0 4.5.2 6 1.5 1.5-1.3 3.5-1.5 6-1.5V3c-2.5 0-4.5.2-6 1.5v9",
  link: "m6.5 9.5 3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  memories: "M4 2.5h8v11l-4-3-4 3z",
  menu: "M2.5 4h11m-11 4h11m-11 4h11",
  person: "M8 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M3 13.5c.4-2.4 2.3-3.7 5-3.7s4.6 1.3 5 3.7",
  plus: "M8 3v10M3 8h10",
  repeat: "M13.2 9A5.3 5.3 0 1 1 12 4.5L13.5 6m0-3.5V6H10",
  schedules: "M8 2.2a5.8 5.8 0 1 0 0 11.6A5.8 5.8 0 0 0 8 2.2M8 5v3.2l2 1.3",
  send: "M8 13V3M4 7l4-4 4 4",
  skills: "M9 2 3.5 9h4L7 14l5.5-7h-4z",
  start: "M8 13.5V6M4.5 9.5 8 6l3.5 3.5M3.5 2.5h9",
  stop: "M4.5 4.5h7v7h-7z",
  tenants: "M3 13.5v-11h6.5v11m0-7H13v7m-11 0h12M5.5 5.5H7M5.5 8H7m-1.5 2.5H7",
  timeline: "M2.5 4h6M5 8h6.5M9 12h4.5",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2m-6 0 .6 9h6.8l.6-9",
  upload: "M8 10V2.5m-3 3 3-3 3 3M2.5 10.5v3h11v-3",
  usage: "M3.5 13.5V8M8 13.5v-11m4.5 11V6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
