// Works out what a turn did to the workspace, by comparing it before and after.

import { get } from "../core/api.js";
import { count } from "../core/format.js";
import { MB } from "./size.js";
import { listEntries, nameOf, readFile } from "./workspace.js";

/** @import { Message, Page, Run } from "../types.js" */
/** @import { Entry, Snapshot } from "./workspace.js" */

/** @typedef {{ kind: "added" | "changed" | "removed", entry: Entry, snapshot: Snapshot }} Change */

const MAX_ENTRIES = 2000;
// A listing has no checksums, so two files of one size can be told apart only by reading both.
const MAX_COMPARED_FILES = 20;
const MAX_COMPARED_BYTES = MB;

/**
 * @param {Run} run
 * @returns {Promise<{ changes: Change[], uncompared: number }>} The latter counts files that may have changed unseen.
 */
export async function changesOf(run) {
  const { messages, previous } = await messagesOf(run);
  // An answer changes no file, and the workspace at the last one includes what was put there after the turn.
  const last = messages.find((message) => message.role !== "assistant");
  if (!last) return { changes: [], uncompared: 0 };
  const before = { threadId: run.thread_id, at: (previous ?? messages.at(-1))?.block_id };
  const after = { threadId: run.thread_id, at: last.block_id };
  const [earlier, later] = await Promise.all([filesAt(before), filesAt(after)]);
  // No state before a thread's first message can be read. The one after it already has that message's attachments.
  if (!previous) for (const path of earlier.keys()) if (path.startsWith("uploads/")) earlier.delete(path);

  /** @type {Change[]} */
  const changes = [];
  /** @type {Entry[]} */
  const alike = [];
  for (const entry of later.values()) {
    const old = earlier.get(entry.path);
    if (!old) changes.push({ kind: "added", entry, snapshot: after });
    else if (old.size !== entry.size || old.target !== entry.target)
      changes.push({ kind: "changed", entry, snapshot: after });
    else if (entry.type === "file" && entry.size > 0) alike.push(entry);
  }
  for (const entry of earlier.values())
    if (!later.has(entry.path)) changes.push({ kind: "removed", entry, snapshot: before });

  const suspects = suspectsAmong(alike, messages);
  const compared = suspects.filter(({ size }) => size <= MAX_COMPARED_BYTES).slice(0, MAX_COMPARED_FILES);
  for (const entry of compared)
    if (await differs(entry.path, before, after)) changes.push({ kind: "changed", entry, snapshot: after });

  changes.sort((a, b) => a.entry.path.localeCompare(b.entry.path));
  return { changes, uncompared: suspects.length - compared.length };
}

/** A run's messages, newest first, and the one before them. @param {Run} run */
async function messagesOf({ thread_id, turn }) {
  /** @type {Message[]} */
  const messages = [];
  /** @type {string | null} */
  let cursor = null;
  for (;;) {
    /** @type {Page<Message>} */
    const page = await get(`threads/${thread_id}/messages`, { order: "desc", limit: "200", cursor });
    messages.push(...page.data.filter((message) => message.turn === turn));
    const previous = page.data.find((message) => message.turn < turn);
    cursor = page.next_cursor;
    if (previous || !cursor) return { messages, previous };
  }
}

/** By path. @param {Snapshot} snapshot */
async function filesAt(snapshot) {
  const { entries, hasMore } = await listEntries(snapshot, MAX_ENTRIES);
  if (hasMore)
    throw new Error(`Changes are shown only for a workspace of up to ${count(MAX_ENTRIES)} files.`);
  return new Map(entries.filter(({ type }) => type !== "folder").map((entry) => [entry.path, entry]));
}

/**
 * The files that a turn may have rewritten, the likeliest first. The file tools touch only what they name, whereas
 * a command or a sub-agent can touch any.
 * @param {Entry[]} entries
 * @param {Message[]} messages
 */
function suspectsAmong(entries, messages) {
  const calls = messages.flatMap(({ parts }) => parts.filter((part) => part.type === "tool_call"));
  const written = JSON.stringify(calls.map((call) => call.arguments));
  const isNamed = (/** @type {Entry} */ { path }) =>
    written.includes(JSON.stringify(nameOf(path)).slice(1, -1));
  const usedOnlyFileTools = calls.every(({ name }) =>
    /^(read|write|edit)_file$|^(list|search)_files$/.test(name),
  );
  const others = usedOnlyFileTools ? [] : entries.filter((entry) => !isNamed(entry));
  return [...entries.filter(isNamed), ...others];
}

/**
 * For a file that has the same size in both.
 * @param {string} path
 * @param {Snapshot[]} snapshots
 */
async function differs(path, ...snapshots) {
  const [before, after] = await Promise.all(
    snapshots.map(async (snapshot) => new Uint8Array(await (await readFile(snapshot, path)).arrayBuffer())),
  );
  return before.some((byte, index) => byte !== after[index]);
}
