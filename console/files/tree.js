// A workspace's entries as folders that fold. An update keeps the folds and the focus.

import { h, keyedList, setText } from "../shared/dom.js";
import { icon } from "../ui/icons.js";
import { fileSize } from "./size.js";

/** @import { View } from "../shared/dom.js" */
/** @import { Entry } from "./workspace.js" */

/** @typedef {{ key: string, entries: Entry[] }} Branch A folder's key ends with a slash. A file is its only entry. */

/** A folder with more entries than this starts folded. */
const MAX_UNFOLDED = 12;

/**
 * @param {(entry: Entry, opener: HTMLElement) => void} open
 * @param {string} [prefix] The folder's path, with its last slash.
 */
export function treeView(open, prefix = "") {
  const element = h("ul", { class: "file-tree" });
  const show = keyedList(element, (/** @type {Branch} */ branch) =>
    branch.key.endsWith("/") ? folderView(branch, prefix, open) : fileView(branch, open),
  );
  return { element, update: (/** @type {Entry[]} */ entries) => show(branchesOf(entries, prefix)) };
}

/**
 * Folders come first.
 * @param {Entry[]} entries
 * @param {string} prefix
 * @returns {Branch[]}
 */
function branchesOf(entries, prefix) {
  /** @type {Map<string, Branch>} */
  const branches = new Map();
  for (const entry of entries) {
    const rest = (entry.type === "folder" ? `${entry.path}/` : entry.path).slice(prefix.length);
    const key = rest.slice(0, rest.indexOf("/") + 1) || rest;
    if (!key) continue;
    if (!branches.has(key)) branches.set(key, { key, entries: [] });
    branches.get(key)?.entries.push(entry);
  }
  return [...branches.values()].sort((a, b) => Number(b.key.endsWith("/")) - Number(a.key.endsWith("/")));
}

/**
 * @param {Branch} first
 * @param {string} prefix
 * @param {Parameters<typeof treeView>[0]} open
 * @returns {View<Branch>}
 */
function folderView({ key, entries }, prefix, open) {
  const inner = treeView(open, prefix + key);
  const name = h("span", { class: "truncate", dir: "auto" }, key.slice(0, -1));
  const summary = h("summary", { class: "file-row" }, icon("chevron"), name);
  const details = h("details", { open: entries.length <= MAX_UNFOLDED }, summary, inner.element);
  return { element: h("li", {}, details), update: (latest) => inner.update(latest.entries) };
}

/**
 * @param {Branch} first
 * @param {Parameters<typeof treeView>[0]} open
 * @returns {View<Branch>}
 */
function fileView({ key, entries: [entry] }, open) {
  const size = h("small", { class: "muted" });
  const name = h("span", { class: "truncate", dir: "auto" }, key);
  const row = h("button", { class: "file-row", title: entry.path }, icon("file"), name, size);
  row.onclick = () => open(entry, row);
  return {
    element: h("li", {}, row),
    update(latest) {
      [entry] = latest.entries;
      setText(size, entry.type === "link" ? "Link" : fileSize(entry.size));
    },
  };
}
