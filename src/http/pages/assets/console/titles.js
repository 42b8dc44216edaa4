// What a thread is called.

import { get } from "./api.js";
import { excerpt } from "./format.js";

/** @import { Message, Page, Part, Thread } from "./types.js" */

/** By thread id. A first message never changes. @type {Map<string, string>} */
const openings = new Map();

/** @param {Part[]} parts */
export function titleFrom(parts) {
  const text = parts.find((part) => part.type === "text")?.text;
  const [filename] = parts.flatMap((part) => ("filename" in part && part.filename) || []);
  return excerpt(text ?? filename ?? "");
}

/**
 * Its title, or else how it opens: most threads that come through the API have no title.
 * @param {Thread} thread
 */
export async function titleOf({ id, title }) {
  if (title) return title;
  if (!openings.get(id)) {
    /** @type {Page<Message> | null} */
    const page = await get(`threads/${id}/messages`, { limit: "2" }).catch(() => null);
    openings.set(id, titleFrom(page?.data.find((message) => message.role !== "system")?.parts ?? []));
  }
  return openings.get(id) || "Untitled thread";
}
