// Reads a thread's workspace, as it is now or as it was after a message.

import { h } from "../shared/dom.js";
import { get, request, withQuery } from "../core/api.js";
import { sleep } from "../core/clock.js";
import { unreachable } from "../core/errors.js";

/** @import { Page } from "../types.js" */

/** @typedef {{ path: string, type: "file" | "link" | "folder", size: number, target?: string | null }} Entry */
/** @typedef {{ threadId: string, at?: string }} Snapshot `at` is a message's block id. Without it, the latest. */

export const PAGE_SIZE = 200;
/** Long enough for a browser to have begun a download, or to have read a picture. */
const URL_LIFE_MS = 60_000;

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
export async function readFile({ threadId, at }, path) {
  const encoded = path.split("/").map(encodeURIComponent).join("/");
  const response = await request(withQuery(`threads/${threadId}/workspace/${encoded}`, { at }));
  return response.blob().catch(unreachable);
}

/** An address for `bytes`, with a type that a browser never runs. @param {Blob} bytes */
export function inertUrl(bytes) {
  const url = URL.createObjectURL(bytes.slice(0, bytes.size, "application/octet-stream"));
  sleep(URL_LIFE_MS).then(() => URL.revokeObjectURL(url));
  return url;
}

/**
 * @param {Snapshot} snapshot
 * @param {string} path
 */
export async function download(snapshot, path) {
  h("a", { href: inertUrl(await readFile(snapshot, path)), download: nameOf(path) }).click();
}
