// Reads a thread's workspace, as it is now or as it was after a message.

import { get, withQuery } from "../core/api.js";
import { download, readBytes } from "../core/download.js";

/** @import { Page } from "../types.js" */

/** @typedef {{ path: string, type: "file" | "link" | "folder", size: number, target?: string | null }} Entry */
/** @typedef {{ threadId: string, at?: string }} Snapshot `at` is a message's block id. Without it, the latest. */

export const PAGE_SIZE = 200;

/** @param {string} threadId */
export function filesUrl(threadId) {
  return `#/threads/${threadId}/files`;
}

/** @param {string} path */
export function nameOf(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * The first entries by path.
 * @param {Snapshot} snapshot
 * @param {number} most
 */
export async function listEntries({ threadId, at }, most) {
  const limit = String(Math.min(most, PAGE_SIZE));
  /** @type {Entry[]} */
  const entries = [];
  /** @type {string | null} */
  let cursor = null;
  do {
    /** @type {Page<Entry>} */
    const page = await get(`threads/${threadId}/workspace`, { at, limit, cursor });
    entries.push(...page.data);
    cursor = page.next_cursor;
  } while (cursor && entries.length < most);
  return { entries, hasMore: cursor !== null };
}

/**
 * @param {Snapshot} snapshot
 * @param {string} path
 */
export function readFile(snapshot, path) {
  return readBytes(routeOf(snapshot, path));
}

/**
 * @param {Snapshot} snapshot
 * @param {string} path
 */
export function downloadFile(snapshot, path) {
  return download(routeOf(snapshot, path), nameOf(path));
}

/**
 * @param {Snapshot} snapshot
 * @param {string} path
 */
function routeOf({ threadId, at }, path) {
  const encoded = path.split("/").map(encodeURIComponent).join("/");
  return withQuery(`threads/${threadId}/workspace/${encoded}`, { at });
}
