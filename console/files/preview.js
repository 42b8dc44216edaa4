// One file, shown as a picture, a table or text. HTML and SVG are text here, so that no file ever runs.

import { fill, h } from "../shared/dom.js";
import { inertUrl } from "../core/download.js";
import { messageOf } from "../core/errors.js";
import { count, facts } from "../core/format.js";
import { button, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { csvSeparator, rowsOf } from "./delimited.js";
import { fileSize, MB } from "./size.js";
import { downloadFile, readFile } from "./workspace.js";

/** @import { Entry, Snapshot } from "./workspace.js" */

/** @typedef {{ entry: Entry, snapshot: Snapshot, version?: string }} Choice `version` says in words which one it is. */

const MAX_PICTURE_BYTES = 10 * MB;
const MAX_TEXT_BYTES = MB;
const MAX_ROWS = 500;
const MAX_COLUMNS = 50;

export const PREVIEW_LIMITS = `Text and tables are shown up to ${fileSize(MAX_TEXT_BYTES)}, and pictures up to ${fileSize(MAX_PICTURE_BYTES)}.`;

/**
 * @param {Choice} choice
 * @param {() => void} close
 */
export function previewView({ entry, snapshot, version }, close) {
  const isFile = entry.type === "file";
  const header = h(
    "header",
    {},
    h(
      "div",
      {},
      h("h2", { dir: "auto" }, entry.path),
      h("p", { class: "muted" }, facts(isFile && fileSize(entry.size), version)),
    ),
    isFile && button([icon("download"), "Download"], () => downloadFile(snapshot, entry.path)),
    iconButton("close", "Close the preview", close),
  );
  const body = h("div", { class: "stack", "aria-busy": "true" }, note("Loading…"));
  contentOf(entry, snapshot)
    .catch((error) => [h("p", { class: "callout failed", role: "alert" }, messageOf(error))])
    .then((content) => {
      fill(body, ...content);
      body.ariaBusy = null;
    });
  const element = h(
    "section",
    { class: "file-preview", "aria-label": "Preview", tabindex: -1 },
    header,
    body,
  );
  element.onkeydown = (event) => void (event.key === "Escape" && close());
  return element;
}

/**
 * @param {Entry} entry
 * @param {Snapshot} snapshot
 * @returns {Promise<HTMLElement[]>}
 */
async function contentOf({ path, type, size, target }, snapshot) {
  if (type === "link") return [note(`This is a link to ${target}.`)];
  const isPicture = /\.(png|jpe?g|gif|webp)$/i.test(path);
  const limit = isPicture ? MAX_PICTURE_BYTES : MAX_TEXT_BYTES;
  const tooLarge = [note(`This file is too large to show here. ${PREVIEW_LIMITS} You can download it.`)];
  if (size > limit) return tooLarge;

  const bytes = await readFile(snapshot, path);
  // It may have grown since it was listed.
  if (bytes.size > limit) return tooLarge;
  if (bytes.size === 0) return [note("This file is empty.")];
  if (isPicture) return [await picture(bytes, path)];

  const text = await bytes.text();
  if (text.includes("\0") || text.startsWith("%PDF-"))
    return [note("This kind of file cannot be shown here. You can download it.")];
  if (/\.csv$/i.test(path)) return table(text, csvSeparator(text));
  if (/\.tsv$/i.test(path)) return table(text, "\t");
  return [h("pre", { class: "card", tabindex: 0 }, text)];
}

/**
 * @param {Blob} bytes
 * @param {string} path
 */
function picture(bytes, path) {
  const image = h("img", { src: inertUrl(bytes), alt: path });
  return image.decode().then(
    () => image,
    () => note("This picture cannot be read. You can download it."),
  );
}

/**
 * @param {string} text
 * @param {string} separator
 */
function table(text, separator) {
  const [head = [], ...rows] = rowsOf(text, separator);
  const shown = rows.slice(0, MAX_ROWS);
  const width = Math.max(head.length, ...shown.map((row) => row.length));
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const line = (tag, cells) =>
    h("tr", {}, ...cells.slice(0, MAX_COLUMNS).map((cell) => h(tag, { dir: "auto" }, cell)));
  const extent = facts(
    rows.length > MAX_ROWS && `The first ${MAX_ROWS} of ${count(rows.length)} rows`,
    width > MAX_COLUMNS && `The first ${MAX_COLUMNS} of ${count(width)} columns`,
  );
  const grid = h(
    "table",
    {},
    h("thead", {}, line("th", head)),
    h("tbody", {}, ...shown.map((row) => line("td", row))),
  );
  return [
    h("p", { class: "muted", hidden: !extent }, extent),
    h("div", { class: "table", tabindex: 0 }, grid),
  ];
}

/** @param {string} text */
function note(text) {
  return h("p", { class: "empty muted" }, text);
}
